"""`ingest --extractor claude`, with plain calls."""

import json

import pytest

from claims.consolidate.meaning import Ruled, Verdict
from claims.consolidate.threads import touch
from claims.ingest.model import passages
from claims.models import Claim, Mention, Preferences, Project, Ruling, Turn
from claims.models.ledger import Charge, ModelSettings, Passage
from claims.models.prices import MICROS
from claims.store.tombstones import bury, for_passage
from tests.anthropic_server import Fail, Say
from tests.claims.ingest.model.scripted import (
    chat,
    knowing,
    painter,
    prompt_of,
    reported,
    rooms,
    texts,
    turns_of,
)
from tests.factories import FIXTURES, claim


@pytest.fixture
def ask(command, claude, tmp_path):
    claude.respond = painter
    return lambda *flags, path=tmp_path: command(
        "ingest", path, "--extractor", "claude", "--json", *flags
    )


def test_claudes_claims_replace_the_rules_and_are_paid_for_once(ask, claude, tmp_path):
    rooms(tmp_path, 2)
    ran = ask()
    assert ran.status == 0
    assert "Estimated cost: $0.0" in ran.err
    assert sorted(c.text for c in Claim.objects.all()) == texts("claude")
    assert str(claim("repainted room 1").first) == "2026-10-13"
    first, second = Charge.objects.order_by("pk")
    assert first.cache_write_5m == second.cache_read > 0
    assert ran.json["claude"]["cost_usd"] == (first.cost + second.cost) / MICROS
    assert claude.requests[0]["output_config"]["format"]["type"] == "json_schema"
    assert ask().json["claude"]["turns"] == 0
    assert len(claude.requests) == 2
    assert not Passage.objects.exists()


def test_a_key_alone_and_an_estimate_spend_nothing(ask, command, claude, run_jobs, tmp_path):
    from claims.ingest.model.jobs import wake

    command("ingest", rooms(tmp_path, 3))
    wake()
    assert run_jobs() == []
    estimate = ask("--estimate").json["claude"]["estimate"]
    assert (estimate["turns"], estimate["requests"], estimate["batch"]) == (3, 3, False)
    batched = ask("--estimate", "--batch").json["claude"]["estimate"]
    assert 0 < batched["cost_usd"] < estimate["cost_usd"]
    assert claude.headers == []
    assert command("ingest", tmp_path, "--estimate").status == 2


@pytest.mark.parametrize("cause", ["offline", "ANTHROPIC_API_KEY", "budget"])
def test_when_claude_may_not_be_called_the_rules_claims_stand(
    ask, claude, tmp_path, monkeypatch, cause
):
    rooms(tmp_path, 1)
    Preferences(pk=1, offline=cause == "offline").save()
    ModelSettings(pk=1, budget=100 if cause == "budget" else MICROS).save()
    monkeypatch.delenv(cause, raising=False)
    ran = ask()
    assert (ran.status, ran.json["claude"]["unread"], claude.headers) == (1, 1, [])
    assert cause in ran.err.splitlines()[-1]
    assert texts("rules") == ["The user painted room 0."]


def test_a_quote_that_is_not_in_the_source_is_dropped_and_counted(ask, claude, tmp_path):
    chat(tmp_path / "a.jsonl", ("assistant", "You own a yacht."), "I studied geology.")
    invented = [reported(q, "The user is rich.") for q in ("I am rich", "You own a yacht")]
    claude.respond = {"claims": [*invented, reported("studied geology", "The user read geology.")]}
    report = ask().json["claude"]
    assert (report["kept"], report["dropped"]) == (1, 2)
    assert [c.text for c in Claim.objects.all()] == ["The user read geology."]


@pytest.mark.parametrize(
    ("answer", "cause", "billed"),
    [
        (Say("", "refusal"), "declined", 1),
        (Say('{"claims": [', "max_tokens"), "cut off", 3),
        (Say('{"claims": [', "model_context_window_exceeded"), "too long", 3),
        (Say("{}", "schema_enforcement_failed"), "form that was asked for", 3),
        (Say("", "tool_use"), "stopped early (tool_use)", 3),
        (Say("", "pause_turn"), "stopped early (pause_turn)", 3),
        (Say('{"claims": []}', "something_new"), "something_new", 3),
        (Say("No."), "not a list of claims", 3),
        (Fail(400), "400", 0),
        (Fail(429, headers={"retry-after": "0"}), "rate limit", 0),
        (Fail(529), "overloaded", 0),
        (Say("Late.", delay=5), "in time", 0),
    ],
)
def test_a_source_that_fails_keeps_its_claims_and_the_rest_go_on(
    ask, claude, tmp_path, monkeypatch, answer, cause, billed
):
    if cause == "in time":
        monkeypatch.setattr("claims.llm.client.TIMEOUT", 0.3)
    rooms(tmp_path, 2)
    claude.respond = lambda body: answer if "room 1" in prompt_of(body) else painter(body)
    ran = ask()
    (problem,) = ran.json["problems"]
    assert (ran.status, problem["path"]) == (1, str(tmp_path / "1.jsonl"))
    assert cause in problem["message"]
    assert (texts("claude"), texts("rules")) == (
        ["The user repainted room 0."],
        ["The user painted room 1."],
    )
    assert Charge.objects.filter(state="billed", cost__gt=0).count() == billed + 1
    assert not Charge.objects.filter(state="reserved").exists()

    claude.respond = painter
    assert (ask().status, texts("rules")) == (0, [])


def test_an_outage_or_a_bad_key_is_not_tried_on_every_source(ask, claude, tmp_path):
    rooms(tmp_path, 6)
    for status, requests in ((401, 1), (529, 9)):
        claude.requests.clear()
        claude.respond = Fail(status)
        assert str(status) in ask().json["claude"]["stopped"]
        assert len(claude.requests) == requests


