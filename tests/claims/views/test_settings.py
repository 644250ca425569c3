"""The language model's part of the settings page."""

import re

import pytest

from claims.models.ledger import Charge, ModelSettings
from tests.anthropic_server import Fail

SERVER = "/settings/providers/openai-chat/"
ELSEWHERE = {"address": "https://models.example/v1", "served_model": "big", "context_tokens": 8192}


def errors(answer):
    return set(re.findall(r'id="id_(\w+)_error"', answer.text))


def test_an_address_is_tested_without_being_saved(owner, local_model):
    ModelSettings.objects.all().delete()
    typed = {"address": local_model.url, "served_model": "tiny", "context_tokens": 4096}
    local_model.script({"ready": True}, "Yes!", Fail(404, "model 'tiny' not found"))
    good, odd, bad = (owner.post(SERVER, typed | {"test": "yes"}) for _ in range(3))
    assert re.search(r"tiny answered in [\d.]+ s, in the form asked for", good.text)
    assert "but not in the form asked for" in odd.text
    assert bad.status_code == 400 and "not found" in bad.text and local_model.url in bad.text
    assert (ModelSettings.load().provider, Charge.objects.count()) == ("anthropic", 3)
    assert "tiny runs on this machine" in owner.post(SERVER, typed, follow=True).text
    assert ModelSettings.load().address == local_model.address


def test_another_machine_needs_a_price_and_consent_for_that_address(owner):
    refused = owner.post(SERVER, ELSEWHERE)
    assert errors(refused) == {"input_price", "output_price", "consent"}
    assert refused.status_code == 400 and 'value="https://models.example/v1"' in refused.text
    priced = ELSEWHERE | {"input_price": "$0.50", "output_price": "0"}
    assert owner.post(SERVER, priced | {"consent": "on"}).status_code == 302
    assert owner.post(SERVER, priced).status_code == 302
    assert errors(owner.post(SERVER, priced | {"address": "other.example"})) == {"consent"}
    assert str(ModelSettings.load().price_list()["big"].input) == "0.50"


def test_what_a_local_model_was_allowed_is_not_allowed_to_another(owner, local_model):
    owner.post("/settings/claude/", {"budget": "2.5", "answers": "on", "passages": "on"})
    chosen = ModelSettings.load()
    assert (chosen.budget, chosen.passages, chosen.titles) == (2_500_000, True, False)
    models = dict.fromkeys(("extraction_model", "answer_model"), "claude-haiku-5-5")
    answer = owner.post("/settings/providers/anthropic/", models, follow=True)
    chosen = ModelSettings.load()
    assert (chosen.provider, chosen.answers, chosen.passages) == ("anthropic", False, False)
    assert "every use of the model is off" in answer.text


@pytest.mark.parametrize(
    ("path", "typed", "wrong"),
    [
        ("/settings/claude/", {"budget": "ten"}, "budget"),
        ("/settings/claude/", {"budget": "NaN"}, "budget"),
        (SERVER, ELSEWHERE | {"address": "local host"}, "address"),
        (SERVER, {"address": "localhost", "served_model": "a b"}, "served_model"),
        ("/settings/claude/prices/", {"model": "next", "input": "-1"}, "input"),
    ],
)
def test_an_error_stands_beside_its_field_with_what_was_typed(owner, path, typed, wrong):
    answer = owner.post(path, typed)
    assert wrong in errors(answer) and f'value="{typed[wrong]}"' in answer.text
    assert not ModelSettings.objects.exists()


def test_a_models_price_can_be_removed_unless_it_is_in_use(owner):
    rates = dict.fromkeys(
        ("input", "output", "cache_read", "cache_write_5m", "cache_write_1h"), "1"
    )
    owner.post("/settings/claude/prices/", {"model": "next", **rates})
    models = {"extraction_model": "next", "answer_model": "next"}
    assert owner.post("/settings/providers/anthropic/", models).status_code == 302
    assert "is in use" in owner.post("/settings/claude/prices/", {"remove": "next"}).text
    ModelSettings.objects.update(**dict.fromkeys(models, "claude-opus-5"))
    owner.post("/settings/claude/prices/", {"remove": "next"})
    assert ModelSettings.load().prices == {}
