"""When a conversation is cut, and where."""

import pytest

from claims.models.prices import LIST_PRICES
from memoryweb.gateway.policy import Pace, is_full, may_pay, next_cut, pays
from tests.memoryweb.gateway.messages import MARK, assistant, conversation, ran, user

LIMIT = 100_000
PRICE = LIST_PRICES["claude-sonnet-4-6"]  # a read costs 0.30 a million, and a write 3.75


def output(tokens):
    return ran("make", "x" * 4 * tokens)


def episodes(count, tokens):
    """Each is four messages: a prompt, a call, its output and a reply."""
    return [m for _ in range(count) for m in (user("Go"), *output(tokens), assistant("Done."))]


def test_a_cut_keeps_the_most_whole_episodes_that_fit_in_15_percent():
    talk = conversation(*episodes(20, 4000), user("Next"))
    assert next_cut(talk, 0, LIMIT, Pace()) == 17 * 4 + 1
    assert next_cut(talk, 0, LIMIT, Pace(density=2)) == 19 * 4 + 1


def test_within_one_long_episode_a_cut_falls_before_a_call():
    talk = conversation(user("Go"), *(m for _ in range(20) for m in output(4000)))
    assert next_cut(talk, 0, LIMIT, Pace()) == 1 + 17 * 2


def test_the_newest_exchange_stays_however_large():
    talk = conversation(user("Go"), *output(20_000), *output(50_000))
    assert next_cut(talk, 0, LIMIT, Pace()) == 3


def test_no_cut_is_made_that_frees_under_a_tenth():
    talk = conversation(*episodes(20, 4000), user("Next"))
    assert next_cut(talk, 14 * 4 + 1, LIMIT, Pace()) == 17 * 4 + 1
    assert next_cut(talk, 15 * 4 + 1, LIMIT, Pace()) is None
    assert next_cut(conversation(user("x" * 800_000)), 0, LIMIT, Pace()) is None


@pytest.mark.parametrize(
    ("size", "step", "density", "full"),
    [
        (100_001, 10, 1, True),
        (100_000, 10, 1, False),
        (60_000, 10, 2, True),
        (90_000, 20_000, 1, True),
        (90_000, 15_000, 1, False),
        (80_000, 40_000, 1, False),
    ],
)
def test_it_is_full_past_the_limit_or_when_one_more_step_would_make_the_client_compact(
    size, step, density, full
):
    assert is_full(conversation(user("Go"), *output(step)), size, LIMIT, Pace(density)) is full


def test_a_cut_is_weighed_only_past_half_the_limit_and_once_the_thread_has_been_seen():
    assert may_pay(50_000, LIMIT, Pace(requests=1))
    assert not may_pay(49_999, LIMIT, Pace(requests=1))
    assert not may_pay(90_000, LIMIT, Pace(requests=0))


@pytest.mark.parametrize(
    ("before", "requests", "paying"),
    [
        # From 60,000 tokens to 20,000, each request saves 1.2 cents. The cut costs 5.3 cents more.
        (60_000, 8, False),
        (60_000, 10, True),
        # The limit forces a cut in one more request, so the saving ends there.
        (99_000, 100, False),
    ],
)
def test_a_cut_pays_if_the_reads_that_it_saves_outweigh_the_new_write(before, requests, paying):
    talk = conversation(user("Go"), *output(1000), cache_control=MARK)
    assert pays(talk, before, 20_000, LIMIT, Pace(requests=requests), PRICE) is paying


@pytest.mark.parametrize(
    ("mark", "idle", "paying"),
    [
        (MARK, 299, False),
        (MARK, 301, True),
        (MARK | {"ttl": "1h"}, 301, False),
        (MARK | {"ttl": "1h"}, 3601, True),
        (None, 9999, False),
    ],
)
def test_once_the_cache_has_lapsed_any_cut_pays(mark, idle, paying):
    talk = conversation(user("Go"), *output(1000), cache_control=mark)
    assert pays(talk, 60_000, 59_000, LIMIT, Pace(requests=1, idle=idle), PRICE) is paying
