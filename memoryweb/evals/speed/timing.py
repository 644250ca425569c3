"""Time a function or a whole command, and print the figures."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile

from claims.errors import MemorywebError

_CHECKOUT = Path(__file__).resolve().parents[3]  # or site-packages
_SAMPLING = 0.5  # seconds


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    unit: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class Ran:
    seconds: float
    output: bytes
    peak_mb: float  # of all its processes together, if that was watched


def table(figures: Iterable[Figure]) -> str:
    lines = (
        f"{each.name:<48}{each.value:>10,.{0 if each.value >= 100 else 1 + (each.value < 10)}f} "
        f"{each.unit:<12}{each.note}"
        for each in figures
    )
    return "\n".join(line.rstrip() for line in lines)


def percentile(values: Sequence[float], rank: int) -> float:
    """By nearest rank."""
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


def warm_ms(work: Callable[[], object], runs: int) -> float:
    """The median, after one run that is not counted."""
    work()
    seconds = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    return 1000 * median(seconds)


def bare_environment(home: Path) -> dict[str, str]:
    return {
        "HOME": str(home),
        "MEMORYWEB_HOME": str(home),
        "MEMORYWEB_TZ": "UTC",
        "MEMORYWEB_OFFLINE": "1",
        "PYTHONPATH": str(_CHECKOUT),
    }


def run_command(home: Path, *arguments: str | Path, watch_memory: bool = False) -> Ran:
    """Run `memoryweb` on this store, with none of the caller's settings or keys."""
    environment = bare_environment(home)
    command = [sys.executable, "-m", "memoryweb", *map(str, arguments)]
    with TemporaryFile() as output, TemporaryFile() as errors:
        began, peak = time.perf_counter(), 0.0
        with subprocess.Popen(
            command, env=environment, stdout=output, stderr=errors, process_group=0
        ) as process:
            try:
                peak = _peak_mb(process) if watch_memory else 0
                process.wait()
            finally:
                process.kill()  # on Ctrl-C, which a process group of its own does not get
        seconds = time.perf_counter() - began
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            cause = errors.read().decode(errors="replace")[-2000:]
            raise MemorywebError(f"`memoryweb {arguments[0]}` failed:\n{cause}")
        return Ran(seconds, output.read(), peak)


def _peak_mb(process: subprocess.Popen[bytes]) -> float:
    peak = 0
    while True:
        try:
            process.wait(_SAMPLING)
        except subprocess.TimeoutExpired:
            listed = subprocess.check_output(
                ["ps", "-A", "-o", "pgid=", "-o", "rss="], env={"PATH": os.defpath}
            )
            rows = (map(int, line.split()) for line in listed.splitlines())
            peak = max(peak, sum(size for group, size in rows if group == process.pid))
        else:
            return peak / 1024
