"""Have a large ingest's other processes tell the sessions, so that the newest week shows early."""

from collections import deque
from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING

from claims.models import Turn
from claims.store.writing import writing
from claims.work.rebuild import SESSIONS_AT_ONCE, due_sessions, settled_time_zone

if TYPE_CHECKING:  # The rules are imported only when there is work for them.
    from claims.work.material import Material, Telling

_MOST_UNDER_WAY = 3


class TellingAhead:
    def __init__(self, pool: Executor | None) -> None:
        self._pool = pool
        self._under_way: deque[tuple[list[Material], Future[list[Telling]]]] = deque()

    def advance(self) -> None:
        """Call it between transactions. It never waits."""
        while self._under_way and self._under_way[0][1].done():
            self._store_next()
        if self._pool:
            growing = Turn.objects.values_list("session", flat=True).last()
            self._send(self._pool, leaving_out=growing or "")

    def finish(self) -> None:
        if self._pool:
            self._send(self._pool)
        while self._under_way:
            self._store_next()

    def _send(self, pool: Executor, leaving_out: str = "") -> None:
        from claims.work.loading import materials_of
        from claims.work.material import tell_each

        time_zone = settled_time_zone()
        taken = {leaving_out, *(its.session for sent, _ in self._under_way for its in sent)}
        due = [session for session in due_sessions() if session not in taken]
        while due and len(self._under_way) < _MOST_UNDER_WAY:
            materials, due = materials_of(due[:SESSIONS_AT_ONCE], time_zone), due[SESSIONS_AT_ONCE:]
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
