"""How fast `ingest` is, as a whole process on a new store."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from claims.errors import MemorywebError
from claims.models import Claim
from claims.rulings.decisions import Decision, Verdict
from claims.rulings.record import rule_on
from memoryweb.evals.scratch import scratch_store
from memoryweb.evals.speed import corpus, store
from memoryweb.evals.speed.timing import Figure, Ran, run_command

MEGABYTES, SENTENCES, FILES, COMMITS = 500, 40_000, 2000, 100_000  # at scale 1


def measure_ingest(scale: float, runs: int) -> Iterator[Figure]:
    for output_kb, share in ((20, 1), (2, 0.3)):
        with _new_store() as (home, folder):
            size = corpus.write_sessions(folder, MEGABYTES * share * scale, output_kb) / 1e6
            ran = _ingest(home, folder)
        name = f"ingest, {size:,.0f} MB with tool outputs of {output_kb} kB"
        yield Figure(name, size / ran.seconds, "MB/s", _note(ran))

    with _new_store() as (home, folder):
        sentences = max(1, round(SENTENCES * scale))
        corpus.write_journals(folder, sentences)
        ran = _ingest(home, folder)
    name = f"ingest, {sentences:,} sentences of prose"
    yield Figure(name, sentences / ran.seconds, "sentences/s", _note(ran))

    yield _ruling_wait(max(1000, round(SENTENCES * scale / 4)))

    with _new_store() as (home, folder):
        files = max(1, round(FILES * scale))
        corpus.write_small_sessions(folder, files)
        ran = _ingest(home, folder)
        yield Figure(
            f"ingest, {files:,} small sessions", files / ran.seconds, "files/s", _note(ran)
        )
        again = [run_command(home, "ingest", folder, "--json") for _ in range(runs)]
    if json.loads(again[0].output)["unchanged"] != files:
        raise MemorywebError("An unchanged file was read again.")
    yield Figure(f"ingest, {files:,} unchanged files", median(ran.seconds for ran in again), "s")

    yield _newest_week(MEGABYTES * 4 * scale)
    yield from _commits(max(1, round(COMMITS * scale)), runs)


def _newest_week(megabytes: float) -> Figure:
    """While another process ingests, this one waits for the day before the newest week."""
    with _new_store() as (home, folder):
        size = corpus.write_sessions(folder, megabytes, 20) / 1e6
        sessions = sum(1 for _ in folder.rglob("*.jsonl"))
        days = {corpus.session_start(number).date() for number in range(sessions)}
        commits = Claim.objects.filter(topic="commit", start=sorted(days)[-8:][0])
        with ThreadPoolExecutor(1) as thread:
            began, ingest = time.perf_counter(), thread.submit(_ingest, home, folder)
            while not (ingest.done() or commits.exists()):
                time.sleep(0.1)
            seconds = time.perf_counter() - began
    return Figure(
        f"ingest, the newest week of {size:,.0f} MB", seconds, "s", _note(ingest.result())
    )


def _commits(commits: int, runs: int) -> Iterator[Figure]:
    with _new_store() as (home, folder):
        corpus.write_repository(folder, commits)
        ran = run_command(home, "ingest", "--git", folder, "--json", watch_memory=True)
        again = [run_command(home, "ingest", "--git", folder).seconds for _ in range(runs)]
    yield Figure(f"ingest --git, {commits:,} commits", ran.seconds, "s", _note(ran))
    yield Figure("ingest --git, unchanged", median(again), "s")


def _ruling_wait(sentences: int) -> Figure:
    """This process rules on claims for as long as another ingests."""
    with _new_store() as (home, folder):
        store.seed_store(2000, 1)
        keys = list(Claim.objects.exclude(basis="").values_list("key", flat=True))
        corpus.write_journals(folder, sentences)
        corpus.write_sessions(folder, sentences / 300, 2)
        rule_on(keys.pop(), Decision(Verdict.CONFIRM))  # a server would be warm
        waits: list[float] = []
        with ThreadPoolExecutor(1) as thread:
            ingest = thread.submit(run_command, home, "ingest", folder)
            while keys and not (waits and ingest.done()):
                began = time.perf_counter()
                rule_on(keys.pop(), Decision(Verdict.CONFIRM))
                waits.append(1000 * (time.perf_counter() - began))
                time.sleep(0.1)
            ingest.result()
    note = f"median {median(waits):.0f} ms, {len(waits)} rulings"
    return Figure("slowest ruling during an ingest", max(waits), "ms", note)


@contextmanager
def _new_store() -> Iterator[tuple[Path, Path]]:
    with scratch_store() as home, TemporaryDirectory(prefix="memoryweb-corpus-") as folder:
        yield home, Path(folder)


def _ingest(home: Path, folder: Path) -> Ran:
    return run_command(home, "ingest", folder, "--json", watch_memory=True)


def _note(ran: Ran) -> str:
    claims = json.loads(ran.output)["claims"]["added"]
    return f"{claims:,} claims, {ran.seconds:.1f} s, at most {ran.peak_mb:.0f} MB of memory"
