"""How fast a seeded store is backfilled, listed, shown and asked."""

import json
import random
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from statistics import median

import numpy as np
from django.test import Client

from claims.dating.window import Window
from claims.errors import MemorywebError
from claims.query.embedding import embed_all
from claims.query.encoder import DIMENSIONS
from claims.query.listing.pages import listing
from claims.query.request import Query, run_query
from memoryweb.credentials import access_token
from memoryweb.evals.scratch import on_day, scratch_store
from memoryweb.evals.speed import store
from memoryweb.evals.speed.timing import Figure, run_command, warm_ms


def measure_store(claims: int, dated_share: float, runs: int) -> Iterator[Figure]:
    with scratch_store() as home, on_day(store.BUSY_WEEK.last):
        store.seed_store(claims, dated_share)
        backfill = run_command(home, "validity")
        yield Figure("validity, whole process", backfill.seconds, "s")
        _check_seeding(round(claims * dated_share))
        yield from _listing(home, runs)
        yield from _retrieval(runs)
        yield time_timeline(store.WEEK, runs)
        store.seed_busy_week()
        yield time_timeline(store.BUSY_WEEK, runs)


def _check_seeding(dated: int) -> None:
    coverage = listing(store.WEEK, top_k=1).coverage
    found = coverage.dated, coverage.by_reading.get("began", 0)
    wanted = dated, min(store.BEGAN_IN_WEEK, dated // 4)
    # In a large store, a few random sentences are the same and merge.
    if found[1] != wanted[1] or not 0.9999 * dated <= found[0] <= dated:
        raise MemorywebError(f"Dated claims, and those begun in the week: {found}, not {wanted}.")


def _listing(home: Path, runs: int) -> Iterator[Figure]:
    rows = len(listing(store.WEEK, paged=True).hits)
    taken = warm_ms(lambda: listing(store.WEEK, paged=True), runs)
    yield Figure("week listing, in process", taken, "ms", f"{rows:,} rows")
    ran = [
        run_command(home, "query", "--during", _typed(store.WEEK), "--json") for _ in range(runs)
    ]
    rows = len(json.loads(ran[0].output)["hits"])
    seconds = median(each.seconds for each in ran)
    yield Figure("query --during, whole process", seconds, "s", f"{rows:,} rows")


def _retrieval(runs: int) -> Iterator[Figure]:
    """The questions are embedded by the real model. The claims' vectors are random, for speed."""
    noise = np.random.default_rng(6)
    embed_all(encode=lambda texts: noise.integers(-30, 30, (len(texts), DIMENSIONS), np.int8))
    yield _questions("all time", "?", runs)
    yield _questions("one week", " between 6 and 12 October 2026?", runs)


def _questions(name: str, ending: str, runs: int) -> Figure:
    rng = random.Random(6)
    topics = (" ".join(rng.sample(store.NOUNS, 2)) for _ in range(runs + 1))
    questions = cycle([Query(f"What did I do about the {topic}{ending}") for topic in topics])
    ranked_by = run_query(next(questions), catch_up=True).ranked_by
    taken = warm_ms(lambda: run_query(next(questions)), runs)
    return Figure(f"question, {name}", taken, "ms", ranked_by or "")


def time_timeline(window: Window, runs: int) -> Figure:
    browser = Client(headers={"Host": "localhost"})
    browser.get("/", {"token": access_token()})

    def load() -> None:
        response = browser.get("/timeline/", {"during": _typed(window)})
        if response.status_code != 200:
            raise MemorywebError(f"The timeline answered {response.status_code}.")

    began = listing(window, top_k=1).coverage.by_reading.get("began", 0)
    return Figure(f"timeline page, {began:,} began", warm_ms(load, runs), "ms")


def _typed(window: Window) -> str:
    return f"{window.first}..{window.last}"
