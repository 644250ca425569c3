"""What the settings, sources and ledger pages show of Claude."""

from decimal import Decimal
from typing import Any

from django import template

from claims.ingest.model import passages
from claims.ingest.model.estimate import estimate
from claims.ingest.model.status import status
from claims.llm.access import has_key
from claims.llm.choices import PRICE_LABELS
from claims.llm.errors import ClaudeError
from claims.models import prices
from claims.models.ledger import ClaudeSettings
from claims.store.offline import is_offline

register = template.Library()
register.simple_tag(status, name="claude_status")


@register.simple_tag
def claude_settings() -> dict[str, Any]:
    chosen = ClaudeSettings.load()
    try:
        expected = str(estimate(passages.owed(None)))
    except ClaudeError as error:
        expected = str(error)
    return {
        "chosen": chosen,
        "budget": f"{(Decimal(chosen.budget) / prices.MICROS).normalize():f}",
        "estimate": expected,
        "has_key": has_key(),
        "offline": is_offline(),
        "prices": chosen.price_list(),
        "price_labels": PRICE_LABELS,
    }


@register.filter
def dollars(micros: int | None) -> str:
    return prices.dollars(micros or 0)
