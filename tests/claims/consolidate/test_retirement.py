"""How states merge, lapse and end.

A claim is written as "delhi 1..40 [1..35] replaced>mumbai": its outer days, its sure days, why it
was retired and its successor. A star marks an assumed end, and "?" a doubt for the owner.
"""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from claims.consolidate.changes import ending_steps, held_on
from claims.consolidate.meaning import Verdict
from claims.consolidate.retirement import settle_states
from claims.dating.anchor import Anchor, Basis, Kind, Mood
from claims.dating.timing import Aspect, Tense, Timing
from tests.claims.consolidate.asserting import (
    became,
    day,
    ends,
    holds,
    number,
    ruled,
    since,
    together,
)


def settle(assertions):
    endings = ending_steps(each for each in assertions if each.meaning.ending)
    return settle_states([each for each in assertions if each.is_standing], [endings])


def claims(*assertions):
    return [_written(merged) for merged in settle(assertions)]


def _written(merged):
    words = [merged.first.text]
    if anchor := merged.anchor:
        days = (anchor.start, anchor.end, anchor.sure_from, anchor.sure_until)
        start, end, sure_from, sure_until = (number(each) or "" for each in days)
        words += [f"{start}..{end}{'*' * anchor.end_assumed} [{sure_from}..{sure_until}]"]
    if closing := merged.closing:
        successor = f">{merged.successor.first.text}" if merged.successor else ""
        words += [f"{closing.reason}{successor}{'?' * bool(closing.doubt)}"]
    return " ".join(words + ["?"] * bool(merged.suspect))


def owners(start, end=None):
    return Anchor(Basis.OWNER, Kind.STATE, Mood.ACTUAL, day(start), day(end), day(start), day(end))


def test_a_late_report_of_an_old_change_falls_between_what_was_said_before_it():
    assert claims(
        holds("residence=delhi", 10),
        became("residence=goa", 60),
        became("residence=pune", 30, said=90),
    ) == [
        "delhi 10..30 [10..30] replaced>pune",
        "pune 30..60 [30..60] replaced>goa",
        "goa 60.. [60..]",
    ]


def test_a_mention_within_a_coarse_change_narrows_the_old_states_end():
    old, _ = claims(
        holds("residence=delhi", 10), holds("residence=delhi", 40), became("residence=goa", 32, 59)
    )
    assert old == "delhi 10..59 [10..40] replaced>goa"


def test_the_old_value_said_after_the_change_is_a_return_that_the_owner_should_see():
    assert claims(
        holds("residence=delhi", 10), became("residence=goa", 20), holds("residence=delhi", 30)
    ) == [
        "delhi 10..20 [10..20] replaced>goa",
        "goa 20..30 [20..20] replaced>delhi?",
        "delhi 30.. [30..]",
    ]


def test_a_start_before_the_old_value_last_held_is_a_conflict():
    old, new = settle([holds("employer=acme", 50), since("employer=globex", 20, said=60)])
    assert (number(old.anchor.end), number(new.anchor.start)) == (50, 20)
    assert "disagree" in old.closing.doubt


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ([since("residence=delhi", 5, said=50)], "delhi 5.. [5..]"),
        ([since("residence=delhi", 1, 31, said=50)], "delhi 1.. [20..]"),
        (
            [since("residence=delhi", 1, 15, said=50), became("residence=delhi", 9)],
            "delhi 9.. [9..]",
        ),
        ([since("residence=delhi", 30, said=50)], "delhi 20.. [20..]"),
    ],
)
def test_a_run_starts_as_precisely_as_none_of_its_mentions_contradicts(others, expected):
    assert claims(holds("residence=delhi", 20), *others) == [expected]


def test_values_from_one_turn_stand_together_and_fall_together():
    both = together(holds("residence=delhi", 10), holds("residence=saket", 10))
    assert claims(*both) == ["delhi 10.. [10..]", "saket 10.. [10..]"]
    assert claims(*both, became("residence=goa", 20))[:2] == [
        "delhi 10..20 [10..20] replaced>goa",
        "saket 10..20 [10..20] replaced>goa",
    ]


def test_on_one_day_the_later_turn_wins():
    morning, evening = holds("host=fly", 10), became("host=render", 10)
    assert claims(evening, morning) == ["fly 10..10 [10..10] replaced>render", "render 10.. [10..]"]


@pytest.mark.parametrize(
    ("old", "new", "retires"),
    [
        ("residence=mumbai", became("residence=bandra mumbai", 20), False),
        ("residence=bandra mumbai", holds("residence=mumbai", 20), False),
        ("residence=bandra mumbai", became("residence=mumbai", 20), True),
        ("residence=bandra mumbai", holds("residence=juhu mumbai", 20), True),
        ("role=engineer", holds("role=senior engineer", 20), True),
        ("role=engineer", holds("manager=ana", 20), False),
        ("play chess", holds("play go", 20), False),
    ],
)
def test_only_a_rival_value_of_the_same_slot_retires(old, new, retires):
    assert ("replaced" in claims(holds(old, 10), new)[0]) is retires


