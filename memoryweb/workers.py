"""The workers of `serve` and `watch`: starts them, replaces a dead one, leaves none behind."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from django.db import Error as DatabaseError
from django.db import close_old_connections

from claims.jobs.kinds import QUEUES
from claims.jobs.workers import sign_off

log = logging.getLogger(__name__)

GRACE = 4  # seconds for a worker to reach a place where it can stop
_STEADY_AFTER = 10  # a worker that dies sooner is restarted ever more slowly
_LONGEST_PAUSE = 15


def own_command(*arguments: str) -> list[str]:
    """This same Memoryweb, installed or not, whatever the working folder holds."""
    root = str(Path(__file__).resolve().parent.parent)
    start = (
        f"import sys; {root!r} in sys.path or sys.path.insert(0, {root!r}); "
        "from memoryweb.cli import main; sys.exit(main())"
    )
    return [sys.executable, "-P", "-c", start, *arguments]


class WorkerProcesses:
    def __init__(self, queues: Sequence[str] = QUEUES) -> None:
        self._posts = [_Post(queue) for queue in queues]

    @property
    def keys(self) -> list[str]:
        """By which the store knows the workers."""
        return [post.key for post in self._posts]

    def tend(self) -> None:
        for post in self._posts:
            post.tend()

    def stop(self) -> None:
        working = [(post, post.process) for post in self._posts if post.process]
        for _, process in working:
            process.terminate()
        deadline = time.monotonic() + GRACE
        for post, process in working:
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(0, deadline - time.monotonic()))
            post.clear(process, crashed=False)


class _Post:
    """The place of one queue's worker."""

    def __init__(self, queue: str) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._queue = queue
        self.key = ""
        self._start_at = 0.0
        self._pause = 0.0

    def tend(self) -> None:
        now = time.monotonic()
        if self.process and (status := self.process.poll()) is not None:
            log.warning(
                "The %s worker ended with status %s. Starting another.", self._queue, status
            )
            self.clear(self.process, crashed=True)
            steady = now - self._start_at > _STEADY_AFTER
            self._pause = 0 if steady else min(self._pause * 2 + 0.5, _LONGEST_PAUSE)
            self._start_at = now + self._pause
        if self.process is None and now >= self._start_at:
            self.key, self._start_at = uuid.uuid4().hex, now
            # In a session of its own, Ctrl-C reaches it only through us, and its children end
            # with it. The pipe is its lifeline: see `end_with_parent`.
            self.process = subprocess.Popen(
                own_command("worker", "--queue", self._queue, "--supervised", self.key),
                stdin=subprocess.PIPE,
                stdout=sys.stderr,
                start_new_session=True,
            )

    def clear(self, process: "subprocess.Popen[bytes]", crashed: bool) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        self.process = None
        with suppress(DatabaseError):  # then its lease runs out instead
            close_old_connections()
            sign_off(self.key, crashed)


def catch_stop_signals() -> list[int]:
    """A list that stays empty until the process is asked to stop."""
    signals: list[int] = []  # not an Event, whose lock a signal handler could deadlock on
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, lambda received, frame: signals.append(received))
    return signals


def end_with_parent() -> None:
    """In a worker: stop when standard input closes, as it does however its parent dies."""

    def watch() -> None:
        while os.read(0, 1024):
            pass
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE)
        os.kill(-os.getpid() if os.getpgrp() == os.getpid() else os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
