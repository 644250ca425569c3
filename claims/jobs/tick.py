"""The recurring checks that make up for lost messages and dead workers."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta

from django.db import close_old_connections, connection
from django.db.models import Q
from django.utils import timezone
from django.utils.module_loading import import_string

from claims.jobs.kinds import KINDS, PERIODIC
from claims.jobs.outages import outage
from claims.jobs.queueing import announce
from claims.jobs.workers import abandon, living
from claims.models import Job, Worker
from claims.store.writing import writing

log = logging.getLogger(__name__)

LOST_AFTER = timedelta(seconds=3)
KEEP_DONE = timedelta(hours=1)
KEEP_FAILED = timedelta(days=7)


def tick(queue: str, worker: str, idle: bool) -> None:
    """One worker's check on its queue. Its own jobs count as alive: the machine may have slept."""
    kinds = [name for name, kind in KINDS.items() if kind.queue == queue]
    jobs = Job.objects.filter(kind__in=kinds)
    running = jobs.filter(state=Job.State.RUNNING)
    orphans = running.exclude(worker__in=living().values("key")).exclude(worker=worker)
    if orphans.exists():
        with writing():
            abandon(orphans)
    now = timezone.now()
    unheard = Q(sent_at=None)
    if idle:  # behind a busy worker, an old message is only waiting its turn
        unheard |= Q(sent_at__lt=now - LOST_AFTER)
    for job in jobs.filter(unheard, state=Job.State.QUEUED, due_at__lte=now).order_by("pk")[:50]:
        if not announce(job):
            break


def prune() -> None:
    now = timezone.now()
    routine = [name for name, kind in KINDS.items() if kind.routine]
    old = Q(finished_at__lt=now - KEEP_FAILED)
    old |= Q(finished_at__lt=now - KEEP_DONE, state=Job.State.DONE)
    undone = Q(kind="forget") & ~Q(state=Job.State.DONE)  # it is still owed
    Job.objects.filter(old, ~undone, kind__in=routine).delete()
    Worker.objects.filter(seen_at__lt=now - KEEP_FAILED).delete()


def start_periodic(stopping: threading.Event) -> None:
    for entry in PERIODIC:
        repeat(import_string(entry.function), entry.seconds, stopping)


def repeat(
    work: Callable[[], object], seconds: float, stopping: threading.Event
) -> threading.Thread:
    """Call `work` in a thread until `stopping` is set. A failure is logged once, and outlived."""

    def loop() -> None:
        failing = False
        while not stopping.is_set():
            try:
                close_old_connections()
                work()
                failing = False
            except Exception as error:
                if not failing and (cause := outage(error)):
                    log.warning("%s", cause)
                elif not failing:
                    log.exception("A recurring check failed. It will be tried again.")
                failing = True
            stopping.wait(seconds)
        connection.close()

    thread = threading.Thread(target=loop, daemon=True)
    thread.start()
    return thread
