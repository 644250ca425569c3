"""Phrases said where the calendar turns: at the end of a week, a month or a year, and on 29 Feb."""

from datetime import date

import pytest

from claims.dating.conventions import Conventions
from claims.dating.expressions import find_expressions
from claims.dating.timing import Tense
from tests.claims.dating.tables import TODAY, rows, run_of


def days(text, today, tense="past", **conventions):
    found = find_expressions(text, today, Tense(tense), Conventions(**conventions))
    return " ".join(run_of(each.start, each.end) for each in found)


NEW_YEAR = """
2027-01-01 | past   | yesterday                 | 2026-12-31
2027-01-01 | past   | last week                 | 2026-12-21..2026-12-27
2027-01-01 | past   | this week                 | 2026-12-28..2027-01-03
2027-01-01 | past   | last month                | 2026-12-01..2026-12-31
2027-01-01 | past   | last quarter              | 2026-10-01..2026-12-31
2027-01-01 | past   | the year before last      | 2025-01-01..2025-12-31
2027-01-01 | past   | on the 31st               | 2026-12-31
2027-01-01 | past   | in December               | 2026-12-01..2026-12-31
2027-01-01 | past   | on New Year's Eve         | 2026-12-31
2027-01-01 | past   | year to date              | 2027-01-01
2027-01-01 | past   | in week 53                | 2026-12-28..2027-01-03
2027-01-05 | past   | in week 52                | 2026-12-21..2026-12-27
2027-01-15 | past   | this winter               | 2026-12-01..2027-02-28
2027-01-15 | past   | last winter               | 2025-12-01..2026-02-28
2027-01-15 | past   | this Christmas            | 2026-12-25
2027-01-15 | past   | two months ago            | 2026-11-01..2026-11-30
2027-01-15 | past   | from November to January  | 2026-11-01..2027-01-31
2027-01-15 | past   | from 28 December to 2 Jan | 2026-12-28..2027-01-02
2027-01-15 | past   | Dec 28 - Jan 3, 2027      | 2026-12-28..2027-01-03
2027-01-15 | past   | 30 Dec 2026 to 2 Jan      | 2026-12-30..2027-01-02
2026-12-31 | future | tomorrow                  | 2027-01-01
2026-12-31 | future | on Monday                 | 2027-01-04
2026-12-31 | future | on the 2nd                | 2027-01-02
2026-12-31 | future | next month                | 2027-01-01..2027-01-31
2026-12-31 | future | in Q1                     | 2027-01-01..2027-03-31
2026-12-31 | future | next Christmas            | 2027-12-25
2026-12-31 | future | the rest of the year      | 2026-12-31
2025-12-30 | past   | in calendar week 1        | 2025-12-29..2026-01-04
2029-12-31 | future | next decade               | 2030-01-01..2039-12-31
"""
MONTH_ENDS = """
2026-03-31 | past   | last month                | 2026-02-01..2026-02-28
2026-03-31 | past   | a month ago               | 2026-02-01..2026-02-28
2026-03-31 | past   | a month ago today         | 2026-02-28
2026-03-31 | past   | in the past month         | 2026-02-28..2026-03-30
2026-03-05 | past   | on the 30th               | 2026-01-30
2026-03-05 | past   | the 30th of last month    |
2026-03-05 | past   | the end of February       | 2026-02-21..2026-02-28
2026-03-05 | past   | the last day of February  | 2026-02-28
2026-03-05 | past   | the second half of February | 2026-02-16..2026-02-28
2026-03-05 | past   | from the 27th to the 2nd  | 2026-02-27..2026-03-02
2026-01-31 | future | next month                | 2026-02-01..2026-02-28
2026-01-31 | future | on the 30th               | 2026-03-30
2026-08-31 | future | the month after next      | 2026-10-01..2026-10-31
2026-10-14 | past   | the fifth Monday of September 2026 |
2026-10-14 | past   | the last Friday of July   | 2026-07-31
2026-10-14 | past   | the first week of May     | 2026-05-04..2026-05-10
2026-10-14 | past   | the last weekend of January | 2026-01-31..2026-02-01
"""
LEAP_DAYS = """
2028-03-01 | past   | yesterday                 | 2028-02-29
2028-03-01 | past   | last month                | 2028-02-01..2028-02-29
2028-03-01 | past   | the last day of February  | 2028-02-29
2028-03-01 | past   | last winter               | 2027-12-01..2028-02-29
2028-02-29 | past   | a year ago today          | 2027-02-28
2028-02-29 | past   | four years ago today      | 2024-02-29
2028-02-29 | past   | last year                 | 2027-01-01..2027-12-31
2028-02-29 | past   | last February             | 2027-02-01..2027-02-28
2028-02-29 | future | next year                 | 2029-01-01..2029-12-31
2028-03-01 | future | on 29 February            | 2032-02-29
2103-06-01 | past   | on 29 February            | 2096-02-29  # 2100 is no leap year
2026-10-14 | past   | on 29 February 2000       | 2000-02-29
2026-10-14 | past   | on 29 February 1900       |
2026-10-14 | past   | on 29 February last year  |
"""
WEEK_ENDS = """
2026-10-17 | past   | this weekend              | 2026-10-17..2026-10-18
2026-10-18 | past   | this weekend              | 2026-10-17..2026-10-18
2026-10-18 | past   | over the weekend          | 2026-10-17..2026-10-18
2026-10-18 | past   | last weekend              | 2026-10-10..2026-10-11
2026-10-18 | past   | on Sunday                 | 2026-10-11
2026-10-18 | past   | this Monday               | 2026-10-12
2026-10-18 | future | next weekend              | 2026-10-24..2026-10-25
2026-10-18 | future | this coming weekend       | 2026-10-24..2026-10-25
2026-10-18 | future | this Tuesday              | 2026-10-20
2026-10-19 | past   | this weekend              | 2026-10-17..2026-10-18
2026-10-19 | past   | last weekend              | 2026-10-17..2026-10-18
2026-10-19 | past   | the weekend before last   | 2026-10-10..2026-10-11
2026-10-19 | past   | last Monday               | 2026-10-12
2026-10-19 | past   | this Friday               | 2026-10-16
2026-10-19 | past   | earlier this week         | 2026-10-19
2026-10-19 | past   | from Friday to Monday     | 2026-10-16..2026-10-19
2026-10-19 | future | from Friday to Monday     | 2026-10-23..2026-10-26
2026-10-19 | future | the Monday after next     | 2026-11-02
2026-10-14 | future | from Monday to Friday     | 2026-10-19..2026-10-23
2026-10-14 | future | from Wednesday to Friday  | 2026-10-14..2026-10-16
"""


