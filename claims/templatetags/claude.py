"""What the sources and ledger pages show of the language model."""

from django import template

from claims.ingest.model.status import status
from claims.models import prices

register = template.Library()
register.simple_tag(status, name="claude_status")


@register.filter
def dollars(micros: int | None) -> str:
    return prices.dollars(micros or 0)
