from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from claims.llm import ledger
from claims.llm.access import answers_enabled, extraction_enabled
from claims.llm.client import Stream, call
from claims.llm.errors import BudgetError, ModelError, RejectedError, UnavailableError
from claims.llm.request import Request
from claims.models import Preferences
from claims.models.ledger import Charge, ModelSettings
from claims.models.prices import LIST_PRICES, Price, Usage, dollars
from claims.store.offline import OfflineError
from tests.anthropic_server import KEY, Fail, Say

pytestmark = pytest.mark.django_db

ASK = Request("answer", "claude-sonnet-5-5", "Be brief.", "Hello?", 1000)
WORST = LIST_PRICES[ASK.model].ceiling(ASK.most_prompt_tokens, 1000)
USAGE = {
    "input_tokens": 100,
    "output_tokens": 50,
    "cache_read_input_tokens": 1000,
    "cache_creation_input_tokens": 30,
    "cache_creation": {"ephemeral_5m_input_tokens": 20, "ephemeral_1h_input_tokens": 10},
}
COST = 200 + 500 + 100 + 50 + 40


def charges():
    return list(Charge.objects.order_by("pk").values_list("state", "cost"))


def test_a_call_is_billed_with_cache_reads_and_writes_apart(claude):
    claude.script(Say("Hi.", usage=USAGE))
    reply = call(ASK)
    assert (reply.text, reply.problem, reply.cost) == ("Hi.", "", COST)
    row = Charge.objects.get()
    assert (row.cache_read, row.cache_write_5m, row.cache_write_1h) == (1000, 20, 10)


def test_a_stream_comes_in_pieces_and_is_billed(claude):
    claude.script(Fail(529), Say("A reply in several pieces.", usage=USAGE))
    stream = Stream(ASK)
    assert list(stream) == ["A reply in s", "everal piece", "s."]
    assert stream.reply.cost == COST
    assert charges() == [("free", 0), ("billed", COST)]


def test_a_stream_that_breaks_is_not_repeated_and_keeps_its_reservation(claude):
    claude.script(Say("A reply in several pieces.", break_after=1))
    with pytest.raises(UnavailableError, match="broke off"):
        list(Stream(ASK))
    assert charges() == [("unknown", WORST)]


def test_a_stream_that_is_left_keeps_its_reservation(claude):
    claude.script("A reply in several pieces.")
    for _ in Stream(ASK):
        break
    assert charges() == [("unknown", WORST)]


@pytest.mark.parametrize(
    ("status", "error", "expected"),
    [
        (429, UnavailableError, [("free", 0)] * 3),
        (529, UnavailableError, [("free", 0)] * 3),
        (500, UnavailableError, [("free", 0)] * 3),
        (504, UnavailableError, [("unknown", WORST)] * 3),
        (400, RejectedError, [("free", 0)]),
        (401, ModelError, [("free", 0)]),
    ],
)
def test_each_attempt_is_one_request_and_one_row(claude, status, error, expected):
    claude.respond = Fail(status, f"Bad: {KEY}")
    with pytest.raises(error, match=str(status)) as raised:
        call(ASK)
    assert charges() == expected
    assert len(claude.requests) == len(expected)
    assert KEY not in str(raised.value)


def test_a_long_retry_after_is_not_waited_for(claude):
    claude.respond = Fail(429, headers={"retry-after": "3600"})
    with pytest.raises(UnavailableError, match="rate limit"):
        call(ASK)
    assert len(claude.requests) == 1


def test_timeouts_cannot_be_retried_past_the_budget(claude, monkeypatch):
    monkeypatch.setattr("claims.llm.client.TIMEOUT", 0.1)
    ModelSettings(pk=1, budget=WORST * 2 + 1).save()
    claude.respond = Say("Late.", delay=30)
    with pytest.raises(BudgetError):
        call(ASK)
    assert charges() == [("unknown", WORST)] * 2


def test_the_budget_starts_afresh_each_month(claude):
    ModelSettings(pk=1, budget=WORST).save()
    ledger.reserve(ASK)
    with pytest.raises(BudgetError):
        call(ASK)
    Charge.objects.update(at=timezone.now() - timedelta(days=32))
    assert call(ASK).text == "Hello."


def test_nothing_is_sent_offline_without_a_key_or_without_a_price(claude, monkeypatch):
    with pytest.raises(ModelError, match="No price"):
        call(Request("answer", "claude-next", "", "Hello?", 10))
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    with pytest.raises(ModelError, match="needs a key"):
        call(ASK)
    Preferences(pk=1, offline=True).save()
    with pytest.raises(OfflineError):
        call(ASK)
    assert claude.requests == charges() == []


def test_our_own_variable_outranks_the_general_one(claude, monkeypatch):
    monkeypatch.setenv("MEMORYWEB_ANTHROPIC_API_KEY", "sk-ant-ours")
    claude.respond = Fail(401, "No such key: sk-ant-ours")
    with pytest.raises(ModelError, match=r"key in MEMORYWEB_ANTHROPIC_API_KEY .*\[key\]"):
        call(ASK)
    assert "sk-ant-ours" in str(claude.headers) and KEY not in str(claude.headers)


@pytest.mark.parametrize("streamed", [True, False])
def test_a_silent_api_can_be_cancelled(claude, streamed):
    claude.respond = Say("Late.", delay=300)

    def cancel():
        if claude.requests:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        list(Stream(ASK, cancel)) if streamed else call(ASK, cancel)
    assert charges() == [("unknown", WORST)]


@pytest.mark.parametrize(
    ("served", "cost"),
    [
        ({"inference_geo": "global", "speed": "standard"}, 890),
        ({"inference_geo": "us"}, 979),
        ({"inference_geo": "us", "speed": "fast"}, 1958),
    ],
)
def test_where_and_how_fast_a_call_ran_change_its_cost(claude, served, cost):
    claude.script(Say("Hi.", usage=USAGE | served))
    assert call(ASK).cost == cost


def test_a_key_switches_nothing_on(claude):
    assert not answers_enabled()
    ModelSettings(pk=1, answers=True).save()
    assert answers_enabled()
    assert not extraction_enabled()


def test_a_long_prompt_and_a_batch_change_the_rate():
    haiku = LIST_PRICES["claude-haiku-5-5"]
    assert haiku.cost(Usage(input=100_000, output=1000)) == 10_500
    assert haiku.cost(Usage(input=100_000, cache_read=100, output=1000)) == 5 * 10_501
    assert haiku.cost(Usage(input=100_000, output=1000), batch=True) == 5250
    assert Price.from_json(haiku.to_json()).long_factor == Decimal(5)
    assert [dollars(m) for m in (0, 7, 12_300, 10**9)] == [
        *("$0.00", "$0.000007", "$0.0123", "$1,000.00")
    ]
