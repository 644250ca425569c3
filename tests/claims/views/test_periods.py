"""Days, weeks, months and quarters, the steps between them, and the addresses that name them."""

import random
from datetime import date, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from claims.dating.typed import parse_window
from claims.dating.window import Window
from claims.views.timeline.navigation import nearest_links, steps
from claims.views.timeline.page import PAGE_OF_DAYS, _whole_days
from claims.views.timeline.periods import around, beside, relative_name, unit_of, week_of
from tests.claims.views.showing import TODAY, selection


def some_days():
    chance = random.Random(5)
    return [
        (date(1999, 1, 1) + timedelta(chance.randrange(15_000)), chance.randrange(7))
        for _ in range(300)
    ]


def test_each_unit_holds_its_day_and_is_known_again_by_its_window():
    for day, week_start in some_days():
        for unit, window in around(day, week_start).items():
            assert window.first <= day <= window.last
            assert unit_of(window, week_start) == unit
        week = week_of(day, week_start)
        assert (week.first.weekday(), (week.last - week.first).days) == (week_start, 6)


def test_stepping_leaves_no_gap_keeps_the_unit_and_can_be_undone():
    for day, week_start in some_days():
        for unit, window in around(day, week_start).items():
            later = beside(window, 1)
            assert (later.first - window.last).days == 1
            assert (unit_of(later, week_start), beside(later, -1)) == (unit, window)


@pytest.mark.parametrize(
    ("during", "earlier", "later"),
    [
        ("2026-10-05..2026-10-14", "2026-09-25..2026-10-04", "2026-10-15..2026-10-24"),
        ("2023-11..2023-12", "2023-09-01..2023-10-31", "2024-01-01..2024-02-29"),
        ("2024", "2023-01-01..2023-12-31", "2025-01-01..2025-12-31"),
        ("0001-01-01..0001-01-31", None, "0001-02-01..0001-02-28"),
        ("9999-12-31", "9999-12-30..9999-12-30", None),
        ("2026-10..", None, None),
    ],
)
def test_any_other_window_steps_by_its_own_length(during, earlier, later):
    found = (beside(parse_window(during, TODAY), way) for way in (-1, 1))
    assert [window and str(window) for window in found] == [earlier, later]


@pytest.mark.parametrize(
    ("during", "week_start", "name"),
    [
        ("2026-10-13", 0, "Yesterday"),
        ("2026-10-15", 0, "Tomorrow"),
        ("2026-10-12", 0, "Day"),
        ("2026-10-05..2026-10-11", 0, "Last week"),
        ("2026-10-05..2026-10-11", 6, "Period"),
        ("2026-10-11..2026-10-17", 6, "This week"),
        ("2026-11", 0, "Next month"),
        ("2026-Q3", 0, "Last quarter"),
        ("2025-10", 0, "Month"),
    ],
)
def test_a_window_is_named_from_today(during, week_start, name):
    assert relative_name(parse_window(during, TODAY), TODAY, week_start) == name


def asked(url):
    return {name: value for name, [value] in parse_qs(urlsplit(url).query).items()}


@pytest.mark.parametrize(
    ("during", "unit", "window"),
    [
        ("2026-10", "week", "2026-10-12..2026-10-18"),
        ("2026-03", "day", "2026-03-01..2026-03-01"),
        ("..2026-03-10", "month", "2026-03-01..2026-03-31"),
    ],
)
def test_another_unit_keeps_today_in_view_or_else_the_windows_edge(during, unit, window):
    assert asked(steps(selection(during))["units"][unit]) == {"during": window}


@pytest.mark.parametrize(
    ("during", "now"), [("2020-03", "2026-10-01..2026-10-31"), ("2020", "2026-10-12..2026-10-18")]
)
def test_today_keeps_the_unit_or_else_is_this_week(during, now):
    assert asked(steps(selection(during))["today_url"]) == {"during": now}


def test_every_link_keeps_the_filters_whatever_they_hold():
    filters = {"text": "a&b=c #d", "project": "work/東京 api", "subject": '"Sam"'}
    chosen = selection("2026-10-06", **filters)
    assert asked(steps(chosen)["next_url"]) == {"during": "2026-10-07..2026-10-07", **filters}
    assert asked(f"?{chosen.query}") == {"during": "2026-10-06..2026-10-06", **filters}
    assert asked(chosen.project_url("a&b")) == asked(f"?{chosen.query}") | {"project": "a&b"}


def test_an_empty_window_points_to_windows_of_its_own_unit():
    assert nearest_links(selection("2026-06"), (None, date(2026, 9, 9))) == [
        ("Later", "September 2026", "/timeline/?during=2026-09-01..2026-09-30")
    ]


def test_a_week_at_either_end_of_the_calendar_is_cut_short():
    assert week_of(date.max, 0) == Window(date(9999, 12, 27), date.max)
    assert week_of(date.min, 6) == Window(date.min, date(1, 1, 6))


def test_pages_of_days_reach_every_claim_and_cut_only_a_day_that_is_too_long_alone():
    chance = random.Random(2)
    for _ in range(200):
        counts = [chance.choice([1, 40, 900, 2500, 6000]) for _ in range(chance.randint(1, 8))]
        days = [day for day, count in enumerate(counts) for _ in range(count)]
        offset = 0
        while (offset := offset + (taken := _whole_days(counts, offset))) < len(days):
            assert 0 < taken <= PAGE_OF_DAYS
            assert days[offset] != days[offset - 1] or counts[days[offset]] > PAGE_OF_DAYS