def test_a_new_employer_closes_the_role_but_not_the_one_that_came_with_it():
    before = [holds("employer=acme", 1), holds("role=tester", 2), holds("team=billing", 3)]
    assert claims(*before, *together(became("employer=globex", 20), became("team=search", 20))) == [
        "acme 1..20 [1..20] replaced>globex",
        "tester 2..20 [2..20] followed>globex",
        "billing 3..20 [3..20] followed>globex",
        "globex 20.. [20..]",
        "search 20.. [20..]",
    ]


def test_leaving_an_employer_by_name_closes_the_role_and_leaving_a_home_no_stay():
    assert claims(holds("employer=acme", 1), holds("role=tester", 2), ends("acme", 9))[1] == (
        "tester 2..9 [2..9] followed"
    )
    stay = holds("lodging=hotel", 8, lapse=7)
    assert claims(holds("residence=pune", 1), stay, ends("pune", 9))[1] == "hotel 8..15* [8..15]"


def test_a_planned_state_takes_over_nothing():
    coming = became("residence=goa", 20, said=15)
    planned = replace(coming, anchor=replace(coming.anchor, mood=Mood.PLANNED))
    assert claims(holds("residence=delhi", 10), planned) == ["delhi 10.. [10..]"]


def test_naming_an_employer_for_the_first_time_closes_nothing():
    assert claims(holds("role=tester", 2), holds("employer=acme", 20))[0] == "tester 2.. [2..]"


def test_a_manager_named_after_the_change_belongs_to_the_new_job():
    said = [
        holds("employer=acme", 1),
        holds("manager=ana", 30),
        since("employer=globex", 20, said=40),
    ]
    assert claims(*said)[1] == "ana 30.. [30..]"


def test_a_move_ends_the_trip_but_saying_where_one_lives_does_not():
    trip = holds("whereabouts=goa", 10, lapse=7)
    assert claims(trip, became("residence=pune", 12))[0] == "goa 10..12 [10..12] followed>pune"
    assert claims(trip, holds("residence=pune", 12))[0] == "goa 10..17* [10..17]"


def test_coming_home_ends_the_trip_and_the_stay_but_not_the_home():
    away = [holds("whereabouts=goa", 10, lapse=7), holds("lodging=hotel", 11, lapse=7)]
    assert claims(holds("residence=pune", 1), *away, ends("", 13, slot="whereabouts")) == [
        "pune 1.. [1..]",
        "goa 10..13 [10..13] ended",
        "hotel 11..13 [11..13] followed",
    ]


@pytest.mark.parametrize(
    ("unsure", "expected"), [(False, "tester 2..9 [2..9] followed"), (True, "tester 2.. [2..]")]
)
def test_quitting_ends_the_role_even_if_the_employer_was_never_named(unsure, expected):
    assert claims(holds("role=tester", 2), ends("", 9, slot="employer", unsure=unsure)) == [
        expected
    ]


def test_the_next_value_succeeds_one_that_ended_and_leaves_the_gap_between_them():
    assert claims(holds("employer=acme", 1), ends("acme", 10), became("employer=globex", 40)) == [
        "acme 1..10 [1..10] ended>globex",
        "globex 40.. [40..]",
    ]


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        (ends("chess", 20), "10..20 [10..20] ended"),
        (ends("chess", 20, 26), "10..26 [10..20] ended"),
        (ends("chess", 1, 31), "10..31 [10..10] ended"),
        (ends("chess", None, said=20), "10..20 [10..10] ended"),
        (ends("chess", 5, said=20), "10.. [10..]"),
        (ends("chess", 20, said=15, mood=Mood.PLANNED), "10.. [10..]"),
        (ends("chess club", 20), "10.. [10..]"),
        (ends("chess", 20, slot="employer"), "10.. [10..]"),
        (ends("chess", 20, only_plans=True), "10.. [10..]"),
        (ends("chess", 20, unsure=True), "10.. [10..] ?"),
        (replace(ends("chess", 20), premature=True), "10.. [10..] ?"),
    ],
)
def test_an_ending_closes_what_it_names_as_precisely_as_it_is_dated(ending, expected):
    assert claims(holds("play chess", 10), ending) == [f"play chess {expected}"]


def test_a_past_state_with_an_end_closes_the_standing_one_at_that_end():
    until_february = Anchor(Basis.STATED, Kind.STATE, Mood.ACTUAL, None, day(59), day(32), day(32))
    past = Timing(Tense.PAST, Aspect.STATE)
    worked = replace(ends("acme", None, said=90), anchor=until_february, timing=past)
    assert claims(holds("employer=acme", 10), worked) == ["acme 10..59 [10..32] ended"]


def test_an_ending_spares_what_its_own_turn_says_still_holds():
    said = together(ends("acme", 20), holds("employer=acme", 20))
    assert claims(holds("employer=acme", 10), *said) == ["acme 10.. [10..]"]


