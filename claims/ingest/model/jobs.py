"""Extraction in the background, one short job at a time, so that other work can come between."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from claims.consolidate.rebuild import consolidate
from claims.ingest.model import passages, storing
from claims.ingest.model import requests as errands
from claims.jobs import enqueue
from claims.llm.access import extraction_enabled, has_key
from claims.llm.errors import BudgetError, ClaudeError, UnavailableError
from claims.models import Job, Source
from claims.models.ledger import Batch, ClaudeSettings
from claims.progress import Progress
from claims.store.offline import OfflineError, is_offline

KIND = "claude-extract"
POLL = timedelta(seconds=20)  # between two looks at a batch
_SHORT_HALT = timedelta(minutes=1)
_LONG_HALT = timedelta(minutes=10)
_ROUNDS_OF_STORING = 10  # in one job
_LOOKS = 5  # at batches, in one job


def wake() -> None:
    """Queue a job if there is work that can be done now. It opens no connection itself."""
    jobs = Job.objects.filter(kind=KIND)
    crashed = jobs.filter(state=Job.State.FAILED, finished_at__gt=timezone.now() - _SHORT_HALT)
    if not jobs.filter(state__in=Job.UNFINISHED).exists() and not crashed.exists():
        _go_on()


def resume() -> None:
    """The owner changed something, so what stopped the work may be mended."""
    ClaudeSettings.objects.update(halted="", halted_until=None)
    _go_on()


def extract_job(progress: Progress) -> None:
    errands.recover()
    try:
        _exchange(progress)
    except (ClaudeError, OfflineError) as error:
        _halt(error)
    for _ in range(_ROUNDS_OF_STORING):
        progress(0, 1)
        if not storing.store_some(None):
            break
    consolidate()
    _go_on()


def _exchange(progress: Progress) -> None:
    due = list(_batches_due()[:_LOOKS])
    if not (due or _may_send()):
        return
    from claims.ingest.model import batching, sending

    for batch in due:
        progress(0, 1)
        try:
            batching.collect(batch)
        except ClaudeError:
            Batch.objects.filter(pk=batch.pk).update(checked_at=timezone.now())
            raise
        if not _may_send():
            _clear_halt()

    def pulse() -> None:
        progress(0, 1)
        if not extraction_enabled():
            raise ClaudeError("Extraction by Claude was switched off.")

    if _may_send():
        sending.Sender(None, pulse).send_next()
        _clear_halt()


def _go_on() -> None:
    if (
        storing.answered(None).exists()
        or errands.abandoned().exists()
        or _batches_due().exists()
        or (_may_send() and passages.owed(None).exists())
    ):
        enqueue(KIND, unique=True)


def _may_send() -> bool:
    """Not while files are being read: what they add decides whether there is a backlog."""
    until = ClaudeSettings.load().halted_until
    if not extraction_enabled() or (until and until > timezone.now()):
        return False
    reading = Job.objects.filter(kind="read-sources", state__in=Job.UNFINISHED)
    return not (reading.exists() and Source.objects.filter(state=Source.State.PENDING).exists())


def _batches_due() -> QuerySet[Batch]:
    """A batch that was sent is paid for, so it is collected even if extraction is off."""
    if not has_key() or is_offline():
        return Batch.objects.none()
    now = timezone.now()
    unended = Batch.objects.filter(ended=False, checked_at__lt=now - POLL)
    return unended.exclude(remote_id="", checked_at__gt=now - errands.LEASE).order_by("checked_at")


def _halt(error: Exception) -> None:
    passing = isinstance(error, UnavailableError | BudgetError)
    until = timezone.now() + (_SHORT_HALT if passing else _LONG_HALT)
    cause = str(error)
    if isinstance(error, BudgetError) and Batch.objects.filter(ended=False).exists():
        cause = "The rest of the budget is set aside for batches that are under way."
    ClaudeSettings.objects.update_or_create(pk=1, defaults={"halted": cause, "halted_until": until})


def _clear_halt() -> None:
    over = ClaudeSettings.objects.filter(halted_until__lte=timezone.now())
    over.update(halted="", halted_until=None)
