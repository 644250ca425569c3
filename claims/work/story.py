"""A piece of work as it is stored: all its days, and every line that it might show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from claims.work.minutes import united
from claims.work.pieces import Span, State
from claims.work.telling.part import Line, Part


@dataclass(slots=True)
class Story:
    title: Line
    state: str
    points: list[Line]
    open: list[Line]
    spans: dict[str, list[Span]]
    sessions: dict[str, list[str]]  # the days of each
    agents: list[str]
    links: list[str]
    branch: str
    owners_title: str = ""

    def to_json(self) -> dict[str, Any]:
        stored = {name: getattr(self, name) for name in self.__slots__}
        lines = {name: [list(line) for line in stored[name]] for name in ("points", "open")}
        return stored | lines | {"title": list(self.title)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Story":
        story = cls(**stored)
        story.title = Line(*stored["title"])
        story.points = [Line(*line) for line in stored["points"]]
        story.open = [Line(*line) for line in stored["open"]]
        return story


def story_of(parts: Sequence[Part]) -> Story:
    """The parts come oldest first."""
    spans: dict[str, list[Span]] = {}
    sessions: dict[str, list[str]] = {}
    for part in parts:
        for day, its in part.spans.items():
            spans[day] = united([*spans.get(day, ()), *its])
        sessions[part.session] = sorted({*sessions.get(part.session, ()), *part.spans})
    return Story(
        max((part.title for part in parts), key=lambda line: line.weight),
        State.DONE.value,
        [line for part in parts for line in part.points],
        parts[-1].open,
        dict(sorted(spans.items())),
        sessions,
        sorted({part.agent for part in parts}),
        list(dict.fromkeys(link for part in parts for link in part.links)),
        next((part.branch for part in reversed(parts) if part.branch), ""),
    )
