"""What mem0's `get_all` gives. Its times are those of storing, so they date nothing."""

from datetime import date

from claims.sources.fields import Record, as_text
from claims.transfer.foreign.plain import PlainClaim, claim_text, short_name


def is_mem0(record: Record) -> bool:
    return "memory" in record


def read_mem0(record: Record, today: date) -> PlainClaim:
    """mem0 hides a memory after its expiry. That retires it, but is no day of the world's."""
    expiry = as_text(record.get("expiration_date"))[:10]
    return PlainClaim(
        claim_text(record["memory"], "memory"),
        ref=short_name(record.get("id")),
        retired=expiry[:4].isdigit() and expiry < today.isoformat(),
    )
