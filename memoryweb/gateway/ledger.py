"""Writes a row for each request, with what it cost and what Recall saved on it."""

from dataclasses import asdict, dataclass, replace
from decimal import Decimal

from claims.models.prices import Price, Usage
from memoryweb.gateway.models import Exchange, Tenant
from memoryweb.gateway.pricing import cached_usage, price_of
from memoryweb.gateway.recall import RELAID, Plan
from memoryweb.gateway.tenants import Caller


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    usage: Usage
    before_ms: float
    total_ms: float
    surcharge: Decimal = Decimal(1)  # the factor on the prices, for a region or for speed


def record(plan: Plan, caller: Caller, reply: Reply) -> Exchange:
    conversation, usage = plan.conversation, reply.usage
    row = Exchange(
        tenant=caller.tenant,
        agent=caller.agent,
        status=reply.status,
        outcome=plan.outcome.value,
        estimate=plan.size,
        before_ms=reply.before_ms,
        total_ms=reply.total_ms,
        **asdict(usage),
    )
    if conversation:
        Tenant.objects.get_or_create(name=caller.tenant)
        row.root, row.session = conversation.root, caller.session or conversation.root[:12]
        row.model = "".join(filter(str.isprintable, str(conversation.body.get("model"))[:100]))
        density = usage.prompt / max(plan.size, 1)
        if plan.rewritten:
            row.searches, row.recalled = plan.rewritten.searches, plan.rewritten.recalled
            row.archived = min(round((conversation.size - plan.size) * density), 2**31 - 1)
        if listed := price_of(row.model):
            price = listed.times(reply.surcharge)
            row.cost = price.cost(usage)
            row.cost_write_5m = _part(price, usage, "cache_write_5m")
            row.cost_write_1h = _part(price, usage, "cache_write_1h")
            row.net = price.cost(_unchanged(plan, usage, row.archived, density)) - row.cost
    row.save()
    return row


def _part(price: Price, usage: Usage, name: str) -> int:
    tier = price.long_factor if 0 < price.long_above < usage.prompt else 1
    return int(getattr(usage, name) * getattr(price, name) * tier)


def _unchanged(plan: Plan, usage: Usage, archived: int, density: float) -> Usage:
    """The usage that the request would have had as the client sent it."""
    conversation = plan.conversation
    if not (plan.rewritten and conversation and usage.prompt):
        return usage
    ttl = conversation.cache_ttl
    if not ttl:
        return replace(usage, input=usage.input + archived)
    cached, written = (
        usage.prompt - usage.input + archived,
        usage.cache_write_5m + usage.cache_write_1h,
    )
    if plan.outcome in RELAID and not plan.pace.is_cold(ttl):
        # Only the newest exchange would have been written.
        newest = conversation.indexes("assistant")[-1]
        written = round(conversation.size_from(newest) * density)
    elif usage.cache_read <= conversation.fixed * density * 1.1:
        written += archived  # the cache had lapsed
    written = min(max(written, 0), cached)
    return replace(
        cached_usage(cached - written, written, ttl), input=usage.input, output=usage.output
    )
