"""Extraction by the workers, and Message Batches."""

from datetime import timedelta

import pytest
from django.db.models import F

from claims.ingest.model import jobs, passages, requests
from claims.ingest.model.again import back_to_rules
from claims.ingest.model.estimate import BACKLOG
from claims.ingest.model.status import status
from claims.ingest.pipeline import ingest
from claims.llm import ledger
from claims.models import Claim, Job, Preferences, Source, Turn
from claims.models.ledger import Batch, Charge, ModelSettings, Passage, SentRequest
from claims.models.prices import LIST_PRICES, Usage
from tests.anthropic_server import Fail, Say, Unrun
from tests.claims.ingest.model.scripted import chat, painter, prompt_of, reported, rooms, texts
from tests.claims.views.scripted_work import fix, write_session


@pytest.fixture
def later(run_jobs, claude):
    """Switches extraction on. Each call lets some minutes pass, and does what is then due."""
    ModelSettings(pk=1, extraction=True).save()
    claude.respond = painter

    def run(minutes=11):
        gone = timedelta(minutes=minutes)
        Batch.objects.update(checked_at=F("checked_at") - gone)
        SentRequest.objects.update(sent_at=F("sent_at") - gone)
        ModelSettings.objects.update(halted_until=F("halted_until") - gone)
        jobs.wake()
        ran = run_jobs()
        assert [job.error for job in ran if job.error] == []
        return ran

    return run


@pytest.fixture
def backlog(later, tmp_path, monkeypatch):
    """Three sources, which count as a backlog."""
    monkeypatch.setattr("claims.ingest.model.sending.BACKLOG", 3)
    ingest([rooms(tmp_path, 3)])


def test_new_turns_are_read_one_call_to_a_job(later, claude, tmp_path):
    ingest([rooms(tmp_path, 2)])
    assert len(later()) == len(claude.requests) == len(texts("claude")) == 2
    assert later() == []


def test_a_backlog_goes_as_a_batch_at_half_price_and_holds_no_queue(later, claude, tmp_path):
    ingest([rooms(tmp_path, BACKLOG)])
    claude.hold_batches = True
    assert [len(later()), len(later()), len(later(0))] == [1, 1, 0]
    assert not Job.objects.filter(state__in=Job.UNFINISHED).exists()
    assert (status().sent, len(texts("rules"))) == (BACKLOG, BACKLOG)

    claude.hold_batches = False
    ModelSettings.objects.update(extraction=False)  # what is paid for is still collected
    later()
    assert (len(texts("claude")), len(claude.batches), claude.requests) == (BACKLOG, 1, [])
    charge = Charge.objects.latest("pk")
    usage = Usage(charge.input, charge.output, charge.cache_read)
    assert charge.cost == pytest.approx(LIST_PRICES[charge.model].cost(usage) / 2, abs=1)
    assert later() == []


@pytest.mark.parametrize(
    ("outcome", "charged", "cause"),
    [
        (Unrun("expired"), "free", ""),
        (Fail(529), "free", ""),
        (Say('{"claims": [', "max_tokens"), "billed", ""),
        (Unrun("canceled"), "free", "cancelled"),
        (Fail(400, "Too odd."), "free", "Too odd."),
        (Say("", "refusal"), "billed", "declined"),
    ],
)
def test_each_outcome_in_a_batch(backlog, later, claude, outcome, charged, cause):
    claude.script(outcome)
    later()
    later()
    assert Charge.objects.earliest("pk").state == charged
    assert [cause in failure.cause for failure in status().failures] == [True] * bool(cause)
    assert (len(texts("rules")), len(texts("claude"))) == ((1, 2) if cause else (0, 3))


def test_a_missing_result_keeps_its_reservation_and_is_sent_again(backlog, later, claude):
    later()
    claude.batches["msgbatch_1"]["results"].pop()
    later()
    assert Charge.objects.filter(state="unknown", cost=F("reserved")).count() == 1
    assert len(texts("claude")) == 3


def test_a_batch_that_is_not_found_for_a_while_is_not_paid_for_again(
    backlog, later, claude, tmp_path
):
    later()
    hidden, claude.batches = claude.batches, {}
    ingest([chat(tmp_path / "new.jsonl", "I painted room 9 yesterday.")])
    later()
    assert "same workspace" in status().held_up_by
    assert (status().failures, texts("claude")) == ([], ["The user repainted room 9."])
    claude.batches = hidden
    later()
    assert list(Charge.objects.values_list("state", flat=True)) == ["billed"] * 4
    assert (len(texts("claude")), ModelSettings.load().halted) == (4, "")


@pytest.mark.parametrize("batches", [True, False])
@pytest.mark.parametrize(
    "said", ["Your credit balance is too low.", "You have reached your specified API usage limits."]
)
def test_an_account_out_of_money_halts_and_fails_no_source(backlog, later, claude, said, batches):
    ModelSettings.objects.update(batches=batches)
    claude.respond = Fail(400, said)
    later()
    later()
    assert "billing problem" in status().held_up_by
    assert (status().waiting, status().failures, ledger.total(Charge.objects.all())) == (3, [], 0)


def test_a_batch_that_anthropic_no_longer_has_fails_its_sources(backlog, later, claude):
    later()
    claude.batches.clear()
    Batch.objects.update(created_at=F("created_at") - timedelta(days=30))
    later()
    assert ["no longer has" in failure.cause for failure in status().failures] == [True] * 3
    assert later() == []


