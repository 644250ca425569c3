"""A piece of work and its points, as pages, commands and routes see them."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any

Span = tuple[int, int]  # from and to, in seconds since 1970


class State(StrEnum):
    MERGED = "merged"
    OPEN = "open"  # it has a pull request that is not known to be merged or closed
    DONE = "done"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class Point:
    """One line of a report, with the turn that it was read from."""

    text: str
    day: date
    claims: tuple[str, ...] = ()
    session: str = ""
    turn: str = ""
    written_by: str = ""  # a model's name, if one wrote it
    latest_day: date | None = None  # if it is only known to lie between `day` and this

    def to_json(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "day": self.day.isoformat(),
            "latest_day": self.latest_day and self.latest_day.isoformat(),
            "claims": list(self.claims),
            "session": self.session,
            "turn": self.turn,
            "written_by": self.written_by or None,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Point":
        day, claims = date.fromisoformat(stored["day"]), tuple(stored["claims"])
        written_by = stored.get("written_by") or ""
        return cls(stored["text"], day, claims, stored["session"], stored["turn"], written_by)


@dataclass(frozen=True, slots=True)
class Piece:
    id: str
    title: str
    project: str
    project_id: int | None
    days: tuple[date, ...]
    state: State
    minutes: int
    sessions: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    points: tuple[Point, ...] = ()
    open: tuple[Point, ...] = ()
    agents: tuple[str, ...] = ()
    branch: str = ""
    title_by: str = ""  # "owner", or a model's name
    written_by: str = ""  # the model that has worded it, if any
    hidden: bool = False
    digest: str = ""  # changes whenever the piece does
    folded: int = 0  # lesser points that are not shown
    source: Point | None = None  # where the rules found the title
    spans: dict[date, list[Span]] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "title": self.title,
            "title_by": self.title_by or None,
            "source": self.source and self.source.to_json(),
            "project": self.project or None,
            "days": [day.isoformat() for day in self.days],
            "state": self.state.value,
            "minutes": self.minutes,
            "sessions": list(self.sessions),
            "links": list(self.links),
            "points": [point.to_json() for point in self.points],
            "open": [point.text for point in self.open],
        }
