"""When to re-lay a conversation out, and where to cut it."""

from dataclasses import dataclass
from itertools import islice, pairwise

from claims.models.prices import Price
from memoryweb.gateway.conversation import Conversation
from memoryweb.gateway.messages import prompt_of
from memoryweb.gateway.pricing import cached_usage

DEFAULT_LIMIT = 160_000

# Shares of the limit.
_KEPT = 0.15  # the newest turns, which stay as they are
_LEAST_CUT = 0.1
_EARLIEST = 0.5  # a cut costs memory as well as money, so a short session is left alone
_NEAR = 0.85

_CLIENTS_MARGIN = 7000  # tokens between the default limit and the client's compaction
_RECENT = 6  # exchanges
_TTL_SECONDS = {"5m": 300, "1h": 3600}


@dataclass(frozen=True, slots=True)
class Pace:
    """What the gateway has seen of a thread."""

    density: float = 1  # real tokens for each estimated one
    requests: int = 0  # since its last re-layout
    idle: float = 0  # seconds since the last of them

    def is_cold(self, ttl: str) -> bool:
        return self.idle > _TTL_SECONDS.get(ttl, 300)


def next_cut(conversation: Conversation, cut: int, limit: int, pace: Pace) -> int | None:
    """A cut falls before an assistant message, so it parts no tool call from its result."""
    room, newest = limit / pace.density, conversation.newest
    places = [index for index in conversation.indexes("assistant") if cut < index < newest]
    fitting = [index for index in places if conversation.size_from(index) <= _KEPT * room]
    whole = [index for index in fitting if _follows_a_prompt(conversation, index)]
    chosen = next(iter(whole or fitting or places[-1:]), None)
    if chosen is None or conversation.sizes[chosen] - conversation.sizes[cut] < _LEAST_CUT * room:
        return None
    return chosen


def is_full(conversation: Conversation, size: int, limit: int, pace: Pace) -> bool:
    """The client counts the next tool result before we see it, so leave room for a usual one."""
    tokens = size * pace.density
    step = max(_steps(conversation), default=0) * pace.density
    return tokens > limit or (tokens > _NEAR * limit and tokens + step > limit + _CLIENTS_MARGIN)


def may_pay(size: int, limit: int, pace: Pace) -> bool:
    return pace.requests > 0 and size * pace.density >= _EARLIEST * limit


def pays(
    conversation: Conversation, before: int, after: int, limit: int, pace: Pace, price: Price
) -> bool:
    """Whether the reads that a cut saves are expected to cost more than writing the cache anew.

    The session is expected to go on for half as many requests as it has had, but the saving ends
    where the limit would force a cut anyway.
    """
    ttl, steps = conversation.cache_ttl, _steps(conversation) or [1]
    if not ttl:
        return False
    if pace.is_cold(ttl):
        return after < before  # the whole prompt is about to be written in either case

    def cost(read: float, written: float) -> int:
        return price.cost(cached_usage(int(read * pace.density), int(written * pace.density), ttl))

    until_full = (limit / pace.density - before) / max(sum(steps) / len(steps), 1)
    saving = min(pace.requests / 2, until_full) * (cost(before, 0) - cost(after, 0))
    rewritten = cost(conversation.fixed, after - conversation.fixed)
    return saving > rewritten - cost(before - steps[-1], steps[-1])


def _steps(conversation: Conversation) -> list[int]:
    """How much each of the latest exchanges added."""
    starts = [*conversation.indexes("assistant")[-_RECENT:], len(conversation.messages)]
    return [conversation.sizes[end] - conversation.sizes[start] for start, end in pairwise(starts)]


def _follows_a_prompt(conversation: Conversation, index: int) -> bool:
    before = (m for m in reversed(conversation.messages[:index]) if m["role"] != "system")
    return any(map(prompt_of, islice(before, 1)))
