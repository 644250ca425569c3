"""Claims -> hits, without building a model for each row."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from claims.dating.anchor import Anchor, Basis, Kind, Mood, Precision
from claims.dating.readings import Reading, read
from claims.dating.window import Window
from claims.models import Claim, Project
from claims.query.result import Hit

_PLAIN = (
    *("key", "text", "status", "topic", "retired_as", "successor", "verdict"),
    *("session", "turn_ref", "said_on", "quote", "said_order"),
)
_ANCHOR = (
    *("basis", "kind", "mood", "start", "end", "sure_from", "sure_until"),
    *("precision", "cue", "rule", "end_assumed"),
)
_COLUMNS = (*_PLAIN, "project_id", *_ANCHOR)
_PROJECT = len(_PLAIN)

ProjectNames = Mapping[int, str]


def project_names() -> ProjectNames:
    return dict(Project.objects.values_list("id", "name"))


def to_hits(
    claims: QuerySet[Claim] | Iterable[Claim],
    window: Window | None = None,
    projects: ProjectNames | None = None,
) -> list[Hit]:
    """The claims in their order, each with its reading if there is a window."""
    rows = hit_rows(claims) if isinstance(claims, QuerySet) else map(attrgetter(*_COLUMNS), claims)
    return rows_to_hits(rows, window, project_names() if projects is None else projects)


def hit_rows(claims: QuerySet[Claim]) -> QuerySet[Claim, tuple[Any, ...]]:
    return claims.values_list(*_COLUMNS)


def rows_to_hits(
    rows: Iterable[tuple[Any, ...]], window: Window | None, names: ProjectNames
) -> list[Hit]:
    # Most claims of a day share one anchor, so each is built and read once.
    readings: dict[tuple[Any, ...], tuple[Anchor | None, Reading | None]] = {}
    hits = []
    for row in rows:
        columns = row[_PROJECT + 1 :]
        if columns not in readings:
            anchor = _anchor(columns)
            readings[columns] = anchor, read(anchor, window) if window else None
        hits.append(Hit._make((*row[:_PROJECT], names.get(row[_PROJECT], ""), *readings[columns])))
    return hits


def _anchor(columns: tuple[Any, ...]) -> Anchor | None:
    basis, kind, mood, start, end, sure_from, sure_until, precision, *rest = columns
    if not basis:
        return None
    days = start, end, sure_from, sure_until
    return Anchor(Basis(basis), Kind(kind), Mood(mood), *days, Precision(precision), *rest)
