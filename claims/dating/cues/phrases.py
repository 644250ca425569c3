"""The simple phrases that name days. Examples are said on Wed 2026-10-14, in the past tense."""

from dataclasses import dataclass, replace
from datetime import date

from claims.dating.anchor import Precision
from claims.dating.conventions import Conventions
from claims.dating.cues import named
from claims.dating.cues.nearby import (
    Reader,
    days_off,
    so_far,
    this_weekend,
    units_off,
    weekday_but_one,
    working_week,
)
from claims.dating.cues.patterns import Table
from claims.dating.days import Days, one_day
from claims.dating.lexicon import Unit
from claims.dating.periods import repeating
from claims.dating.yearly import HOLIDAYS, Holiday


@dataclass(frozen=True, slots=True)
class Phrase:
    rule: str
    pattern: str
    read: Reader
    example: str
    means: str  # the example's days


def _holiday(holiday: Holiday) -> Phrase:
    def turn(day: date, conventions: Conventions) -> Days:
        return one_day(holiday.day(day.year, conventions.time_zone))

    period = repeating(Precision.DAY, Unit.YEAR, turn, weak=True)
    example = f"on {holiday.example} 2026"
    return Phrase("holiday", holiday.pattern, lambda _: period, example, f"2026-{holiday.in_2026}")


