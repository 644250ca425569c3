"""The timeline: what began on each day of a window, and what stands apart from the days."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from claims.dating.words import describe_days
from claims.errors import NotFoundError
from claims.models import Claim, Project
from claims.query.listing.coverage import store_coverage
from claims.query.listing.markdown import as_markdown
from claims.query.listing.outline import outline
from claims.query.listing.sections import Section, Sections
from claims.query.result import Coverage, Hit
from claims.views.answering import PLAIN_TEXT, number, typed, wants_fragment
from claims.views.timeline import periods
from claims.views.timeline.calendar import heat_map
from claims.views.timeline.selection import BASES, Selection, select

PAGE_OF_DAYS = 2500  # claims
PAGE_OF_SECTION = 50


@dataclass(frozen=True, slots=True)
class Fold:
    """A section. One with no `hits` is closed, and fetches them when it opens."""

    section: Section
    count: int
    hits: list[Hit]

    @property
    def following(self) -> int:
        return len(self.hits) if len(self.hits) < self.count else 0


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return timeline(request) if Claim.objects.exists() else redirect("sources")


@require_safe
def timeline(request: HttpRequest) -> HttpResponse:
    selection = select(request, "offset")
    # Read first, so that whatever arrives while the page is made still counts as news.
    coverage = store_coverage()
    sections = Sections(selection.window, selection.filters)
    by_day, offset = sections.by_day(), number(request, "offset")
    hits = sections.on_days(offset, _whole_days(by_day.values(), offset))
    on_days, reached = sum(by_day.values()), offset + len(hits)
    context = {
        "selection": selection,
        "days": outline(hits),
        "following": reached if reached < on_days else 0,
        "left": on_days - reached,
        "unfolded": bool(selection.filters.text) or selection.unit == "day",
    }
    if wants_fragment(request):
        return render(request, "claims/days.html", context)

    folds = _folds(sections, unfolded=bool(selection.filters.text))
    began = on_days + sum(fold.count for fold in folds if fold.section is Section.SOMETIME)
    context |= {
        "folds": folds,
        "began": began,
        "nearest": [] if began else _nearest(selection, sections.nearest_days()),
        "coverage": coverage,
        "stamp": _stamp(coverage),
        "heat_map": heat_map(selection),
        **_steps(selection),
        **filter_choices(),
    }
    return render(request, "claims/timeline.html", context)


@require_safe
def section(request: HttpRequest, name: str) -> HttpResponse:
    if name not in tuple(Section):
        raise NotFoundError(f"The timeline has no section {name[:40]!r}.")
    selection, offset = select(request, "offset"), number(request, "offset")
    sections = Sections(selection.window, selection.filters)
    hits = sections.hits(Section(name), offset, PAGE_OF_SECTION + 1)
    context = {
        "selection": selection,
        "section": Section(name),
        "hits": hits[:PAGE_OF_SECTION],
        "following": offset + PAGE_OF_SECTION if len(hits) > PAGE_OF_SECTION else 0,
    }
    template = "section_rows" if wants_fragment(request) else "section"
    return render(request, f"claims/{template}.html", context)


@require_safe
def markdown(request: HttpRequest) -> HttpResponse:
    selection = select(request)
    sections = Sections(selection.window, selection.filters)
    text = as_markdown(sections, selection.today, selection.narrowed_to)
    return HttpResponse(text, content_type=PLAIN_TEXT)


@require_safe
def news(request: HttpRequest) -> HttpResponse:
    """Polled. An empty page reloads by itself; one that is being read only offers to."""
    selection, coverage = select(request, "stamp", "began"), store_coverage()
    if typed(request, "stamp") == _stamp(coverage):
        return HttpResponse(status=204)
    sections, began = Sections(selection.window, selection.filters), number(request, "began")
    now = sum(sections.by_day().values()) + sections.count(Section.SOMETIME)
    if not began and (now or not coverage.pending_sources):
        return HttpResponse(headers={"HX-Refresh": "true"})
    context = {"selection": selection, "coverage": coverage, "stamp": _stamp(coverage)}
    return render(request, "claims/news.html", {**context, "began": began, "new": now - began})


def filter_choices() -> dict[str, Any]:
    names = Project.objects.filter(merged_into=None).values_list("name", flat=True)
    return {"projects": sorted(set(names), key=str.casefold), "bases": BASES}


def _stamp(coverage: Coverage) -> str:
    return f"{coverage.dated}-{coverage.undated}-{coverage.pending_sources}"


def _whole_days(counts: Iterable[int], offset: int) -> int:
    """How many claims the page takes. It cuts a day only if that day alone is too much."""
    taken, reached = 0, -offset
    for count in counts:
        reached += count
        if 0 < reached <= PAGE_OF_DAYS:
            taken = reached
    return taken or PAGE_OF_DAYS


def _folds(sections: Sections, unfolded: bool) -> list[Fold]:
    folds = []
    for section in Section:
        if count := sections.count(section):
            is_open = unfolded or section is Section.SOMETIME
            hits = sections.hits(section, 0, PAGE_OF_SECTION) if is_open else []
            folds.append(Fold(section, count, hits))
    return folds


def _steps(selection: Selection) -> dict[str, Any]:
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


def _nearest(selection: Selection, days: Iterable[date | None]) -> list[tuple[str, str, str]]:
    links = []
    for side, day in zip(("Earlier", "Later"), days, strict=True):
        if day:
            units = periods.around(day, selection.week_start)
            window = units.get(selection.unit, units["week"])
            links.append((side, describe_days(window.start, window.end), selection.url(window)))
    return links
