"""Read the dates of a log that writes no year: `### Day 6 - 10/3`, or `26/01: Raised the voltage`.

One such figure may be a score. Several that are in order, and only when read one way, are days.
Their year comes from a heading above, or from the day on which the log says that it began.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from claims.dating.conventions import Conventions, DateOrder
from claims.dating.lexicon import ANY_MONTH, MONTH_NAMES, MONTHS
from claims.sources.notes.blocks import Block
from claims.sources.notes.stamps import LEAST_STAMPS, Stamps, run_one_way
from claims.sources.written_dates import UnclearDateError, find_written_date

_LEAP_YEAR = 2000
_OPENING_BLOCKS = 6
_SLASHED = r"(?P<first>\d\d?)/(?P<second>\d\d?)"
_WORDED = (
    rf"(?:(?P<day>\d\d?)[- ])?(?P<month>{ANY_MONTH})"
    r"(?(day)|\.?[- ](?P<nth>\d\d?)(?:[a-z]{2})?)"
)
_HEADING = re.compile(rf"[#*]+ +(?P<line>(?:.{{0,30}}[-–:,(] ?)?{_SLASHED}(?:\)?| ?[-–:].*))")
_LEADING = re.compile(
    rf"(?i)(?P<line>(?:[-*] )?(?:\*\*)?(?:{_SLASHED}|{_WORDED})(?:\*\*)?"
    r"(?::?|(?:\t|:(?:\*\*)?+| [-–] )\s*(?P<entry>\S.*)))"
)
_YEAR_FIRST = re.compile(r"([123]\d)([-./]?)(\d\d)\2(\d\d)(?![-./]?\d)(?:$|[ :_-].*)")
_BEGUN = re.compile(
    r"(?i)\b(?:start(?:ed|ing| date)|beg[au]n|(?:duration|period|dates)(?=\W{0,2}:))"
    r"(?: on|:)?(.{8,50})"
)
_LAST_DAY = re.compile(r"(?<=[a-z] \d) ?[-–] ?\d\d?\b|(?<=[a-z] \d\d) ?[-–] ?\d\d?\b")  # "May 3-9"
_WEEKDAY = re.compile(r"(?i) [a-z]{3,6}day,")


def short_dates(lines: list[str], conventions: Conventions) -> Stamps:
    """The day in words, and the entry beside it, of each heading or line that such a date marks."""
    marked = (
        _LEADING.fullmatch(line) or _HEADING.fullmatch(line) for line in map(str.rstrip, lines)
    )
    found = [match.groupdict() for match in marked if match]
    readings = {
        order: days
        for order in (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
        if (days := _as_a_log(found, order))
    }
    if conventions.date_order not in readings and len(set(readings.values())) != 1:
        return {}
    days = readings.get(conventions.date_order) or next(iter(readings.values()))
    return {
        each["line"]: (f"{day.day} {MONTH_NAMES[day.month - 1].title()}", each.get("entry") or "")
        for each, day in zip(found, days, strict=True)
    }


def years_first(titles: Iterable[str]) -> dict[str, str]:
    """The days of `26-10-14`, `26-10-15` or `261014`: a year changes less often than a day."""
    found = [match for match in map(_YEAR_FIRST.fullmatch, titles) if match]
    years, days = ({match[at] for match in found} for at in (1, 4))
    if len(days) < LEAST_STAMPS or len(years) >= len(days):
        return {}
    with suppress(ValueError):
        return {m[0]: str(date(2000 + int(m[1]), int(m[3]), int(m[4]))) for m in found}
    return {}


def year_first_stamps(lines: list[str]) -> Stamps:
    """Such days as headings, or alone on their lines."""
    titles = (line.lstrip("#*").strip() for line in lines if line[:1] in "#*" or len(line) < 10)
    return {title: (day, "") for title, day in years_first(titles).items()}


def _as_a_log(found: list[dict[str, str]], order: DateOrder) -> tuple[date, ...]:
    """Their days, if each is one and they run one way. "1/20, 2/20, 3/20" counts to twenty."""
    try:
        days = tuple(_day(each, order) for each in found)
    except ValueError:
        return ()
    enough = len(set(days)) >= LEAST_STAMPS and len({day.day for day in days}) > 1
    return days if run_one_way(days) and enough else ()


def _day(found: dict[str, str], order: DateOrder) -> date:
    if found.get("month"):
        return date(_LEAP_YEAR, MONTHS[found["month"].lower()], int(found["day"] or found["nth"]))
    first, second = int(found["first"]), int(found["second"])
    month, day = (second, first) if order is DateOrder.DAY_FIRST else (first, second)
    return date(_LEAP_YEAR, month, day)


def day_begun(blocks: list[Block], stamps: Stamps, conventions: Conventions) -> date | None:
    """The day of "Started on 17 July 2026", if an entry bears it out: a template's may not."""
    said = next(filter(None, (_BEGUN.search(b.text[:300]) for b in blocks[:_OPENING_BLOCKS])), None)
    begun = (
        _written(_LAST_DAY.sub("", _WEEKDAY.sub("", said[1])), None, conventions) if said else None
    )
    titles = (block.text[:40] for block in blocks if not _BEGUN.search(block.text[:300]))
    for title in [*(day for day, _ in stamps.values()), *titles] if begun else ():
        if _written(title, begun, conventions) == begun:
            return begun
    return None


def _written(text: str, near: date | None, conventions: Conventions) -> date | None:
    with suppress(UnclearDateError):
        if found := find_written_date(text, near, conventions):
            return found.day
    return None
