"""A typed window and a question's window, on any day."""

import random
from datetime import date, timedelta

import pytest

from claims.dating.conventions import Conventions, DateOrder
from claims.dating.expressions import find_expressions
from claims.dating.lexicon import MONTH_NAMES, WEEKDAY_NAMES
from claims.dating.timing import Tense
from claims.dating.typed import parse_window
from claims.dating.window import Window
from claims.errors import InputError
from tests.claims.dating.tables import TODAY, rows
from tests.claims.dating.test_days import some_days

TYPED = """
NOW                      | 2026-10-14..2026-10-14
Last_Week                | 2026-10-05..2026-10-11
past-3-months            | 2026-07-14..2026-10-14
next-7-days              | 2026-10-14..2026-10-21
this friday              | 2026-10-16..2026-10-16
friday                   | 2026-10-09..2026-10-09
october                  | 2026-10-01..2026-10-31
november                 | 2025-11-01..2025-11-30
Q4                       | 2026-10-01..2026-12-31
after March              | 2026-04-01..
before March             | ..2026-02-28
until March              | ..2026-03-31
from March               | 2026-03-01..
march..may               | 2026-03-01..2026-05-31
september..november      | 2026-09-01..2026-11-30
november..february       | 2025-11-01..2026-02-28
friday..monday           | 2026-10-09..2026-10-12
2025-10..march           | 2025-10-01..2026-03-31
march..2024              | 2024-03-01..2024-12-31
2020-W53                 | 2020-12-28..2021-01-03
2028-02                  | 2028-02-01..2028-02-29
"""


@pytest.mark.parametrize(("text", "expected"), rows(TYPED))
def test_a_typed_window_has_these_ends(text, expected):
    assert str(parse_window(text, TODAY)) == expected


def test_a_bare_name_is_the_latest_that_has_begun():
    for rng, today in some_days(80):
        weekday, month = rng.randrange(7), rng.randrange(12)
        day = parse_window(WEEKDAY_NAMES[weekday], today).start
        assert (day.weekday(), 0 <= (today - day).days < 7) == (weekday, True)
        first = parse_window(MONTH_NAMES[month], today).start
        assert first.month == month + 1 and first <= today < first.replace(year=first.year + 1)


def test_a_window_is_read_back_from_the_way_that_it_prints():
    for rng, first in some_days(60):
        last = first + timedelta(rng.randrange(400))
        for window in (Window(first, last), Window(first, None), Window(None, last)):
            assert parse_window(str(window), TODAY) == window


def test_before_during_and_after_share_out_all_of_time():
    for rng, today in some_days(60):
        named = rng.choice(["March 2024", "last week", "yesterday", "2019", "last summer"])
        before, during, after = (
            parse_window(f"{word}{named}", today) for word in ("before ", "", "after ")
        )
        assert (before.start, after.end) == (None, None)
        assert (during.start - before.end).days == (after.start - during.end).days == 1


@pytest.mark.parametrize(
    "phrase",
    ["last week", "last month", "in the last 10 days", "in March", "last weekend", "3 days ago"],
)
def test_a_question_and_the_flag_mean_the_same_days_by_the_same_words(phrase):
    for rng, today in some_days(30):
        conventions = Conventions(week_start=rng.choice([0, 6]))
        (asked,) = find_expressions(f"What did I do {phrase}?", today, Tense.PAST, conventions)
        assert str(asked.window) == str(parse_window(phrase, today, conventions))


def test_a_date_in_figures_is_read_by_the_owners_order_or_by_the_only_one_possible():
    rng = random.Random(9)
    for _ in range(100):
        day = date(2024, 1, 1) + timedelta(rng.randrange(366))
        mark = rng.choice("/.-")
        for order, form in ((DateOrder.DAY_FIRST, "%d.%m.%Y"), (DateOrder.MONTH_FIRST, "%m.%d.%Y")):
            written = day.strftime(form).replace(".", mark)
            assert parse_window(written, TODAY, Conventions(date_order=order)).start == day
            if day.day > 12 or day.day == day.month:
                assert parse_window(written, TODAY).start == day
            else:
                with pytest.raises(InputError, match="date order"):
                    parse_window(written, TODAY)


@pytest.mark.parametrize(
    ("text", "today"),
    [
        ("tomorrow", date.max),
        ("after 31 December 9999", TODAY),
        ("before today", date.min),
        ("next year", date(9999, 6, 1)),
        ("999 decades ago", TODAY),
    ],
)
def test_a_window_beyond_the_calendar_is_refused(text, today):
    with pytest.raises(InputError, match="no such day"):
        parse_window(text, today)
