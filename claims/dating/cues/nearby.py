"""Reads the phrases that point from the reference date: "yesterday", "last week"."""

from collections.abc import Callable

from claims.dating.anchor import Precision
from claims.dating.cues.patterns import Match
from claims.dating.days import DAY, PRECISION_OF, Days, one_day, shift, unit_around
from claims.dating.lexicon import Unit
from claims.dating.periods import Lean, Period, UnplacedError, Viewpoint

Reader = Callable[[Match], Period | None]


def days_off(first: int, last: int | None = None) -> Reader:
    def find(view: Viewpoint) -> Days:
        return Days(view.today + first * DAY, view.today + (first if last is None else last) * DAY)

    return lambda found: Period(Precision.DAY if last is None else Precision.DAYS, find)


def units_off(steps: int) -> Reader:
    def read(found: Match) -> Period | None:
        unit = next(token.tags["UNIT"] for _, token in found.taken if "UNIT" in token.tags)
        if unit in (Unit.MINUTE, Unit.HOUR, Unit.DAY):
            return None

        def find(view: Viewpoint) -> Days:
            day = shift(view.today, steps, unit)
            if unit is Unit.WEEKEND and steps == 1 and view.careful and view.today.weekday() < 2:
                raise UnplacedError("it may be this week's or next week's", ambiguous=True)
            return unit_around(day, unit, view.conventions.week_start)

        return Period(PRECISION_OF[unit], find)

    return read


def weekday_but_one(found: Match) -> Period:
    def find(view: Viewpoint) -> Days:
        day = found.get("WEEKDAY")
        if found.has("last"):
            return one_day(view.today - DAY * (((view.today.weekday() - day) % 7 or 7) + 7))
        return one_day(view.today + DAY * (((day - view.today.weekday()) % 7 or 7) + 7))

    return Period(Precision.DAY, find)


def working_week(found: Match) -> Period:
    steps = found.has("next") - found.has("last", "previous")

    def find(view: Viewpoint) -> Days:
        week = unit_around(view.today + 7 * steps * DAY, Unit.WEEK, view.conventions.week_start)
        monday = unit_around(week.start + 3 * DAY, Unit.WEEK).start
        return Days(monday, monday + 4 * DAY)

    return Period(Precision.WEEK, find)


def this_weekend(found: Match) -> Period:
    def find(view: Viewpoint) -> Days:
        weekday, steps = view.today.weekday(), 0
        if found.has("coming", "upcoming"):
            steps = int(weekday == 6)
        elif view.lean is Lean.BACK and weekday < 5:
            steps = -1
        return unit_around(view.today + 7 * steps * DAY, Unit.WEEKEND)

    return Period(Precision.DAYS, find)


def so_far(found: Match) -> Period:
    unit = found.get("UNIT") or (Unit.YEAR if found.has("ytd") else Unit.MONTH)

    def find(view: Viewpoint) -> Days:
        return Days(unit_around(view.today, unit, view.conventions.week_start).start, view.today)

    return Period(PRECISION_OF[unit], find)
