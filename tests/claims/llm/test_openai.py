"""OpenAI as the provider, against a scripted server on loopback."""

import re

import pytest
from django.urls import reverse

from claims.extract.model.prompt import SCHEMA
from claims.llm.access import obstacle
from claims.llm.client import call
from claims.llm.errors import BudgetError, ModelError, UnavailableError
from claims.llm.request import Request, Stop
from claims.models import Preferences
from claims.models.ledger import Charge, ModelSettings
from claims.models.prices import Price
from tests.anthropic_server import Fail, Say

ASK = Request("extraction", "gpt-test", "Extract.", "I swam.", 4000, SCHEMA)


@pytest.fixture
def openai(local_model, monkeypatch):
    monkeypatch.setattr("claims.llm.providers.openai.ADDRESS", local_model.address)
    monkeypatch.setenv("MEMORYWEB_OPENAI_API_KEY", "sk-openai")
    monkeypatch.setenv("MEMORYWEB_MODEL_API_KEY", "sk-for-another-server")
    prices = {ASK.model: Price(2, 10, 2, 2, 2).to_json()}
    ModelSettings.objects.update(provider="openai", served_model=ASK.model, prices=prices)
    return local_model


def test_a_call_bears_its_own_key_and_the_newer_name_for_the_limit(openai):
    openai.script('{"claims": []}')
    reply = call(ASK)
    assert (reply.text, reply.cost) == ('{"claims": []}', 100 * 2 + 50 * 10)
    (sent,) = openai.requests
    assert (sent["max_completion_tokens"], "max_tokens" in sent) == (4000, False)
    assert sent["response_format"]["json_schema"]["strict"] is True
    assert openai.headers[0]["Authorization"] == "Bearer sk-openai"


def test_it_needs_its_key_a_price_the_network_and_the_budget(openai, monkeypatch):
    ModelSettings.objects.update(budget=1000)
    with pytest.raises(BudgetError):
        call(ASK)
    ModelSettings.objects.update(prices={})
    assert "No price is known for 'gpt-test'" in obstacle()
    monkeypatch.delenv("MEMORYWEB_OPENAI_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-another-program")
    assert "set MEMORYWEB_OPENAI_API_KEY" in obstacle()
    Preferences(pk=1, offline=True).save()
    assert "stay offline" in obstacle()
    assert openai.requests == []


def test_a_refusal_is_not_taken_for_an_empty_answer(openai):
    openai.script(Say("", "refusal"))
    assert call(ASK).stop_reason == Stop.REFUSED


@pytest.mark.parametrize(
    ("answer", "error", "cause", "attempts"),
    [
        (Fail(401, "Incorrect key sk-openai"), ModelError, r"OPENAI_API_KEY.*key \[key\]", 1),
        (Fail(429, "You exceeded your current quota."), ModelError, "billing problem", 1),
        (Fail(429, "Rate limit reached."), UnavailableError, "rate limit", 3),
    ],
)
def test_only_a_failure_that_may_pass_is_tried_again(openai, answer, error, cause, attempts):
    openai.respond = answer
    with pytest.raises(ModelError, match=cause) as raised:
        call(ASK)
    assert raised.type is error
    assert list(Charge.objects.values_list("cost", flat=True)) == [0] * attempts


def test_choosing_it_stores_its_price_and_withdraws_what_another_was_allowed(owner, local_model):
    ModelSettings.objects.update(answers=True)
    typed = {"served_model": "gpt-test", "input_price": "$0.25", "output_price": "2"}
    fields = {f"openai-{name}": value for name, value in typed.items()}
    page = owner.post(reverse("settings-provider", args=["openai"]), fields, follow=True).text
    saved = ModelSettings.load()
    assert (saved.provider, saved.served_model, saved.answers) == ("openai", "gpt-test", False)
    assert saved.prices["gpt-test"]["input"] == "0.25"
    ids = re.findall(r'\sid="([^"]+)"', page)
    assert len(ids) == len(set(ids))
