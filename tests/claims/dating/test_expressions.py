"""The days that phrases name, said on Wed 2026-10-14 unless a test says otherwise."""

from datetime import date

import pytest

from claims.dating.conventions import Conventions, DateOrder
from claims.dating.expressions import find_expressions
from claims.dating.timing import Tense
from tests.claims.dating.tables import TODAY, rows


def days(text, tense=Tense.PAST, today=TODAY, **conventions):
    found = find_expressions(text, today, tense, Conventions(**conventions))
    return " ".join(f"{e.start}" if e.start == e.end else f"{e.start}..{e.end}" for e in found)


PAST = """
Tuesday, Nov. 22 2016 8:00pm        | 2016-11-22
twenty third of may, 2018           | 2018-05-23
12 Oct 24                           | 2024-10-12
on 14.10.2025                       | 2025-10-14
2026-10-01T09:30:00Z                | 2026-10-01
Sun 11 Oct 2026                     | 2026-10-11
13 Sept nineteen seventy two        | 1972-09-13
in October two thousand and five    | 2005-10-01..2005-10-31
Oct '24                             | 2024-10-01..2024-10-31
on February 29                      | 2024-02-29
on the 31st                         | 2026-08-31
on Friday the 9th                   | 2026-10-09
Monday 12                           | 2026-10-12
ON WEDNESDAY                        | 2026-10-07
last Tues                           | 2026-10-13
on Tuesday last week                | 2026-10-06
last week on Tuesday                | 2026-10-06
on Saturday last weekend            | 2026-10-10
the day before yesterday            | 2026-10-12
3 days ago                          | 2026-10-11
two hours ago                       | 2026-10-14
ten hours ago                       | 2026-10-13..2026-10-14
a couple of days ago                | 2026-10-11..2026-10-12
two weeks ago                       | 2026-09-27..2026-10-03
a few weeks back                    | 2026-09-06..2026-10-03
two weekends ago                    | 2026-10-03..2026-10-04
18 months ago                       | 2025-04-01..2025-04-30
three years ago                     | 2023-01-01..2023-12-31
over a year ago                     | 2024-01-01..2025-12-31
a year ago today                    | 2025-10-14
in the past 3 days                  | 2026-10-11..2026-10-13
the last 2 quarters                 | 2026-04-01..2026-09-30
earlier this week                   | 2026-10-12..2026-10-14
last summer                         | 2026-06-01..2026-08-31
last winter                         | 2025-12-01..2026-02-28
last October                        | 2025-10-01..2025-10-31
in March last year                  | 2025-03-01..2025-03-31
summer of 2019                      | 2019-06-01..2019-08-31
Q3 '25                              | 2025-07-01..2025-09-30
last Christmas                      | 2025-12-25
over Labor Day weekend              | 2026-09-05..2026-09-07
the week after Easter               | 2026-04-06..2026-04-12
the weekend after 3 October         | 2026-10-10..2026-10-11
from Dec 28 to Jan 3                | 2025-12-28..2026-01-03
from Monday to Wednesday            | 2026-10-12..2026-10-14
Jan 3-9, 2025                       | 2025-01-03..2025-01-09
between 3 and 12 of Sept            | 2026-09-03..2026-09-12
from March to May 2019              | 2019-03-01..2019-05-31
2014–2018                           | 2014-01-01..2018-12-31
from 2015 to 17                     | 2015-01-01..2017-12-31
in 2019 or 2020                     | 2019-01-01..2020-12-31
on 3 and 4 May                      | 2026-05-03..2026-05-04
last yr in Aug                      | 2025-08-01..2025-08-31
the Saturday after 3 October        | 2026-10-10
In May 20 people left               | 2026-05-01..2026-05-31
I left in June. 2 friends came      | 2026-06-01..2026-06-30
the sales for 2018                  | 2018-01-01..2018-12-31
from 2026-01-05 till the current date | 2026-01-05..2026-10-14
on Monday the 14th last month       | 2026-09-14
Nov-Feb 5th, 2017                   | 2016-11-01..2017-02-05
2026-10-01..2026-10-05              | 2026-10-01..2026-10-05
on 9/21-9/25                        | 2026-09-21..2026-09-25
1.5 years ago                       | 2025-02-28..2025-05-29
on the 3rd of the month             | 2026-10-03
on 3 March 2025, Tuesday            | 2025-03-03
from Monday to Monday               | 2026-10-05..2026-10-12
the first three months of 2025      | 2025-01-01..2025-03-31
the week starting 7 October         | 2026-10-07..2026-10-13
the last year and a half            | 2025-04-14..2026-10-13
in the March 10 hour race           |
late on Friday                      | 2026-10-09
at the end of March                 | 2026-03-21..2026-03-31
in January 2025 and in Q4 2024      | 2025-01-01..2025-01-31 2024-10-01..2024-12-31
in week 1 of 2026                   | 2025-12-29..2026-01-04
Diwali 1850                         |
the first half of yesterday         | 2026-10-13
from 2020 to 2018                   |
it was done in two days             |
on 30 February 2026                 |
"""
COMING = """
on Thursday                         | 2026-10-15
on Wednesday                        | 2026-10-21
in March                            | 2027-03-01..2027-03-31
on the 3rd                          | 2026-11-03
this weekend                        | 2026-10-17..2026-10-18
this Monday                         | 2026-10-19
next Monday                         | 2026-10-19
a week on Friday                    | 2026-10-23
two days after tomorrow             | 2026-10-17
in half an hour                     | 2026-10-14
in 3 days                           | 2026-10-17
on the 15th next month              | 2026-11-15
from 4 to 23 next month             | 2026-11-04..2026-11-23
Mon-Fri next week                   | 2026-10-19..2026-10-23
for 3 days from tomorrow            | 2026-10-15..2026-10-17
on New Year's Eve                   | 2026-12-31
in a week's time                    | 2026-10-18..2026-10-24
at the end of January               | 2027-01-21..2027-01-31
the last day of the month           | 2026-10-31
"""


