"""The reasons that `memoryweb dates` gives for a date, and for the lack of one."""

from datetime import date

import pytest

from claims.dating.conventions import Conventions
from claims.extract.backfill import date_claim
from claims.extract.backfill.reading import TWO_CLAIMS, TWO_TIMES
from claims.extract.explained import date_text

TODAY = date(2026, 10, 14)


def explained(text, said=TODAY, **options):
    return date_text(text, said, Conventions(), **options)


@pytest.mark.parametrize(
    ("text", "said", "reason"),
    [
        ("Meera is my sister.", TODAY, "general fact"),
        ("I studied physics.", TODAY, "No time phrase"),
        ("I swam yesterday.", None, "that is not known"),
        ("I swam a while ago.", TODAY, "names no days"),
        ("I swam on 03/04/2026.", TODAY, "was not dated"),
    ],
)
def test_a_claim_with_no_date_says_why(text, said, reason):
    [claim] = explained(text, said)["claims"]
    assert claim["anchor"] is None and reason in claim["why"]


@pytest.mark.parametrize(
    ("text", "cue", "reason"),
    [
        ("I read a book about the flood in 1953.", "in 1953", "read or talked about"),
        ("I filed last week's report.", "last week's", "describes a thing"),
        ("Did you swim on Monday?", "on Monday", "not the time of anything"),
    ],
)
def test_a_date_that_dates_no_claim_is_set_aside_with_its_reason(text, cue, reason):
    [aside] = explained(text)["set_aside"]
    assert aside["cue"] == cue and reason in aside["why"]


def test_only_an_entry_dates_a_line_that_names_no_time():
    assert explained("Fixed the tap")["anchor"] is None
    assert explained("Fixed the tap", entry=True)["anchor"]["start"] == "2026-10-14"


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("The user ran the race in 2019 and 2021.", TWO_TIMES),
        ("The user bought a flat in 2019, which she sold in 2023.", TWO_TIMES),
        ("The user bought a flat in 2019 and likes gardening.", TWO_CLAIMS),
        ("Did the user buy a flat in 2019?", ""),
        ("The user bought a flat yesterday.", ""),
    ],
)
def test_the_backfill_declines_what_has_no_one_date_of_its_own(text, doubt):
    placement = date_claim(text)
    assert (placement.anchor, placement.doubt) == (None, doubt)


def test_a_date_at_the_start_covers_each_verb_after_it():
    anchor = date_claim("On 3 May 2026, the user fixed the pump and painted it.").anchor
    assert (anchor.start, anchor.end) == (date(2026, 5, 3), date(2026, 5, 3))
