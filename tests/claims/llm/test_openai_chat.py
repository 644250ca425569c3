"""The provider for a server of one's own, against a scripted one on loopback."""

import pytest

from claims.errors import InputError
from claims.llm.access import obstacle
from claims.llm.client import Stream, call
from claims.llm.errors import ModelError, RejectedError, UnavailableError
from claims.llm.providers.openai_chat.address import normal_address, runs_here
from claims.llm.request import Request, Stop
from claims.models import Preferences
from claims.models.ledger import Charge, ModelSettings
from claims.models.prices import Price
from tests.anthropic_server import Fail, Say
from tests.chat_server import choose_server

ASK = Request("answer", "tiny", "Be brief.", "Hello?", 8000)
PRICED = {"big:cloud": Price(2, 10, 2, 2, 2).to_json()}


@pytest.mark.parametrize(
    ("typed", "address", "here"),
    [
        ("localhost:11434", "http://localhost:11434/v1", True),
        (" HTTP://LocalHost:1234/v1/ ", "http://localhost:1234/v1", True),
        ("http://127.0.0.1:8080/v1/chat/completions", "http://127.0.0.1:8080/v1", True),
        ("[::1]:8080", "http://[::1]:8080/v1", True),
        ("models.example/openai/v1", "https://models.example/openai/v1", False),
        ("192.0.2.7:11434", "http://192.0.2.7:11434/v1", False),
        ("http://localhost.example", "http://localhost.example/v1", False),
        ("http://127.0.0.1.example", "http://127.0.0.1.example/v1", False),
    ],
)
def test_an_address_has_one_spelling_and_is_local_only_by_that(typed, address, here):
    assert (normal_address(typed), runs_here(address, "tiny")) == (address, here)


@pytest.mark.parametrize(
    "typed",
    ["", "ftp://localhost", "localhost:99999", "my server", "http://a:key@localhost", "h/?key=1"],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(InputError):
        normal_address(typed)


def test_a_local_model_is_free_and_works_offline_and_past_a_proxy(local_model, claude, monkeypatch):
    Preferences(pk=1, offline=True).save()
    ModelSettings.objects.update(budget=0)
    monkeypatch.setenv("HTTP_PROXY", claude.url)
    local_model.script("A reply in several pieces.")
    stream = Stream(ASK)
    assert list(stream) == ["A reply in s", "everal piece", "s."]
    assert (stream.reply.problem, stream.reply.cost, claude.requests) == ("", 0, [])
    assert list(Charge.objects.values_list("input", "output", "cost")) == [(100, 50, 0)]
    (sent,) = local_model.requests
    assert ([m["role"] for m in sent["messages"]], sent["max_tokens"]) == (["system", "user"], 2048)
    assert "Authorization" not in local_model.headers[0]


def test_any_other_needs_consent_a_price_and_the_network(local_model):
    """Ollama's cloud models stand in for another machine, so that nothing leaves this one."""
    ask = Request("answer", "big:cloud", "", "Hello?", 100)
    choose_server(local_model.address, ask.model)
    assert "Agree on the settings page" in obstacle()
    ModelSettings.objects.update(consented_address=local_model.address)
    with pytest.raises(ModelError, match="No price"):
        call(ask)
    assert local_model.requests == []
    ModelSettings.objects.update(prices=PRICED)
    assert call(ask).cost == 100 * 2 + 50 * 10
    local_model.script(Say("Uncounted.", usage={}))
    assert call(ask).cost == ask.most_prompt_tokens * 2 + 10 * 10
    Preferences(pk=1, offline=True).save()
    assert "stay offline" in obstacle()


@pytest.mark.parametrize(
    ("answer", "stop"),
    [
        (Say("Half", "length"), Stop.CUT_OFF),
        (Fail(400, "the request exceeds the available context size"), Stop.OVERFLOW),
        (Say("Of the last part.", usage={"prompt_tokens": 4096}), Stop.OVERFLOW),
        (Say("x" * 5000), Stop.CUT_OFF),
    ],
)
def test_a_reply_that_is_not_whole_says_why(local_model, answer, stop):
    local_model.script(answer)
    assert call(Request("answer", "tiny", "", "Hello?", 10)).stop_reason == stop


@pytest.mark.parametrize(
    ("answer", "error", "cause", "attempts"),
    [
        (Fail(404, "model 'tiny' not found"), ModelError, "not know this model.*not found", 1),
        (Fail(401, "No key sk-own."), ModelError, r"MODEL_API_KEY \(401: No key \[key\]", 1),
        (Fail(307, headers={"location": "/v2"}), ModelError, "points to another address", 1),
        (Fail(400, "Too odd."), RejectedError, "Too odd", 1),
        (Fail(503, "Loading model"), UnavailableError, "Loading model", 3),
        (Fail(200), ModelError, "did not answer as an OpenAI-style", 1),
        (Say("A reply in several pieces.", break_after=1), UnavailableError, "broke off", 3),
    ],
)
def test_a_failure_names_its_cause(local_model, monkeypatch, answer, error, cause, attempts):
    monkeypatch.setenv("MEMORYWEB_MODEL_API_KEY", "sk-own")
    local_model.respond = answer
    with pytest.raises(error, match=cause):
        call(ASK)
    assert [sent["Authorization"] for sent in local_model.headers] == ["Bearer sk-own"] * attempts
