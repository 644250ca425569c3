"""A value behaves as a frozen dataclass does, but for the guard."""

import pickle
from dataclasses import field, replace

from claims.values import value


@value
class Bed:
    crop: str
    rows: int = 1
    pests: tuple[str, ...] = field(default_factory=tuple)


def test_equal_values_are_one_key():
    assert len({Bed("kale"), Bed("kale", 1), replace(Bed("kale"), rows=2)}) == 2


def test_a_value_comes_whole_through_a_pipe():
    bed = Bed("leek", 3, ("moth",))
    assert pickle.loads(pickle.dumps(bed)) == bed
