"""A piece of work as it is stored: all its days, and every line that it might show."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from claims.work.pieces import Span
from claims.work.telling.part import Line


class Title(NamedTuple):
    line: Line
    days: list[str]  # of the part that it names


@dataclass(slots=True)
class Story:
    titles: list[Title]  # the best first
    state: str
    points: list[Line]
    open: list[tuple[str, list[Line]]]  # what each part left open, after its last day
    spans: dict[str, list[Span]]
    sessions: dict[str, list[str]]  # the days of each
    agents: list[str]
    links: list[str]
    branch: str
    owners_title: str = ""
    terms: dict[str, str] = field(default_factory=dict)  # each text's gist, so that no reader stems

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Story":
        story = cls(**stored)
        story.titles = [Title(Line(*line), days) for line, days in stored["titles"]]
        story.points = [Line(*line) for line in stored["points"]]
        story.open = [(day, [Line(*line) for line in lines]) for day, lines in stored["open"]]
        return story

    @property
    def still_open(self) -> list[Line]:
        return self.open[-1][1] if self.open else []
