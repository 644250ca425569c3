"""The small plot of when the owner worked, and for how long.

Up to a fortnight, a row is a day from midnight to midnight. In a longer window it is a week, a
month or a year, and its bar's length is its time.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from html import escape
from zoneinfo import ZoneInfo

from django.utils.safestring import SafeString

from claims.dating.window import Window
from claims.dating.words import describe_days
from claims.views.timeline import periods
from claims.views.timeline.selection import Selection
from claims.work.minutes import describe_minutes, minutes_in, united
from claims.work.pieces import Piece, Span

_MOST_ROWS = 15
_DAY = 24 * 3600
_HUES = 7

_Spans = dict[str, list[Span]]  # by project


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    title: str
    url: str
    minutes: int
    shapes: SafeString


@dataclass(frozen=True, slots=True)
class Plot:
    rows: list[Row]
    by_clock: bool


def hues(pieces: Sequence[Piece]) -> dict[str, str]:
    """A project keeps its colour from week to week, unless one listed above it has that."""
    ids = {piece.project: piece.project_id or 0 for piece in pieces}
    given: dict[str, int] = {}
    for name in ids:
        wheel = [(ids[name] - 1 + step) % _HUES for step in range(_HUES)]
        given[name] = next((hue for hue in wheel if hue not in given.values()), wheel[0])
    return {name: f"hue-{hue}" for name, hue in given.items()}


def plot(pieces: Sequence[Piece], selection: Selection, hue: dict[str, str]) -> Plot | None:
    days: dict[date, _Spans] = {}
    for piece in pieces:
        for day, spans in piece.spans.items():
            days.setdefault(day, {}).setdefault(piece.project, []).extend(spans)
    if not any(spans for projects in days.values() for spans in projects.values()):
        return None
    first, last = selection.window.start or min(days), selection.window.end or max(days)
    if (last - first).days < _MOST_ROWS - 1:
        every = (first + timedelta(n) for n in range((last - first).days + 1))
        return Plot([_day_row(day, days.get(day, {}), selection, hue) for day in every], True)
    if (last - first).days > 366:  # years with no work say nothing
        first, last = min(days), max(days)
    return Plot(_long_rows(Window(first, last), days, selection, hue), False)


def _day_row(day: date, spans: _Spans, selection: Selection, hue: dict[str, str]) -> Row:
    zone, shapes = ZoneInfo(selection.time_zone), []
    for project, its in spans.items():
        for start, end in united(its):
            began = datetime.fromtimestamp(start, zone)
            left = (began.hour * 3600 + began.minute * 60) / _DAY
            title = f"{began:%H:%M}–{datetime.fromtimestamp(end, zone):%H:%M} {project}"
            shapes.append(_bar(left, (end - start) / _DAY, hue[project], title))
    title, url = describe_days(day, day), selection.url(Window(day, day))
    return Row(f"{title[:3]} {day.day}", title, url, _minutes([spans]), SafeString("".join(shapes)))


def _long_rows(
    window: Window, days: dict[date, _Spans], selection: Selection, hue: dict[str, str]
) -> list[Row]:
    period_of, label = _scale(window, selection.week_start)
    found, day = [], window.first
    while True:
        period = Window(day, min(period_of(day).last, window.last))
        its = [spans for on, spans in days.items() if period.first <= on <= period.last]
        by_project: Counter[str] = Counter()
        for spans in its:
            by_project.update({project: minutes_in(some) for project, some in spans.items()})
        found.append((period, _minutes(its), by_project))
        if period.last == window.last:
            break
        day = period.last + timedelta(1)
    longest, rows = max(minutes for _, minutes, _ in found) or 1, []
    for period, minutes, by_project in found:
        shapes, left = [], 0.0
        for project in filter(by_project.get, hue):
            # Projects that ran side by side share the bar's length.
            width = by_project[project] / by_project.total() * minutes / longest
            title = f"{project}: {describe_minutes(by_project[project])}"
            shapes.append(_bar(left, width, hue[project], title))
            left += width
        title, url = describe_days(period.start, period.end), selection.url(period)
        rows.append(Row(label(period.first), title, url, minutes, SafeString("".join(shapes))))
    return rows


def _scale(
    window: Window, week_start: int
) -> tuple[Callable[[date], Window], Callable[[date], str]]:
    """The period that a row stands for, and its label by its first day."""
    length = (window.last - window.first).days
    if length < 7 * (_MOST_ROWS - 1):
        return lambda day: periods.week_of(day, week_start), lambda day: f"{day.day} {day:%b}"
    if length < 31 * _MOST_ROWS:
        return periods.month_of, lambda day: f"{day:%b ’%y}"
    return periods.year_of, lambda day: str(day.year)


def _minutes(days: Iterable[_Spans]) -> int:
    return minutes_in(span for projects in days for spans in projects.values() for span in spans)


def _bar(left: float, width: float, hue: str, title: str) -> str:
    place = f'x="{left:.1%}" width="{max(width, 0.012):.1%}" height="100%"'
    return f'<rect class="{hue}" {place}><title>{escape(title)}</title></rect>'
