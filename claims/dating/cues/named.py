"""Reads a match that names its days by the calendar: a date, a month, a week, a year."""

from dataclasses import replace
from datetime import date

from claims.dating import lexicon
from claims.dating.anchor import Precision
from claims.dating.conventions import Conventions, DateOrder
from claims.dating.cues.patterns import Match
from claims.dating.days import DAY, Days, months_from, one_day, unit_around
from claims.dating.lexicon import Unit, full_year
from claims.dating.periods import Period, UnplacedError, Viewpoint, fixed, repeating
from claims.dating.yearly import season


def iso_day(found: Match) -> Period:
    return fixed(Precision.DAY, lambda: one_day(date(*found.get("ISO"))))


def compact_day(found: Match) -> Period:
    return replace(fixed(Precision.DAY, lambda: one_day(date(*found.get("COMPACT")))), weak=True)


def _month_and_day(first: int, second: int, conventions: Conventions) -> tuple[int, int]:
    if first > 12 or second > 12 or first == second:
        return min(first, second), max(first, second)
    if conventions.date_order is DateOrder.UNSET:
        raise UnplacedError("it may be day/month or month/day: set a date order", ambiguous=True)
    return (second, first) if conventions.date_order is DateOrder.DAY_FIRST else (first, second)


def numeric_day(found: Match) -> Period | None:
    first, second, year = found.get("NUMERIC")
    if not (1 <= min(first, second) <= 12 and max(first, second) <= 31):
        return None

    def find(view: Viewpoint) -> Days:
        return one_day(date(full_year(year), *_month_and_day(first, second, view.conventions)))

    dotted = year < 100 and "." in found.taken[0][1].word
    return Period(Precision.DAY, find, absolute=True, weak=dotted)


def slashed_day(found: Match) -> Period | None:
    first, second = found.get("SLASHED")
    if found.has("24/7") or not (1 <= min(first, second) <= 12 and max(first, second) <= 31):
        return None
    return repeating(
        Precision.DAY,
        Unit.YEAR,
        lambda day, c: one_day(date(day.year, *_month_and_day(first, second, c))),
        weak=True,
    )


def day_of_year(month: int, number: int, *, weak: bool = False) -> Period:
    return repeating(
        Precision.DAY, Unit.YEAR, lambda day, _: one_day(date(day.year, month, number)), weak=weak
    )


def named_day(found: Match) -> Period:
    # "these 3 may fail", "we march 5 miles"
    plain = found.has("may", "march", "mar") and not found.has("of")
    counted = any("N" in token.tags for _, token in found.taken)
    spelt = any(token.word in lexicon.NUMBERS for _, token in found.taken)
    return day_of_year(found.get("MONTH"), found.get("DAY"), weak=(plain and counted) or spelt)


def full_day(found: Match) -> Period:
    year = found.get("YEAR") or full_year(found.all("N")[-1])
    day = found.get("DAY", "NTH")
    return fixed(Precision.DAY, lambda: one_day(date(year, found.get("MONTH"), day)))


def short_year_day(found: Match) -> Period | None:
    year = found.taken[-1][1].word
    # After a comma, a number below 32 may as well be the next day of a list.
    listed = found.has(",") and found.all("N")[-1] <= 31
    return full_day(found) if len(year) == 2 and not listed else None


def day_of_month(number: int) -> Period:
    return repeating(
        Precision.DAY, Unit.MONTH, lambda day, _: one_day(day.replace(day=number)), weak=True
    )


def day_of_week(found: Match) -> Period:
    def turn(day: date, conventions: Conventions) -> Days:
        first = unit_around(day, Unit.WEEK, conventions.week_start).start
        return one_day(first + DAY * ((found.get("WEEKDAY") - first.weekday()) % 7))

    return repeating(Precision.DAY, Unit.WEEK, turn, weak=found.has(*lexicon.PLAIN_WORDS))


def weekend(found: Match) -> Period:
    return repeating(
        Precision.DAYS, Unit.WEEK, lambda day, _: unit_around(day, Unit.WEEKEND), weak=True
    )


def _months(precision: Precision, first: int, count: int, *, weak: bool) -> Period:
    return repeating(
        precision, Unit.YEAR, lambda day, _: months_from(day.year, first, count), weak=weak
    )


def month(found: Match) -> Period:
    return _months(Precision.MONTH, found.get("MONTH"), 1, weak=True)


def numeric_month(found: Match) -> Period:
    month, year = sorted(found.get("YEAR_MONTH", "MONTH_YEAR"))
    period = fixed(Precision.MONTH, lambda: months_from(year, month))
    return replace(period, weak=found.get("YEAR_MONTH") is not None)


def quarter(found: Match) -> Period | None:
    number = found.get("NTH") or found.get("QUARTER")[0]
    return _months(Precision.QUARTER, number * 3 - 2, 3, weak=True) if number <= 4 else None


def half(found: Match) -> Period:
    return _months(Precision.SEASON, found.get("HALF")[0] * 6 - 5, 6, weak=True)


def season_of_year(found: Match) -> Period:
    first = found.get("SEASON")
    return repeating(
        Precision.SEASON, Unit.YEAR, lambda day, c: season(first, day.year, c), weak=True
    )


def _iso_week(year: int, number: int) -> Days:
    return unit_around(date.fromisocalendar(year, number, 1), Unit.WEEK)


def week_number(found: Match) -> Period | None:
    number = found.get("N") or (found.get("WEEK_NUMBER") or (0,))[0]
    if not 1 <= number <= 53:
        return None
    period = repeating(Precision.WEEK, Unit.YEAR, lambda day, _: _iso_week(day.year, number))
    if found.has("calendar", "cw"):
        return period

    def find(view: Viewpoint) -> Days:
        days = period.find(view)
        if view.careful and days.distance(view.today) > 70:
            raise UnplacedError("it may count the weeks of something else", ambiguous=True)
        return days

    # "Week 2" is more often a course's or a pregnancy's than the calendar's.
    return replace(period, find=find, weak=number < 13)


def dated_week(found: Match) -> Period:
    return fixed(Precision.WEEK, lambda: _iso_week(*found.get("ISO_WEEK")))


def year(found: Match) -> Period:
    year = found.get("YEAR") or full_year(found.get("SHORT_YEAR")[0])
    return replace(
        fixed(Precision.YEAR, lambda: months_from(year, 1, 12)), weak=not found.has("year")
    )


def spelt_year(found: Match) -> Period | None:
    """ "Nineteen seventy two", "two thousand and five"."""
    first, rest = [*found.all("N"), 0][:2]
    if found.has("thousand"):
        year = first * 1000 + rest
    elif rest >= 10 or found.has("oh"):
        year = first * 100 + rest
    else:
        return None
    if not 1900 <= year < 2100 or rest > 99 or not found.taken[0][1].word.isalpha():
        return None
    return replace(fixed(Precision.YEAR, lambda: months_from(year, 1, 12)), weak=True)


def century(found: Match) -> Period:
    return fixed(Precision.YEARS, lambda: months_from(found.get("NTH") * 100 - 100, 1, 1200))


def decade(found: Match) -> Period:
    (year,) = found.get("DECADE")
    first = year if year > 99 else year + (2000 if year < 20 else 1900)
    return replace(fixed(Precision.YEARS, lambda: months_from(first, 1, 120)), weak=year < 100)