@pytest.mark.parametrize(
    ("today", "tense", "text", "expected"), rows(NEW_YEAR + MONTH_ENDS + LEAP_DAYS + WEEK_ENDS)
)
def test_a_phrase_crosses_the_turn_of_the_calendar(today, tense, text, expected):
    assert days(text, date.fromisoformat(today), tense) == expected


FROM_SUNDAY = """
2026-10-18 | this week              | 2026-10-18..2026-10-24
2026-10-18 | last week              | 2026-10-11..2026-10-17
2026-10-18 | last working week      | 2026-10-12..2026-10-16
2026-10-18 | last weekend           | 2026-10-10..2026-10-11
2026-10-17 | this week              | 2026-10-11..2026-10-17
2026-10-14 | on Sunday last week    | 2026-10-04
2026-10-14 | on Sunday last weekend | 2026-10-11
2026-10-14 | the week of 4 October  | 2026-10-04..2026-10-10
2026-10-14 | week to date           | 2026-10-11..2026-10-14
2026-10-14 | in week 41             | 2026-10-05..2026-10-11  # numbered weeks stay ISO's
"""


@pytest.mark.parametrize(("today", "text", "expected"), rows(FROM_SUNDAY))
def test_a_week_that_starts_on_sunday(today, text, expected):
    assert days(text, date.fromisoformat(today), week_start=6) == expected


