"""The calendar beside the timeline: a year by months, and two months by days."""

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
    month = month_of(selection.focus)
    spills = month.last < selection.window.last and selection.unit == "week"
    months = [m for m in ([month, beside(month, 1)] if spills else [beside(month, -1), month]) if m]
    year = year_of(month.first)
    counts = day_counts(Window(min(year.first, months[0].first), max(year.last, months[-1].last)))
    by_month: Counter[date] = Counter()
    for day, count in counts.items():
        by_month[day.replace(day=1)] += count
    cells = [
        _cell(selection, month_of(first), str(name).title(), by_month[first], by_month)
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


def _month(selection: Selection, month: Window, counts: dict[date, int]) -> Month:
    rows = []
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
                cell = _cell(selection, Window(day, day), str(day.day), counts.get(day, 0), counts)
            rows.append(f"<td>{cell}</td>")
        rows.append("</tr>")
    name = describe_days(month.start, month.end)
    return Month(name, selection.url(month), SafeString("".join(rows)))


def _cell(selection: Selection, days: Window, text: str, count: int, among: dict[date, int]) -> str:
    # The square root keeps one huge day from washing out the rest.
    level = 1 + int((_LEVELS - 1) * sqrt(count / max(among.values()))) if count else 0
    shown = selection.unit in ("day", "week") and (
        selection.window.first <= days.first <= days.last <= selection.window.last
    )
    today = ' aria-current="date"' if days.first == days.last == selection.today else ""
    label = f"{describe_days(days.start, days.end)}: {counted(count, 'claim')}"
    return (
        f'<a class="heat-{level}{" shown" * shown}" href="{escape(selection.url(days))}" '
        f'aria-label="{label}" title="{label}"{today}>{text}</a>'
    )
