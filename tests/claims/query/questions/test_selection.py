"""Which claims stand for a window that has more than the budget."""

import random
from datetime import date, timedelta

import numpy as np
import pytest

from claims.query.questions.ranking.matching import holds, summed
from claims.query.questions.ranking.scope import as_ids
from claims.query.questions.ranking.search import as_claims_speak
from claims.query.questions.ranking.selection import Began, parts, spread


def began(*rows):
    """Each row is a day of October, a project and perhaps a topic. Its id is its place."""
    return [
        Began(pk, date(2026, 10, day), project, *topic or ["commit"], 1)
        for pk, (day, project, *topic) in enumerate(rows)
    ]


def test_a_quiet_day_comes_before_a_busy_days_second_claim():
    claims = began((1, "a"), (1, "a"), (1, "a"), (2, "a"))
    assert sorted(spread(claims, 2)) == [0, 3]


def test_a_small_project_comes_before_a_large_ones_second_claim():
    claims = began((1, "a"), (1, "a"), (1, "a"), (1, "b"))
    assert sorted(spread(claims, 2)) == [0, 3]


def test_days_take_turns_among_their_projects():
    claims = began((1, "a"), (1, "a"), (1, "b"), (2, "a"), (2, "a"), (2, "b"))
    assert {claims[pk].project for pk in spread(claims, 2)} == {"a", "b"}


def test_a_pull_request_stands_for_its_day_before_a_test_run_does():
    claims = began((1, "a", "tests"), (1, "a", "commit"), (1, "a", "pull-request"))
    assert spread(claims, 3) == [2, 1, 0]


def test_what_was_chosen_stays_first_and_covers_its_day():
    claims = began((1, "a"), (1, "a"), (2, "a"), (3, "a"))
    assert spread(claims, 3, chosen=[1]) == [1, 2, 3]


def test_spare_room_goes_to_what_no_piece_of_work_tells():
    claims = began((1, "a"), (1, "a"), (1, "", "fact"), (1, "", "fact"))
    assert sorted(spread(claims, 3)) == [0, 2, 3]


def test_days_that_outnumber_the_budget_are_sampled_from_end_to_end():
    claims = began(*((day, "a") for day in range(1, 31)))
    assert [(claims[pk].day.day - 1) // 10 for pk in spread(claims, 3)] == [0, 1, 2]


def test_the_budget_is_filled_and_no_day_is_left_out_while_there_is_room():
    chance = random.Random(11)
    for _ in range(200):
        rows = [(chance.randint(1, 9), chance.choice("abc")) for _ in range(chance.randint(1, 40))]
        claims, budget = began(*rows), chance.randint(1, 30)
        picked = spread(claims, budget)
        assert len(picked) == len(set(picked)) == min(budget, len(claims))
        assert len({claims[pk].day for pk in picked}) == min(budget, len({d for d, _ in rows}))


def test_parts_keep_every_day_in_order_and_are_nearly_equal():
    for count in range(1, 30):
        days = [date(2026, 1, 1) + timedelta(n) for n in range(count)]
        for most in range(1, 9):
            runs = list(parts(days, most))
            assert [day for run in runs for day in run] == days and len(runs) == min(most, count)
            assert max(map(len, runs)) - min(map(len, runs)) <= 1


def test_a_claim_scores_the_weights_of_the_words_that_it_holds():
    ids, scores = summed([as_ids([1, 4]), as_ids([]), as_ids([4, 9])], [2, 7, 0.5])
    assert dict(zip(ids.tolist(), scores.tolist(), strict=True)) == {1: 2, 4: 2.5, 9: 0.5}


@pytest.mark.parametrize(
    ("rows", "held"),
    [
        ([2, 5], [False, True, False, False]),
        ([], [False] * 4),
        ([1, 9], [True, False, False, True]),
    ],
)
def test_which_ids_are_among_the_rows(rows, held):
    assert holds(as_ids(rows), np.array([1, 2, 3, 9])).tolist() == held


def test_the_model_is_asked_in_the_third_person_as_claims_are_written():
    assert as_claims_speak("Did I mend my iMac?") == "Did the user mend the user's iMac?"
