"""An anchor places a claim in world time."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any, Self


class Kind(StrEnum):
    EVENT = "event"  # at some time in its range
    SPAN = "span"  # filled its range
    STATE = "state"


class Mood(StrEnum):
    ACTUAL = "actual"
    PLANNED = "planned"
    NEGATED = "negated"


class Basis(StrEnum):
    """Where an anchor's start comes from."""

    STATED = "stated"
    AS_OF = "as-of"
    SESSION = "session"
    ENTRY = "entry"
    PROSE = "prose"
    OWNER = "owner"


class Precision(StrEnum):
    DAY = "day"
    DAYS = "days"  # a weekend, "the other day", "from 3 to 9 May"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    SEASON = "season"
    YEAR = "year"
    YEARS = "years"


_DAYS = ("start", "end", "sure_from", "sure_until")


@dataclass(frozen=True, slots=True)
class Anchor:
    """`start` and `end` are the outer bounds; `sure_from` and `sure_until` the inner ones.

    Only spans and states have inner bounds. An open state has no `end` and no `sure_until`. A span
    too coarse to be sure of any day ("for a week in 2019") has neither inner bound.
    """

    basis: Basis
    kind: Kind
    mood: Mood = Mood.ACTUAL
    start: date | None = None
    end: date | None = None
    sure_from: date | None = None
    sure_until: date | None = None
    precision: Precision = Precision.DAY
    cue: str = ""
    rule: str = ""
    end_assumed: bool = False

    def __post_init__(self) -> None:
        if self.start is None and self.end is None:
            raise ValueError("an anchor needs a start or an end")
        if self.start and self.end and self.start > self.end:
            raise ValueError(f"the anchor's start, {self.start}, is after its end, {self.end}")

    @property
    def only_held(self) -> bool:
        """Its start is a day on which it held, and it is never said to have begun then."""
        backfilled = self.basis is Basis.PROSE and self.rule == "as-of-state"
        return backfilled or self.basis is Basis.AS_OF

    def to_json(self) -> dict[str, Any]:
        return {
            "basis": self.basis.value,
            "kind": self.kind.value,
            "mood": self.mood.value,
            **{name: day and day.isoformat() for name in _DAYS for day in [getattr(self, name)]},
            "precision": self.precision.value,
            "cue": self.cue,
            "rule": self.rule,
            "end_assumed": self.end_assumed,
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """The inverse of `to_json`. It fills in nothing."""
        start, end, sure_from, sure_until = (
            date.fromisoformat(data[name]) if data.get(name) else None for name in _DAYS
        )
        return cls(
            Basis(data["basis"]),
            Kind(data["kind"]),
            Mood(data["mood"]),
            start,
            end,
            sure_from,
            sure_until,
            Precision(data["precision"]),
            data["cue"],
            data["rule"],
            data["end_assumed"],
        )
