"""The values that consolidation reasons over: assertions in, merged claims out. Pure."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from claims.consolidate.meaning import Meaning, Ruled
from claims.dating.anchor import Anchor, Kind, Mood
from claims.dating.timing import Aspect, Tense, Timing


class Reason(StrEnum):
    REPLACED = "replaced"  # its slot took another value
    ENDED = "ended"  # "quit", "no longer"
    CANCELLED = "cancelled"  # a plan
    FOLLOWED = "followed"  # it went with another state: the lodging with a move


@dataclass(frozen=True, slots=True, eq=False)
class Assertion:
    """A mention, with the owner's rulings applied."""

    key: str
    turn: str
    order: tuple[int, str, int, int, str]  # said at, then source, position and offset
    said_on: date | None
    text: str
    anchor: Anchor | None
    timing: Timing
    meaning: Meaning
    ruled: Ruled
    value: str = ""  # its slot's value, in the spelling that all aliases share

    @property
    def slot(self) -> str:
        return self.meaning.slot.name if self.meaning.slot else ""

    @property
    def is_plan(self) -> bool:
        return (
            self.anchor.mood is Mood.PLANNED if self.anchor else self.timing.tense is Tense.FUTURE
        )

    @property
    def speaks_of_now(self) -> bool:
        """It says that its state holds on the day it was said, not only that it once began."""
        timing = self.timing
        return timing.aspect is Aspect.STATE and timing.tense in (Tense.PRESENT, Tense.PERFECT)

    @property
    def is_standing(self) -> bool:
        """A state that, as far as this mention knows, is not over."""
        anchor = self.anchor
        if anchor is None:
            return self.said_on is not None and self.speaks_of_now
        if anchor.mood is Mood.PLANNED or anchor.kind is Kind.EVENT or anchor.start is None:
            return False
        if anchor.end is None:
            return anchor.kind is Kind.STATE
        ongoing = self.speaks_of_now or self.timing.aspect is Aspect.RESULT
        return ongoing and self.said_on is not None and anchor.start <= self.said_on <= anchor.end

    def is_ended_by(self, other: "Assertion") -> bool:
        ending = other.meaning.ending
        if ending is None or other is self or other.key == self.key:
            return False
        if ending.slot and ending.slot != self.slot:
            return False
        if ending.only_plans and not self.is_plan:
            return False
        if self.timing.negated or ("allergic" in self.meaning.terms) > ("allergic" in ending.terms):
            return False  # stopping penicillin ends neither an allergy to it nor not taking it
        named = {*self.meaning.terms, *self.value.split()}
        return bool(ending.slot or ending.terms) and named.issuperset(ending.terms)


@dataclass(frozen=True, slots=True)
class Closing:
    by: Assertion
    reason: Reason
    day: date
    doubt: str = ""


@dataclass(slots=True, eq=False)
class Merged:
    """What some assertions add up to: one claim."""

    assertions: list[Assertion]
    anchor: Anchor | None = None
    closing: Closing | None = None
    successor: "Merged | None" = None

    @property
    def first(self) -> Assertion:
        return min(self.assertions, key=lambda assertion: assertion.order)

    def is_spared_from(self, closer: Assertion) -> bool:
        return any(closer.key in assertion.ruled.spared_from for assertion in self.assertions)
