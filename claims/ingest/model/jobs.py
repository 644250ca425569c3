"""Extraction in the background, one short job at a time, so that other work can come between."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from claims.consolidate.rebuild import consolidate
from claims.ingest.model import passages, requests, storing
from claims.jobs import enqueue
from claims.llm.access import extraction_enabled
from claims.llm.errors import ModelError
from claims.llm.halting import SHORT_HALT, clear_halt, halt, is_halted
from claims.llm.providers.anthropic.key import api_key
from claims.models import Job, Source
from claims.models.ledger import Batch, ModelSettings
from claims.progress import Progress
from claims.store.offline import OfflineError, is_offline

KIND = "claude-extract"
POLL = timedelta(seconds=20)  # between two looks at a batch
_ROUNDS_OF_STORING = 10  # in one job
_LOOKS = 5  # at batches, in one job


def wake() -> None:
    """Queue a job if there is work that can be done now. It opens no connection itself."""
    jobs = Job.objects.filter(kind=KIND)
    crashed = jobs.filter(state=Job.State.FAILED, finished_at__gt=timezone.now() - SHORT_HALT)
    if not jobs.filter(state__in=Job.UNFINISHED).exists() and not crashed.exists():
        _go_on()


def resume() -> None:
    """The owner changed something, so what stopped the work may be mended."""
    ModelSettings.objects.update(halted="", halted_until=None)
    _go_on()


def extract_job(progress: Progress) -> None:
    requests.recover()
    try:
        _exchange(progress)
    except (ModelError, OfflineError) as error:
        halt(error)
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
    for batch in due:
        progress(0, 1)
        _collect(batch)

    def pulse() -> None:
        progress(0, 1)
        if not extraction_enabled():
            raise ModelError("Extraction by a model was switched off.")

    if _may_send():
        from claims.ingest.model.sending import Sender

        Sender(None, pulse).send_next()
        clear_halt()


def _collect(batch: Batch) -> None:
    from claims.ingest.model import batching  # it loads the SDK

    try:
        batching.collect(batch)
    except ModelError as error:
        Batch.objects.filter(pk=batch.pk).update(checked_at=timezone.now())
        if not isinstance(error, batching.MissingBatchError):
            raise
        # The owner is told, but what was not in that batch is still sent.
        ModelSettings.objects.filter(halted_until=None).update(halted=str(error))
    else:
        ModelSettings.objects.filter(halted_until=None).update(halted="")
        if not _may_send():
            clear_halt()


def _go_on() -> None:
    if (
        storing.answered(None).exists()
        or requests.abandoned().exists()
        or _batches_due().exists()
        or (_may_send() and passages.owed(None).exists())
    ):
        enqueue(KIND, unique=True)


def _may_send() -> bool:
    """Not while files are being read: what they add decides whether there is a backlog."""
    if not extraction_enabled() or is_halted():
        return False
    reading = Job.objects.filter(kind="read-sources", state__in=Job.UNFINISHED)
    return not (reading.exists() and Source.objects.filter(state=Source.State.PENDING).exists())


def _batches_due() -> QuerySet[Batch]:
    """A batch that was sent is paid for, so it is collected even if extraction is off."""
    if not api_key() or is_offline():
        return Batch.objects.none()
    now = timezone.now()
    unended = Batch.objects.filter(ended=False, checked_at__lt=now - POLL)
    return unended.exclude(remote_id="", checked_at__gt=now - requests.LEASE).order_by("checked_at")
