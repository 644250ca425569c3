"""The budget's month, its worst cases, and the pause after a failure."""

import random
from datetime import UTC, date, datetime, timedelta

import httpx2
import pytest
from django.utils import timezone

from claims.llm import ledger
from claims.llm.errors import BudgetError, ModelError, RejectedError, UnavailableError
from claims.llm.failures import by_status, by_transport, without_key
from claims.llm.halting import clear_halt, halt, is_halted
from claims.llm.request import Completion, Request, Stop
from claims.models import Preferences
from claims.models.ledger import Batch, Charge, ModelSettings
from claims.models.prices import LIST_PRICES, Price, Usage, surcharge

ASK = Request("answer", "own", "", "Hello?", 100)


@pytest.fixture
def budget(db):
    """Sets the budget, with a model whose input is free and whose worst case is 1,100."""

    def set_to(amount, output=10):
        prices = {"own": Price(0, output, 0, 0, 0).to_json()}
        ModelSettings(pk=1, budget=amount, prices=prices).save()

    return set_to


def test_a_reservation_may_use_the_last_of_the_budget_and_no_more(budget):
    budget(2200)
    assert [ledger.reserve(ASK).reserved for _ in range(2)] == [1100, 1100]
    with pytest.raises(BudgetError, match=r"could cost \$0.0011, and \$0.00 is left"):
        ledger.reserve(ASK)
    assert Charge.objects.count() == 2


def test_what_an_attempt_did_not_use_comes_back_unless_nobody_knows(budget):
    budget(5000)
    billed, free, unknown, _under_way = (ledger.reserve(ASK) for _ in range(4))
    ledger.settle(billed, Completion("Hi.", Stop.COMPLETE, Usage(output=30)))
    ledger.release(free, "HTTP 429")
    ledger.forfeit(unknown, "timeout")
    assert (ledger.remaining(), ledger.unsure(ledger.this_month())) == (5000 - 300 - 2200, 2200)


def test_a_call_is_billed_at_the_price_that_it_was_reserved_at(budget):
    budget(5000)
    charge = ledger.reserve(ASK, batch=True)
    budget(100, output=1000)
    reply = ledger.settle(charge, Completion("Hi.", Stop.COMPLETE, Usage(output=30)), lost=7)
    assert (charge.reserved, charge.cost, reply.cost, ledger.remaining()) == (550, 150, 157, 0)


@pytest.mark.parametrize(
    ("zone", "month_began"),
    [
        ("Asia/Kolkata", datetime(2026, 10, 31, 18, 30, tzinfo=UTC)),
        ("America/Los_Angeles", datetime(2026, 11, 1, 7, tzinfo=UTC)),
    ],
)
def test_the_month_turns_at_the_owners_midnight(db, settings, monkeypatch, zone, month_began):
    settings.MEMORYWEB_TZ = zone
    monkeypatch.setattr(Preferences, "today", lambda self: date(2026, 11, 15))
    for cost, at in ((1, month_began - timedelta(seconds=1)), (10, month_began)):
        Charge.objects.create(at=at, price={}, reserved=cost, cost=cost)
    assert ledger.total(ledger.this_month()) == 10


def test_no_usage_within_a_requests_limits_costs_more_than_was_reserved():
    rng = random.Random(4)
    dearest = surcharge({"inference_geo": "us"})
    for _ in range(500):
        price, batch = rng.choice(list(LIST_PRICES.values())), rng.random() < 0.5
        prompt, output = rng.choice([10, 99_999, 150_000]), rng.randrange(16_000)
        first, second = sorted(rng.randint(0, prompt) for _ in range(2))
        usage = Usage(first, rng.randint(0, output), second - first, prompt - second)
        cost = price.times(dearest).cost(usage, batch=batch)
        assert cost <= price.ceiling(prompt, output, batch=batch)


def test_the_most_tokens_of_a_prompt_count_bytes_and_the_schema():
    def most(prompt, schema=None):
        return Request("answer", "own", "", prompt, 1, schema).most_prompt_tokens

    assert most("語" * 100) - most("") == 300
    assert most("", {"description": "x" * 500}) - most("") > 500
    assert most("\ud83d") == most("?")


@pytest.mark.parametrize(
    ("status", "error", "free"),
    [
        (400, RejectedError, True),
        (413, RejectedError, True),
        (408, UnavailableError, False),
        (409, UnavailableError, True),
        (500, UnavailableError, True),
        (502, UnavailableError, False),  # a proxy gave up, and the model may have gone on
        (503, UnavailableError, True),
    ],
)
def test_a_status_says_whether_to_try_again_and_whether_it_may_be_billed(status, error, free):
    failure = by_status("The API", status, "", {})
    assert (type(failure.error), failure.free) == (error, free)


@pytest.mark.parametrize(
    ("header", "wait"),
    [("7", 7), ("0.5", 0.5), ("-1", None), ("nan", None), ("Wed, 14 Oct 2026 09:00:00 GMT", None)],
)
def test_only_a_number_of_seconds_is_waited_as_asked(header, wait):
    assert by_status("The API", 429, "", {"retry-after": header}).wait == wait


@pytest.mark.parametrize(
    ("cause", "free"),
    [
        (httpx2.ConnectError, True),
        (httpx2.ConnectTimeout, True),
        (httpx2.ReadTimeout, False),
        (httpx2.RemoteProtocolError, False),
    ],
)
def test_only_a_request_that_never_arrived_is_surely_free(cause, free):
    assert by_transport("The API", cause("")).free is free


def test_a_key_at_the_cut_of_a_long_message_is_not_left_in_part():
    said = without_key("x" * 290 + "\x1b sk-0123456789 y", "sk-0123456789")
    assert said == "x" * 290 + "  [key] y"


@pytest.mark.parametrize(
    ("error", "minutes"), [(UnavailableError, 1), (BudgetError, 1), (ModelError, 10)]
)
def test_background_calls_wait_longer_for_what_only_the_owner_can_mend(db, error, minutes):
    halt(error("Why."))
    clear_halt()  # a call that was already under way passes
    waiting = ModelSettings.load()
    assert (is_halted(), waiting.halted) == (True, "Why.")
    assert round((waiting.halted_until - timezone.now()) / timedelta(minutes=1)) == minutes
    ModelSettings.objects.update(halted_until=timezone.now())
    clear_halt()
    assert (is_halted(), ModelSettings.load().halted) == (False, "")


def test_a_budget_that_batches_hold_is_not_called_used_up(db):
    Batch.objects.create()
    halt(BudgetError("The budget is used up."))
    assert "set aside for batches" in ModelSettings.load().halted
