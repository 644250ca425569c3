"""What the model has cost, its prices and budget, and the switches beside them."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest

from claims.models import Preferences
from claims.models.ledger import Charge, ModelSettings
from claims.models.prices import LIST_PRICES
from claims.views.settings.forms import PriceForm, UsesForm
from tests.claims.views.showing import words

RATES = {
    "model": "next",
    "input": "1",
    "output": "5",
    "cache_read": "0.1",
    "cache_write_5m": "1.25",
    "cache_write_1h": "2",
}


def charge(cents, state="billed", **fields):
    usual = {"purpose": "answer", "model": "m", "price": {}, "reserved": 0, "state": state}
    Charge.objects.create(cost=cents * 10_000, **usual | fields)


def test_this_month_counts_against_the_budget_with_what_is_not_yet_sure(owner):
    ModelSettings(pk=1, budget=5_000_000).save()
    charge(900, at=datetime(2020, 1, 1, tzinfo=UTC))
    for cents, state in ((100, "billed"), (20, "reserved"), (30, "unknown")):
        charge(cents, state)
    shown = words(owner.get("/settings/ledger/").text)
    assert "$1.50 of $5.00 this month" in shown
    assert "$3.50 is left. $0.20 is set aside" in shown and "$0.30 is the most that" in shown
    assert shown.count("up to $") == 2


def test_an_overrun_leaves_nothing_and_never_less(owner):
    ModelSettings(pk=1, budget=0).save()
    charge(25)
    assert "$0.00 is left." in owner.get("/settings/ledger/").text


def test_months_are_the_owners(owner, settings):
    settings.MEMORYWEB_TZ = "Asia/Tokyo"
    for hour, tokens in ((10, 1000), (20, 2000), (21, 4000)):
        charge(10, at=datetime(2020, 1, 31, hour, tzinfo=UTC), input=tokens)
    shown = words(owner.get("/settings/ledger/").text)
    assert (
        "Feb 2020 answer m 2 6,000 0 0 0 0 $0.20 Jan 2020 answer m 1 1,000 0 0 0 0 $0.10" in shown
    )
    assert "1 Feb, 06:00" in shown


@pytest.mark.parametrize(("typed", "micros"), [("10", 10_000_000), ("$0.07", 70_000), ("0", 0)])
def test_a_budget_is_kept_exactly_and_comes_back_as_it_was_typed(typed, micros):
    form = UsesForm(ModelSettings(), {"budget": typed})
    assert form.is_valid() and form.changes()["budget"] == micros
    assert UsesForm(ModelSettings(budget=micros)).initial["budget"] == typed.lstrip("$")


@pytest.mark.parametrize("typed", ["", "-1", "NaN", "1e30", "ten", "1,5"])
def test_a_budget_that_is_no_clear_amount_is_refused(typed):
    assert list(UsesForm(ModelSettings(), {"budget": typed}).errors) == ["budget"]


@pytest.mark.parametrize(
    "wrong", [{"batch_factor": "0"}, {"long_factor": "0.5"}, {"output": ""}, {"model": "a b<"}]
)
def test_a_price_that_would_hide_a_cost_is_refused(wrong):
    assert list(PriceForm(RATES | wrong).errors) == list(wrong)


def test_a_corrected_list_price_counts_until_it_is_removed(owner):
    model = ModelSettings.load().answer_model
    owner.post("/settings/claude/prices/", RATES | {"model": model})
    corrected = ModelSettings.load().price_list()[model]
    assert (corrected.output, corrected.batch_factor) == (5, Decimal("0.5"))
    owner.post("/settings/claude/prices/", {"remove": model})
    assert ModelSettings.load().price_list()[model] == LIST_PRICES[model]


def test_each_form_saves_only_its_own_switches(owner):
    owner.post("/settings/claude/extractor/", {"extractor": "claude"})
    owner.post("/settings/claude/", {"budget": "3", "answers": "on", "titles": "on"})
    owner.post("/settings/claude/", {"budget": "3", "titles": "on"})
    assert owner.post("/settings/claude/extractor/", {"extractor": "magic"}).status_code == 400
    chosen = ModelSettings.load()
    assert (chosen.extraction, chosen.answers, chosen.titles) == (True, False, True)


def test_a_missing_key_is_a_warning_only_once_a_use_of_the_model_is_on(owner):
    assert '<p class="hint">Claude needs a key' in owner.get("/settings/").text
    ModelSettings(pk=1, titles=True).save()
    assert '<p class="notice">Claude needs a key' in owner.get("/settings/").text


def test_the_offline_switch_outlasts_a_change_of_dates_and_the_variable_outranks_it(
    owner, monkeypatch
):
    assert "Saved." in owner.post("/settings/network/", {"offline": "on"}, follow=True).text
    owner.post("/settings/", {"week_start": 6})
    assert Preferences.load().offline
    owner.post("/settings/network/")
    assert not Preferences.load().offline
    monkeypatch.setenv("MEMORYWEB_OFFLINE", "1")
    assert 'aria-describedby="offline-hint" checked disabled' in owner.get("/settings/").text
