"""Runs of days, and the calendar arithmetic on them."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from claims.dating.anchor import Precision
from claims.dating.lexicon import Unit

DAY = timedelta(days=1)
_IN_DAYS = {Unit.DAY: 1, Unit.WEEKEND: 7, Unit.WEEK: 7, Unit.FORTNIGHT: 14}
_IN_MONTHS = {Unit.MONTH: 1, Unit.QUARTER: 3, Unit.YEAR: 12, Unit.DECADE: 120}
PRECISION_OF = {
    Unit.MINUTE: Precision.DAY,
    Unit.HOUR: Precision.DAY,
    Unit.DAY: Precision.DAY,
    Unit.WEEKEND: Precision.DAYS,
    Unit.WEEK: Precision.WEEK,
    Unit.FORTNIGHT: Precision.WEEK,
    Unit.MONTH: Precision.MONTH,
    Unit.QUARTER: Precision.QUARTER,
    Unit.YEAR: Precision.YEAR,
    Unit.DECADE: Precision.YEARS,
}


@dataclass(frozen=True, slots=True)
class Days:
    """Both ends are included. A range also keeps the inner edges of its two sides."""

    start: date
    end: date
    latest_start: date | None = None
    earliest_end: date | None = None

    def __contains__(self, day: date) -> bool:
        return self.start <= day <= self.end

    def __len__(self) -> int:
        return (self.end - self.start).days + 1

    def __bool__(self) -> bool:
        return True

    def distance(self, day: date) -> int:
        return max((self.start - day).days, (day - self.end).days, 0)


@dataclass(frozen=True, slots=True)
class Length:
    """An amount of time. "A few days" has a `most` above its `least`."""

    unit: Unit
    least: float
    most: float


def one_day(day: date) -> Days:
    return Days(day, day)


def months_from(year: int, month: int, count: int = 1) -> Days:
    first = date(year, month, 1)
    return Days(first, first + relativedelta(months=count) - DAY)


def shift(day: date, count: float, unit: Unit) -> date:
    if unit in _IN_MONTHS:
        months = count * _IN_MONTHS[unit]
        return day + relativedelta(months=int(months), days=round((months - int(months)) * 30))
    if unit in _IN_DAYS:
        return day + DAY * round(count * _IN_DAYS[unit])
    return day + DAY * int(count / (24 if unit is Unit.HOUR else 1440))


def shifted(day: date, days: int) -> date:
    """It stops at the ends of the calendar."""
    return date.fromordinal(min(max(day.toordinal() + days, 1), date.max.toordinal()))


def unit_around(day: date, unit: Unit, week_start: int = 0) -> Days:
    """The calendar's week, month or other unit that holds a day; for a weekend, that week's."""
    if unit is Unit.WEEKEND:
        saturday = day + DAY * (5 - day.weekday())
        return Days(saturday, saturday + DAY)
    if unit in (Unit.WEEK, Unit.FORTNIGHT):
        first = day - DAY * ((day.weekday() - week_start) % 7)
        return Days(first, first + DAY * (_IN_DAYS[unit] - 1))
    if unit is Unit.DECADE:
        return months_from(day.year - day.year % 10, 1, 120)
    if months := _IN_MONTHS.get(unit):
        return months_from(day.year, day.month - (day.month - 1) % months, months)
    return one_day(day)


def counted_from(day: date, length: Length, sign: int) -> Days:
    """Where "two weeks ago" or "in three months" lands. People round, so it is a unit wide."""
    unit = length.unit
    if length.least == 0 < length.most:  # "less than a week ago" reaches up to the day itself
        far = counted_from(day, Length(unit, length.most, length.most), sign)
        return Days(min(far.start, day), max(far.end, day))
    first, last = sorted(shift(day, sign * n, unit) for n in (length.least, length.most))
    if unit is Unit.HOUR and length.most % 24 > 5:
        # The hour of speaking is unknown, so midnight may lie between.
        return Days(first - DAY, last) if sign < 0 else Days(first, last + DAY)
    if unit in (Unit.WEEK, Unit.FORTNIGHT):
        return Days(first - 3 * DAY, last + 3 * DAY)
    if unit is Unit.DECADE:
        return Days(date(first.year - 2, 1, 1), date(last.year + 2, 12, 31))
    if length.least % 1 and unit in _IN_MONTHS:
        slack = DAY * (45 if unit is Unit.YEAR else 7)
        return Days(first - slack, last + slack)
    return Days(unit_around(first, unit).start, unit_around(last, unit).end)


def slice_of(whole: Days, index: int, count: int) -> Days:
    """One of `count` equal parts, in whole months where they divide."""
    start, after = whole.start, whole.end + DAY
    months = (after.year - start.year) * 12 + after.month - start.month
    if start.day == after.day == 1 and months % count == 0:
        first = shift(start, index * months // count, Unit.MONTH)
        return months_from(first.year, first.month, months // count)
    size = 30 if start.day == after.day == 1 and months == 1 else len(whole)
    first = start + DAY * (index * size // count)
    last = whole.end if index == count - 1 else start + DAY * (-(-(index + 1) * size // count) - 1)
    return Days(first, last)


def precision_of(first: date, last: date) -> Precision:
    if first == last:
        return Precision.DAY
    if first.day == 1 and last.day == monthrange(last.year, last.month)[1]:
        months = (last.year - first.year) * 12 + last.month - first.month + 1
        if first.month == 1 and months % 12 == 0:
            return Precision.YEAR if months == 12 else Precision.YEARS
        if months == 3:
            return Precision.QUARTER if first.month % 3 == 1 else Precision.SEASON
        if months == 1:
            return Precision.MONTH
    return Precision.WEEK if (last - first).days == 6 else Precision.DAYS
