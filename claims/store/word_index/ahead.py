"""Have a large ingest's other processes pack each segment as soon as it is full."""

from collections import deque
from concurrent.futures import Executor, Future

from claims.store.word_index import building
from claims.store.word_index.packing import pack_rows
from claims.store.word_index.reading import segment_rows

_MOST_UNDER_WAY = 1  # packing takes much memory


class Ahead:
    def __init__(self, pool: Executor | None) -> None:
        self._pool = pool
        self._tried: set[int] = set()  # a segment that changes again is left for the end
        self._under_way: deque[tuple[str, Future[bytes]]] = deque()

    def advance(self) -> None:
        """Call it between transactions. It never waits."""
        if self._pool is None:
            return
        while self._under_way and self._under_way[0][1].done():
            self._store_next()
        for number, stamp in list(building.stamps().items())[:-1]:
            if not stamp and number not in self._tried and len(self._under_way) < _MOST_UNDER_WAY:
                self._tried.add(number)
                name = building.begin(number)
                self._under_way.append((name, self._pool.submit(pack_rows, segment_rows(number))))

    def finish(self) -> None:
        while self._under_way:
            self._store_next()

    def _store_next(self) -> None:
        name, packed = self._under_way.popleft()
        building.finish(name, packed.result())
