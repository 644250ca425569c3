"""What the model's reading of the owed turns is likely to cost. It uses no network."""

import json
import math
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import Length

from claims.english.plurals import counted
from claims.extract.model.prompt import SCHEMA, SYSTEM
from claims.ingest.model import passages
from claims.llm import ledger
from claims.llm.access import CHARACTERS_IN_A_TOKEN
from claims.llm.provider import Provider
from claims.llm.providers import chosen_provider
from claims.models import Turn
from claims.models.prices import MICROS, Usage, dollars

BACKLOG = 20  # requests; so many go as a batch

# Assumptions, not measurements. docs/claude.md states them.
_AROUND_A_TURN = 130  # tokens of tags and context
_WRITTEN_PER_TOKEN = 4  # a claim and its fields are several times as long as its sentence
_THINKING = 500  # tokens in each reply
_INSTRUCTIONS = (len(SYSTEM) + len(json.dumps(SCHEMA))) // CHARACTERS_IN_A_TOKEN


@dataclass(frozen=True, slots=True)
class Estimate:
    name: str  # as a sentence calls the model
    model: str
    sources: int
    turns: int
    requests: int
    batch: bool
    cost: int  # millionths of a dollar, as is `left`
    left: int  # of this month's budget

    def to_json(self) -> dict[str, Any]:
        counts = {"sources": self.sources, "turns": self.turns, "requests": self.requests}
        money = {"cost_usd": self.cost / MICROS, "budget_left_usd": self.left / MICROS}
        return {"model": self.model, **counts, "batch": self.batch, **money}

    def __str__(self) -> str:
        if not self.turns:
            return f"{self.name} has nothing to read."
        todo = f"{counted(self.turns, 'turn')} of {counted(self.sources, 'source')}"
        if not self.cost:
            return f"{self.name} has {todo} to read, at no cost."
        short = " It will stop when that is used up." if self.cost > self.left else ""
        return (
            f"{self.name} has {todo} to read. "
            f"Estimated cost: {dollars(self.cost)} with {self.model}"
            f"{', in batches' if self.batch else ''}. "
            f"{dollars(self.left)} of this month's budget is left.{short}"
        )


def room_for(provider: Provider) -> int:
    """Characters of turns in one request, such that its reply fits in the context too."""
    spare = provider.context_tokens - len(SYSTEM) // CHARACTERS_IN_A_TOKEN
    room = spare * CHARACTERS_IN_A_TOKEN // (2 + _WRITTEN_PER_TOKEN)
    return min(passages.ROOM, max(passages.LEAST_ROOM, room))


def estimate(turns: QuerySet[Turn], batch: bool | None = None) -> Estimate:
    provider = chosen_provider()
    model, room = provider.extraction_model, room_for(provider)
    price = provider.price(model)
    by_source = turns.values("source").annotate(count=Count("pk"), size=Sum(Length("text")))
    sizes = list(by_source.values_list("count", "size"))
    requests = sum(
        math.ceil(max(count / passages.most_passages(room), size / room)) for count, size in sizes
    )
    if batch is None:
        batch = provider.settings.batches and requests >= BACKLOG
    batch = batch and provider.offers_batches
    count, cost = sum(count for count, _ in sizes), 0
    if requests:
        # Priced a request at a time, because a model's rate may depend on the prompt's length.
        tokens = sum(size for _, size in sizes) / CHARACTERS_IN_A_TOKEN
        read = math.ceil((tokens + count * _AROUND_A_TURN) / requests)
        written = math.ceil(tokens * _WRITTEN_PER_TOKEN / requests) + _THINKING
        cold = price.cost(Usage(read, written, cache_write_5m=_INSTRUCTIONS), batch=batch)
        warm = price.cost(Usage(read, written, cache_read=_INSTRUCTIONS), batch=batch)
        # A batch's requests run side by side, so they cannot count on the cache.
        cost = cold + (requests - 1) * (cold if batch else warm)
    left = ledger.remaining()
    return Estimate(provider.name, model, len(sizes), count, requests, batch, cost, left)
