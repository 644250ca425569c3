"""The timeline: a window's work, what began on each of its days, and what stands apart."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from claims.errors import NotFoundError
from claims.models import Claim
from claims.query.listing.coverage import store_coverage
from claims.query.listing.sections import Section, Sections
from claims.query.result import Coverage, Hit
from claims.views.answering import PLAIN_TEXT, number, typed, wants_fragment
from claims.views.timeline.calendar import heat_map
from claims.views.timeline.days import days_of
from claims.views.timeline.glance import PAGE_OF_PIECES, agents_of, glance, work_in
from claims.views.timeline.navigation import filter_choices, nearest_links, steps
from claims.views.timeline.selection import select
from claims.work.markdown import report_markdown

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
    selection = select(request, "offset", lenient=True)
    # Read first, so that whatever arrives while the page is made still counts as news.
    coverage = store_coverage()
    work = glance(selection)
    sections = Sections(selection.window, selection.filters)
    by_day, offset = sections.by_day(), number(request, "offset")
    hits = sections.on_days(offset, _whole_days(by_day.values(), offset))
    on_days, reached = sum(by_day.values()), offset + len(hits)
    context = {
        "selection": selection,
        "days": days_of(hits),
        "glance": work,
        "following": reached if reached < on_days else 0,
        "left": on_days - reached,
        "unfolded": bool(selection.filters.text) or selection.unit == "day",
    }
    if wants_fragment(request):
        return render(request, "claims/timeline/days.html", context)

    folds = _folds(sections, unfolded=bool(selection.filters.text))
    began = on_days + sum(fold.count for fold in folds if fold.section is Section.SOMETIME)
    context |= {
        "folds": folds,
        "began": began,
        "nearest": [] if began or work.count else nearest_links(selection, sections.nearest_days()),
        "coverage": coverage,
        "stamp": _stamp(coverage),
        "heat_map": heat_map(selection),
        **steps(selection),
        **filter_choices(),
    }
    return render(request, "claims/timeline/timeline.html", context, status=selection.status)


@require_safe
def more_work(request: HttpRequest) -> HttpResponse:
    """The smaller pieces of the project `of`, from `offset` on."""
    selection, offset = select(request, "of", "offset"), number(request, "offset")
    project = typed(request, "of")
    pieces = [piece for piece in work_in(selection, other=False).work if piece.project == project]
    end = offset + PAGE_OF_PIECES
    context = {
        "selection": selection,
        "project": project,
        "pieces": pieces[offset:end],
        "reached": end,
        "left": max(0, len(pieces) - end),
        "agents": agents_of(pieces),
    }
    template = "rows" if wants_fragment(request) else "more"
    return render(request, f"claims/work/{template}.html", context)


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
    return render(request, f"claims/timeline/{template}.html", context)


@require_safe
def markdown(request: HttpRequest) -> HttpResponse:
    found = work_in(select(request, "brief"), brief=bool(typed(request, "brief")))
    return HttpResponse(report_markdown(found), content_type=PLAIN_TEXT)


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
    return render(
        request, "claims/timeline/news.html", {**context, "began": began, "new": now - began}
    )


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
