"""Words that pick one turn, or one part, of the period after them: "last", "the end of".

Examples are said on Wed 2026-10-14, in the past tense.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from claims.dating.anchor import Precision
from claims.dating.conventions import Conventions
from claims.dating.cues.patterns import Match, Table
from claims.dating.days import DAY, PRECISION_OF, Days, one_day, shift, slice_of, unit_around
from claims.dating.lexicon import CLOCK_UNITS, Unit
from claims.dating.periods import (
    Lean,
    Period,
    UnplacedError,
    Viewpoint,
    first_after,
    latest_before,
    turns_near,
)

Reader = Callable[[Match, Period], Period | None]
_Picker = Callable[[list[Days], Period, Viewpoint], Days]


@dataclass(frozen=True, slots=True)
class Prefix:
    rule: str  # empty keeps the period's own
    pattern: str
    read: Reader
    example: str
    means: str


def _picking(pick: _Picker) -> Reader:
    def read(found: Match, base: Period) -> Period | None:
        cycle, turn = base.cycle, base.turn
        if base.rule in ("calendar-date", "iso-date") and found.has("this", "last", "next"):
            return base if not cycle else Period(base.precision, _finder(pick, base))
        if not (cycle and turn) or base.rule in ("day-of-month", "weekend", "numeric-date"):
            return None
        # "this may fail", "I last sat there"
        return Period(base.precision, _finder(pick, base), weak=base.weak)

    return read


def _finder(pick: _Picker, base: Period) -> Callable[[Viewpoint], Days]:
    def find(view: Viewpoint) -> Days:
        assert base.cycle and base.turn
        return pick(turns_near(view, base.cycle, base.turn), base, view)

    return find


def _last(turns: list[Days], base: Period, view: Viewpoint) -> Days:
    return latest_before(turns, view.today)


def _coming(turns: list[Days], base: Period, view: Viewpoint) -> Days:
    return first_after(turns, view.today)


def _next(turns: list[Days], base: Period, view: Viewpoint) -> Days:
    coming = first_after(turns, view.today)
    week = unit_around(view.today, Unit.WEEK, view.conventions.week_start)
    if base.cycle is not Unit.WEEK or coming.start not in week:
        return coming
    # Close to Friday, the coming one is "this Friday". Early in the week, people say both.
    if view.careful and coming.distance(view.today) >= 4:
        raise UnplacedError("it may be this week's or next week's", ambiguous=True)
    return first_after(turns, coming.end)


def _this(turns: list[Days], base: Period, view: Viewpoint) -> Days:
    assert base.turn
    today = view.today
    if current := next((days for days in turns if today in days), None):
        return current
    own = base.turn(today, view.conventions)
    if view.lean is Lean.BACK and own.start > today:
        return latest_before(turns, today)
    if view.lean is Lean.AHEAD and own.end < today:
        return first_after(turns, today)
    return own


def _third(index: int) -> Reader:
    def read(found: Match, base: Period) -> Period | None:
        if base.precision is Precision.DAY:
            return None if found.has("mid", "middle") else base
        finer = {
            Precision.YEAR: Precision.SEASON,
            Precision.YEARS: Precision.YEARS,
            Precision.SEASON: Precision.MONTH,
            Precision.QUARTER: Precision.MONTH,
        }.get(base.precision, Precision.DAYS)
        return base.narrowed(finer, lambda days, _: slice_of(days, index, 3))

    return read


def _half(found: Match, base: Period) -> Period | None:
    if base.precision is Precision.DAY:
        return None
    index = 0 if found.has("first", "1st") else 1
    finer = Precision.SEASON if base.precision is Precision.YEAR else Precision.DAYS
    return base.narrowed(finer, lambda days, _: slice_of(days, index, 2))


def _same(found: Match, base: Period) -> Period:
    return base


def _cut_at_today(found: Match, base: Period) -> Period:
    def find(view: Viewpoint) -> Days:
        whole, today = base.find(view), view.reference
        if today is None or today not in whole:
            return whole
        return Days(whole.start, today) if found.has("earlier") else Days(today, whole.end)

    return replace(base, find=find)


def _nth(found: Match, base: Period) -> Period | None:
    """ "The first Monday of", "the last week of", "the first three months of"."""
    weekday, count = found.get("WEEKDAY"), found.get("N")
    unit = Unit.DAY if weekday is not None else found.get("UNIT", "UNITS")
    nth = found.get("NTH") or 0
    sizes = list(Precision)
    if sizes.index(PRECISION_OF[unit]) >= sizes.index(base.precision):
        return None  # "last year in August"
    if unit is Unit.QUARTER and nth and not count:
        return None  # "the first quarter" is a phrase of its own
    if base.precision is Precision.DAY or unit in CLOCK_UNITS:
        return None

    def part(whole: Days, conventions: Conventions) -> Days:
        if count:
            if nth:
                return Days(whole.start, shift(whole.start, count, unit) - DAY)
            return Days(shift(whole.end + DAY, -count, unit), whole.end)
        days = [whole.start + DAY * offset for offset in range(len(whole))]
        if weekday is not None:
            parts = [one_day(day) for day in days if day.weekday() == weekday]
        elif unit in (Unit.WEEK, Unit.WEEKEND):
            # A week belongs to the month that holds most of it, and a weekend to its Saturday's.
            key = 5 if unit is Unit.WEEKEND else (conventions.week_start + 3) % 7
            parts = [
                unit_around(d, unit, conventions.week_start) for d in days if d.weekday() == key
            ]
        else:
            parts = list(dict.fromkeys(unit_around(day, unit) for day in days))
        if nth > len(parts) or not parts:
            raise ValueError("no such part")
        return parts[nth - 1]

    precision = Precision.DAYS if count and unit is Unit.DAY else PRECISION_OF[unit]
    return base.narrowed(precision, part)


def _holding(found: Match, base: Period) -> Period | None:
    unit = found.get("UNIT")
    if base.precision is not Precision.DAY or unit not in (Unit.WEEK, Unit.WEEKEND):
        return None

    def part(days: Days, conventions: Conventions) -> Days:
        if found.has("ending"):
            return Days(days.end - 6 * DAY, days.end)
        if found.has("starting", "beginning", "commencing"):
            return Days(days.start, days.start + 6 * DAY)
        # A Monday holiday belongs to the weekend before it.
        day = days.start - DAY if unit is Unit.WEEKEND else days.start
        return unit_around(day, unit, conventions.week_start)

    return base.narrowed(PRECISION_OF[unit], part)


def _weekday_beside(found: Match, base: Period) -> Period | None:
    if base.precision is not Precision.DAY or base.rule == "weekday":
        return None
    sign = -1 if found.has("before") else 1

    def part(days: Days, conventions: Conventions) -> Days:
        gap = sign * (found.get("WEEKDAY") - days.start.weekday()) % 7 or 7
        return one_day(days.start + sign * gap * DAY)

    return base.narrowed(Precision.DAY, part)


def _rest(found: Match, base: Period) -> Period | None:
    if base.precision is Precision.DAY and base.rule != "today":
        return None

    def find(view: Viewpoint) -> Days:
        whole = base.find(replace(view, lean=Lean.AHEAD))
        return Days(view.today, whole.end) if view.today in whole else whole

    return Period(base.precision, find)


# fmt: off
PREFIXES = Table([
    Prefix("last-named", "last|previous", _picking(_last), "last Fri", "2026-10-09"),
    Prefix("last-named", "this|the? past", _picking(_last), "this past Monday", "2026-10-12"),
    Prefix("next-named", "next", _picking(_next), "next Friday", "2026-10-23"),
    Prefix("next-named", "this|the? coming|upcoming", _picking(_coming),
           "this coming Friday", "2026-10-16"),
    Prefix("this-named", "this", _picking(_this), "this summer", "2026-06-01..2026-08-31"),
    Prefix("part-of", "the? early in|on?", _third(0), "early March", "2026-03-01..2026-03-10"),
    Prefix("part-of", "the? very? start|beginning of", _third(0),
           "at the start of 2024", "2024-01-01..2024-04-30"),
    Prefix("part-of", "the? mid|middle of?", _third(1), "mid-June", "2026-06-11..2026-06-20"),
    Prefix("part-of", "the? late in|on?", _third(2), "late last year", "2025-09-01..2025-12-31"),
    Prefix("part-of", "the? very? end of", _third(2),
           "the end of last month", "2026-09-21..2026-09-30"),
    Prefix("part-of", "the? first|1st|second|2nd|latter half of", _half,
           "the first half of 2025", "2025-01-01..2025-06-30"),
    Prefix("part-of", "the? rest|remainder of", _rest,
           "the rest of the week", "2026-10-14..2026-10-18"),
    Prefix("nth-of", "the? NTH|last|final UNIT|WEEKDAY of|in", _nth,
           "the first Monday of June", "2026-06-01"),
    Prefix("nth-of", "the? NTH|last|final N UNITS of|in", _nth,
           "the last two weeks of March", "2026-03-18..2026-03-31"),
    Prefix("counted", "the WEEKDAY before|after", _weekday_beside,
           "the Sunday before Easter", "2026-03-29"),
    Prefix("week-of", "the? UNIT of|starting|beginning|commencing|ending on?", _holding,
           "the week of 9 September", "2026-09-07..2026-09-13"),
    Prefix("", "later in|on?", _cut_at_today, "later this week", "2026-10-14..2026-10-18"),
    Prefix("", "earlier in|on?", _cut_at_today, "earlier today", "2026-10-14"),
    Prefix("", "the? PART of", _same, "the morning of 3 May", "2026-05-03"),
])
# fmt: on
