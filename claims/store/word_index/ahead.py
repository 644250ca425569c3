"""Have a large ingest's other processes pack each segment as soon as it is full."""

from concurrent.futures import Executor, Future

from claims.store.word_index import building
from claims.store.word_index.packing import pack_rows
from claims.store.word_index.reading import segment_rows


class Ahead:
    """One segment at a time, since its rows take much memory."""

    def __init__(self, pool: Executor | None) -> None:
        self._pool = pool
        self._tried: set[int] = set()  # a segment that changes again is left for the end
        self._under_way: tuple[str, Future[bytes]] | None = None

    def advance(self, complete: bool = False) -> None:
        """Call it between transactions. It never waits."""
        if self._pool and (self._under_way is None or self._under_way[1].done()):
            self._store()
            full = list(building.stamps().items())[: None if complete else -1]
            if due := [number for number, stamp in full if not (stamp or number in self._tried)]:
                self._send(self._pool, due[0])

    def finish(self) -> None:
        self._store()
        if self._pool:
            for number in [number for number, stamp in building.stamps().items() if not stamp]:
                self._send(self._pool, number)
                self._store()

    def _send(self, pool: Executor, number: int) -> None:
        self._tried.add(number)
        name = building.begin(number)
        self._under_way = name, pool.submit(pack_rows, segment_rows(number))

    def _store(self) -> None:
        if self._under_way:
            (name, packed), self._under_way = self._under_way, None
            building.finish(name, packed.result())
