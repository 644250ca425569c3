"""How fast a large archive is searched and asked, beside `grep` over its files."""

import random
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx2

from claims.errors import MemorywebError
from claims.models import Turn
from claims.models.word_index import Segment
from claims.query.request import Query, run_query
from claims.query.search.finding import search
from claims.query.search.request import Search
from claims.store.word_index.building import build_missing
from memoryweb.credentials import access_token
from memoryweb.evals.scratch import scratch_store
from memoryweb.evals.speed import library_sessions
from memoryweb.evals.speed.timing import Figure, bare_environment, percentile, run_command, warm_ms

_SEARCHES = {
    "a common word": "return",
    "a part of a word": "ncod",
    "an identifier": "ENT-221",
    "a path": "json/decoder.py",
    "a phrase": "no such file or directory",
    "a phrase of common words": "if self is not",
    "common words that are no phrase": "the is of",
    "words that are apart": "timeout socket closed",
    "what is nowhere": "zqxjv",
}
_QUESTIONS = (
    "Why did we change the {} {} for the {}?",
    "When did I fix the {} of the {} {}?",
    "Have I seen a {} {} {} error before?",
    "What command did I run for the {} {} {}?",
)


def measure_search(megabytes: float, runs: int, folder: Path | None = None) -> Iterator[Figure]:
    """On the transcripts in `folder`, or else on so many megabytes of generated ones."""
    with scratch_store() as home, TemporaryDirectory(prefix="memoryweb-corpus-") as generated:
        if folder is None:
            folder = Path(generated)
            library_sessions.write_sessions(folder, library_sessions.modules(), megabytes)
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        ran = run_command(home, "ingest", folder)
        yield Figure(f"ingest, {size / 1e6:,.0f} MB", ran.seconds, "s")
        Segment.objects.all().delete()
        began = time.perf_counter()
        build_missing()
        note = f"{Turn.objects.count():,} turns"
        yield Figure("building the word index, on one core", time.perf_counter() - began, "s", note)
        stored = (home / "store.sqlite3").stat().st_size
        yield Figure("the store, of the transcripts' size", 100 * stored / size, "%")
        yield from measure_archive(home, folder, runs)


def measure_archive(home: Path, folder: Path, runs: int) -> Iterator[Figure]:
    """Searches and questions, on the store in use."""
    for name, text in _SEARCHES.items():
        taken = warm_ms(partial(search, Search(text)), runs)
        yield Figure(f"search for {name}", taken, "ms", _beside_grep(text, folder, taken))
    yield from _over_http(home, runs)
    seconds = median(run_command(home, "search", "ENT-221").seconds for _ in range(min(runs, 3)))
    yield Figure("search, whole process", seconds, "s")
    times = [warm_ms(partial(run_query, Query(one)), 1) for one in _questions(2 * runs)]
    yield Figure("question", median(times), "ms", f"9 in 10 within {percentile(times, 90):.0f} ms")


def _over_http(home: Path, runs: int) -> Iterator[Figure]:
    """The same searches, from a running `memoryweb serve`."""
    headers = {"Authorization": f"Bearer {access_token()}"}
    command = [sys.executable, "-m", "memoryweb", "serve", "--port", "0", "--no-browser"]
    environment = bare_environment(home) | {"MEMORYWEB_EMBEDDINGS": "off"}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            links = (re.search(r"http://[\w.]+:\d+", line) for line in server.stdout or ())
            if not (link := next(filter(None, links), None)):
                raise MemorywebError("`memoryweb serve` did not start.")
            with httpx2.Client(
                base_url=link[0], headers=headers, trust_env=False, timeout=60
            ) as client:

                def fetch(text: str) -> None:
                    client.get("/api/v1/search", params={"q": text}).raise_for_status()

                times = [warm_ms(partial(fetch, text), runs) for text in _SEARCHES.values()]
        finally:
            server.terminate()
    yield Figure("search over HTTP", median(times), "ms", f"the slowest took {max(times):.0f} ms")


def _beside_grep(text: str, folder: Path, taken: float) -> str:
    if not (grep := shutil.which("grep")):
        return ""
    # Counted, because grep stops at the first match if its output is thrown away.
    command = [grep, "-rFc", "--", text, str(folder)]
    grepped = warm_ms(partial(subprocess.run, command, capture_output=True, check=False), 1)
    return f"{grepped / taken:,.0f} times as fast as grep -rF ({grepped:,.0f} ms)"


def _questions(count: int) -> Iterator[str]:
    """Each has three words of one of the archive's replies."""
    rng = random.Random(9)
    replies = Turn.objects.filter(role="agent").order_by("key").values_list("text", flat=True)
    worded = ([w for w in text.split() if len(w) > 4 and w.isalpha()] for text in replies[:500])
    topics = [words for words in worded if len(words) >= 3] or [["tide", "table", "cache"]]
    for number in range(count):
        yield _QUESTIONS[number % len(_QUESTIONS)].format(*rng.sample(rng.choice(topics), 3))
