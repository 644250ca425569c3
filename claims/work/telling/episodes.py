"""A session's turns, with their times and claims, grouped by the prompts that led to them."""

from dataclasses import dataclass
from typing import NamedTuple

from claims.sources.turns import Turn


class Cited(NamedTuple):
    """A mention in a turn."""

    claim: str
    start: int
    end: int
    topic: str
    text: str
    wording: str = ""  # the owner's, if they corrected it
    discarded: bool = False


@dataclass(frozen=True, slots=True)
class Step:
    turn: Turn
    at: int  # seconds since 1970
    day: str
    project: int | None
    cited: list[Cited]
