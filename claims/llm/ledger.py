"""The budget. An attempt's worst case is reserved before it starts, and settled afterwards."""

from dataclasses import asdict
from datetime import datetime, time
from zoneinfo import ZoneInfo

from django.db.models import QuerySet, Sum

from claims.llm.errors import BudgetError, ClaudeError
from claims.llm.request import Request
from claims.models import Preferences
from claims.models.ledger import Charge, ClaudeSettings
from claims.models.prices import Price, Usage, dollars
from claims.store.writing import writing


def price_of(model: str) -> Price:
    price = ClaudeSettings.load().price_list().get(model)
    if price is None:
        raise ClaudeError(
            f"No price is known for {model!r}, so the budget cannot be kept. "
            "Give its prices on the settings page."
        )
    return price


def this_month() -> QuerySet[Charge]:
    preferences = Preferences.load()
    zone = ZoneInfo(preferences.conventions.time_zone)
    first = datetime.combine(preferences.today().replace(day=1), time(), zone)
    return Charge.objects.filter(at__gte=first)


def total(charges: QuerySet[Charge]) -> int:
    return int(charges.aggregate(total=Sum("cost"))["total"] or 0)


def remaining() -> int:
    return max(0, ClaudeSettings.load().budget - total(this_month()))


def reserve(request: Request, *, batch: bool = False) -> Charge:
    price = price_of(request.model)
    worst = price.ceiling(request.most_prompt_tokens, request.max_tokens, batch=batch)
    with writing():
        left = remaining()
        if worst > left:
            raise BudgetError(
                f"The budget for Claude is used up: the next call could cost {dollars(worst)}, "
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


def bill(charge: Charge, usage: Usage, outcome: str) -> None:
    cost = Price.from_json(charge.price).cost(usage, batch=charge.batch)
    _settle(charge, Charge.State.BILLED, cost, outcome, **asdict(usage))


def release(charge: Charge, outcome: str) -> None:
    """For an attempt that the API certainly did not run."""
    _settle(charge, Charge.State.FREE, 0, outcome)


def forfeit(charge: Charge, outcome: str) -> None:
    """For an attempt that may have run."""
    _settle(charge, Charge.State.UNKNOWN, charge.reserved, outcome)


def _settle(charge: Charge, state: str, cost: int, outcome: str, **tokens: int) -> None:
    changes = {"state": state, "cost": cost, "outcome": outcome[:64], **tokens}
    for name, value in changes.items():
        setattr(charge, name, value)
    charge.save(update_fields=list(changes))
