"""Words find claims alike on both databases, and are never query syntax."""

import pytest

from claims.models import Claim, Turn
from claims.store.fulltext import CLAIMS, TURNS, containing, rows_with
from tests.factories import say, seed_claim

pytestmark = pytest.mark.django_db

CAFE = "The user painted the café in Zürich."
FILE = "The user fixed src/pump.py for BED-4471."


def found(words):
    return sorted(Claim.objects.filter(containing(words)).values_list("text", flat=True))


def ids(index, *phrases):
    return {int(pk) for pk in rows_with(index, phrases).split(",") if pk}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("painting", [CAFE]),
        ("CAFE zurich", [CAFE]),
        ("zürich painted", [CAFE]),
        ("painted pump", []),
        ("pump.py", [FILE]),
        ("py.pump", []),
        ("4471", [FILE]),
        ("paint*", [CAFE]),
        ('"painted', [CAFE]),
        ("-painted", [CAFE]),
        ("text:painted", []),
        ("painted | pump", []),
        ("/", [FILE]),
        ("%", []),
    ],
)
def test_a_claim_must_hold_every_word(words, expected):
    seed_claim(CAFE)
    seed_claim(FILE)
    assert found(words) == expected


def test_the_index_follows_a_rewording_and_a_deletion():
    claims = Claim.objects.filter(pk=seed_claim(CAFE).pk)
    claims.update(text="The user tiled the porch.")
    assert (found("painted"), found("tiled")) == ([], ["The user tiled the porch."])
    claims.delete()
    assert ids(CLAIMS, "tiled") == set()


def test_any_of_several_phrases_finds_a_row():
    cafe, file = seed_claim(CAFE), seed_claim(FILE)
    assert ids(CLAIMS, "zurich", "pump py", "?!") == {cafe.pk, file.pk}
    assert ids(CLAIMS, "?!") == set()


def test_of_a_long_turn_only_the_opening_is_indexed():
    say(f"Gooseberries. {'and so on ' * 250} Medlars.", "2026-10-09")
    assert (ids(TURNS, "gooseberry"), ids(TURNS, "medlars")) == ({Turn.objects.get().pk}, set())
