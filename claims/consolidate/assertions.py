"""The values that consolidation reasons over: assertions in, merged claims out. Pure."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from claims.consolidate.meaning import Meaning, Ruled, Verdict
from claims.dating.anchor import Anchor, Kind, Mood
from claims.dating.timing import Aspect, Tense, Timing
from claims.english.lexicon import LASTING_QUALITIES

_MOST_UNNAMED = 3  # words of a state, beyond as many as the ending names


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
    premature: bool = False  # it is dated after the day on which it was stored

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
        if self.ruled.verdict is Verdict.CORRECT:
            return ongoing  # the owner's days are for all its mentions, whenever each was said
        return ongoing and self.said_on is not None and anchor.start <= self.said_on <= anchor.end

    def is_ended_by(self, other: "Assertion") -> bool:
        ending = other.meaning.ending
        if ending is None or other is self or other.key == self.key:
            return False
        if ending.slot and ending.slot != self.slot:
            return False
        if ending.only_plans and not self.is_plan:
            return False
        if self.timing.negated:
            return False  # stopping a thing does not end not doing it
        named = {*self.meaning.terms, *self.value.split()}
        # Selling the cat ends having it, but not a quality such as being allergic to it.
        if not (ending.slot or LASTING_QUALITIES.isdisjoint(named.difference(ending.terms))):
            return False
        return bool(ending.slot or ending.terms) and named.issuperset(ending.terms)

    def is_plainly_about(self, state: "Assertion") -> bool:
        """For an ending that matches the state. A long sentence may share its word by chance."""
        ending = self.meaning.ending
        if ending is None or ending.unsure:
            return False
        unnamed = set(state.meaning.terms).difference(ending.terms)
        return bool(ending.slot or state.slot) or len(unnamed) <= _MOST_UNNAMED + len(ending.terms)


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
    suspect: Assertion | None = None  # may have ended it: the owner is asked, and it stays open

    @property
    def first(self) -> Assertion:
        return min(self.assertions, key=lambda assertion: assertion.order)

    def upholds(self, closer: Assertion) -> bool:
        return any(closer.key in assertion.ruled.upheld for assertion in self.assertions)

    def is_spared_from(self, closer: Assertion) -> bool:
        return any(closer.key in assertion.ruled.spared_from for assertion in self.assertions)
