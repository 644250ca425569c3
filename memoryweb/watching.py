"""Keep reading the watched folders with no web app: what the user service runs.

An idle worker polls its queue many times a second, so here one runs only while there is work,
and only if `serve` has none.
"""

import fcntl
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.utils import timezone
from django.utils.module_loading import import_string

from claims.errors import ConflictError
from claims.ingest import changes
from claims.jobs.kinds import EXTRACT, KINDS, PERIODIC
from claims.jobs.outages import outage
from claims.jobs.workers import living
from claims.models import Job
from memoryweb.workers import WorkerProcesses, catch_stop_signals

log = logging.getLogger(__name__)

ROUND = 10  # seconds
_WORKER_LINGERS = 30  # seconds after its last job, in case the session goes on
_IDLE_CHECKS = 120  # seconds
_NAP = 0.5
_KINDS = [name for name, kind in KINDS.items() if kind.queue == EXTRACT]


def keep_reading() -> None:
    """Until a signal stops it."""
    signals, rounds = catch_stop_signals(), _Rounds()
    with _sole_watcher():
        try:
            while not signals:
                rounds.make()
                ends = time.monotonic() + ROUND
                while not signals and time.monotonic() < ends:
                    time.sleep(_NAP)
        finally:
            rounds.worker.stop()


def is_running() -> bool:
    try:
        with _lock_file().open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


class _Rounds:
    def __init__(self) -> None:
        self.worker = WorkerProcesses([EXTRACT])
        self._checked = dict.fromkeys(PERIODIC, -math.inf)
        self._needed_until = 0.0
        self._failing = False

    def make(self) -> None:
        """A store that is out of reach is waited for. After any other fault the service
        manager starts a new process, which also takes up an upgrade."""
        try:
            close_old_connections()
            self._check()
            self._staff()
            self._failing = False
        except DatabaseError as error:
            if not (cause := outage(error)):
                raise
            if not self._failing:
                log.warning("%s", cause)
            self._failing = True

    def _check(self) -> None:
        """Work leads to more work, so the other checks are frequent only while there is some."""
        now = time.monotonic()
        changes.glance()
        least = 0 if now < self._needed_until else _IDLE_CHECKS
        for entry, checked in self._checked.items():
            if now - checked >= max(entry.seconds, least):
                self._checked[entry] = now
                import_string(entry.function)()

    def _staff(self) -> None:
        now = time.monotonic()
        owed = Job.objects.filter(kind__in=_KINDS, state__in=Job.UNFINISHED)
        if owed.filter(due_at__lte=timezone.now()).exists():
            others = living().filter(queue=EXTRACT).exclude(key__in=self.worker.keys)
            self._needed_until = 0 if others.exists() else now + _WORKER_LINGERS
        if now < self._needed_until:
            self.worker.tend()
        else:
            self.worker.stop()


@contextmanager
def _sole_watcher() -> Iterator[None]:
    with _lock_file().open("a") as lock:
        for wait in (_NAP, 0):  # `is_running` holds the lock for a moment
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                time.sleep(wait)
        else:
            raise ConflictError("Another `memoryweb watch` is already running on this store.")
        yield


def _lock_file() -> Path:
    return Path(settings.MEMORYWEB_HOME) / "watch.lock"
