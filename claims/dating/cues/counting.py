"""Periods that are counted off from the reference date, or from another period."""

from dataclasses import replace

from claims.dating.anchor import Precision
from claims.dating.conventions import Conventions
from claims.dating.days import DAY, PRECISION_OF, Days, Length, counted_from, shift, unit_around
from claims.dating.lexicon import CLOCK_UNITS, Unit
from claims.dating.periods import Lean, Period, UnplacedError, Viewpoint, first_after, latest_before


def current(unit: Unit) -> Period:
    def find(view: Viewpoint) -> Days:
        return unit_around(view.today, unit, view.conventions.week_start)

    return Period(PRECISION_OF[unit], find, "this-period")


def counted(length: Length, sign: int) -> Period:
    def find(view: Viewpoint) -> Days:
        return counted_from(view.today, length, sign)

    precision = PRECISION_OF[length.unit]
    if length.most > length.least:
        wider = {Precision.DAY: Precision.DAYS, Precision.YEAR: Precision.YEARS}
        precision = precision if length.unit in CLOCK_UNITS else wider.get(precision, precision)
    return Period(precision, find, "counted")


def rolling(length: Length, sign: int) -> Period:
    def find(view: Viewpoint) -> Days:
        today = view.today
        is_told = view.careful and view.lean is Lean.BACK
        if sign > 0 and is_told and length.unit not in CLOCK_UNITS:
            raise UnplacedError("it is counted from a day in the story")  # "The next year I left"
        if length.unit in (Unit.QUARTER, Unit.WEEKEND):
            steps = (sign, sign * length.most)
            first, last = sorted(shift(today, step, length.unit) for step in steps)
            return Days(unit_around(first, length.unit).start, unit_around(last, length.unit).end)
        far = shift(today, sign * length.most, length.unit)
        near = today if view.careful or length.unit in CLOCK_UNITS else today + sign * DAY
        return Days(min(near, far), max(near, far))

    precision = Precision.DAYS if length.unit is Unit.DAY else PRECISION_OF[length.unit]
    return Period(precision, find, "rolling", rolling=True)


def lasting(base: Period, length: Length) -> Period:
    """ "For three days from Monday"."""

    def find(view: Viewpoint) -> Days:
        days = base.find(replace(view, lean=Lean.AHEAD) if view.lean is Lean.NEAREST else view)
        first = shift(days.start, length.least, length.unit) - DAY
        last = shift(days.end, length.most, length.unit) - DAY
        return Days(days.start, max(last, days.end), days.end, max(first, days.start))

    return Period(Precision.DAYS, find, "range", base.absolute)


def only_ahead(period: Period) -> Period:
    def find(view: Viewpoint) -> Days:
        if view.lean is Lean.BACK:
            raise UnplacedError("it says how long something took")
        return period.find(view)

    return replace(period, find=find)


def offset(base: Period, length: Length, sign: int) -> Period:
    def part(days: Days, conventions: Conventions) -> Days:
        ends = [shift(days.start, sign * n, length.unit) for n in (length.least, length.most)]
        return Days(min(ends), max(ends))

    precision = Precision.DAY if length.least == length.most else Precision.DAYS
    if base.cycle is Unit.WEEK:  # "a week from Friday" counts from the Friday that the tense picks
        base = replace(base, cycle=None)
    return replace(base.narrowed(precision, part), rule="counted")


def beside(base: Period, unit: Unit, sign: int) -> Period:
    def part(days: Days, conventions: Conventions) -> Days:
        day = days.start
        if unit is Unit.WEEK:
            return Days(*sorted((day + sign * DAY, day + sign * 7 * DAY)))
        weekends = [unit_around(day + 7 * step * DAY, unit) for step in (-1, 0, 1)]
        return (latest_before if sign < 0 else first_after)(weekends, day)

    return replace(base.narrowed(PRECISION_OF[unit], part), rule="counted")
