"""Read the calendar day that a heading, a file name or a date field spells out."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time

from claims.dating.conventions import Conventions, DateOrder
from claims.dating.cues.titles import LONGEST_TITLE, TitleDate, find_title_date
from claims.dating.lexicon import ANY_MONTH, MONTHS
from claims.dating.periods import Lean, UnplacedError, Viewpoint
from claims.dating.said import Said

_ORDERS = (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_WORDED_MONTH = re.compile(rf"(?ai)(?P<month>{ANY_MONTH})\.?(?:[\s,./-]{{0,3}}{_YEAR})?")
_NUMERIC_MONTH = re.compile(rf"{_YEAR}[-/](?P<month>0[1-9]|1[0-2])")
_MONTH_TWICE = re.compile(rf"(?ai){_YEAR}[-/](?P<month>\d\d)[ -]{{1,3}}(?P<name>{ANY_MONTH})")
_RANGE_BEFORE = re.compile(
    r"(?i)(?:^|[^\w:-]|(?=\d+-to-))\d\d?(?:st|nd|rd|th)?(?:[-–]|\Wto\W| – )$"
)
_SERIAL = re.compile(r"(?i)\b(?:entry|day|session|log|update|meeting|part) #?\d+ [-–] $")
_RANGE_AFTER = re.compile(r"(?i)(?:[-–]| to | – )\d\d?(?:st|nd|rd|th)?(?:$|,)")
_CLOCK = re.compile(
    r"(?i)(?:[t, ]|at){1,4}(\d\d?)((?::\d\d){1,2}(?:\.\d+)?)\s?(?:([ap])\.?m\.?)?"
    r" ?(?:(?:utc|gmt)?([+-]\d\d(?::?\d\d)?)|(z|utc|gmt))?"
)


class UnclearDateError(ValueError):
    """A date is written, but it does not name one day."""


class SeveralDaysError(UnclearDateError):
    """It names a run of days, or two dates."""


@dataclass(frozen=True, slots=True)
class WrittenDate:
    day: date
    start: int
    end: int


def find_written_date(text: str, near: date | None, conventions: Conventions) -> WrittenDate | None:
    """`near` lends its year to a date that has none."""
    found = find_title_date(text)
    if not found or find_month(text, None):
        return None
    before, after = text[: found.span[0]], text[found.span[1] : LONGEST_TITLE]
    other = find_title_date(after) or find_title_date(before)
    in_words = re.search(ANY_MONTH, found.text.lower())
    is_range = in_words and (
        _RANGE_BEFORE.search(_SERIAL.sub("", before)) or _RANGE_AFTER.match(after)
    )
    day = None if is_range else _day(found, near, conventions)
    if day is None or (other and _day(other, day, conventions) != day):
        raise SeveralDaysError(f"{text[:80]!r} names more than one day")
    return WrittenDate(day, *found.span)


def order_shown(titles: Iterable[str]) -> frozenset[DateOrder]:
    """The orders that these dates prove by a number over twelve, as `26.03.2026` does."""
    shown = set()
    for found in filter(None, map(find_title_date, titles)):
        figures = re.findall(r"\d+", found.text)
        if found.period and found.period.rule == "numeric-date" and len(figures) == 3:
            first, second = int(figures[0]), int(figures[1])
            if max(first, second) > 12:
                shown.add(DateOrder.DAY_FIRST if first > 12 else DateOrder.MONTH_FIRST)
    return frozenset(shown)


def find_month(text: str, near: date | None) -> date | None:
    """The first day of the month, for a title that is "October", "October 2026" or "2026-10"."""
    title = text.strip("*_: ")
    if match := _NUMERIC_MONTH.fullmatch(title):
        return date(int(match["year"]), int(match["month"]), 1)
    match = _MONTH_TWICE.fullmatch(title)  # "2026-10 October"
    if match and MONTHS[match["name"].lower()] == int(match["month"]):
        return date(int(match["year"]), int(match["month"]), 1)
    match = _WORDED_MONTH.fullmatch(title)
    year = (int(match["year"] or 0) or (near and near.year)) if match else None
    return date(year, MONTHS[match["month"].lower()], 1) if match and year else None


def read_written_time(text: str, conventions: Conventions) -> Said | None:
    """A field that is all date, or date and clock time. An unknown zone makes it unreadable."""
    found = find_written_date(text, None, conventions)
    if found is None or found.start:
        return None
    clock = _CLOCK.fullmatch(text, found.end)
    if clock is None:
        return found.day if found.end == len(text) else None
    hour, rest, half, offset, universal = clock.groups()
    hours = int(hour) % 12 + 12 * (half.lower() == "p") if half else int(hour)
    try:
        moment = time.fromisoformat(f"{hours:02}{rest}{offset or ('Z' if universal else '')}")
    except ValueError:
        return None
    return datetime.combine(found.day, moment)


def _day(found: TitleDate, near: date | None, conventions: Conventions) -> date:
    """ "Wed 03/04/2026" is 4 March in any date order, because 3 April is a Friday."""
    written = repr(found.text)
    if near is None and not found.has_year:
        raise UnclearDateError(f"{written} has no year: add one to it or to a heading above it")
    days = {
        order: day
        for order in _ORDERS
        if (day := _read_as(found, near, replace(conventions, date_order=order)))
    }
    if not days:
        raise UnclearDateError(f"{written} is not a day of the calendar")
    # The weekday checks only what was inferred: people often get it wrong beside a full date.
    if found.weekday is not None and (len(set(days.values())) > 1 or not found.has_year):
        days = {order: day for order, day in days.items() if day.weekday() == found.weekday}
        if not days:
            raise UnclearDateError(f"{written} does not fall on that weekday: write it in full")
    if conventions.date_order not in days and len(set(days.values())) > 1:
        if near and near in days.values():
            return near  # the title "11/05/2026" of the note 2026-05-11.md
        raise UnclearDateError(
            f"{written} may be day first or month first: set the date order in the settings"
        )
    return days.get(conventions.date_order) or next(iter(days.values()))


def _read_as(found: TitleDate, near: date | None, conventions: Conventions) -> date | None:
    period = found.period
    with suppress(UnplacedError, ValueError):
        if period and period.turn and near:
            day = period.turn(near, conventions).start
            # In a note of late December, "2 January" is in the next year.
            if (near - day).days > 300:
                return period.turn(date(near.year + 1, 1, 1), conventions).start
            return day
        if period:
            return period.days(Viewpoint(None, Lean.NEAREST, conventions)).start
    return None