def test_an_undated_state_is_retired_and_stays_undated():
    undated = replace(holds("residence=delhi", 10), anchor=None)
    assert claims(undated, became("residence=goa", 20))[0] == "delhi replaced>goa"


@pytest.mark.parametrize(
    ("again", "expected"),
    [
        (holds("ill", 17, lapse=7), ["ill 10..24* [10..24]"]),
        (holds("ill", 18, lapse=7), ["ill 10..17* [10..17]", "ill 18..25* [18..25]"]),
        (holds("ill", 12, lapse=30), ["ill 10..42* [10..42]"]),
        (holds("ill", 12), ["ill 10.. [10..]"]),
        (holds("ill", 12, until=40, lapse=7), ["ill 10..40 [10..40]"]),
        (ends("ill", 15), ["ill 10..15 [10..15] ended"]),
        (ends("ill", 30), ["ill 10..17* [10..17]"]),
    ],
)
def test_a_temporary_state_lapses_unless_more_is_said_in_time(again, expected):
    assert claims(holds("ill", 10, lapse=7), again) == expected


def test_a_named_end_gives_way_to_a_later_word():
    stay = holds("lodging=hotel", 10, until=15)
    assert claims(stay, holds("lodging=hotel", 12)) == ["hotel 10..15 [10..15]"]
    assert claims(stay, holds("lodging=hotel", 14, until=20)) == ["hotel 10..20 [10..20]"]
    assert claims(stay, became("lodging=flat", 13))[0] == "hotel 10..13 [10..13] replaced>flat"


def test_the_owners_start_stands_and_later_news_can_still_close_it():
    corrected = ruled(holds("residence=delhi", 20), verdict=Verdict.CORRECT, anchor=owners(15))
    others = [since("residence=delhi", 2, said=25), became("residence=goa", 40)]
    assert claims(corrected, *others)[0] == "delhi 15..40 [15..40] replaced>goa"


def test_the_owners_end_stands_against_news_and_a_lapse():
    stay = holds("lodging=hotel", 10, lapse=7)
    closed = ruled(stay, verdict=Verdict.CORRECT, anchor=owners(10, 50))
    assert claims(closed, became("lodging=flat", 30))[0] == "hotel 10..50 [10..50]"
    assert claims(ruled(stay, verdict=Verdict.CORRECT, anchor=owners(9))) == ["hotel 9.. [9..]"]


def test_a_ruling_on_a_retirement_is_about_that_closer_alone():
    state, unsure, later = holds("play chess", 1), ends("chess", 10, unsure=True), ends("chess", 20)
    assert claims(ruled(state, upheld=(unsure.key,)), unsure) == ["play chess 1..10 [1..10] ended"]
    spared = ruled(state, spared_from=(unsure.key,))
    assert claims(spared, unsure) == ["play chess 1.. [1..]"]
    assert claims(spared, unsure, later) == ["play chess 1..20 [1..20] ended"]


def test_a_story_that_is_all_in_the_future_keeps_its_own_order():
    said = (holds("residence=delhi", 1), became("residence=goa", 9))
    assert "replaced" in claims(*(replace(each, premature=True) for each in said))[0]


def random_story(rng):
    for _ in range(rng.randint(2, 14)):
        slot = rng.choice(["residence", "residence", "lodging", "employer", "manager"])
        what, said = f"{slot}={rng.choice('abc')}", rng.randint(20, 60)
        start = said - rng.randrange(15)
        by = min(said, start + rng.choice([0, 0, 6]))
        yield rng.choice(
            [
                holds(what, said, lapse=7 * (slot == "lodging")),
                holds(what, said, until=said + rng.randrange(9)),
                since(what, start, by, said=said),
                became(what, start, by, said=said),
                ends(what[-1], start, by, said=said),
                ends("", None, said=said, slot=slot),
            ]
        )


def stories(count):
    rng = random.Random(count)
    made = (list(random_story(rng)) for _ in range(count))
    return [story for story in made if any(each.is_standing for each in story)]


def test_the_order_in_which_a_story_arrives_changes_nothing():
    rng = random.Random(0)
    for story in stories(150):
        assert claims(*story) == claims(*rng.sample(story, len(story)))


def test_every_state_is_in_one_claim_whose_days_are_in_order_and_take_it_in():
    for story in stories(400):
        settled = settle(story)
        merged = [each.key for claim in settled for each in claim.assertions]
        assert sorted(merged) == sorted(each.key for each in story if each.is_standing)
        for claim in settled:
            anchor = claim.anchor
            days = [d for d in (anchor.start, anchor.sure_from, anchor.sure_until, anchor.end) if d]
            assert days == sorted(days)
            for each in claim.assertions:
                assert anchor.sure_from <= held_on(each) <= (anchor.sure_until or held_on(each))


def test_a_slot_is_left_with_at_most_one_open_value():
    for story in stories(300):
        still_open = [claim.first.slot for claim in settle(story) if claim.anchor.end is None]
        assert all(one != other for one, other in combinations(still_open, 2))
