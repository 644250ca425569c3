"""Readings, checked against every history that an anchor allows; and anchors in words."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations_with_replacement, product

import pytest

from claims.dating.anchor import Anchor, Basis, Kind, Mood, Precision
from claims.dating.readings import read
from claims.dating.timing import Aspect, Logged, Tense, Timing
from claims.dating.window import Window
from claims.dating.words import describe, describe_days
from tests.claims.dating.tables import rows

DAYS = [date(2026, 10, 1) + timedelta(number) for number in range(5)]
WINDOWS = [Window(*ends) for ends in combinations_with_replacement(DAYS, 2)]


def between(first, last):
    return [day for day in DAYS if first <= day <= last]


def by_the_manual(histories, window):
    """Each history is a first and a last day on which it may really have held."""
    inside = between(window.first, window.last)
    meeting = [first <= window.last and window.first <= last for first, last in histories]
    if not any(meeting):
        return None
    if all(first in inside for first, _ in histories):
        return "began"
    if all(last in inside for _, last in histories):
        return "ended"
    return "held" if all(meeting) else "possible"


@pytest.mark.parametrize("kind", [Kind.SPAN, Kind.STATE])
def test_a_closed_state_reads_as_what_all_its_possible_histories_share(kind):
    for start, sure_from, sure_until, end in combinations_with_replacement(DAYS, 4):
        anchor = Anchor(Basis.STATED, kind, Mood.ACTUAL, start, end, sure_from, sure_until)
        histories = list(product(between(start, sure_from), between(sure_until, end)))
        for window in WINDOWS:
            assert read(anchor, window) == by_the_manual(histories, window), (anchor, window)


def test_an_open_state_and_an_event_do_too():
    for (start, latest), window in product(combinations_with_replacement(DAYS, 2), WINDOWS):
        days = between(start, latest)
        state = Anchor(Basis.STATED, Kind.STATE, start=start, sure_from=latest)
        event = Anchor(Basis.STATED, Kind.EVENT, start=start, end=latest)
        assert read(state, window) == by_the_manual([(day, date.max) for day in days], window)
        assert read(event, window) == by_the_manual([(day, day) for day in days], window)


def test_what_only_held_never_began_and_what_lapsed_never_ended():
    for days, window in product(combinations_with_replacement(DAYS, 2), WINDOWS):
        lapsed = Anchor(Basis.AS_OF, Kind.STATE, Mood.ACTUAL, *days, *days, end_assumed=True)
        meets = days[0] <= window.last and window.first <= days[1]
        assert read(lapsed, window) == ("held" if meets else None)


@pytest.mark.parametrize("kind", [Kind.EVENT, Kind.SPAN])
def test_what_was_planned_or_denied_never_reads_as_having_happened(kind):
    for days, window in product(combinations_with_replacement(DAYS, 2), WINDOWS):
        sure = days if kind is Kind.SPAN else ()
        planned = Anchor(Basis.STATED, kind, Mood.PLANNED, *days, *sure)
        meets = days[0] <= window.last and window.first <= days[1]
        readings = read(planned, window), read(replace(planned, mood=Mood.NEGATED), window)
        assert readings == (("planned", "possible") if meets else (None, None))


def test_a_state_with_no_known_start_is_not_taken_to_have_held_for_ever():
    until = Anchor(Basis.STATED, Kind.STATE, Mood.ACTUAL, None, DAYS[3], DAYS[2], DAYS[2])
    assert [read(until, Window(day, day)) for day in DAYS] == [None, None, "held", "possible", None]


IN_WORDS = """
event planned | 10-05 10-11 -     -     | planned for some time in 5–11 Oct 2026
event planned | -     10-16 -     -     | planned by Fri 16 Oct 2026
event actual  | 10-05 -     -     -     | happened on or after Mon 5 Oct 2026
event negated | 10-05 10-11 -     -     | did not happen in 5–11 Oct 2026
span actual   | 10-05 10-05 10-05 10-05 | lasted on Mon 5 Oct 2026
span planned  | 10-17 10-18 10-17 10-18 | planned from Sat 17 Oct 2026 until Sun 18 Oct 2026
state actual  | 01-05 03-31 01-05 03-01 | held from Mon 5 Jan 2026 until March 2026
state actual  | 01-05 03-31 01-05 01-05 | held from Mon 5 Jan 2026 until Tue 31 Mar 2026
state assumed | -     10-08 10-08 10-08 | held until Thu 8 Oct 2026 (end assumed)
state negated | 03-01 06-30 03-31 06-01 | did not hold from March 2026 until June 2026
"""


@pytest.mark.parametrize(("form", "days", "words"), rows(IN_WORDS))
def test_an_anchor_in_words_claims_no_more_than_it_knows(form, days, words):
    kind, mood = form.split()
    bounds = [None if day == "-" else date.fromisoformat(f"2026-{day}") for day in days.split()]
    assumed = mood == "assumed"
    mood = Mood.ACTUAL if assumed else Mood(mood)
    assert describe(Anchor(Basis.STATED, Kind(kind), mood, *bounds, end_assumed=assumed)) == words


def test_a_month_is_named_only_when_it_is_whole():
    assert describe_days(date(2028, 2, 1), date(2028, 2, 28)) == "1–28 Feb 2028"
    assert describe_days(date(2027, 2, 1), date(2027, 2, 28)) == "February 2027"
    assert describe_days(date(9999, 12, 1), date(9999, 12, 30)) == "1–30 Dec 9999"
    assert describe_days(None, None) == "all time"


def test_what_is_stored_of_an_anchor_and_a_timing_reads_back_the_same():
    anchor = Anchor(Basis.ENTRY, Kind.SPAN, Mood.NEGATED, DAYS[0], DAYS[3], DAYS[1], DAYS[2])
    anchor = replace(anchor, precision=Precision.DAYS, cue="c", rule="r", end_assumed=True)
    timing = Timing(Tense.PERFECT, Aspect.RESULT, ("a", "b"), "verb", True, Logged.TASK)
    assert (Anchor.from_json(anchor.to_json()), Timing.from_json(timing.to_json())) == (
        anchor,
        timing,
    )
    assert "logged" not in Timing().to_json()  # as stores from before there were entries have it


@pytest.mark.parametrize(("start", "end"), [(None, None), (DAYS[1], DAYS[0])])
def test_an_anchor_with_no_days_cannot_be_made(start, end):
    with pytest.raises(ValueError, match="anchor"):
        Anchor(Basis.STATED, Kind.EVENT, start=start, end=end)