_PART = "morning|afternoon|evening|lunchtime|noon"
_LAST = "last|previous|prior"
# fmt: off
PHRASES = Table([
    Phrase("iso-date", "ISO", named.iso_day, "2025-06-07", "2025-06-07"),
    Phrase("numeric-date", "COMPACT", named.compact_day, "on 20250607", "2025-06-07"),
    Phrase("numeric-date", "NUMERIC", named.numeric_day, "25/12/2024", "2024-12-25"),
    Phrase("numeric-date", "SLASHED", named.slashed_day, "on 9/23", "2026-09-23"),
    Phrase("calendar-date", "MONTH .|-|/? the? DAY", named.named_day, "Sept. 3rd", "2026-09-03"),
    Phrase("calendar-date", "the? DAY day? of|-|/|.? MONTH", named.named_day,
           "the third of May", "2026-05-03"),
    Phrase("calendar-date", "DAY -|/ MONTH -|/ YEAR|N", named.full_day, "3-Mar-24", "2024-03-03"),
    Phrase("calendar-date", "MONTH DAY CLOCK utc|gmt? YEAR", named.full_day,
           "Sat Oct 11 17:13:46 2003", "2003-10-11"),
    Phrase("calendar-date", "MONTH -|/|, DAY -|/|,? YEAR", named.full_day,
           "Mar/3/2024", "2024-03-03"),
    Phrase("calendar-date", "the? NTH , MONTH ,? YEAR", named.full_day,
           "3rd, March 2024", "2024-03-03"),
    Phrase("calendar-date", "YEAR -|/|,? MONTH -|/|,? DAY", named.full_day,
           "2024 Mar 3", "2024-03-03"),
    Phrase("calendar-date", "the? DAY of? MONTH ,|of? N", named.short_year_day,
           "15 April 87", "1987-04-15"),
    Phrase("calendar-date", "MONTH DAY ,|of N", named.short_year_day, "April 15, 87", "1987-04-15"),
    Phrase("day-of-month", "the NTH", lambda found: named.day_of_month(found.get("NTH")),
           "on the 20th", "2026-09-20"),
    Phrase("day-of-month", "NTH", lambda found: named.day_of_month(found.get("NTH")),
           "on 3rd", "2026-10-03"),
    Phrase("weekday", "WEEKDAY", named.day_of_week, "on Thursday", "2026-10-08"),
    Phrase("counted", "the? WEEKDAY before|after last|next", weekday_but_one,
           "the Friday before last", "2026-10-02"),
    Phrase("weekend", "the? long? weekend", named.weekend,
           "over the weekend", "2026-10-10..2026-10-11"),
    Phrase("weekend", "this coming|upcoming? weekend", this_weekend,
           "this weekend", "2026-10-10..2026-10-11"),
    Phrase("weekend", "the? coming|upcoming weekend", this_weekend,
           "the coming weekend", "2026-10-17..2026-10-18"),
    Phrase("weekend", "this|the? past|last weekend", units_off(-1),
           "this past weekend", "2026-10-10..2026-10-11"),
    Phrase("month", "MONTH", named.month, "in March", "2026-03-01..2026-03-31"),
    Phrase("month", "the month of MONTH", lambda found: replace(named.month(found), weak=False),
           "the month of May", "2026-05-01..2026-05-31"),
    Phrase("month", "YEAR_MONTH|MONTH_YEAR", named.numeric_month,
           "in 2024-02", "2024-02-01..2024-02-29"),
    Phrase("quarter", "QUARTER", named.quarter, "in Q2", "2026-04-01..2026-06-30"),
    Phrase("quarter", "the? NTH quarter", named.quarter,
           "the first quarter of 2025", "2025-01-01..2025-03-31"),
    Phrase("half-year", "HALF", named.half, "H2 2025", "2025-07-01..2025-12-31"),
    Phrase("season", "the? SEASON", named.season_of_year,
           "in the spring", "2026-03-01..2026-05-31"),
    Phrase("week-number", "the? calendar? week|cw number? N", named.week_number,
           "in week 41", "2026-10-05..2026-10-11"),
    Phrase("week-number", "WEEK_NUMBER", named.week_number, "CW41", "2026-10-05..2026-10-11"),
    Phrase("week-number", "ISO_WEEK", named.dated_week, "2026-W01", "2025-12-29..2026-01-04"),
    Phrase("year", "YEAR|SHORT_YEAR", named.year, "in '19", "2019-01-01..2019-12-31"),
    Phrase("year", "the? calendar? year of? YEAR", named.year,
           "the year 2008", "2008-01-01..2008-12-31"),
    Phrase("year", "N thousand|oh|hundred? and? N", named.spelt_year,
           "in nineteen seventy two", "1972-01-01..1972-12-31"),
    Phrase("century", "the? NTH century", named.century,
           "the 20th century", "1900-01-01..1999-12-31"),
    Phrase("decade", "the? DECADE", named.decade, "in the 90s", "1990-01-01..1999-12-31"),
    Phrase("today", "today|tonight", days_off(0), "today", "2026-10-14"),
    Phrase("today", f"this {_PART}", days_off(0), "this morning", "2026-10-14"),

    Phrase("today", "the? end|close of the? day|business today", days_off(0),
           "end of day today", "2026-10-14"),
    Phrase("today", "eod", days_off(0), "by EOD", "2026-10-14"),
    Phrase("today", "just now", days_off(0), "just now", "2026-10-14"),
    Phrase("today", "a? moment|moments|minutes|seconds ago", days_off(0),
           "a moment ago", "2026-10-14"),
    Phrase("yesterday", "yesterday", days_off(-1), "yday", "2026-10-13"),
    Phrase("yesterday", "last night|evening", days_off(-1), "last night", "2026-10-13"),
    Phrase("tomorrow", "tomorrow", days_off(1), "tmrw", "2026-10-15"),
    Phrase("counted", "the? night before last", days_off(-2),
           "the night before last", "2026-10-12"),
    Phrase("other-day", f"the other day|night|{_PART}", days_off(-7, -2),
           "the other day", "2026-10-07..2026-10-12"),
    Phrase("other-day", "the other week", days_off(-28, -7),
           "the other week", "2026-09-16..2026-10-07"),
    Phrase("this-period", "this|current UNIT", units_off(0),
           "this week", "2026-10-12..2026-10-18"),
    Phrase("this-period", "the|this current UNIT", units_off(0),
           "the current month", "2026-10-01..2026-10-31"),
    Phrase("this-period", "UNIT to date", so_far, "year to date", "2026-01-01..2026-10-14"),
    Phrase("this-period", "ytd|mtd", so_far, "MTD", "2026-10-01..2026-10-14"),
    Phrase("working-week", "this|last|previous|next work|working|business week", working_week,
           "last working week", "2026-10-05..2026-10-09"),
    Phrase("working-week", "this|last|previous|next workweek", working_week,
           "this workweek", "2026-10-12..2026-10-16"),
    Phrase("last-period", "the? last|past|previous quarter", units_off(-1),
           "the past quarter", "2026-07-01..2026-09-30"),
    Phrase("next-period", "the next quarter", units_off(1),
           "the next quarter", "2027-01-01..2027-03-31"),
    Phrase("last-period", f"{_LAST} calendar? UNIT", units_off(-1),
           "last month", "2026-09-01..2026-09-30"),
    Phrase("last-period", "the? UNIT before last", units_off(-2),
           "the week before last", "2026-09-28..2026-10-04"),
    Phrase("next-period", "next calendar? UNIT", units_off(1),
           "next year", "2027-01-01..2027-12-31"),
    Phrase("next-period", "this|the? coming|upcoming UNIT", units_off(1),
           "the coming week", "2026-10-19..2026-10-25"),
    Phrase("next-period", "the? UNIT after next", units_off(2),
           "the week after next", "2026-10-26..2026-11-01"),
    *(_holiday(holiday) for holiday in HOLIDAYS),
])
# fmt: on
