"""The backfill's rules: a stored claim's own text -> its anchor. Free of the store."""

from claims.extract.backfill.reading import date_claim

# Raise it with any change that reads a sentence otherwise, here, in the grammar or in the resolver.
RULES_VERSION = "3"

__all__ = ["RULES_VERSION", "date_claim"]
