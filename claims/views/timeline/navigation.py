"""Where a page of a window can lead: other windows, and the filters."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from claims.dating.words import describe_days
from claims.models.work import WorkSession
from claims.sources.table import agent_name
from claims.views.timeline import periods
from claims.views.timeline.selection import BASES, Selection
from claims.work.projects import labels


def filter_choices() -> dict[str, Any]:
    agents = WorkSession.objects.values_list("agent", flat=True).distinct()
    return {
        "projects": sorted(set(labels().values()), key=str.casefold),
        "agents": {key: agent_name(key) for key in sorted(agents)},
        "bases": BASES,
    }


def steps(selection: Selection) -> dict[str, Any]:
    """What `claims/timeline/period.html` needs."""
    window, week_start = selection.window, selection.week_start
    earlier, later = periods.beside(window, -1), periods.beside(window, 1)
    now = periods.around(selection.today, week_start)
    units = periods.around(selection.focus, week_start)
    return {
        "name": periods.relative_name(window, selection.today, week_start),
        "previous_url": earlier and selection.url(earlier),
        "next_url": later and selection.url(later),
        "today_url": selection.url(now.get(selection.unit, now["week"])),
        "units": {unit: selection.url(days) for unit, days in units.items()},
    }


def nearest_links(selection: Selection, days: Iterable[date | None]) -> list[tuple[str, str, str]]:
    """From an empty window to those that hold an earlier and a later day: side, name and URL."""
    links = []
    for side, day in zip(("Earlier", "Later"), days, strict=True):
        if day:
            units = periods.around(day, selection.week_start)
            window = units.get(selection.unit, units["week"])
            links.append((side, describe_days(window.start, window.end), selection.url(window)))
    return links
