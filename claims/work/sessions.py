"""The coding sessions of a window, and one session by its id."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from claims.dating.window import Window
from claims.errors import NotFoundError
from claims.models import Preferences
from claims.models.work import WorkSession
from claims.sources.table import resume_command
from claims.store.bulk import among, load
from claims.text import storable
from claims.work.agents import agent_named
from claims.work.pieces import Point
from claims.work.projects import labels, projects_named
from claims.work.rebuild import refresh
from claims.work.telling.part import GIT


@dataclass(frozen=True, slots=True)
class Session:
    id: str
    agent: str
    project: str
    title: str
    start: datetime  # in the owner's time zone
    end: datetime
    minutes: int
    branch: str
    files: tuple[str, ...]  # those that it changed
    resume: str | None
    folder: str
    commits: tuple[Point, ...]
    links: tuple[str, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "agent": self.agent,
            "project": self.project or None,
            "title": self.title,
            "start": self.start.isoformat(timespec="seconds"),
            "end": self.end.isoformat(timespec="seconds"),
            "minutes": self.minutes,
            "branch": self.branch or None,
            "files": list(self.files),
            "resume": self.resume,
            "links": list(self.links),
        }


def sessions(window: Window, project: str = "", agent: str = "") -> list[Session]:
    """Those that were active on a day of the window, oldest first."""
    refresh()
    rows = WorkSession.objects.exclude(agent=GIT).filter(
        last__gte=window.first, first__lte=window.last
    )
    if project:
        rows = rows.filter(project__in=projects_named(project))
    if agent := agent_named(agent):
        rows = rows.filter(agent=agent)
    first, last = window.first.isoformat(), window.last.isoformat()
    found = load(rows.order_by("start", "session"))
    return _shown([row for row in found if any(first <= day <= last for day in row.days)])


def session(session_id: str) -> Session:
    refresh()
    found = _shown(load(WorkSession.objects.filter(pk=storable(session_id))))
    if not found:
        raise NotFoundError(f"There is no coding session {session_id[:80]!r}.")
    return found[0]


def titles(ids: Collection[str]) -> dict[str, str]:
    refresh()
    return dict(WorkSession.objects.filter(pk__in=among(ids)).values_list("pk", "title"))


def _shown(rows: list[WorkSession]) -> list[Session]:
    label, zone = labels(), ZoneInfo(Preferences.load().conventions.time_zone)
    return [
        Session(
            row.session,
            row.agent,
            label.get(row.project_id or 0, ""),
            row.title,
            row.start.astimezone(zone),
            row.end.astimezone(zone),
            row.minutes,
            row.branch,
            tuple(row.files),
            resume_command(row.agent, row.session, row.folder),
            row.folder,
            tuple(map(Point.from_json, row.commits)),
            tuple(row.links),
        )
        for row in rows
    ]
