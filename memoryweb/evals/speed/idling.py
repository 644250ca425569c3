"""What the service costs while nothing changes, and how soon it then reads a new file."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from claims.errors import MemorywebError
from claims.models import Folder, Job, Source, Worker
from memoryweb.evals.scratch import scratch_store
from memoryweb.evals.speed.timing import Figure, bare_environment, run_command

_FILES_IN_A_FOLDER = 20
_PATIENCE = 300  # seconds


def measure_idle(files: int, seconds: float) -> Iterator[Figure]:
    with scratch_store() as home, TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        for number in range(files):
            path = folder / str(number // _FILES_IN_A_FOLDER) / f"{number}.jsonl"
            path.parent.mkdir(exist_ok=True)
            path.write_text('{"type": "summary"}\n')
        run_command(home, "ingest", folder)
        Folder.objects.create(path=str(folder))
        command = [sys.executable, "-m", "memoryweb", "watch"]
        environment = bare_environment(home) | {"MEMORYWEB_EMBEDDINGS": "off"}
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as service:
            try:
                _wait(service, _is_at_rest)
                before = _processor_seconds(service.pid)
                time.sleep(seconds)
                used = _processor_seconds(service.pid) - before
                name = f"idle service, {files:,} watched files"
                yield Figure(name, 100 * used / seconds, "% of a core", f"over {seconds:.0f} s")
                (folder / "2026-03-10.md").write_text("I sold the bike.\n")
                read = Source.objects.filter(kind="note", state=Source.State.DONE)
                yield Figure("until a new note is read", _wait(service, read.exists), "s")
            finally:
                service.terminate()


def _is_at_rest() -> bool:
    owed = Job.objects.filter(state__in=Job.UNFINISHED)
    return not (Folder.objects.filter(scanned_at=None) or owed.exists() or Worker.objects.exists())


def _wait(service: "subprocess.Popen[bytes]", has_come: Callable[[], bool]) -> float:
    began = time.monotonic()
    while not has_come():
        if service.poll() is not None or time.monotonic() - began > _PATIENCE:
            raise MemorywebError("`memoryweb watch` stopped, or did not do its work.")
        time.sleep(0.2)
    return time.monotonic() - began


def _processor_seconds(pid: int) -> float:
    """With those of the workers that it has ended."""
    if sys.platform == "linux":
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    told = subprocess.check_output(["ps", "-S", "-o", "time=", "-p", str(pid)], text=True)
    minutes, _, rest = told.strip().partition(":")
    return 60 * int(minutes) + float(rest)
