"""After a failure that no other call would escape, background calls wait for a while."""

from datetime import timedelta

from django.utils import timezone

from claims.llm.errors import BudgetError, UnavailableError
from claims.models.ledger import Batch, ModelSettings

SHORT_HALT = timedelta(minutes=1)
_LONG_HALT = timedelta(minutes=10)


def halt(error: Exception) -> None:
    passing = isinstance(error, UnavailableError | BudgetError)
    until = timezone.now() + (SHORT_HALT if passing else _LONG_HALT)
    cause = str(error)
    if isinstance(error, BudgetError) and Batch.objects.filter(ended=False).exists():
        cause = "The rest of the budget is set aside for batches that are under way."
    ModelSettings.objects.update_or_create(pk=1, defaults={"halted": cause, "halted_until": until})


def is_halted() -> bool:
    return ModelSettings.objects.filter(halted_until__gt=timezone.now()).exists()


def clear_halt() -> None:
    """Call it after a call has passed."""
    over = ModelSettings.objects.filter(halted_until__lte=timezone.now())
    over.update(halted="", halted_until=None)
