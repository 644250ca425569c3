"""The arithmetic of precision, and the sharing of a sample between strata."""

import random

import pytest

from review.intervals import BAR, Count, weighted, wilson
from review.strata import Stratum, allocate


@pytest.mark.parametrize(
    ("right", "ruled", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_wilsons_interval_has_its_published_values(right, ruled, low, high):
    """Newcombe (1998), the score method without continuity correction."""
    interval = wilson(right / ruled, ruled)
    assert (interval.low, interval.high) == pytest.approx((low, high), abs=1e-4)


def test_an_interval_holds_its_share_mirrors_and_narrows_with_more_rulings():
    chance = random.Random(1)
    for _ in range(300):
        share, trials = chance.random(), chance.uniform(1, 500)
        interval, more = wilson(share, trials), wilson(share, 2 * trials)
        assert 0 <= interval.low <= more.low <= share <= more.high <= interval.high <= 1
        assert wilson(1 - share, trials).high == pytest.approx(1 - interval.low)


def test_a_proportional_sample_counts_in_full_and_a_lopsided_one_for_less():
    assert weighted([Count(300, 30, 27), Count(100, 10, 5)]) == wilson(0.8, 40)
    lopsided = weighted([Count(900, 10, 9), Count(100, 30, 27)])
    assert (lopsided.share, lopsided.effective) == pytest.approx((0.9, 1 / (0.81 / 10 + 0.01 / 30)))


def test_a_stratum_with_no_ruling_has_no_say():
    assert weighted([Count(10, 4, 3), Count(9000, 0, 0)]) == wilson(0.75, 4)
    assert weighted([Count(9000, 0, 0)]) is None


def test_the_interval_holds_the_true_share_about_19_times_in_20():
    chance, held = random.Random(3), 0
    for _ in range(400):
        sizes = {Stratum("stated", f"r{n}", "day"): chance.randint(20, 2000) for n in range(5)}
        truth = {stratum: chance.uniform(0.5, 1) for stratum in sizes}
        counts = [
            Count(
                sizes[stratum], drawn, sum(chance.random() < truth[stratum] for _ in range(drawn))
            )
            for stratum, drawn in allocate(sizes, 30).items()
        ]
        interval = weighted(counts)
        true_share = sum(sizes[s] * truth[s] for s in sizes) / sum(sizes.values())
        held += interval.low <= true_share <= interval.high
    assert 0.93 < held / 400 < 0.995


@pytest.mark.parametrize(
    ("right", "ruled", "more"), [(30, 30, 5), (35, 35, 0), (15, 30, 0), (27, 30, None)]
)
def test_it_says_how_many_more_rulings_would_settle_it(right, ruled, more):
    """With none wrong, the lower bound is n / (n + 3.84), which reaches 90% at 35."""
    assert wilson(right / ruled, ruled).rulings_to_settle(ruled) == more


def test_that_number_is_the_fewest_that_would():
    chance = random.Random(4)
    for _ in range(40):
        share, ruled = chance.choice([0.8, 0.84, 0.95, 0.98]), chance.randint(5, 30)
        more = wilson(share, ruled).rulings_to_settle(ruled)
        enough, fewer = wilson(share, ruled + more), wilson(share, ruled + more - 1)
        assert not enough.low < BAR <= enough.high and fewer.low < BAR <= fewer.high


def strata(**sizes):
    return {Stratum("stated", *name.split("_")): size for name, size in sizes.items()}


def test_shares_go_by_the_square_root_of_size():
    assert allocate(strata(a_day=900, b_day=400, c_day=100), 60) == strata(
        a_day=30, b_day=20, c_day=10
    )


def test_every_rule_and_then_every_precision_comes_before_a_second_of_any():
    sizes = strata(a_day=900, a_week=800, a_year=5, b_day=700, b_week=600, c_day=1)
    assert allocate(sizes, 3) == strata(a_day=1, b_week=1, c_day=1)
    assert allocate(sizes, 4) == strata(a_day=1, b_week=1, c_day=1, a_year=1)


def test_a_larger_sample_takes_no_card_from_any_stratum_whatever_their_order():
    chance = random.Random(6)
    for _ in range(100):
        sizes = strata(**{f"r{n}_day": chance.randint(1, 30) for n in range(6)})
        total = chance.randint(1, 80)
        assert allocate(sizes, total) <= allocate(sizes, total + 1)
        assert allocate(sizes, total) == allocate(dict(reversed(sizes.items())), total)
