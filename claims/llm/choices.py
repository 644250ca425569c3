"""Check and save what the owner chooses for Claude: models, prices and the budget."""

import re
from collections.abc import Mapping
from dataclasses import fields
from decimal import Decimal

from claims.errors import ConflictError, InputError
from claims.models.ledger import ClaudeSettings
from claims.models.prices import LIST_PRICES, MICROS, Price
from claims.store.writing import writing

_MODEL = re.compile(r"[A-Za-z0-9][\w.:@/\[\]-]{0,99}", re.ASCII)
_AMOUNT = re.compile(r"\$?\s*(\d{1,7}(\.\d{0,6})?|\.\d{1,6})", re.ASCII)
PRICE_LABELS = {
    "input": "Input",
    "output": "Output",
    "cache_read": "Cache read",
    "cache_write_5m": "Cache write, 5 minutes",
    "cache_write_1h": "Cache write, 1 hour",
    "batch_factor": "Batch factor",
    "long_above": "Long prompts start above (tokens)",
    "long_factor": "Long prompt factor",
}
_OPTIONAL = {field.name for field in fields(Price) if isinstance(field.default, Decimal)}


def save_choices(
    *, answers: bool, batches: bool, extraction_model: str, answer_model: str, budget: str
) -> None:
    with writing():
        settings = ClaudeSettings.load()
        for model in (extraction_model, answer_model):
            if model not in settings.price_list():
                raise InputError(f"Give the prices of {model[:100]!r} before you choose it.")
        settings.budget = int(_amount(budget, "The budget") * MICROS)
        settings.answers, settings.batches = answers, batches
        settings.extraction_model, settings.answer_model = extraction_model, answer_model
        settings.save()


def switch_extraction(on: bool) -> None:
    with writing():
        ClaudeSettings.objects.update_or_create(pk=1, defaults={"extraction": on})


def save_price(model: str, typed: Mapping[str, str]) -> None:
    """`typed` has the keys of `PRICE_LABELS`. Charges that were made keep their own prices."""
    if not _MODEL.fullmatch(model):
        raise InputError("Give the model's name as the API spells it, such as claude-sonnet-5-6.")
    given = {name: label for name, label in PRICE_LABELS.items() if typed.get(name)}
    needed = {name: label for name, label in PRICE_LABELS.items() if name not in _OPTIONAL}
    rates = {name: _amount(typed.get(name, ""), label) for name, label in (needed | given).items()}
    price = Price(**rates)
    if not price.batch_factor or price.long_factor < 1:
        raise InputError("The batch factor must be above 0, and the long prompt factor 1 or more.")
    with writing():
        settings = ClaudeSettings.load()
        settings.prices[model] = price.to_json()
        settings.save()


def remove_price(model: str) -> None:
    """Go back to the list price, if the model has one."""
    with writing():
        settings = ClaudeSettings.load()
        if model not in LIST_PRICES and model in (settings.extraction_model, settings.answer_model):
            raise ConflictError(f"{model} is in use. Choose another model first.")
        settings.prices.pop(model, None)
        settings.save()


def _amount(text: str, label: str) -> Decimal:
    if not (found := _AMOUNT.fullmatch(text.strip())):
        raise InputError(f"{label} must be a number such as 2.50, not {text[:40]!r}.")
    return Decimal(found[1])
