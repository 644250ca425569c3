"""Read the calendar day that a heading, a file name or a date field spells out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time

from claims.dating.conventions import Conventions, DateOrder
from claims.dating.lexicon import MONTHS, WEEKDAYS, full_year
from claims.dating.said import Said

_LONGEST_TITLE = 300
WEEKDAY = rf"(?:{'|'.join(sorted(WEEKDAYS, key=len, reverse=True))})"
_MONTH = rf"(?P<month>{'|'.join(sorted(MONTHS, key=len, reverse=True))})(?![a-z])\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_GAP = r"[\s,./-]{1,3}"
_DASH = r"[-‐‑–/._]"


@dataclass(frozen=True, slots=True)
class Spelling:
    name: str
    pattern: str
    example: str  # 14 October 2026


SPELLINGS = (
    Spelling("year-first", rf"{_YEAR}{_DASH}(?P<month>\d\d?){_DASH}(?P<day>\d\d?)", "2026-10-14"),
    Spelling("spaced", rf"{_YEAR} (?P<month>\d\d) (?P<day>\d\d)", "2026 10 14"),
    Spelling("east-asian", rf"{_YEAR}年(?P<month>\d\d?)月(?P<day>\d\d?)日", "2026年10月14日"),
    Spelling(
        "compact",
        rf"(?<!#){_YEAR}(?P<month>0[1-9]|1[0-2])(?P<day>[0-2]\d|3[01])(?:\d{{4}}|\d{{6}})?",
        "20261014",
    ),
    Spelling("numeric", rf"(?P<a>\d\d?){_DASH} ?(?P<b>\d\d?){_DASH} ?{_YEAR}", "14.10.2026"),
    Spelling("short-year", r"(?P<a>\d\d?)/(?P<b>\d\d?)/(?P<year>\d\d)", "10/14/26"),
    Spelling(
        "short-dotted",
        r"(?<![a-z] )(?P<a>\d\d)[.-](?P<b>\d\d)[.-](?P<year>\d\d)(?![.-]\d)",
        "14.10.26",
    ),
    Spelling("day-month-year", rf"{_DAY}(?: of |{_GAP})?{_MONTH}(?:{_GAP})?{_YEAR}", "14 Oct 2026"),
    Spelling("spreadsheet", rf"{_DAY}-{_MONTH}-(?P<year>\d\d)", "14-Oct-26"),
    Spelling("month-day-year", rf"{_MONTH}{_GAP}(?:the )?{_DAY}{_GAP}{_YEAR}", "Oct 14th, 2026"),
    Spelling("year-month-day", rf"{_YEAR}{_GAP}{_MONTH}{_GAP}{_DAY}", "2026-Oct-14"),
    Spelling(
        "date-command",
        rf"{_MONTH} +{_DAY} \d\d:\d\d:\d\d (?:[a-z]{{2,5}} )?{_YEAR}",
        "Wed Oct 14 09:30:00 UTC 2026",
    ),
    Spelling("day-month", rf"{_DAY}(?: of |\.? |-){_MONTH}", "the 14th of October"),
    Spelling("month-day", rf"{_MONTH}[ -](?:the )?{_DAY}(?!:\d)", "Wednesday, October 14"),
    Spelling("bare-numeric", r"(?(weekday)|^)(?P<a>\d\d?)/(?P<b>\d\d?)$", "Wed 14/10"),
)
_PATTERNS = tuple(
    re.compile(
        rf"(?<![a-z\d])(?<!\d[.:/])(?:(?P<weekday>{WEEKDAY}){_GAP}(?:the )?)?"
        rf"(?:{spelling.pattern})(?!\d|(?!t\d)[a-z])",
        re.IGNORECASE,
    )
    for spelling in SPELLINGS
)
_NAMES_A_MONTH = re.compile(rf"\b{_MONTH}", re.IGNORECASE | re.ASCII)
_WORDED_MONTH = re.compile(rf"{_MONTH}(?:{_GAP}{_YEAR})?", re.IGNORECASE | re.ASCII)
_NUMERIC_MONTH = re.compile(rf"{_YEAR}[-/](?P<month>0[1-9]|1[0-2])")
_DIGIT = re.compile(r"\d")
_RANGE_BEFORE = re.compile(
    r"(?i)(?:^|[^\w:-]|(?=\d+-to-))\d\d?(?:st|nd|rd|th)?(?:[-–]|\Wto\W| – )$"
)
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


def locate_date(text: str) -> re.Match[str] | None:
    """Where a date is spelled, whether or not it names one day."""
    text = text[:_LONGEST_TITLE].replace("\xa0", " ")
    if not _DIGIT.search(text):
        return None
    return next(filter(None, (pattern.search(text) for pattern in _PATTERNS)), None)


def find_written_date(text: str, near: date | None, conventions: Conventions) -> WrittenDate | None:
    """`near` lends its year to a date that has none."""
    match = locate_date(text)
    if not match:
        return _in_other_words(text[:_LONGEST_TITLE], near, conventions)
    before, after = text[: match.start()], text[match.end() : _LONGEST_TITLE]
    other = locate_date(after) or locate_date(before)
    in_words = match.groupdict().get("month", "").isalpha()
    is_range = in_words and (_RANGE_BEFORE.search(before) or _RANGE_AFTER.match(after))
    day = None if is_range else _day(match, near, conventions.date_order)
    if day is None or (other and _day(other, day, conventions.date_order) != day):
        raise SeveralDaysError(f"{text[:80]!r} names more than one day")
    return WrittenDate(day, *match.span())


def order_shown(titles: Iterable[str]) -> frozenset[DateOrder]:
    """The orders that these dates prove by a number over twelve, as `26.03.2026` does."""
    shown = set()
    for match in filter(None, map(locate_date, titles)):
        if {"a", "year"} <= match.groupdict().keys():
            first, second = int(match["a"]), int(match["b"])
            if min(first, second) <= 12 < max(first, second) <= 31:
                shown.add(DateOrder.DAY_FIRST if first > 12 else DateOrder.MONTH_FIRST)
    return frozenset(shown)


def _in_other_words(text: str, near: date | None, conventions: Conventions) -> WrittenDate | None:
    """Spellings of prose, such as "the seventh of October", if they fix a day by themselves."""
    if not _NAMES_A_MONTH.search(text):
        return None
    from claims.dating.expressions import find_expressions  # slow to import, and seldom needed

    for phrase in (text, f"{text} {near.year}") if near else (text,):
        found = find_expressions(phrase, None, conventions=conventions)
        if len(found) == 1 and found[0].start == found[0].end:
            return WrittenDate(found[0].start, found[0].span[0], min(found[0].span[1], len(text)))
    return None


def find_month(text: str, near: date | None) -> date | None:
    """The first day of the month, for a title that is "October", "October 2026" or "2026-10"."""
    title = text.strip("*_: ")
    if match := _NUMERIC_MONTH.fullmatch(title):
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


def _day(match: re.Match[str], near: date | None, order: DateOrder) -> date:
    parts, written = match.groupdict(), repr(match[0])
    if "a" in parts:
        first, second = int(parts["a"]), int(parts["b"])
        readings = {DateOrder.DAY_FIRST: (second, first), DateOrder.MONTH_FIRST: (first, second)}
    else:
        month = parts["month"]
        number = int(month) if month.isdigit() else MONTHS.get(month.lower(), 0)
        readings = {order: (number, int(parts["day"]))}
    days = {}
    for reading, (number, day) in readings.items():
        try:
            days[reading] = date(_year(parts.get("year"), number, day, near, written), number, day)
        except UnclearDateError:
            raise
        except ValueError:
            continue
    if not days:
        raise UnclearDateError(f"{written} is not a day of the calendar")
    # The weekday checks only what was inferred: people often get it wrong beside a full date.
    if parts["weekday"] and (len(set(days.values())) > 1 or "year" not in parts):
        weekday = WEEKDAYS.get(parts["weekday"].lower())
        days = {key: day for key, day in days.items() if day.weekday() == weekday}
        if not days:
            raise UnclearDateError(f"{written} does not fall on that weekday: write it in full")
    if order not in days and len(set(days.values())) > 1:
        raise UnclearDateError(
            f"{written} may be day first or month first: set the date order in the settings"
        )
    return days.get(order) or next(iter(days.values()))


def _year(year: str | None, month: int, day: int, near: date | None, written: str) -> int:
    if year:
        return full_year(int(year))
    if near is None:
        raise UnclearDateError(f"{written} has no year: add one to it or to a heading above it")
    # In a note of late December, "2 January" is in the next year.
    return near.year + ((near - date(near.year, month, min(day, 28))).days > 300)
