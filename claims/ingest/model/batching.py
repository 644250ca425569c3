"""Send a backlog as a Message Batch, and collect it, in this process or in a later one."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import islice

from django.db.models import QuerySet
from django.utils import timezone

from claims.ingest.model import requests as errands
from claims.ingest.model.passages import Lot
from claims.llm import batches, ledger
from claims.llm.batches import BatchError, Result
from claims.llm.client import settle
from claims.llm.errors import BudgetError, ClaudeError
from claims.llm.request import Request
from claims.models.ledger import Batch, Errand
from claims.store.writing import writing

MOST_REQUESTS = 250  # in one batch, so that making it holds up no other work for long
_CLOCK_SKEW = timedelta(hours=1)
_CAUSES = {
    "canceled": "The batch was cancelled at Anthropic.",
    "expired": "The batch expired before Claude reached this request.",
}
_NO_BATCHES = (
    "This address offers no Message Batches. "
    "Switch batches off on the settings page, or pass --no-batch."
)


def submit(lots: Iterable[Lot], model: str) -> None:
    """Send as many as the budget covers. A `BudgetError` if that is none."""
    batch = Batch.objects.create()
    row = Batch.objects.filter(pk=batch.pk)
    with errands.renewing(lambda: row.update(checked_at=timezone.now())):
        try:
            requests = _reserve(batch, lots, model)
        except BaseException:
            _withdraw(batch, "not sent")
            raise
        if not requests:
            _withdraw(batch, "not sent")
            return
        try:
            row.update(remote_id=batches.create(requests))
        except BatchError as error:
            # If the API may have taken it, the reservations stand until `collect` finds out.
            if error.failure.free:
                _withdraw(batch, error.failure.outcome)
            raise ClaudeError(_NO_BATCHES) if error.missing else error.failure.error from None


def collect(batch: Batch) -> None:
    """Look once, without waiting, and take in the results if it has ended."""
    try:
        if not (batch.remote_id or _identify(batch)):
            return
        Batch.objects.filter(pk=batch.pk).update(checked_at=timezone.now())
        remote = batches.retrieve(batch.remote_id)
        if not remote.ended:
            return
        results = batches.results(batch.remote_id) if remote.has_results else None
    except BatchError as error:
        if not error.missing:
            raise error.failure.error from None
        results = None
    for result in results or ():
        _take_in(batch, result)
    for errand in list(_unanswered(batch)):
        with writing():
            if errand.charge and _unanswered(batch).filter(pk=errand.pk).exists():
                ledger.forfeit(errand.charge, "no result")
                if results is None:
                    errands.fail(errand, "Anthropic no longer has the results of the batch.")
                else:
                    errands.retry(errand, "The batch held no result for this request.")
    Batch.objects.filter(pk=batch.pk).update(ended=True)


def _reserve(batch: Batch, lots: Iterable[Lot], model: str) -> list[Request]:
    requests: list[Request] = []
    for lot in islice(lots, MOST_REQUESTS):
        try:
            with writing():
                if taken := errands.take(lot, model, batch):
                    errand, request = taken
                    errand.charge = ledger.reserve(request, batch=True)
                    errand.save(update_fields=["charge"])
                    requests.append(request)
        except BudgetError:
            if not requests:
                raise
            break
    return requests


def _identify(batch: Batch) -> bool:
    """Find a batch whose id never reached the store, so that it is not paid for twice."""
    if timezone.now() - batch.checked_at < errands.LEASE:
        return False  # it may be on its way
    keys = set(_unanswered(batch).values_list("key", flat=True))
    known = set(Batch.objects.values_list("remote_id", flat=True))
    listed = batches.created_since(batch.created_at - _CLOCK_SKEW)
    candidates = [each for each in listed if each.size == len(keys) and each.id not in known]
    for remote in candidates:
        # Only its results show a batch's requests.
        if remote.has_results and any(r.ref in keys for r in batches.results(remote.id)):
            batch.remote_id = remote.id
            batch.save(update_fields=["remote_id"])
            return True
    if all(remote.ended for remote in candidates):
        _withdraw(batch, "not received")
    else:
        Batch.objects.filter(pk=batch.pk).update(checked_at=timezone.now())
    return False


def _take_in(batch: Batch, result: Result) -> None:
    with writing():
        errand = _unanswered(batch).filter(key=result.ref).first()
        if errand is None or errand.charge is None:
            return  # an earlier look took it in
        if result.outcome == "succeeded":
            try:
                reply = settle(errand.charge, result.message)
            except ValueError:
                return  # it counts as having no result
            errands.answer(errand, reply)
            return
        ledger.release(errand.charge, result.outcome)
        cause = _CAUSES.get(result.outcome, f"The request failed in its batch ({result.error}).")
        (errands.retry if result.passing else errands.fail)(errand, cause)


def _withdraw(batch: Batch, outcome: str) -> None:
    """For a batch that the API certainly does not have."""
    with writing():
        for errand in list(_unanswered(batch)):
            if errand.charge:
                ledger.release(errand.charge, outcome)
            errands.put_back(errand)
        batch.errands.update(batch=None)
        Batch.objects.filter(pk=batch.pk).delete()


def _unanswered(batch: Batch) -> QuerySet[Errand]:
    return batch.errands.filter(state=Errand.State.SENT).select_related("charge")