@pytest.mark.parametrize(("fault", "sent"), [("lose-reply", 3), (Fail(500), 6), (Fail(529), 6)])
def test_a_batch_whose_creation_went_wrong_is_paid_for_once(backlog, later, claude, fault, sent):
    claude.batch_faults.append(fault)
    later()
    assert status().held_up_by
    later()
    later()
    assert (len(claude.batches), len(texts("claude"))) == (1, 3)
    assert Charge.objects.count() == sent
    assert (
        list(Charge.objects.exclude(state="free").values_list("state", flat=True)) == ["billed"] * 3
    )
    assert not ModelSettings.load().halted


def test_anothers_batch_of_the_same_size_is_not_taken_for_ours(backlog, later, claude):
    params = {"model": "m", "max_tokens": 9, "messages": []}
    claude.script("a", "b", "c")
    claude.create_batch([{"custom_id": name, "params": params} for name in "abc"])
    claude.batch_faults.append(Fail(500))
    for _ in range(3):
        later()
    assert (Batch.objects.get().remote_id, len(texts("claude"))) == ("msgbatch_2", 3)


def test_a_batch_takes_only_what_the_budget_covers(backlog, later, claude):
    ModelSettings.objects.update(budget=75_000)  # two reservations
    claude.hold_batches = True
    later()
    assert len(claude.batches["msgbatch_1"]["requests"]) == 2
    assert "set aside" in status().held_up_by
    claude.hold_batches = False
    later()
    assert len(texts("claude")) == 3
    assert ledger.total(Charge.objects.all()) < 75_000


def test_a_turn_that_changes_while_it_is_away_is_sent_afresh(backlog, later, claude, tmp_path):
    later()
    ingest([chat(tmp_path / "0.jsonl", "I painted room 10 yesterday.")])
    Turn.objects.filter(text__contains="room 1 ").update(text="█" * 27)
    Passage.objects.filter(turn__text="█" * 27).delete()
    later()
    assert texts("claude") == ["The user repainted room 10.", "The user repainted room 2."]
    assert not any("room 1 " in prompt_of(body) for body in claude.requests)


def test_offline_nothing_is_sent_or_collected(backlog, later, claude, tmp_path):
    later()
    ingest([rooms(tmp_path, 4)])
    Preferences(pk=1, offline=True).save()
    assert later() == []
    assert "offline" in status().held_up_by


def test_an_outage_is_waited_out(later, claude, tmp_path):
    ingest([rooms(tmp_path, 1)])
    claude.respond = Fail(529)
    for _ in range(5):
        later()
    assert "overloaded" in status().held_up_by
    assert later(0) == status().failures == []
    claude.respond = painter
    later()
    assert (len(texts("claude")), ModelSettings.load().halted) == (1, "")


def test_failures_that_may_cost_money_are_not_repeated_for_ever(later, claude, tmp_path):
    ingest([rooms(tmp_path, 1)])
    claude.respond = Fail(504)
    for _ in range(5):
        later()
    assert len(claude.requests) == 9
    assert "504" in status().failures[0].cause


def test_the_call_of_a_process_that_died_is_charged_and_made_again(later, tmp_path):
    ingest([rooms(tmp_path, 1)])
    group = next(passages.groups(None))
    _, request = requests.take(group, "claude-sonnet-5-6")
    ledger.reserve(request)
    assert requests.take(group, "claude-sonnet-5-6") is None
    assert later(0) == []
    later()
    assert list(Charge.objects.order_by("pk").values_list("state", flat=True)) == [
        "unknown",
        "billed",
    ]
    assert len(texts("claude")) == 1


def test_the_command_waits_for_its_batch(command, claude, tmp_path):
    claude.respond = painter
    ran = command("ingest", rooms(tmp_path, BACKLOG), "--extractor", "claude", "--json")
    assert (ran.status, ran.json["claude"]["kept"], claude.requests) == (0, BACKLOG, [])
    assert round(ran.json["claude"]["cost_usd"] * 1e6) == ledger.total(Charge.objects.all())


def test_an_address_without_batches_says_what_to_do(command, claude, tmp_path):
    claude.respond = painter
    claude.batch_faults.append(Fail(404))
    arguments = ["ingest", rooms(tmp_path, 1), "--extractor", "claude"]
    assert "--no-batch" in command(*arguments, "--batch").err
    assert command(*arguments, "--no-batch").status == 0


def test_a_prompt_that_a_model_read_before_its_commit_came_leaves_one_claim(
    later, claude, tmp_path
):
    def work():
        return sorted(Claim.objects.exclude(topic__in=["fact", "decision"]).values_list("text"))

    steps = fix("garden pump", "Prime the garden pump")
    path = write_session(tmp_path, "2026-10-06T09:00", *steps)
    whole = path.read_text()
    path.write_text(whole.partition("\n")[0] + "\n")
    ingest([path])
    later()
    assert Turn.objects.get(role="owner").extractor == "claude"
    path.write_text(whole)
    ingest([path])
    read_by_a_model = work()
    back_to_rules(list(Source.objects.values_list("pk", flat=True)))
    assert read_by_a_model == work()
    assert sum("Prime the garden pump" in text for (text,) in work()) == 1
    assert not Claim.objects.filter(topic="task").exists()


@pytest.mark.parametrize("given", [[], [reported("Fixed the tap", "The user fixed the tap.")]])
def test_a_journal_entry_keeps_its_day_whatever_claude_says(later, claude, tmp_path, given):
    (tmp_path / "2026-10-06.md").write_text("- Fixed the tap\n")
    ingest([tmp_path])
    claude.respond = {"claims": given}
    later()
    assert Turn.objects.get().extractor == "claude"
    assert [(claim.basis, str(claim.start)) for claim in Claim.objects.all()] == [
        ("entry", "2026-10-06")
    ]