def test_a_truncated_reply_is_paid_for_and_asked_for_again_in_parts(ask, claude, tmp_path):
    chat(tmp_path / "a.jsonl", " ".join(f"I painted room {n} yesterday." for n in range(40)))
    claude.script(Say('{"claims": [{"quo', "max_tokens"))
    assert ask().status == 0
    whole, *parts = (turns_of(body) for body in claude.requests)
    assert len(parts) > 1
    assert " ".join(text for part in parts for text in part.values()) == whole[1]
    assert Charge.objects.get(outcome="max_tokens").cost > 0
    assert (len(texts("claude")), texts("rules")) == (40, [])


def test_a_long_session_goes_in_chunks_with_context_and_without_its_logs(
    ask, claude, tmp_path, monkeypatch
):
    monkeypatch.setattr(passages, "ROOM", 100)
    sentences = [f"I painted room {n} yesterday." for n in range(8)]
    log = "\n```\n" + "worker restarted\n" * 40 + "```\n"
    long = " ".join(sentences[:5]) + log + sentences[5]
    chat(tmp_path / "a.jsonl", long, sentences[6], ("assistant", "Which colour?"), sentences[7])
    assert ask().status == 0
    sent = [list(turns_of(body).values()) for body in claude.requests]
    assert " ".join(text for each in sent for text in each) == " ".join(sentences)
    assert all(len("".join(each)) <= 100 for each in sent)
    assert f"{sentences[2]} \n</context-" in prompt_of(claude.requests[1])
    assert 'speaker="assistant">\nWhich colour?\n</context-' in prompt_of(claude.requests[-1])
    assert len(texts("claude")) == 8


def test_only_the_named_sources_and_their_new_turns_are_sent(ask, command, claude, tmp_path):
    command("ingest", rooms(tmp_path, 2))
    ask(path=tmp_path / "0.jsonl")
    ask(
        path=chat(
            tmp_path / "0.jsonl", "I painted room 0 yesterday.", "I painted room 7 yesterday."
        )
    )
    assert [turns_of(body) for body in claude.requests] == [
        {1: f"I painted room {n} yesterday."} for n in (0, 7)
    ]


def test_a_sessions_work_stays_and_its_tool_output_is_not_sent(ask, command, claude):
    projects = FIXTURES / "claude-code" / "projects"
    command("ingest", projects)
    work = Mention.objects.exclude(topic__in=["fact", "decision"]).order_by("key")
    before = list(work.values_list("key", "text", "anchor"))
    Project.objects.filter(name="recipe-box").update(excluded=True)
    assert ask(path=projects).status == 0
    assert before == list(work.values_list("key", "text", "anchor")) != []
    sent = {text for body in claude.requests for text in turns_of(body).values()}
    assert sent == {t.text for t in Turn.objects.filter(role="owner", project__name="tidewatch")}


def test_extracting_again_keeps_rulings_and_makes_no_duplicates(ask, command, claude, tmp_path):
    chat(tmp_path / "a.jsonl", "I painted room 1 yesterday. I studied geology. Gas kiln, huh.")
    command("ingest", tmp_path)

    def rule(words, ruled):
        mention = Mention.objects.get(text__contains=words)
        mention.ruled = ruled.to_json()
        mention.save()
        fields = {"key": words, "verdict": "correct", "before": {}, "after": []}
        Ruling.objects.create(**fields).mentions.add(mention)
        touch([mention])

    rule("room 1", Ruled(Verdict.REJECT))
    rule("geology", Ruled(text="The user studied geophysics."))
    kiln = reported("Gas kiln", "The user has a gas kiln.")
    painted = reported("painted room 1", "The user repainted room 1.", cue="yesterday")
    claude.respond = knowing(kiln, painted)
    ask()
    rule("kiln", Ruled(text="The user owns a kiln."))
    for flags in (["--extractor", "claude"], [], ["--extractor", "claude"]):
        assert command("ingest", tmp_path, "--again", *flags).status == 0
        assert command("redate").status == 0
        assert sorted(c.text for c in Claim.objects.all()) == [
            "The user owns a kiln.",
            f"The user {'re' * bool(flags)}painted room 1.",
            "The user studied geophysics.",
        ]
        assert not claim("room 1").basis
        assert not Ruling.objects.filter(mentions=None).exists()
    assert len(claude.requests) == 3


def test_redate_moves_claudes_claims_with_no_model(ask, command, claude, tmp_path, settings):
    chat(tmp_path / "a.jsonl", "I painted room 1 yesterday.", said="2026-10-14T23:30:00Z")
    ask()
    settings.MEMORYWEB_TZ = "Asia/Tokyo"
    assert command("redate", "--json").json["moved"] == 1
    assert str(claim("repainted").first) == "2026-10-14"
    assert len(claude.requests) == 1


def test_what_was_forgotten_is_neither_sent_nor_brought_back(ask, command, claude, tmp_path):
    secret = "I adopted a ferret yesterday."
    chat(tmp_path / "a.jsonl", f"{secret} I painted room 1 yesterday.")
    command("ingest", tmp_path)
    turn = Turn.objects.get().as_read()
    bury(for_passage(turn, 0, len(secret), own_date=True))
    ferret = reported(secret, "The user has a ferret.")
    claude.respond = lambda body: {"claims": [ferret, *painter(body)["claims"]]}
    assert ask().json["claude"]["dropped"] == 1
    assert "ferret" not in json.dumps(claude.requests)
    assert [c.text for c in Claim.objects.all()] == ["The user repainted room 1."]
