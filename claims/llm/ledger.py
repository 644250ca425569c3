"""The budget. An attempt's worst case is reserved before it starts, and settled afterwards."""

from dataclasses import asdict
from datetime import datetime, time
from zoneinfo import ZoneInfo

from django.db.models import QuerySet, Sum

from claims.llm.errors import BudgetError
from claims.llm.provider import Provider
from claims.llm.providers import chosen_provider
from claims.llm.request import Completion, Reply, Request
from claims.models import Preferences
from claims.models.ledger import Charge, ModelSettings
from claims.models.prices import Price, dollars
from claims.store.writing import writing


def this_month() -> QuerySet[Charge]:
    preferences = Preferences.load()
    zone = ZoneInfo(preferences.conventions.time_zone)
    first = datetime.combine(preferences.today().replace(day=1), time(), zone)
    return Charge.objects.filter(at__gte=first)


def total(charges: QuerySet[Charge]) -> int:
    return int(charges.aggregate(total=Sum("cost"))["total"] or 0)


def unsure(charges: QuerySet[Charge]) -> int:
    """The part of their total that is a worst case, because no reply said what they used."""
    return total(charges.filter(state__in=[Charge.State.RESERVED, Charge.State.UNKNOWN]))


def remaining() -> int:
    return max(0, ModelSettings.load().budget - total(this_month()))


def reserve(request: Request, *, batch: bool = False, provider: Provider | None = None) -> Charge:
    price = (provider or chosen_provider()).price(request.model)
    worst = price.ceiling(request.most_prompt_tokens, request.max_tokens, batch=batch)
    with writing():
        left = remaining()
        if worst > left:
            raise BudgetError(
                f"The budget is used up: the next call could cost {dollars(worst)}, "
                f"and {dollars(left)} is left this month. Raise it on the settings page."
            )
        return Charge.objects.create(
            purpose=request.purpose,
            ref=request.ref,
            model=request.model,
            price=price.to_json(),
            batch=batch,
            reserved=worst,
            cost=worst,
        )


def settle(charge: Charge, completion: Completion, lost: int = 0) -> Reply:
    """Bill a reply. `lost` is what the attempts before it cost."""
    usage, stop_reason = completion.usage, str(completion.stop_reason)
    price = Price.from_json(charge.price).times(completion.surcharge)
    cost = price.cost(usage, batch=charge.batch)
    _record(charge, Charge.State.BILLED, cost, stop_reason, **asdict(usage))
    return Reply(completion.text, stop_reason, usage, lost + cost)


def release(charge: Charge, outcome: str) -> None:
    """For an attempt that is not billed."""
    _record(charge, Charge.State.FREE, 0, outcome)


def forfeit(charge: Charge, outcome: str) -> None:
    """For an attempt that may have run."""
    _record(charge, Charge.State.UNKNOWN, charge.reserved, outcome)


def _record(charge: Charge, state: str, cost: int, outcome: str, **tokens: int) -> None:
    changes = {"state": state, "cost": cost, "outcome": outcome[:64], **tokens}
    for name, value in changes.items():
        setattr(charge, name, value)
    charge.save(update_fields=list(changes))
