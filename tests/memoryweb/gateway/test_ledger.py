"""A request's row, its plots, and the command that sets the levers."""

import pytest

from claims.models.prices import Usage
from memoryweb.gateway import ledger
from memoryweb.gateway.models import Exchange, KillSwitch, Tenant
from memoryweb.gateway.plots import context_plot, savings_plot, signed
from memoryweb.gateway.recall import Outcome, Plan
from memoryweb.gateway.rewriting import Rewritten
from memoryweb.gateway.tenants import Caller
from tests.memoryweb.gateway.messages import MARK, assistant, conversation, user

SONNET = "claude-sonnet-4-6"  # 3 for input, 15 for output, 0.30 to read, 3.75 or 6 to write


def recorded(usage, model=SONNET, cut_to=None, mark=None):
    """The client's request has 10,000 tokens, of which `cut_to` are sent."""
    messages = user("x" * 39_880), assistant("a"), user("b")
    talk = conversation(*messages, model=model, cache_control=mark)
    talk.sizes[-1] = 10_000 - talk.fixed
    plan = Plan(b"", Outcome.KEPT, talk, cut_to and Rewritten([], cut_to))
    return ledger.record(plan, Caller("ana"), ledger.Reply(200, usage, 0, 0))


def test_each_kind_of_token_has_its_own_price(db):
    row = recorded(Usage(10, 100, 1000, 200, 50), f"{SONNET}-20260301")
    assert (row.cost, row.cost_write_5m, row.cost_write_1h) == (
        30 + 1500 + 300 + 750 + 300,
        750,
        300,
    )
    assert (row.net, row.archived) == (0, 0)


def test_a_long_prompts_tier_reaches_the_parts_of_its_cost(db):
    row = recorded(Usage(cache_write_1h=200_000), "claude-haiku-5-5")
    assert row.cost == row.cost_write_1h == 200_000


def test_a_model_with_no_price_has_no_cost_and_its_name_is_made_printable(db):
    row = recorded(Usage(10, 100), "home\0made\x1b")
    assert (row.model, row.cost, row.net, row.output) == ("homemade", None, None, 100)


@pytest.mark.parametrize(
    ("mark", "usage", "archived", "net"),
    [
        (None, Usage(input=2000), 8000, 8000 * 3),
        (None, Usage(input=3000), 12_000, 12_000 * 3),  # the estimate was a third too low
        (MARK, Usage(cache_read=1900, cache_write_5m=100), 8000, 2400),
        (MARK, Usage(cache_write_5m=2000), 8000, 30_000),  # the cache had lapsed
        (MARK, Usage(), 0, 0),  # the upstream refused it
    ],
)
def test_the_net_is_what_the_archived_tokens_would_have_cost(db, mark, usage, archived, net):
    row = recorded(usage, cut_to=2000, mark=mark)
    assert (row.archived, row.net) == (archived, net)


def test_a_request_to_another_route_has_a_row_but_no_session_or_tenant(db):
    ledger.record(Plan(b""), Caller("ana", "s"), ledger.Reply(404, Usage(), 1, 2))
    assert list(Exchange.objects.values_list("session", "status", "cost")) == [("", 404, None)]
    assert not Tenant.objects.exists()


def test_the_context_plot_draws_the_whole_history_above_what_was_sent():
    rows = [
        Exchange(input=500),
        Exchange(input=200, archived=800, outcome="full"),
        Exchange(input=0),
    ]
    plot = context_plot(rows)
    assert plot.lines == ["0.0,50.0 500.0,0.0 1000.0,100.0", "0.0,50.0 500.0,80.0 1000.0,100.0"]
    assert (plot.cuts, plot.top) == (["500.0"], "1,000 tokens")


def test_the_savings_plot_adds_up_and_puts_a_loss_below_zero():
    plot = savings_plot([Exchange(net=net) for net in (-250_000, None, 1_000_000)])
    assert (plot.top, plot.bottom, plot.zero) == ("$0.75", "−$0.25", "75.0")
    assert plot.lines == ["0.0,100.0 500.0,100.0 1000.0,0.0"]
    assert signed(0) == "$0.00"


def test_a_long_sessions_plot_is_thinned_but_keeps_each_drop():
    rows = [Exchange(input=5) for _ in range(2001)]
    rows[1002:1004] = Exchange(input=10), Exchange(input=0, outcome="paid")
    points = context_plot(rows).lines[1].split()
    assert len(points) < 510 and {"501.0,0.0", "501.5,100.0", "1000.0,50.0"} <= set(points)


def test_the_command_turns_levers_on_and_off_and_leaves_the_others(command):
    command("recall", "--tenant", "ana", "--off", "auto", "--off", "search")
    told = command("recall", "--tenant", "ana", "--on", "search", "--kill", "--json").json
    assert told == {
        "killed": True,
        "tenants": {"ana": ["decisions", "episodes", "re-layout", "search"]},
    }
    assert command("recall").out.startswith("The kill switch is on.\nana: decisions, ")
    assert command("recall", "--no-kill").out.startswith("Recall is on.")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--off auto", "together with"),
        ("--tenant ana", "together with"),
        ("--tenant ana --on auto --off auto", "only once"),
        ("--tenant a/b --off auto", "letters, digits"),
        ("--tenant ana --off turbo", "invalid choice"),
    ],
)
def test_a_wrong_call_names_its_cause_and_changes_nothing(command, flags, cause):
    ran = command("recall", "--kill", *flags.split())
    assert (ran.status, cause in ran.err) == (2, True)
    assert not (Tenant.objects.exists() or KillSwitch.objects.exists())
