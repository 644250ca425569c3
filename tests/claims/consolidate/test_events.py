"""Which restated events, plans and acts are one claim."""

import random
from dataclasses import replace

import pytest

from claims.consolidate.acts import settle_acts
from claims.consolidate.events import settle_events
from claims.consolidate.meaning import Verdict
from claims.dating.anchor import Basis, Mood
from claims.extract.statement import Echo
from tests.claims.consolidate.asserting import ends, happened, number, ruled, together


def ranges(*assertions):
    """Each claim's first day, last day and number of mentions."""
    return sorted(
        (number(claim.anchor.start), number(claim.anchor.end), len(claim.assertions))
        for claim in settle_events(assertions, [])
    )


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ([(5, 5), (5, 5)], [(5, 5, 2)]),
        ([(5, 5), (6, 6)], [(5, 5, 1), (6, 6, 1)]),
        ([(1, 31), (5, 11), (7, 7)], [(7, 7, 3)]),
        ([(1, 7), (7, 8)], [(7, 8, 2)]),
        ([(1, 7), (8, 14)], [(1, 7, 1), (8, 14, 1)]),
        ([(1, 7), (1, 7), (2, 2), (6, 6)], [(1, 7, 2), (2, 2, 1), (6, 6, 1)]),
        ([(1, 7), (2, 2), (6, 13)], [(2, 2, 2), (6, 13, 1)]),
    ],
)
def test_the_narrowest_range_stands_for_those_that_can_only_be_it(said, expected):
    assert ranges(*(happened("ran", *days) for days in said)) == expected


def test_a_plan_its_denial_and_its_report_are_three_claims():
    assert ranges(*(happened("fly", 9, mood=mood) for mood in Mood)) == [(9, 9, 1)] * 3


def test_the_owners_range_stands_though_it_is_wider():
    week = happened("ran", 5, 11)
    corrected = ruled(week, verdict=Verdict.CORRECT, anchor=replace(week.anchor, basis=Basis.OWNER))
    assert ranges(happened("ran", 7), corrected) == [(5, 11, 2)]


def test_an_undated_telling_lends_no_date_and_takes_none():
    told = [happened("ran", None, said=3), happened("ran", 5), happened("ran", None, said=9)]
    found = {(bool(each.anchor), len(each.assertions)) for each in settle_events(told, [])}
    assert found == {(False, 2), (True, 1)}


def test_in_any_order_each_telling_is_in_one_claim_that_overlaps_it():
    rng = random.Random(2)
    for _ in range(200):
        firsts = [rng.randint(1, 30) for _ in range(rng.randint(2, 9))]
        told = [happened("ran", first, first + rng.choice([0, 0, 1, 6])) for first in firsts]
        assert ranges(*told) == ranges(*rng.sample(told, len(told)))
        pairs = [(c.anchor, each.anchor) for c in settle_events(told, []) for each in c.assertions]
        assert len(pairs) == len(told)
        assert all(one.start <= other.end and other.start <= one.end for one, other in pairs)


def flight(first=20, said=10):
    return happened("flight", first, said=said, mood=Mood.PLANNED, terms=("flight", "oslo"))


def cancelled_on(plan, *endings):
    (claim,) = settle_events([plan], endings)
    return claim.closing and number(claim.closing.day)


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        (ends("flight", 12, cancels=True), 12),
        (ends("flight", 12, said=40, cancels=True), 12),
        (ends("flight", None, said=15, cancels=True), 15),
        (ends("flight", 20, cancels=True), 20),
        (ends("flight", 21, cancels=True), None),  # it had already flown
        (ends("flight", 5, said=15, cancels=True), None),  # before it was planned
        (ends("flight", 12), None),
        (ends("flight rome", 12, cancels=True), None),
        (ends("flight", 12, cancels=True, unsure=True), None),
        (ends("flight", 14, said=12, cancels=True, mood=Mood.PLANNED), None),
    ],
)
def test_a_plan_is_called_off_between_its_making_and_its_day(ending, expected):
    assert cancelled_on(flight(), ending) == expected


def test_the_first_cancellation_counts_unless_the_owner_set_it_aside():
    first, second = (ends("flight", day, cancels=True) for day in (12, 15))
    assert cancelled_on(flight(), second, first) == 12
    assert cancelled_on(ruled(flight(), spared_from=(first.key,)), second, first) == 15


def test_an_undated_plan_can_be_called_off_at_any_later_time():
    assert cancelled_on(flight(first=None), ends("flight", 300, cancels=True)) == 300


def test_the_words_that_move_a_plan_do_not_cancel_the_new_one():
    moving, new = together(ends("flight", 12, cancels=True, only_plans=True), flight(25, said=12))
    assert (cancelled_on(flight(), moving), cancelled_on(new, moving)) == (12, None)


SEEN, RECORD, COPY = Echo.NONE, Echo.RECORD, Echo.COPY


@pytest.mark.parametrize(
    ("told", "expected"),
    [
        ([(SEEN, 5), (RECORD, 5), (COPY, 7), (SEEN, 9)], [(5, 3), (9, 1)]),
        ([(SEEN, 5), (SEEN, 5)], [(5, 2)]),
        ([(SEEN, 5), (RECORD, 6)], [(5, 1), (6, 1)]),
        ([(RECORD, 5), (RECORD, 5), (COPY, 95)], [(5, 3)]),
        ([(SEEN, 5), (COPY, 96)], [(5, 1), (96, 1)]),
        ([(COPY, 4), (SEEN, 5)], [(4, 1), (5, 1)]),
        ([(COPY, 5), (COPY, 7)], [(5, 1), (7, 1)]),
        ([(SEEN, 5), (SEEN, 9), (COPY, 12)], [(5, 1), (9, 2)]),
    ],
)
def test_a_commit_is_one_claim_on_the_day_that_it_was_made(told, expected):
    acts = [happened("Add figs", day, echo=echo) for echo, day in told]
    for arrival in (acts, acts[::-1]):
        found = [(number(each.anchor.start), len(each.assertions)) for each in settle_acts(arrival)]
        assert sorted(found) == expected


def test_a_rerun_is_a_new_claim_only_if_its_outcome_changed():
    runs = [happened(outcome, 5) for outcome in ("passed", "passed", "failed", "passed")]
    found = [(each.first.text, len(each.assertions)) for each in settle_acts(runs)]
    assert found == [("passed", 2), ("failed", 1), ("passed", 1)]
