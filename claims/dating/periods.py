"""A period is what a phrase names, before a reference date turns it into days."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto
from functools import lru_cache

from claims.dating.anchor import Precision
from claims.dating.conventions import Conventions
from claims.dating.days import DAY, Days, shift
from claims.dating.lexicon import Unit


class UnplacedError(Exception):
    """A phrase names no days. `doubt` is set if it is ambiguous, and tells the owner why."""

    def __init__(self, cause: str, *, ambiguous: bool = False) -> None:
        super().__init__(cause)
        self.doubt = cause if ambiguous else ""


class Lean(Enum):
    """Which Thursday "Thursday" means."""

    BACK = auto()
    AHEAD = auto()
    NEAREST = auto()


@dataclass(frozen=True, slots=True)
class Viewpoint:
    reference: date | None
    lean: Lean
    conventions: Conventions
    careful: bool = False  # for a claim: decline a phrase that people use in two ways
    counting: bool = False  # the reference day can itself be meant, as from a range's other end

    @property
    def today(self) -> date:
        if self.reference is None:
            raise UnplacedError("there is no date to count from")
        return self.reference

    def from_day(self, day: date, lean: Lean) -> "Viewpoint":
        return Viewpoint(day, lean, self.conventions, counting=True)


Finder = Callable[[Viewpoint], Days]
# A turn is one occurrence of a repeating period, such as the Friday of the given day's week.
Turn = Callable[[date, Conventions], Days]


@dataclass(frozen=True, slots=True)
class Period:
    precision: Precision
    find: Finder
    rule: str = ""
    absolute: bool = False
    weak: bool = False  # "May", "2019", "the 3rd": a date only where its neighbours say so
    cycle: Unit | None = None  # how often it comes round, if the phrase leaves that open
    turn: Turn | None = None
    rolling: bool = False  # "the past three days": it runs up to, or on from, the reference

    def days(self, view: Viewpoint) -> Days:
        try:
            return self.find(view)
        except (ValueError, OverflowError):
            raise UnplacedError("the calendar has no such day") from None

    def narrowed(self, precision: Precision, part: Callable[[Days, Conventions], Days]) -> "Period":
        """A period that is worked out from this one: "the end of March"."""
        if self.cycle and (turn := self.turn):
            return repeating(precision, self.cycle, lambda day, c: part(turn(day, c), c))
        return Period(
            precision, lambda view: part(self.find(view), view.conventions), absolute=self.absolute
        )


def fixed(precision: Precision, find: Callable[[], Days]) -> Period:
    return Period(precision, lambda view: find(), absolute=True)


def repeating(precision: Precision, cycle: Unit, turn: Turn, *, weak: bool = False) -> Period:
    def find(view: Viewpoint) -> Days:
        return _choose(turns_near(view, cycle, turn), precision, cycle, view)

    return Period(precision, find, weak=weak, cycle=cycle, turn=turn)


def turns_near(view: Viewpoint, cycle: Unit, turn: Turn) -> list[Days]:
    """In order. The search widens for a day that some years lack, such as 29 February."""
    return list(_turns_near(view.today, view.conventions, cycle, turn))


@lru_cache(maxsize=1024)
def _turns_near(today: date, conventions: Conventions, cycle: Unit, turn: Turn) -> list[Days]:
    found: list[Days] = []
    for reach in (2, 8):
        found = []
        for step in range(-reach, reach + 1):
            with suppress(ValueError, OverflowError):
                found.append(turn(shift(today, step, cycle), conventions))
        if found and found[0].end < today < found[-1].start:
            break
    if not found:
        raise UnplacedError("the calendar has no such day")
    return found


def latest_before(turns: list[Days], day: date) -> Days:
    return _only([days for days in turns if days.end < day][-1:])


def first_after(turns: list[Days], day: date) -> Days:
    return _only([days for days in turns if days.start > day][:1])


def _only(turns: list[Days]) -> Days:
    if not turns:
        raise UnplacedError("its date in that year is not known")
    return turns[0]


def _choose(turns: list[Days], precision: Precision, cycle: Unit, view: Viewpoint) -> Days:
    """Which March "in March" means: the one under way, else the last or next by the tense."""
    today = view.today
    current = next((days for days in turns if today in days), None)
    # On a Wednesday, people call that day "today", and "Wednesday" is a week off.
    weekday = cycle is Unit.WEEK and precision is Precision.DAY
    if current and (view.counting or not weekday or view.lean is Lean.NEAREST):
        just_begun = precision is Precision.MONTH and (today - current.start).days < 5
        if view.careful and view.lean is Lean.BACK and just_begun:
            raise UnplacedError("it may mean this year or last year", ambiguous=True)
        return current
    if view.lean is Lean.NEAREST:
        if view.careful:
            raise UnplacedError("no tense says whether it is past or coming", ambiguous=True)
        return min(turns, key=lambda days: days.distance(today))
    chosen = (latest_before if view.lean is Lean.BACK else first_after)(turns, today)
    # "Booked the flight on 20 October", said on the 14th, is not about last year.
    if view.careful and precision is Precision.DAY and 350 < chosen.distance(today) < 366:
        raise UnplacedError("the tense puts it a year off, but it is days away", ambiguous=True)
    return chosen


def inside(inner: Period, outer: Period) -> Period:
    """ "Tuesday" of "last week", "March" of "2024". A winter belongs to the year that it opens."""

    def part(whole: Days, conventions: Conventions) -> Days:
        assert inner.cycle and inner.turn
        if inner.cycle is Unit.YEAR and outer.precision is Precision.YEAR:
            return inner.turn(whole.start, conventions)
        view = Viewpoint(whole.start, Lean.AHEAD, conventions)
        for days in turns_near(view, inner.cycle, inner.turn):
            if days.start in whole:
                return days
        raise ValueError("no such day")

    joined = outer.narrowed(inner.precision, part)

    def find(view: Viewpoint) -> Days:
        days = joined.find(view)
        if view.careful and inner.rule == "season" and days.start.year != days.end.year:
            raise UnplacedError("that season both opens and closes the year", ambiguous=True)
        return days

    return replace(joined, find=find, rule=inner.rule)


def between(first: Period, last: Period) -> Period:
    """A range. A side that leaves its week, month or year open takes it from the other."""

    def find(view: Viewpoint) -> Days:
        if first.cycle and last.cycle:
            near = view if view.lean is not Lean.NEAREST else replace(view, careful=False)
            closing = last.days(replace(near, counting=view.lean is not Lean.AHEAD))
            opening = first.days(view.from_day(closing.start, Lean.BACK))
            if opening == closing:
                opening = first.days(view.from_day(closing.start - DAY, Lean.BACK))
            if view.lean is Lean.AHEAD and first.cycle is Unit.WEEK and opening.end < view.today:
                # Said on a Wednesday, "will be away from Monday to Friday" is of next week.
                opening = first.days(view)
                closing = last.days(view.from_day(opening.end + DAY, Lean.AHEAD))
        elif first.cycle:
            closing = last.days(view)
            opening = first.days(view.from_day(closing.end, Lean.BACK))
        else:
            opening = first.days(view)
            closing = last.days(view.from_day(opening.start, Lean.AHEAD) if last.cycle else view)
        if opening.start > closing.end:
            raise UnplacedError("the range is reversed")
        return Days(opening.start, closing.end, opening.end, closing.start)

    order = list(Precision)
    precision = max(first.precision, last.precision, Precision.DAYS, key=order.index)
    sides = (first, last)
    absolute = any(p.absolute for p in sides) and all(p.absolute or p.cycle for p in sides)
    if precision is Precision.YEAR:
        precision = Precision.YEARS
    return Period(precision, find, "range", absolute)
