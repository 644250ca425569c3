"""Send a backlog as a Message Batch, and collect it, in this process or in a later one."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import islice

from django.db.models import QuerySet
from django.utils import timezone

from claims.ingest.model import requests
from claims.ingest.model.passages import PassageGroup
from claims.llm import ledger
from claims.llm.errors import BudgetError, ModelError
from claims.llm.providers.anthropic import batches
from claims.llm.providers.anthropic.batches import BatchError, Result
from claims.llm.request import Request
from claims.models.ledger import Batch, SentRequest
from claims.store.writing import writing

MOST_REQUESTS = 250  # in one batch, so that making it holds up no other work for long
_CLOCK_SKEW = timedelta(hours=1)
_KEPT_FOR = timedelta(days=29)  # by Anthropic, from the making of a batch
_CAUSES = {
    "canceled": "The batch was cancelled at Anthropic.",
    "expired": "The batch expired before Claude reached this request.",
}
_NO_BATCHES = (
    "This address offers no Message Batches. "
    "Switch batches off on the settings page, or pass --no-batch."
)


class MissingBatchError(ModelError):
    """The API does not know a batch that it should still have. Other calls may pass."""


def submit(groups: Iterable[PassageGroup], model: str) -> None:
    """Send as many as the budget covers. A `BudgetError` if that is none."""
    batch = Batch.objects.create()
    row = Batch.objects.filter(pk=batch.pk)
    with requests.renewing(lambda: row.update(checked_at=timezone.now())):
        try:
            reserved = _reserve(batch, groups, model)
        except BaseException:
            _withdraw(batch, "not sent")
            raise
        if not reserved:
            _withdraw(batch, "not sent")
            return
        try:
            row.update(remote_id=batches.create(reserved))
        except BatchError as error:
            # If the API may have taken it, the reservations stand until `collect` finds out.
            if error.failure.free:
                _withdraw(batch, error.failure.outcome)
            raise ModelError(_NO_BATCHES) if error.missing else error.failure.error from None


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
        if timezone.now() - batch.created_at < _KEPT_FOR:
            raise MissingBatchError(
                f"Anthropic does not know the batch {batch.remote_id}. It is paid for, so it is "
                "not sent again. Is the key from the same workspace as the one that sent it?"
            ) from None
        results = None
    for result in results or ():
        _take_in(batch, result)
    for sent in list(_unanswered(batch)):
        with writing():
            if sent.charge and _unanswered(batch).filter(pk=sent.pk).exists():
                ledger.forfeit(sent.charge, "no result")
                if results is None:
                    requests.fail(sent, "Anthropic no longer has the results of the batch.")
                else:
                    requests.retry(sent, "The batch held no result for this request.")
    Batch.objects.filter(pk=batch.pk).update(ended=True)
    if unpaid := next((result for result in results or () if result.unpaid), None):
        raise ModelError(f"The Anthropic account has a billing problem ({unpaid.error}).")


def _reserve(batch: Batch, groups: Iterable[PassageGroup], model: str) -> list[Request]:
    reserved: list[Request] = []
    for group in islice(groups, MOST_REQUESTS):
        try:
            with writing():
                if taken := requests.take(group, model, batch):
                    sent, request = taken
                    sent.charge = ledger.reserve(request, batch=True)
                    sent.save(update_fields=["charge"])
                    reserved.append(request)
        except BudgetError:
            if not reserved:
                raise
            break
    return reserved


def _identify(batch: Batch) -> bool:
    """Find a batch whose id never reached the store, so that it is not paid for twice."""
    if timezone.now() - batch.checked_at < requests.LEASE:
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
        sent = _unanswered(batch).filter(key=result.ref).first()
        if sent is None or sent.charge is None:
            return  # an earlier look took it in
        if result.outcome == "succeeded":
            if result.completion:  # or else it counts as having no result
                requests.answer(sent, ledger.settle(sent.charge, result.completion))
            return
        ledger.release(sent.charge, result.outcome)
        if result.unpaid:
            requests.put_back(sent)
            return
        cause = _CAUSES.get(result.outcome, f"The request failed in its batch ({result.error}).")
        (requests.retry if result.passing else requests.fail)(sent, cause)


def _withdraw(batch: Batch, outcome: str) -> None:
    """For a batch that the API certainly does not have."""
    with writing():
        for sent in list(_unanswered(batch)):
            if sent.charge:
                ledger.release(sent.charge, outcome)
            requests.put_back(sent)
        batch.requests.update(batch=None)
        Batch.objects.filter(pk=batch.pk).delete()


def _unanswered(batch: Batch) -> QuerySet[SentRequest]:
    return batch.requests.filter(state=SentRequest.State.SENT).select_related("charge")
