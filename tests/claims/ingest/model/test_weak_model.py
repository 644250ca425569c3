"""Whatever a weak local model gives, all that the rules found stands."""

import pytest

from claims.ingest.model.foreground import extract
from claims.ingest.pipeline import ingest
from claims.models import Claim, Source
from tests.anthropic_server import Fail, Say
from tests.claims.ingest.model.scripted import chat, reported, texts
from tests.claims.views.scripted_work import session

SAID = (
    "I work at Acme. I studied physics. I moved to Tartu yesterday.",
    "Guess who fired the kiln on Monday! No glazing on Tuesday.",
)
_HOLDING = {"kind": "state", "tense": "present", "slot": "employer", "slot_value": "Halden Marine"}


def claims():
    return set(Claim.objects.values_list("key", "text", "status", "start", "end"))


@pytest.fixture
def sources(db, tmp_path):
    ingest([chat(tmp_path / "chat.jsonl", *SAID)])
    return list(Source.objects.values_list("pk", flat=True))


@pytest.mark.parametrize(
    "answer",
    [
        "Sure! Here are the claims:",
        '{"claims": [{"turn": 1, "quote": "I work',
        {"claims": []},
        {"claims": [reported("I sailed to Riga", "The user sailed to Riga.")]},
        {"claims": [reported("I work at Acme", "The user works at Halden Marine.", **_HOLDING)]},
        {"claims": [reported("fired the kiln", "The user works at Halden Marine.", **_HOLDING)]},
        {"claims": [reported("I moved to Tartu", "The user left Acme.", ends="Acme")]},
        {"claims": [reported("No glazing on Tuesday", "The user was glazing on Tuesday.")]},
        Say('{"claims": [', "length"),
        Fail(400, "This model's maximum context length is 2048 tokens."),
    ],
)
def test_a_bad_reply_changes_no_claim(local_model, sources, answer):
    before = claims()
    local_model.respond = answer
    assert extract(sources).cost == 0
    assert local_model.requests and claims() == before


def test_it_adds_what_the_rules_missed_in_the_turns_own_words(local_model, sources):
    before = claims()
    found = reported(
        "fired the kiln on Monday", "The user fired the kiln.", cue="on Monday", turn=2
    )
    local_model.respond = {"claims": [found]}
    extract(sources, batch=True)  # it has no batches, so it is called as usual
    assert texts("claude") == ["The user fired the kiln."]
    assert [str(claim[3]) for claim in claims() - before] == ["2026-10-12"] and before < claims()


def test_requests_are_cut_to_fit_its_context(local_model, db, tmp_path):
    ingest([chat(tmp_path / "long.jsonl", *(f"I painted room {n}. " * 20 for n in range(12)))])
    local_model.respond = {"claims": []}
    assert extract(list(Source.objects.values_list("pk", flat=True))).turns == 12
    sizes = [sum(len(m["content"]) for m in sent["messages"]) for sent in local_model.requests]
    assert len(sizes) > 2 and max(sizes) < 4096 // 2 * 3


def test_a_request_to_an_agent_is_not_taken_for_a_deed(local_model, tmp_path):
    session(tmp_path, "2026-10-06T09:00", {"ask": "fix the garden pump"})
    local_model.respond = {"claims": [reported("fix the garden pump", "The user fixed the pump.")]}
    assert extract(list(Source.objects.values_list("pk", flat=True))).kept == 1
    assert texts("claude") == []
