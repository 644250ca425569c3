"""Have a large ingest's other processes tell the sessions, so that the newest week shows early."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from itertools import islice
from math import ceil
from typing import TYPE_CHECKING

from claims.models import Turn
from claims.store.writing import batches, writing
from claims.work.rebuild import SESSIONS_AT_ONCE, due_sessions, settled_time_zone

if TYPE_CHECKING:  # The rules are imported only when there is work for them.
    from claims.work.material import Material, Telling

_MOST_UNDER_WAY = 2


class TellingAhead:
    def __init__(self, pool: Executor | None) -> None:
        self._pool = pool
        self._under_way: deque[tuple[list[Material], Future[list[Telling]]]] = deque()

    def advance(self, complete: bool = False) -> None:
        """Call it between transactions. It never waits."""
        while self._under_way and self._under_way[0][1].done():
            self._store_next()
        room = _MOST_UNDER_WAY + complete - len(self._under_way)
        if self._pool and room > 0:
            growing = None if complete else Turn.objects.values_list("session", flat=True).last()
            for sessions in islice(self._due(growing), room):
                self._send(self._pool, sessions)

    def finish(self) -> None:
        if self._pool:
            for sessions in self._due(None):
                self._send(self._pool, sessions)
                if len(self._under_way) > _MOST_UNDER_WAY:
                    self._store_next()
        while self._under_way:
            self._store_next()

    def _due(self, growing: str | None) -> Iterator[list[str]]:
        taken = {growing, *(its.session for sent, _ in self._under_way for its in sent)}
        due = [name for name in due_sessions() if name not in taken]
        # The last few are shared out, so that no worker waits for another.
        share = len(due) if growing else ceil(len(due) / _MOST_UNDER_WAY)
        return batches(due, min(share, SESSIONS_AT_ONCE))

    def _send(self, pool: Executor, sessions: list[str]) -> None:
        from claims.work.loading import materials_of
        from claims.work.material import tell_each

        materials = materials_of(sessions, settled_time_zone())
        self._under_way.append((materials, pool.submit(tell_each, materials)))

    def _store_next(self) -> None:
        """A session that changed meanwhile stays stale, so nothing forgotten comes back."""
        from claims.work.building import store_tellings
        from claims.work.loading import materials_of

        sent, future = self._under_way.popleft()
        tellings = future.result()
        with writing():
            now = materials_of([its.session for its in sent], settled_time_zone())
            same = {its.session for its in now if its in sent}
            store_tellings(same, [its for its in tellings if its.session in same])