@pytest.mark.parametrize(("text", "expected"), rows(PAST))
def test_the_past_tense_looks_back(text, expected):
    assert days(text) == expected


@pytest.mark.parametrize(("text", "expected"), rows(COMING))
def test_the_future_tense_looks_ahead(text, expected):
    assert days(text, Tense.FUTURE) == expected


@pytest.mark.parametrize(
    ("text", "precision"),
    [
        ("3 days ago", "day"),
        ("a few days ago", "days"),
        ("a few hours ago", "day"),
        ("two or three years ago", "years"),
        ("from Monday to Wednesday", "days"),
        ("from 3 March to June", "month"),
        ("from 2015 to 2018", "years"),
        ("early last year", "season"),
    ],
)
def test_a_phrase_is_as_coarse_as_its_coarsest_part(text, precision):
    (found,) = find_expressions(text, TODAY, Tense.PAST)
    assert found.precision == precision


def test_no_tense_takes_the_nearest():
    assert days("on Monday, then on Friday", Tense.NONE) == "2026-10-12 2026-10-16"


def test_a_length_from_a_day_looks_ahead_with_no_tense():
    assert days("for a week from Monday", Tense.NONE) == "2026-10-19..2026-10-25"


def test_a_date_with_no_year_crosses_new_year():
    assert days("on 30 December", today=date(2027, 1, 2)) == "2026-12-30"
    assert days("on 2 Jan", Tense.FUTURE, date(2026, 12, 30)) == "2027-01-02"


def test_with_no_reference_only_absolute_phrases_resolve():
    assert days("yesterday, in June, and on 4 March 2025", today=None) == "2025-03-04"


def test_the_owner_sets_the_date_order():
    assert days("03/04/2026") == ""
    assert days("03/04/2026", date_order=DateOrder.DAY_FIRST) == "2026-04-03"
    assert days("03/04/2026", date_order=DateOrder.MONTH_FIRST) == "2026-03-04"


def test_the_owner_sets_the_first_day_of_the_week():
    assert days("last week", week_start=6) == "2026-10-04..2026-10-10"


def test_the_time_zone_sets_seasons_and_holidays():
    assert days("last summer", time_zone="Australia/Sydney") == "2025-12-01..2026-02-28"
    assert days("on Thanksgiving", time_zone="America/Toronto") == "2026-10-12"


@pytest.mark.parametrize(
    ("text", "window"),
    [
        ("since June", "2026-06-01..2026-10-14"),
        ("before June", "..2026-05-31"),
        ("until June", "..2026-06-30"),
        ("after Monday", "2026-10-13.."),
        ("in the last 3 days", "2026-10-11..2026-10-14"),
    ],
)
def test_a_question_asks_about_the_window_of_its_phrase(text, window):
    (found,) = find_expressions(f"What did I do {text}?", TODAY, Tense.PAST)
    assert str(found.window) == window


def test_now_names_the_day_only_when_nothing_else_does():
    assert days("Can we meet now?") == "2026-10-14"
    assert days("Now, what of it?") == ""
    assert days("It works now, but broke yesterday") == "2026-10-13"


def test_json_gives_the_cue_and_its_days():
    (found,) = find_expressions("I left in March.", TODAY, Tense.PAST)
    assert found.span == (7, 15)
    assert found.to_json() == {
        "cue": "in March",
        "start": "2026-03-01",
        "end": "2026-03-31",
        "precision": "month",
    }
