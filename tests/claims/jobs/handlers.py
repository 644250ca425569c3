"""Kinds of job for the tests. Run as a program, this is `memoryweb` with those kinds added."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from claims.errors import MemorywebError

HANDLERS = ("add", "refuse", "crash", "unstorable", "hold", "die", "cancel_self")


def kinds():
    from claims.jobs.kinds import Kind

    return {name: Kind(f"tests.claims.jobs.handlers.{name}", "extract") for name in HANDLERS}


def add(progress, a, b):
    progress(1, 2)
    progress(2, 2)
    return a + b


def refuse(progress):
    raise MemorywebError("The budget is spent.")


def crash(progress):
    raise ValueError("bad \0 \udc80")


def unstorable(progress):
    return object()


def cancel_self(progress):
    from claims.jobs import cancel
    from claims.models import Job

    cancel(Job.objects.get(kind="cancel_self"))
    with suppress(Exception):
        progress(1, 2)
    Job.objects.create(kind="went on")


def hold(progress, gate, reporting=True):
    """Logs its process id, and runs until the file `gate` exists."""
    with open(f"{gate}.runs", "a") as runs:
        print(os.getpid(), file=runs)
    while not Path(gate).exists():
        if reporting:
            progress(0, 1)
        time.sleep(0.05)


def die(progress):
    os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "memoryweb.settings"
    django.setup()
    from claims.jobs.kinds import KINDS
    from memoryweb import cli, workers

    KINDS.update(kinds())
    workers.own_command = lambda *arguments: [sys.executable, "-m", __spec__.name, *arguments]
    sys.exit(cli.main())
