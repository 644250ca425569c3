"""Read pieces of work: a window's report, one piece, and what is still open."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet

from claims.dating.anchor import Basis, Mood
from claims.dating.typed import parse_window
from claims.dating.window import Window
from claims.english.own_words import own_words
from claims.errors import NotFoundError
from claims.models import Claim, Preferences
from claims.models.work import WorkPart, WorkPiece, WorkSession
from claims.store.bulk import among, load
from claims.text import storable
from claims.work.agents import agent_named
from claims.work.minutes import minutes_by_day, minutes_of
from claims.work.pieces import Piece, Point
from claims.work.projects import labels, projects_named
from claims.work.rebuild import ALL_TIME, refresh
from claims.work.showing import shown


@dataclass(frozen=True, slots=True)
class ProjectWork:
    name: str
    minutes: int
    pieces: tuple[Piece, ...]


@dataclass(frozen=True, slots=True)
class Report:
    window: Window
    work: tuple[Piece, ...]  # by project, the one that took longest first
    other: tuple[Point, ...] = ()  # what happened outside coding work

    @property
    def minutes(self) -> int:
        return minutes_of(self.work)

    def by_project(self) -> list[ProjectWork]:
        return _by_project(self.work)

    def to_json(self) -> dict[str, Any]:
        start, end = self.window.start, self.window.end
        return {
            "window": {
                "start": start and start.isoformat(),
                "end": end and end.isoformat(),
                "origin": self.window.origin.value,
            },
            "minutes": self.minutes,
            "days": [
                {"day": day.isoformat(), "minutes": minutes}
                for day, minutes in minutes_by_day(self.work).items()
            ],
            "work": [piece.to_json() for piece in self.work],
            "other": [point.to_json() for point in self.other],
        }


def _by_project(pieces: Sequence[Piece]) -> list[ProjectWork]:
    groups: dict[str, list[Piece]] = defaultdict(list)
    for piece in pieces:
        groups[piece.project].append(piece)
    found = [ProjectWork(name, minutes_of(its), tuple(its)) for name, its in groups.items()]
    return sorted(found, key=lambda project: (-project.minutes, project.name))


def window_of(during: str | None) -> Window:
    """The window that the owner typed, or else last week."""
    preferences = Preferences.load()
    typed = "last-week" if during is None else during
    return parse_window(typed, preferences.today(), preferences.conventions)


def report(
    window: Window,
    project: str = "",
    agent: str = "",
    hidden: bool = False,
    other: bool = True,
    brief: bool = False,
) -> Report:
    """With `hidden`, the pieces that the owner hid are listed too. Without `other`, only work.

    With `brief`, a piece has only its surest points.
    """
    rows = _pieces(project, window).filter(last__gte=window.first, first__lte=window.last)
    agent = agent_named(agent)
    pieces = _shown(rows if hidden else rows.filter(hidden=False), window, brief=brief)
    pieces = [piece for piece in pieces if not agent or agent in piece.agents]
    pieces.sort(key=lambda piece: (-piece.minutes, piece.days, piece.id))
    work = (piece for its in _by_project(pieces) for piece in its.pieces)
    return Report(window, tuple(work), _other(window, project) if other and not agent else ())


def piece(piece_id: str) -> Piece:
    """The whole piece, with every point. The id of one that was merged leads to the union."""
    found = _shown(WorkPiece.objects.filter(pk=current_id(piece_id)), ALL_TIME, whole=True)
    if not found:
        raise NotFoundError(f"There is no piece of work {piece_id[:40]!r}.")
    return found[0]


def current_id(piece_id: str) -> str:
    refresh()
    parts = WorkPart.objects.filter(pk=storable(piece_id.removeprefix("w_")))
    found = parts.exclude(piece="").values_list("piece", flat=True).first()
    if found is None:
        raise NotFoundError(f"There is no piece of work {piece_id[:40]!r}.")
    return found


def pieces_of(session_id: str) -> list[Piece]:
    keys = WorkPart.objects.filter(session=storable(session_id)).values("piece")
    return _shown(_pieces().filter(pk__in=keys).order_by("first", "key"), ALL_TIME, whole=True)


def open_work(project: str = "", before: date | None = None, limit: int = 20) -> list[Piece]:
    """Pieces that are open or unfinished, or left something open. The newest comes first."""
    rows = _pieces(project).filter(pending=True, hidden=False)
    if before:
        rows = rows.filter(last__lt=before)
    return _shown(rows.order_by("-last", "key")[:limit], ALL_TIME)


def _pieces(project: str = "", window: Window | None = None) -> QuerySet[WorkPiece]:
    refresh(window=window)
    rows = WorkPiece.objects.all()
    return rows.filter(project__in=projects_named(project)) if project else rows


def _shown(
    rows: QuerySet[WorkPiece], window: Window, whole: bool = False, brief: bool = False
) -> list[Piece]:
    label = labels()
    found = (
        shown(row, label.get(row.project_id or 0, ""), window, whole, brief) for row in load(rows)
    )
    return [piece for piece in found if piece]


def _other(window: Window, project: str) -> tuple[Point, ...]:
    """The claims that began in the window, but for the acts of coding sessions."""
    claims = Claim.objects.filter(
        first__gte=window.first, first__lte=window.last, begins_by__lte=window.last
    ).filter(mood=Mood.ACTUAL)
    if project:
        claims = claims.filter(project__in=projects_named(project))
    columns = ("key", "text", "first", "begins_by", "session", "basis", "quote", "cue")
    rows = list(claims.order_by("first", "said_order", "id").values_list(*columns))
    names = {row[4] for row in rows}
    coding = {*WorkSession.objects.filter(pk__in=among(names)).values_list("pk", flat=True)}
    return tuple(
        Point(
            own_words(text, quote, cue), day, (key,), session, latest_day=by if by != day else None
        )
        for key, text, day, by, session, basis, quote, cue in rows
        if day and not (basis == Basis.SESSION and session in coding)
    )
