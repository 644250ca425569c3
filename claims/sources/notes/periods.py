"""Read the week, month or run of days that a heading or a file's name gives."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta

from claims.dating.conventions import Conventions
from claims.dating.cues.titles import find_title_date
from claims.sources.turns import Entry
from claims.sources.written_dates import find_month

_LONGEST = timedelta(62)  # a longer run of days says too little of when a thing was done
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_WEEK = r"(?:week|wk|cw|kw|w)[ _#-]?(?P<week>\d\d?)(?!\d|[./-]\d\d?[./-]\d)"
_NUMBERED_WEEKS = (
    re.compile(rf"(?i)(?<!\d){_YEAR}[ _/,-]{{0,3}}{_WEEK}"),
    re.compile(rf"(?i)(?<![a-z]){_WEEK}(?:[ _/,(-]{{1,3}}| of ){_YEAR}(?![./-]?\d)"),
)
# The 6 of "Weeknote 6 - 26 Oct to 1 Nov" is no day.
_SERIAL = re.compile(r"(?i)^week[ _-]?(?:notes?)?[ _#-]*\d+\W+(?=\d.*(?:\Wto\W|[–—]| - ).*\d)")
_MONTHLY = re.compile(
    r"(?i)\b(?:month(?:ly)? ?)?(?:notes?|review|recap|log|journal|retro(?:spective)?)\b"
    r"(?: (?:of|for))?|\bmonthly\b|\bin review\b"
)


def numbered_week(title: str) -> Entry | None:
    """`2026-W42` or `Week 42, 2026`. With no year, "Week 3" may be the third week of anything."""
    for pattern in _NUMBERED_WEEKS:
        if match := pattern.search(title[:300]):
            with suppress(ValueError):
                return week_from(date.fromisocalendar(int(match["year"]), int(match["week"]), 1))
    return None


def week_from(first: date) -> Entry:
    return Entry(first, first + timedelta(6))


def week_until(day: date) -> Entry:
    """The days since a weekly note before this one, with the rest of that note's own day."""
    return Entry(day - timedelta(7), day)


def week_told_on(day: date, conventions: Conventions) -> Entry:
    """Weeknotes that are written in a week's first two days tell of the week before.

    Those of its next two have too little of it behind them, and reach a week back.
    """
    first = day - timedelta((day.weekday() - conventions.week_start) % 7)
    if (day - first).days < 2:
        return week_from(first - timedelta(7))
    return week_until(day) if (day - first).days < 4 else Entry(first, day)


def month_named(title: str, near: date | None) -> Entry | None:
    """`October 2026`, `2026-10` or `Monthly review: October`."""
    first = find_month(_MONTHLY.sub("", title[:300]).strip(" :–—-"), near)
    return month_from(first) if first else None


def month_from(first: date) -> Entry:
    return Entry(first, first.replace(day=monthrange(first.year, first.month)[1]))


def run_of_days(title: str, near: date | None, conventions: Conventions) -> Entry | None:
    """`5-9 October 2026`, or `26 Oct to 1 Nov` where `near` lends a year."""
    from claims.dating.expressions import find_expressions  # slow to import, and seldom needed

    title = re.sub(r"(?i)(?<=[a-z])-|-(?=[a-z])", " ", _SERIAL.sub("", title[:300])).rstrip(")")
    end = 0
    while written := find_title_date(title[end:]):
        end += written.span[1]  # a topic or tags may follow the last date
    lent = (f"{text} {near.year}" for text in (title, title[:end])) if near else ()
    for text in (title, *lent):
        found = find_expressions(text, None, conventions=conventions)
        if 1 <= len(found) <= 2 and timedelta(0) < found[-1].end - found[0].start <= _LONGEST:
            return Entry(found[0].start, found[-1].end)
    return None
