"""Takes one job and runs its handler."""

import json
import logging
import time
import uuid
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from claims.errors import MemorywebError
from claims.jobs.kinds import KINDS
from claims.jobs.outages import outage
from claims.models import Job
from claims.text import storable

log = logging.getLogger(__name__)

_REPORT_EVERY = 0.2  # seconds
_AFTER_OUTAGE = timedelta(seconds=5)


class Stopped(BaseException):
    """Raised by `progress`. It is no `Exception`, so that a handler's catch-all lets it by."""


def run_job(job_id: int, worker: str = "", stopping: Callable[[], bool] = lambda: False) -> bool:
    """False if it was not there to take: a message may come twice, or after a cancellation."""
    lease = uuid.uuid4().hex
    waiting = Job.objects.filter(pk=job_id, state=Job.State.QUEUED, due_at__lte=timezone.now())
    if not waiting.update(
        state=Job.State.RUNNING, worker=worker, lease=lease, attempts=F("attempts") + 1
    ):
        return False
    # Every write goes through this, so a run that was cancelled or replaced changes nothing.
    ours = Job.objects.filter(pk=job_id, lease=lease)
    job = Job.objects.get(pk=job_id)
    reporter = _Reporter(ours, stopping)
    outcome: dict[str, Any]
    try:
        result = import_string(KINDS[job.kind].handler)(reporter, **job.args)
        json.dumps(result, allow_nan=False)  # fail the job here, not the write below
        outcome = {"state": Job.State.DONE, "result": result, "error": ""}
    except Stopped:
        hand_back(ours)
        return True
    except Exception as error:
        if cause := outage(error):
            log.warning("Job %s (%s) waits. %s", job_id, job.kind, cause)
            hand_back(ours, error=cause, due_at=timezone.now() + _AFTER_OUTAGE)
            return True
        if isinstance(error, MemorywebError):
            outcome = _failure(str(error))
        else:
            log.exception("Job %s (%s) failed.", job_id, job.kind)
            outcome = _failure(f"{type(error).__name__}: {error}")
    ours.update(**outcome, **reporter.position, lease="", finished_at=timezone.now())
    return True


def hand_back(jobs: QuerySet[Job], **changes: Any) -> None:
    """Queue running jobs again after an orderly stop or an outage. Neither counts as an attempt."""
    jobs.filter(state=Job.State.RUNNING).update(
        state=Job.State.QUEUED, lease="", sent_at=None, attempts=F("attempts") - 1, **changes
    )


def _failure(message: str) -> dict[str, str]:
    return {"state": Job.State.FAILED, "error": storable(message)}


class _Reporter:
    """The `Progress` of a job."""

    def __init__(self, ours: QuerySet[Job], stopping: Callable[[], bool]) -> None:
        self.position: dict[str, int] = {}
        self._ours = ours
        self._stopping = stopping
        self._next_report = 0.0

    def __call__(self, done: int, total: int) -> None:
        self.position = {"done": done, "total": total}
        if self._stopping():
            raise Stopped
        if time.monotonic() >= self._next_report:
            if not self._ours.update(**self.position):
                raise Stopped
            self._next_report = time.monotonic() + _REPORT_EVERY
