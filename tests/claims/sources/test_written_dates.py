"""The day that a heading, a file's name or a field spells out."""

import random
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from claims.dating.conventions import Conventions, DateOrder
from claims.dating.cues.titles import find_title_date
from claims.sources.written_dates import (
    SeveralDaysError,
    UnclearDateError,
    find_month,
    find_written_date,
    order_shown,
    read_written_time,
)
from tests.claims.sources.files import read

DAY = date(2026, 10, 14)
SPELLINGS = """
2026-10-14
2026_10_14
2026.10.14
2026 10 14
2026年10月14日
20261014
202610140930
2026-10-14-09-30-00
14.10.2026
14. 10. 2026
10/14/26
14.10.26
14 Oct 2026
14Oct2026
14.October.2026
14th, October 2026
14-Oct-26
Oct 14th, 2026
October, 14 2026
2026-Oct-14
Wed Oct 14 09:30:00 CEST 2026
14th of October
Wednesday, October 14
Wed 14/10
""".strip().splitlines()


def day_in(title, near=date(2026, 10, 1), order=DateOrder.UNSET):
    found = find_written_date(title, near, Conventions(date_order=order))
    return found and found.day


@pytest.mark.parametrize(
    "written", [*SPELLINGS, "fourteenth of October", "second Wednesday of October 2026"]
)
def test_each_spelling_is_found_whole_whatever_surrounds_it(written):
    for form in ("{}", "Day 3, {}", "[[{}]]", "notes_{}_standup", "{}: 3 things"):
        for title in (form.format(written), form.format(written).upper()):
            found = find_written_date(title, date(2026, 1, 1), Conventions())
            assert (found.day, title[found.start : found.end].lower()) == (DAY, written.lower())


@pytest.mark.parametrize("written", SPELLINGS)
def test_each_spelling_dates_a_heading_or_a_line_of_a_note(tmp_path, written):
    for form in ("## {}", "{}"):
        text = f"# Diary 2026\n\n{form.format(written)}\nI swam."
        [turn] = read(tmp_path / "diary.md", text).turns
        assert (turn.said, turn.text) == (DAY, "I swam.")


def test_any_day_is_read_back_from_the_usual_formats():
    rng = random.Random(1)
    formats = ["%Y-%m-%d", "%Y%m%d", "%d.%m.%Y", "%d/%m/%y", "%a %d %b %Y", "%B %d, %Y", "%d-%b-%y"]
    for _ in range(300):
        day = date(1950, 1, 1) + timedelta(rng.randrange(32_000))
        assert day_in(day.strftime(rng.choice(formats)), None, DateOrder.DAY_FIRST) == day


@pytest.mark.parametrize(
    "title",
    [
        "Release 1.2.26",
        "Python 10.11.12",
        "Issue #20261014",
        "Scored 3/10",
        "1/2 cup of oats",
        "Week 3 - October",
        "Day 3, October 2026",
        "October 2026",
        "One may wonder",
        "My first May in Rome",
        "Marching 20 miles",
        "a2026-10-14",
    ],
)
def test_a_lookalike_names_no_day(title):
    assert find_title_date(title) is None


@pytest.mark.parametrize("title", ["14 Oct 1830", "14 Oct 10.30", "14 Oct 10 - standup"])
def test_a_time_after_the_month_is_no_year(title):
    assert day_in(title) == DAY


def test_a_date_with_its_year_outranks_one_that_its_neighbour_seems_to_make():
    assert day_in("Day 3 Oct 14, 2026") == DAY


@pytest.mark.parametrize(
    ("title", "near", "day"),
    [
        ("2 January", date(2026, 12, 28), date(2027, 1, 2)),
        ("2 January", date(2026, 6, 1), date(2026, 1, 2)),
        ("28 December", date(2026, 1, 1), date(2026, 12, 28)),
        ("29 February", date(2028, 2, 1), date(2028, 2, 29)),
    ],
)
def test_the_year_is_lent_by_the_date_above(title, near, day):
    assert day_in(title, near) == day


@pytest.mark.parametrize(
    ("title", "order", "day"),
    [
        ("03/04/2026", DateOrder.DAY_FIRST, date(2026, 4, 3)),
        ("03/04/2026", DateOrder.MONTH_FIRST, date(2026, 3, 4)),
        ("25/12/2026", DateOrder.MONTH_FIRST, date(2026, 12, 25)),
        ("Wed 03/04/2026", DateOrder.DAY_FIRST, date(2026, 3, 4)),
        ("Fri 03/04/2026", DateOrder.UNSET, date(2026, 4, 3)),
        ("Tue 14 Oct 2026", DateOrder.UNSET, DAY),
    ],
)
def test_the_order_and_the_weekday_settle_only_what_is_open(title, order, day):
    assert day_in(title, order=order) == day


@pytest.mark.parametrize(
    ("title", "cause"),
    [
        ("03/04/2026", "set the date order"),
        ("Mon 03/04/2026", "does not fall on that weekday"),
        ("Tue 14 Oct", "does not fall on that weekday"),
        ("29 February", "not a day of the calendar"),
        ("2026-02-30", "not a day of the calendar"),
        ("13/13/2026", "not a day of the calendar"),
    ],
)
def test_an_unclear_date_says_why(title, cause):
    with pytest.raises(UnclearDateError, match=cause):
        day_in(title)


def test_with_no_year_anywhere_none_is_guessed():
    with pytest.raises(UnclearDateError, match="has no year"):
        day_in("14 October", near=None)


@pytest.mark.parametrize(
    "title", ["5-9 October 2026", "Oct 5–9, 2026", "5 Oct to 9 Oct", "2026-10-05 and 2026-10-09"]
)
def test_several_days_are_not_taken_for_one_of_them(title):
    with pytest.raises(SeveralDaysError):
        day_in(title)


def test_one_day_written_twice_is_one_day():
    assert day_in("2026-10-14 (14 October)") == DAY


def test_only_a_number_over_twelve_shows_an_order():
    assert order_shown(["03.04.2026", "2026-03-26", "26 March 2026", "20260326"]) == set()
    assert order_shown(["03.04.2026", "26.03.2026"]) == {DateOrder.DAY_FIRST}
    assert order_shown(["3/26/26", "13/13/26"]) == {DateOrder.MONTH_FIRST}


@pytest.mark.parametrize(
    ("title", "first"),
    [
        ("**October 2025**", date(2025, 10, 1)),
        ("Sept.", date(2026, 9, 1)),
        ("2025/02", date(2025, 2, 1)),
        ("2025-13", None),
        ("October rain", None),
    ],
)
def test_a_title_that_is_only_a_month(title, first):
    assert find_month(title, DAY) == first


@pytest.mark.parametrize(
    ("field", "said"),
    [
        ("14 Oct 2026", DAY),
        ("Oct 14, 2026 at 12:05 AM", datetime(2026, 10, 14, 0, 5)),
        ("10/14/2026 12:05 pm", datetime(2026, 10, 14, 12, 5)),
        ("Wed, 14 Oct 2026 21:30:00 GMT", datetime(2026, 10, 14, 21, 30, tzinfo=UTC)),
        (
            "14.10.2026 9:30 -0400",
            datetime(2026, 10, 14, 9, 30, tzinfo=timezone(-timedelta(hours=4))),
        ),
        ("14 Oct 2026 9:30 IST", None),  # India's, Ireland's or Israel's
        ("14 Oct 2026 25:00", None),
        ("due 14 Oct 2026", None),
    ],
)
def test_a_field_is_a_date_and_perhaps_a_time_and_nothing_else(field, said):
    assert read_written_time(field, Conventions()) == said
