"""Windows as the owner types them, on Wed 2026-10-14, and as we say them back."""

import random
from datetime import date, timedelta

import pytest

from claims.dating.typed import parse_window
from claims.dating.words import describe_days
from claims.errors import InputError

TODAY = date(2026, 10, 14)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("today", "Wed 14 Oct 2026"),
        (" Yesterday ", "Tue 13 Oct 2026"),
        ("wednesday", "Wed 14 Oct 2026"),
        ("last-week", "5–11 Oct 2026"),
        ("this-weekend", "17–18 Oct 2026"),
        ("last-7-days", "7–14 Oct 2026"),
        ("last-month", "September 2026"),
        ("2026", "2026"),
        ("2026-10", "October 2026"),
        ("2026-W41", "5–11 Oct 2026"),
        ("2026-Q3", "July–September 2026"),
        ("3 March 2024", "Sun 3 Mar 2024"),
        ("last winter", "December 2025 – February 2026"),
        ("2019..2021", "2019–2021"),
        ("2026-09-28..2026-10-04", "28 Sep – 4 Oct 2026"),
        ("2026-W01", "29 Dec 2025 – 4 Jan 2026"),
        ("last-month .. today", "1 Sep – 14 Oct 2026"),
        ("monday..friday", "5–9 Oct 2026"),
        ("2026-10..", "from Thu 1 Oct 2026"),
        ("since June", "from Mon 1 Jun 2026"),
        ("..2026-10", "up to Sat 31 Oct 2026"),
        ("0001-01-01..9999-12-31", "1–9999"),
    ],
)
def test_a_window_is_read_and_said_back(text, words):
    window = parse_window(text, TODAY)
    assert describe_days(window.start, window.end) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("21 to 27 Dec", "21–27 Dec 2026"),
        ("Dec 25-31", "25–31 Dec 2026"),
        ("from 20 December to 3 January", "20 Dec 2026 – 3 Jan 2027"),
        ("November to January", "November 2026 – January 2027"),
        ("26 to 28 Dec", "26–28 Dec 2025"),
        ("3 to 9 May", "3–9 May 2026"),
        ("1 Dec..31 Dec", "December 2026"),
        ("1 Jan..31 Dec", "2026"),
        ("20 Dec..3 Jan", "20 Dec 2026 – 3 Jan 2027"),
        ("1 Dec..2024-12-31", "December 2024"),
        ("2026-12-21..sunday", "21–27 Dec 2026"),
    ],
)
def test_a_range_that_is_under_way_on_25_december_is_the_one_meant(text, words):
    window = parse_window(text, date(2026, 12, 25))
    assert describe_days(window.start, window.end) == words


def test_a_range_without_years_is_the_latest_that_has_begun():
    rng = random.Random(5)
    for _ in range(150):
        today = date(2025, 3, 1) + timedelta(rng.randrange(700))
        start = today - timedelta(rng.randrange(300))
        end = start + timedelta(rng.randrange(1, 60))
        for joint in ("..", " to "):
            window = parse_window(f"{start.day} {start:%b}{joint}{end.day} {end:%b}", today)
            assert (window.start, window.end) == (start, end), (today, joint)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2026-10-11..2026-10-05", "reversed"),
        ("10 Oct..5 Oct", "reversed"),
        ("from 2020 to 2018", "reversed"),
        ("2026-02-30", "no such day"),
        ("2026-W60", "no such day"),
        ("31 April 2026", "no such day"),
        ("2026-13", "cannot be read"),
        ("last week or so please", "cannot be read"),
        ("yesterday's", "cannot be read"),
        ("recently", "cannot be read"),
        ("03/04/2026", "date order"),
        ("2024..2025..2026", "more than two ends"),
        ("..", "empty"),
        ("", "empty"),
        ("9" * 500, "longer than"),
    ],
)
def test_a_bad_window_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_window(text, TODAY)
