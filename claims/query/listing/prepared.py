"""Queries for any window, compiled once: Django is slower to build one than SQLite is to run it."""

from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from django.db import connection
from django.db.models import Count, DateField, QuerySet
from django.db.models.expressions import RawSQL

from claims.dating.window import Window
from claims.models import Claim
from claims.query.filters import Filters
from claims.query.hits import ProjectNames, hit_rows, rows_to_hits
from claims.query.result import Hit

T = TypeVar("T")

_FIRST, _LAST = object(), object()


class AnyWindow(NamedTuple):
    """Stands in a condition for the window that a `Prepared` is later given."""

    first: RawSQL
    last: RawSQL


ANY_WINDOW = AnyWindow(RawSQL("%s", [_FIRST], DateField()), RawSQL("%s", [_LAST], DateField()))


class _Sql(NamedTuple):
    text: str
    parameters: tuple[Any, ...]

    def rows(self, window: Window, around: str = "{}") -> list[tuple[Any, ...]]:
        first, last = window.first.isoformat(), window.last.isoformat()
        values = [first if p is _FIRST else last if p is _LAST else p for p in self.parameters]
        with connection.cursor() as cursor:
            cursor.execute(around.format(self.text), values)
            return list(cursor.fetchall())


class Prepared:
    """Claims chosen by conditions on `ANY_WINDOW`, in their order."""

    def __init__(self, claims: QuerySet[Claim]) -> None:
        self._claims = claims

    def count(self, window: Window) -> int:
        return int(self._ids.rows(window, "SELECT COUNT(*) FROM ({}) AS chosen")[0][0])

    def by_day(self, window: Window) -> dict[date, int]:
        """How many there are for each earliest day, in order."""
        return dict(self._days.rows(window))

    def hits(
        self, window: Window, projects: ProjectNames, start: int = 0, stop: int | None = None
    ) -> list[Hit]:
        most = 2**62 if stop is None else max(0, stop - start)
        rows = self._hits.rows(window, f"{{}} LIMIT {most:d} OFFSET {start:d}")
        return rows_to_hits(rows, window, projects)

    @cached_property
    def _ids(self) -> _Sql:
        return _compiled(self._claims.order_by().values_list("pk"))

    @cached_property
    def _days(self) -> _Sql:
        return _compiled(self._claims.values_list("first").annotate(n=Count("*")).order_by("first"))

    @cached_property
    def _hits(self) -> _Sql:
        return _compiled(hit_rows(self._claims))


def kept_if_unfiltered(prepare: Callable[[Filters], T]) -> Callable[[Filters], T]:
    """Cache only the queries with no filter: a filter holds ids that a merge or rename outdates."""
    kept: dict[str, T] = {}

    def prepared(filters: Filters) -> T:
        if filters != Filters():
            return prepare(filters)
        if connection.vendor not in kept:
            kept[connection.vendor] = prepare(filters)
        return kept[connection.vendor]

    return prepared


def _compiled(rows: QuerySet[Any, Any]) -> _Sql:
    return _Sql(*rows.query.sql_with_params())
