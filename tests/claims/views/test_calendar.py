"""The calendar beside the timeline, and the plot of hours above it."""

import re
from datetime import date, datetime

import pytest

from claims.views.timeline import calendar
from claims.views.timeline.plot import plot
from tests.claims.views.showing import piece, selection, words


@pytest.fixture
def heat_map(monkeypatch):
    def make(during, counts=None, **chosen):
        by_day = {date.fromisoformat(day): count for day, count in (counts or {}).items()}
        monkeypatch.setattr(calendar, "day_counts", lambda window: by_day)
        return calendar.heat_map(selection(during, **chosen))

    return make


def cells(html):
    """Each cell's classes, by its label."""
    return {
        label: style
        for style, label in re.findall(r'class="([^"]+)"[^>]* aria-label="([^"]+)"', html)
    }


@pytest.mark.parametrize(
    ("during", "months"),
    [
        ("2026-W41", ["September 2026", "October 2026"]),
        ("2026-W40", ["September 2026", "October 2026"]),
        ("2026-W53", ["December 2026", "January 2027"]),
        ("2026-01", ["December 2025", "January 2026"]),
        ("2026-Q1", ["January 2026", "February 2026", "March 2026"]),
        ("0001-01-01", ["January 1"]),
    ],
)
def test_it_shows_the_months_of_the_window(heat_map, during, months):
    assert [month.name for month in heat_map(during).months] == months


@pytest.mark.parametrize(
    ("week_start", "first", "blanks"), [(0, "Monday", 3), (6, "Sunday", 4), (3, "Thursday", 0)]
)
def test_days_stand_under_their_weekdays(heat_map, week_start, first, blanks):
    made = heat_map("2026-10", week_start=week_start)
    grid = [words(cell) for cell in re.findall("<td>(.*?)</td>", made.months[-1].weeks)]
    assert made.weekdays[0] == first
    assert grid == [""] * blanks + [str(day) for day in range(1, 32)] + [""] * (4 - blanks)


def test_the_busiest_day_is_darkest_and_a_quiet_one_still_shows(heat_map):
    counts = {"2026-10-01": 900, "2026-10-02": 100, "2026-10-03": 1}
    shown = list(cells(heat_map("2026-10", counts).months[-1].weeks).items())
    assert shown[:4] == [
        ("Thu 1 Oct 2026: 900 claims", "heat-4"),
        ("Fri 2 Oct 2026: 100 claims", "heat-2"),
        ("Sat 3 Oct 2026: 1 claim", "heat-1"),
        ("Sun 4 Oct 2026: 0 claims", "heat-0"),
    ]


def test_the_windows_days_and_today_are_marked_and_each_row_leads_to_its_whole_week(heat_map):
    weeks = heat_map("2026-W41").months[-1].weeks
    marked = [label.split()[1] for label, style in cells(weeks).items() if "shown" in style]
    assert marked == [str(day) for day in range(5, 12)]
    assert re.findall(r'aria-current="date">(\d+)', weeks) == ["14"]
    assert re.findall(r'<th scope="row"><a href="[^"]*=([^"]+)', weeks)[::4] == [
        "2026-09-28..2026-10-04",
        "2026-10-26..2026-11-01",
    ]


def test_the_year_adds_up_its_months_and_steps_to_the_same_month(heat_map):
    made = heat_map("2024-02-29", {"2024-02-01": 2, "2024-02-29": 3, "2024-07-04": 1})
    busy = [label for label, style in cells(made.year_cells).items() if style != "heat-0"]
    assert busy == ["February 2024: 5 claims", "July 2024: 1 claim"]
    assert made.later_url == "/timeline/?during=2025-02-01..2025-02-28"
    assert heat_map("9999-06-01").later_url == ""


def worked(project, start, minutes):
    began = datetime.fromisoformat(start)
    at = int(began.timestamp())
    return piece(project=project, spans={began.date(): [(at, at + 60 * minutes)]})


def bars(row):
    return re.findall(r'x="([\d.]+)%" width="([\d.]+)%".*?<title>(.*?)</title>', row.shapes)


def test_work_with_no_time_has_no_plot():
    assert plot([piece(spans={date(2026, 10, 6): []})], selection(), {"tide": ""}) is None


def test_a_bar_stands_at_the_hour_on_the_owners_clock_even_when_the_clocks_change():
    late = worked("<tide>", "2026-10-25T18:00+01:00", 90)
    [row] = plot([late], selection("2026-10-25", time_zone="Europe/Berlin"), {"<tide>": ""}).rows
    assert bars(row) == [("75.0", "6.2", "18:00–19:30 &lt;tide&gt;")]


def test_in_a_month_a_bar_is_as_long_as_its_time_and_shared_by_its_projects():
    pieces = [
        worked("tide", "2026-10-06T09:00Z", 180),
        worked("yard", "2026-10-07T09:00Z", 60),
        worked("yard", "2026-10-31T09:00Z", 60),
    ]
    rows = plot(pieces, selection("2026-10"), {"tide": "", "yard": ""}).rows
    assert bars(rows[1]) == [("0.0", "75.0", "tide: 3 h"), ("75.0", "25.0", "yard: 1 h")]
    assert bars(rows[4]) == [("0.0", "25.0", "yard: 1 h")]
    assert (rows[0].title, rows[4].title) == ("1–4 Oct 2026", "26–31 Oct 2026")
