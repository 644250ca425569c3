"""How much an ingest writes in one transaction."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from claims.ingest.steps import Extracted
from claims.ingest.storing import Part

_TRANSACTION_SECONDS = 0.11
_FEWEST_ROWS = 200  # in a transaction, counting a turn as one
_FILE_COST, _MENTION_COST = 10, 2  # in rows


class Pace:
    """Sizes transactions by time. Each has a cost whatever it holds, but a ruling waits for it."""

    def __init__(self) -> None:
        self._most, self._rows = _FEWEST_ROWS, 0

    def transactions(
        self, extracted: Iterable[tuple[Part, Extracted]]
    ) -> Iterator[list[tuple[Part, Extracted]]]:
        together = []
        for part, found in extracted:
            together.append((part, found))
            self._rows += _FILE_COST + _MENTION_COST * len(found.findings)
            self._rows += sum(map(len, part.episodes))
            if self._rows >= self._most:
                yield together
                together, self._rows = [], 0
        if together:
            yield together

    @contextmanager
    def timing(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        fitting = self._rows * _TRANSACTION_SECONDS / max(time.monotonic() - began, 0.001)
        self._most = max(_FEWEST_ROWS, min(round(fitting), 2 * self._most))
