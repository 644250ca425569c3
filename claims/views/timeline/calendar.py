"""The calendar beside the timeline: a year by months, and the window's months by days."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from html import escape
from math import sqrt

from django.utils.dates import MONTHS_3, WEEKDAYS
from django.utils.safestring import SafeString

from claims.dating.days import shifted
from claims.dating.window import Window
from claims.dating.words import describe_days
from claims.english.plurals import counted
from claims.query.listing.coverage import day_counts
from claims.views.timeline.periods import beside, month_of, week_of, year_of
from claims.views.timeline.selection import Selection

_LEVELS = 4


@dataclass(frozen=True, slots=True)
class Month:
    name: str
    url: str
    weeks: SafeString


@dataclass(frozen=True, slots=True)
class HeatMap:
    year: int
    year_url: str
    earlier_url: str
    later_url: str
    year_cells: SafeString
    weekdays: list[str]
    months: list[Month]


def heat_map(selection: Selection) -> HeatMap:
    month, months = month_of(selection.focus), _months_shown(selection)
    year = year_of(month.first)
    counts = day_counts(Window(min(year.first, months[0].first), max(year.last, months[-1].last)))
    by_month: Counter[date] = Counter()
    for day, count in counts.items():
        by_month[day.replace(day=1)] += count
    most = max(by_month.values(), default=0)
    cells = [
        _cell(selection, month_of(first), str(name).title(), by_month[first], most)
        for number, name in MONTHS_3.items()
        for first in [year.first.replace(month=number)]
    ]
    earlier, later = (
        selection.url(month_of(other.first.replace(month=month.first.month))) if other else ""
        for other in (beside(year, -1), beside(year, 1))
    )
    return HeatMap(
        year.first.year,
        selection.url(year),
        earlier,
        later,
        SafeString("".join(cells)),
        [str(WEEKDAYS[(selection.week_start + n) % 7]) for n in range(7)],
        [_month(selection, month, counts) for month in months],
    )


def _months_shown(selection: Selection) -> list[Window]:
    """A quarter's three, the two that a week straddles, or else one and the one before it."""
    window, month = selection.window, month_of(selection.focus)
    if selection.unit == "quarter":
        return [month_of(window.first.replace(month=window.first.month + n)) for n in range(3)]
    if selection.unit == "week" and window.first.month != window.last.month:
        return [month_of(window.first), month_of(window.last)]
    return [*filter(None, [beside(month, -1)]), month]


def _month(selection: Selection, month: Window, counts: dict[date, int]) -> Month:
    rows, most = [], max(counts.values(), default=0)
    lead = (month.first.weekday() - selection.week_start) % 7
    for opening in range(-lead, month.last.day, 7):
        week = week_of(shifted(month.first, max(opening, 0)), selection.week_start)
        label = f"The week of {describe_days(week.start, week.end)}"
        link = f'<a href="{escape(selection.url(week))}" aria-label="{label}" title="{label}">›</a>'
        rows.append(f'<tr><th scope="row">{link}</th>')
        for index in range(opening, opening + 7):
            cell = ""
            if 0 <= index < month.last.day:
                day = shifted(month.first, index)
                cell = _cell(selection, Window(day, day), str(day.day), counts.get(day, 0), most)
            rows.append(f"<td>{cell}</td>")
        rows.append("</tr>")
    name = describe_days(month.start, month.end)
    return Month(name, selection.url(month), SafeString("".join(rows)))


def _cell(selection: Selection, days: Window, text: str, count: int, most: int) -> str:
    # The square root keeps one huge day from washing out the rest.
    level = 1 + int((_LEVELS - 1) * sqrt(count / most)) if count else 0
    shown = selection.unit in ("day", "week") and (
        selection.window.first <= days.first <= days.last <= selection.window.last
    )
    today = ' aria-current="date"' if days.first == days.last == selection.today else ""
    label = f"{describe_days(days.start, days.end)}: {counted(count, 'claim')}"
    return (
        f'<a class="heat-{level}{" shown" * shown}" href="{escape(selection.url(days))}" '
        f'aria-label="{label}" title="{label}"{today}>{text}</a>'
    )
