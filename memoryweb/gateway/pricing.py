"""The owner's prices, for the model that a request names."""

import re

from claims.models.ledger import ModelSettings
from claims.models.prices import Price, Usage

_DATED = re.compile(r"-\d{8}$")


def price_of(model: str) -> Price | None:
    prices = ModelSettings.load().price_list()
    return prices.get(model) or prices.get(_DATED.sub("", model))


def cached_usage(read: int, written: int, ttl: str) -> Usage:
    if ttl == "1h":
        return Usage(cache_read=read, cache_write_1h=written)
    return Usage(cache_read=read, cache_write_5m=written)
