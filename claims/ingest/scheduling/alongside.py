"""What is made from the turns while an ingest goes on: claims, the index, and more."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Protocol

from claims.consolidate.rebuild import consolidate
from claims.dating.timing import Aspect
from claims.ingest.report import IngestReport
from claims.models import Mention
from claims.store.word_index.ahead import Ahead

_EVERY = 0.7  # seconds; each round has a cost, however little is new


class Follower(Protocol):
    """Work that follows the archive, and that the ingest's other processes can do."""

    def advance(self, complete: bool = False) -> None:
        """Store what is ready and hand out what is new, without waiting.

        Until the archive is `complete`, what may still grow is held back.
        """

    def finish(self) -> None:
        """Wait for what is under way."""


Following = Sequence[Callable[[Executor | None], Follower]]


class Alongside:
    """Call its methods between transactions."""

    def __init__(self, pool: Executor | None, report: IngestReport, following: Following) -> None:
        self.written: list[Mention] = []  # since the last round
        self._settled: set[str] = set()
        self._followers = [start(pool) for start in (Ahead, *following)]
        self._report, self._last = report, time.monotonic()

    def advance(self) -> None:
        if time.monotonic() - self._last < _EVERY:
            return
        # A thread that is no act's may grow with each file, so it is settled early only once.
        new = {mention.thread for mention in self.written} - self._settled
        self._settled |= new
        self._settle(new)
        for follower in self._followers:
            follower.advance()
        self._last = time.monotonic()

    def finish(self) -> None:
        self._settle(set())
        for follower in self._followers:
            follower.advance(complete=True)
        for follower in self._followers:
            follower.finish()

    def _settle(self, threads: set[str]) -> None:
        threads |= {m.thread for m in self.written if m.timing["aspect"] == Aspect.ACT}
        self.written.clear()
        self._report.claims.add(consolidate(only=sorted(threads)))