LOCAL = """
Australia/Sydney               | last winter          | 2026-06-01..2026-08-31
Australia/Sydney               | this spring          | 2026-09-01..2026-11-30
America/Argentina/Buenos_Aires | in the autumn        | 2026-03-01..2026-05-31
America/New_York               | this fall            | 2026-09-01..2026-11-30
America/New_York               | on Mother's Day 2025 | 2025-05-11
Europe/London                  | on Mother's Day 2025 | 2025-03-30
America/New_York               | on Father's Day 2025 | 2025-06-15
Pacific/Auckland               | on Father's Day 2025 | 2025-09-07
America/Chicago                | last Thanksgiving    | 2025-11-27
America/Vancouver              | Thanksgiving 2025    | 2025-10-13
America/Vancouver              | Black Friday 2025    | 2025-11-28
Europe/Berlin                  | on Labour Day        | 2026-05-01
Asia/Kolkata                   | on Independence Day  | 2026-08-15
UTC                            | Easter 2024          | 2024-03-31
UTC                            | Easter 2038          | 2038-04-25
UTC                            | Thanksgiving 2018    | 2018-11-22
UTC                            | Thanksgiving 2019    | 2019-11-28
UTC                            | Memorial Day 2021    | 2021-05-31
UTC                            | Cyber Monday 2024    | 2024-12-02
UTC                            | over Easter weekend  | 2026-04-04..2026-04-05
UTC                            | over Thanksgiving weekend | 2025-11-27..2025-11-30
"""


@pytest.mark.parametrize(("zone", "text", "expected"), rows(LOCAL))
def test_seasons_and_holidays_are_the_owners(zone, text, expected):
    assert days(text, TODAY, time_zone=zone) == expected


COUNTS = """
past   | 30 hours ago               | 2026-10-12..2026-10-13
past   | 48 hours ago               | 2026-10-12
past   | 90 minutes ago             | 2026-10-14
past   | 3d ago                     | 2026-10-11
past   | twenty-one days ago        | 2026-09-23
past   | a fortnight ago            | 2026-09-27..2026-10-03
past   | a week and two days ago    | 2026-10-05
past   | a year and two months ago  | 2025-08-01..2025-08-31
past   | half a year ago            | 2026-02-28..2026-05-29
past   | two or three days ago      | 2026-10-11..2026-10-12
past   | a day or two ago           | 2026-10-12..2026-10-13
past   | several months ago         | 2026-03-01..2026-07-31
past   | a decade ago               | 2014-01-01..2018-12-31
past   | less than a week ago       | 2026-10-04..2026-10-14
past   | under a year ago           | 2025-01-01..2026-10-14
past   | just under a year ago      | 2025-01-01..2025-12-31
past   | the past 24 hours          | 2026-10-13..2026-10-14
past   | the two previous weeks     | 2026-09-30..2026-10-13
past   | three days before Easter   | 2026-04-02
past   | the week before 3 October  | 2026-09-26..2026-10-02
past   | the weekend before Easter  | 2026-03-28..2026-03-29
past   | the week ending 9 October  | 2026-10-03..2026-10-09
past   | the weekend of 5 October   | 2026-10-03..2026-10-04
future | in three months            | 2027-01-01..2027-01-31
future | in two weeks' time         | 2026-10-25..2026-10-31
future | within 5 days              | 2026-10-15..2026-10-19
future | ten days from now          | 2026-10-24
future | three days from Monday     | 2026-10-22
future | a week from tomorrow       | 2026-10-22
future | in 10 hours                | 2026-10-14..2026-10-15
"""


@pytest.mark.parametrize(("tense", "text", "expected"), rows(COUNTS))
def test_a_count_lands_as_widely_as_people_round_it(tense, text, expected):
    assert days(text, TODAY, tense) == expected
