"""What is made from the turns while an ingest goes on: the claims of acts, the index, and more."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Protocol

from claims.consolidate.rebuild import settle
from claims.ingest.report import IngestReport
from claims.store.word_index.ahead import Ahead
from claims.store.writing import batches, writing

_EVERY = 0.7  # seconds; each round has a cost, however little is new
_ACTS_AT_ONCE = 300


class Follower(Protocol):
    """Work that follows the archive, and that the ingest's other processes can do."""

    def advance(self) -> None:
        """Store what is ready and hand out what is new, without waiting."""

    def finish(self) -> None:
        """Wait for what is under way."""


Following = Sequence[Callable[[Executor | None], Follower]]


class Alongside:
    """Call its methods between transactions."""

    def __init__(self, pool: Executor | None, report: IngestReport, following: Following) -> None:
        # An act is a thread of its own, so it can show early. Threads that grow wait for the end.
        self.acts: set[str] = set()
        self._followers = [start(pool) for start in (Ahead, *following)]
        self._report, self._last = report, time.monotonic()

    def advance(self) -> None:
        if time.monotonic() - self._last < _EVERY:
            return
        self._settle_acts()
        for follower in self._followers:
            follower.advance()
        self._last = time.monotonic()

    def finish(self) -> None:
        self._settle_acts()
        for follower in self._followers:
            follower.advance()
        for follower in self._followers:
            follower.finish()

    def _settle_acts(self) -> None:
        for threads in batches(sorted(self.acts), _ACTS_AT_ONCE):
            with writing():
                self._report.claims.add(settle(threads))
        self.acts.clear()
