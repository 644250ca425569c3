"""Calendar arithmetic, checked on random days against the plain definition of each unit."""

import random
from calendar import monthrange
from datetime import date, timedelta
from itertools import pairwise

import pytest

from claims.dating.anchor import Precision
from claims.dating.conventions import Conventions
from claims.dating.days import (
    DAY,
    Days,
    Length,
    counted_from,
    precision_of,
    shift,
    shifted,
    slice_of,
    unit_around,
)
from claims.dating.lexicon import Unit
from claims.dating.typed import parse_window
from claims.dating.words import describe_days
from tests.claims.dating.tables import rows

CALENDAR_UNITS = (Unit.WEEK, Unit.MONTH, Unit.QUARTER, Unit.YEAR, Unit.DECADE)


def some_days(count=150):
    """Half of them lie within two days of a month's end."""
    rng = random.Random(count)
    for _ in range(count):
        first = date(rng.randrange(1996, 2104), rng.randint(1, 12), 1)
        yield rng, first + timedelta(rng.choice([rng.randint(-2, 1), rng.randrange(28)]))


@pytest.mark.parametrize("unit", CALENDAR_UNITS)
def test_a_units_turns_hold_their_day_and_tile_the_calendar(unit):
    for rng, day in some_days():
        week_start = rng.randrange(7)
        around = unit_around(day, unit, week_start)
        assert day in around
        assert unit_around(around.end, unit, week_start) == around
        assert unit_around(around.end + DAY, unit, week_start).start == around.end + DAY
        assert unit is not Unit.WEEK or (around.start.weekday(), len(around)) == (week_start, 7)


def test_a_shift_by_months_keeps_the_day_or_stops_at_the_months_end():
    for rng, day in some_days():
        months = rng.randint(-30, 30)
        year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
        last = monthrange(year, month + 1)[1]
        assert shift(day, months, Unit.MONTH) == date(year, month + 1, min(day.day, last))


def test_a_shift_by_days_stops_at_the_ends_of_the_calendar():
    assert (shifted(date.min, -1), shifted(date.max, 1)) == (date.min, date.max)
    assert shifted(date(2028, 2, 28), 2) == date(2028, 3, 1)


@pytest.mark.parametrize("unit", [Unit.DAY, Unit.FORTNIGHT, *CALENDAR_UNITS])
def test_a_rounded_count_takes_in_the_exact_day(unit):
    for rng, day in some_days():
        count, sign = rng.choice([1, 1.5, 2, 7]), rng.choice([-1, 1])
        assert shift(day, sign * count, unit) in counted_from(day, Length(unit, count, count), sign)


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("unit", CALENDAR_UNITS)
def test_the_parts_of_a_period_leave_no_day_out(unit, count):
    for _, day in some_days(40):
        whole = unit_around(day, unit)
        parts = [slice_of(whole, index, count) for index in range(count)]
        assert (parts[0].start, parts[-1].end) == (whole.start, whole.end)
        assert all(part.start <= part.end for part in parts)
        assert all(0 <= (after.start - before.end).days <= 1 for before, after in pairwise(parts))


PRECISIONS = """
2026-10-14 | 2026-10-14 | day
2026-10-10 | 2026-10-11 | days
2026-10-07 | 2026-10-13 | week
2028-02-01 | 2028-02-28 | days
2028-02-01 | 2028-02-29 | month
2026-09-01 | 2026-10-31 | days
2026-10-01 | 2026-12-31 | quarter
2026-12-01 | 2027-02-28 | season
2026-01-01 | 2026-12-31 | year
2026-04-01 | 2027-03-31 | days
2020-01-01 | 2029-12-31 | years
"""


@pytest.mark.parametrize(("first", "last", "precision"), rows(PRECISIONS))
def test_a_run_of_days_is_as_coarse_as_the_unit_that_it_fills(first, last, precision):
    assert precision_of(date.fromisoformat(first), date.fromisoformat(last)) is Precision(precision)


def test_a_days_distance_is_to_the_nearer_end():
    week = Days(date(2026, 10, 5), date(2026, 10, 11))
    assert [week.distance(date(2026, 10, day)) for day in (1, 5, 8, 11, 13)] == [4, 0, 0, 0, 2]


@pytest.mark.parametrize("unit", ["week", "month", "quarter", "year"])
def test_last_this_and_next_follow_each_other_without_a_gap(unit):
    for rng, day in some_days(60):
        conventions = Conventions(week_start=rng.randrange(7))
        last, this, coming = (
            parse_window(f"{which}-{unit}", day, conventions) for which in ("last", "this", "next")
        )
        assert this.start <= day <= this.end
        assert (last.end + DAY, this.end + DAY) == (this.start, coming.start)


def test_a_week_number_is_that_of_iso_8601():
    for _, day in some_days():
        year, week, weekday = day.isocalendar()
        window = parse_window(f"{year}-W{week:02}", day)
        assert (window.start + DAY * (weekday - 1), window.end - window.start) == (day, 6 * DAY)


def test_days_that_are_put_in_words_can_be_typed_back():
    for rng, day in some_days(300):
        last = day + timedelta(rng.choice([0, 1, 6, 30, 400]))
        if rng.random() < 0.4:
            unit = rng.choice([Unit.MONTH, Unit.YEAR])
            day, last = unit_around(day, unit).start, unit_around(last, unit).end
        words = describe_days(day, last)
        window = parse_window(words, date(2026, 10, 14))
        assert (window.start, window.end) == (day, last), words
