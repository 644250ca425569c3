"""The top of the timeline: the window's pieces of work by project, and what is still open."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from claims.query.filters import Filters, filtered
from claims.store.bulk import among
from claims.views.timeline.plot import Plot, hues, plot
from claims.views.timeline.selection import Selection
from claims.work.pieces import Piece
from claims.work.report import Report, open_work, report

MOST_ROWS = 20  # the longest pieces are listed, so that a quarter is no longer than a week
FEW = 5  # so many pieces fit with their points showing
PAGE_OF_PIECES = 50


@dataclass(frozen=True, slots=True)
class ProjectGlance:
    name: str
    hue: str
    minutes: int
    agents: list[str]
    count: int
    pieces: tuple[Piece, ...]  # the largest

    @property
    def left(self) -> int:
        return self.count - len(self.pieces)


@dataclass(frozen=True, slots=True)
class Glance:
    projects: list[ProjectGlance]
    count: int
    minutes: int
    plot: Plot | None
    hues: dict[str, str]
    hidden: list[Piece]
    earlier: list[Piece]  # still open, and not touched in this window

    @property
    def unfolded(self) -> bool:
        return self.count <= FEW


def glance(selection: Selection, keep: str = "") -> Glance:
    """The piece whose id is `keep` is listed, however small it is."""
    filters = selection.filters
    everything = work_in(selection, hidden=True, other=False)
    shown = replace(everything, work=tuple(p for p in everything.work if not p.hidden))
    groups = shown.by_project()
    hue = hues(shown.work)
    longest = {p.id for p in sorted(shown.work, key=lambda piece: -piece.minutes)[:MOST_ROWS]}
    projects = []
    for group in groups:
        wanted = (n for n, p in enumerate(group.pieces, 1) if p.id in longest or p.id == keep)
        rows = max(wanted, default=1)
        # "1 more" would take as much room as the piece itself.
        listed = group.pieces if len(group.pieces) <= rows + 1 else group.pieces[:rows]
        agents, size = agents_of(group.pieces), len(group.pieces)
        name = group.name
        projects.append(ProjectGlance(name, hue[name], group.minutes, agents, size, listed))
    earlier = open_work(filters.project, selection.window.start) if selection.window.start else []
    earlier = [piece for piece in earlier if not filters.agent or filters.agent in piece.agents]
    return Glance(
        projects,
        len(shown.work),
        shown.minutes,
        plot(shown.work, selection, hue),
        hue,
        [piece for piece in everything.work if piece.hidden],
        _matching(earlier, filters),
    )


def work_in(
    selection: Selection, hidden: bool = False, other: bool = True, brief: bool = False
) -> Report:
    """The report, through all of the page's filters."""
    filters = selection.filters
    whole = report(selection.window, filters.project, filters.agent, hidden, other, brief)
    if not _narrows_claims(filters):
        return whole
    passing = _passing([key for point in whole.other for key in point.claims], filters)
    points = tuple(point for point in whole.other if passing.intersection(point.claims))
    return replace(whole, work=tuple(_matching(list(whole.work), filters)), other=points)


def agents_of(pieces: Iterable[Piece]) -> list[str]:
    return list(dict.fromkeys(agent for piece in pieces for agent in piece.agents))


def _matching(pieces: list[Piece], filters: Filters) -> list[Piece]:
    """Those that cite a claim which passes the filters, or themselves hold the words."""
    if not _narrows_claims(filters):
        return pieces
    cited = {p.id: {key for point in (*p.points, *p.open) for key in point.claims} for p in pieces}
    passing = _passing([key for keys in cited.values() for key in keys], filters)
    words = [] if filters.subject or filters.basis else filters.text.casefold().split()

    def holds_words(piece: Piece) -> bool:
        lines = (piece.title, piece.branch, *(p.text for p in (*piece.points, *piece.open)))
        text = " ".join(lines).casefold()
        return bool(words) and all(word in text for word in words)

    return [piece for piece in pieces if cited[piece.id] & passing or holds_words(piece)]


def _narrows_claims(filters: Filters) -> bool:
    return bool(filters.text or filters.subject or filters.basis)


def _passing(keys: list[str], filters: Filters) -> set[str]:
    return set(filtered(filters).filter(key__in=among(keys)).values_list("key", flat=True))
