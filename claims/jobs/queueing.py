"""Asks for work, calls it off, and asks again."""

import logging
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from claims.errors import ConflictError
from claims.jobs.kinds import KINDS
from claims.models import Job
from claims.store.writing import writing

log = logging.getLogger(__name__)


def enqueue(kind: str, unique: bool = False, delay: float = 0, **args: Any) -> Job:
    """Record a job, to start in `delay` seconds. It needs no broker and no worker to succeed.

    With `unique`, a job of the same kind and arguments that has not started yet serves instead.
    """
    if kind not in KINDS:
        raise KeyError(f"No kind of job is called {kind!r}.")
    due_at = timezone.now() + timedelta(seconds=delay)
    with writing():
        waiting = Job.objects.filter(state=Job.State.QUEUED, kind=kind) if unique else ()
        job = next((job for job in waiting if job.args == args), None)
        if job is None:
            job = Job.objects.create(kind=kind, args=args, due_at=due_at)
        elif job.due_at > due_at:
            job.due_at = due_at
            job.save(update_fields=["due_at"])
        else:
            return job
        if delay <= 0:
            transaction.on_commit(partial(announce, job))
    return job


def cancel(job: Job) -> bool:
    """False if it had already ended. A running job stops at its next report of progress."""
    unfinished = Job.objects.filter(pk=job.pk, state__in=Job.UNFINISHED)
    changed = unfinished.update(state=Job.State.CANCELLED, lease="", finished_at=timezone.now())
    job.refresh_from_db()
    return bool(changed)


def retry(job: Job) -> Job:
    stopped = Job.objects.filter(pk=job.pk, state__in=(Job.State.FAILED, Job.State.CANCELLED))
    changed = stopped.update(
        state=Job.State.QUEUED,
        done=0,
        attempts=0,
        error="",
        due_at=timezone.now(),
        sent_at=None,
        finished_at=None,
    )
    job.refresh_from_db()
    if not changed:
        raise ConflictError(f"Only a failed or cancelled job can be retried; this is {job.state}.")
    transaction.on_commit(partial(announce, job))
    return job


def announce(job: Job) -> bool:
    """Tell a worker about the job. If that fails, the tick tells one later."""
    from claims.jobs.broker import send

    try:
        send(job.pk, KINDS[job.kind].queue)
    except Exception as error:  # each transport has errors of its own
        log.warning("Job %s waits for the broker: %s", job.pk, error)
        return False
    Job.objects.filter(pk=job.pk).update(sent_at=timezone.now())
    return True
