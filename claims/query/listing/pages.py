"""The listing: the complete answer for a window. It calls no model and ranks nothing out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import QuerySet

from claims.dating.readings import Reading
from claims.dating.window import Window
from claims.errors import InputError
from claims.models import Claim, Shape
from claims.query.filters import Filters
from claims.query.hits import ProjectNames, project_names, to_hits
from claims.query.listing.admission import NEWEST_FIRST, OLDEST_FIRST, reading_as
from claims.query.listing.coverage import store_coverage, store_warnings
from claims.query.listing.hindsight import known
from claims.query.listing.prepared import ANY_WINDOW, AnyWindow, Prepared, kept_if_unfiltered
from claims.query.result import Hit, Result

MOST_BEGAN = 5000  # on one page
PAGE_OF_REST = 50

_NO_FILTERS = Filters()


@dataclass(frozen=True, slots=True)
class _Part:
    """Stored claims with one reading, and those that `as_of` had to work out again."""

    reading: Reading
    stored: Prepared
    reworked: list[Hit]


@kept_if_unfiltered
def _prepare(filters: Filters) -> tuple[list[tuple[Reading, Prepared]], list[Claim]]:
    stored, unstored = known(filters)
    parts = []
    for reading in Reading:
        ordered = stored.order_by(*NEWEST_FIRST if reading is Reading.HELD else OLDEST_FIRST)
        conditions = reading_as(reading, ANY_WINDOW)
        parts += [(reading, Prepared(ordered.filter(condition))) for condition in conditions]
    return parts, unstored


class Admitted:
    """The claims that a window admits, in the order of the listing, fetched as needed."""

    def __init__(self, window: Window, filters: Filters = _NO_FILTERS) -> None:
        self.window = window
        self._projects: ProjectNames = project_names()
        parts, unstored = _prepare(filters)
        reworked: dict[Reading | None, list[Hit]] = defaultdict(list)
        for hit in to_hits(unstored, window, self._projects):
            reworked[hit.reading].append(hit)
        self._parts: list[tuple[_Part, int]] = []
        self.by_day: Counter[date] = Counter()
        for reading, stored in parts:
            part = _Part(reading, stored, reworked.pop(reading, []))
            self._parts.append((part, self._count(part)))

    @property
    def by_reading(self) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for part, size in self._parts:
            counts[part.reading.value] += size
        return dict(+counts)

    def __len__(self) -> int:
        return sum(size for _, size in self._parts)

    def hits(
        self, offset: int = 0, limit: int | None = None, reading: Reading | None = None
    ) -> list[Hit]:
        """A slice of the listing, or of one reading's part of it."""
        found: list[Hit] = []
        for part, size in self._parts:
            if reading not in (None, part.reading):
                continue
            wanted = size - offset if limit is None else min(size - offset, limit - len(found))
            if wanted > 0:
                found += self._slice(part, offset, offset + wanted)
            offset = max(0, offset - size)
        return found

    def _slice(self, part: _Part, start: int, stop: int) -> list[Hit]:
        if not part.reworked:
            return part.stored.hits(self.window, self._projects, start, stop)
        hits = part.reworked + part.stored.hits(self.window, self._projects, 0, stop)
        if part.reading is not Reading.HELD:
            hits.sort(key=lambda hit: (day_of(hit), hit.said_order))
        return hits[start:stop]

    def _count(self, part: _Part) -> int:
        if part.reading is not Reading.BEGAN:
            return part.stored.count(self.window) + len(part.reworked)
        self.by_day.update(part.stored.by_day(self.window))
        self.by_day.update(day_of(hit) for hit in part.reworked)
        return self.by_day.total()


def day_of(hit: Hit) -> date:
    """The day under which a dated hit is listed: the earliest that its anchor names."""
    anchor = hit.anchor
    return (anchor and (anchor.start or anchor.sure_from or anchor.end)) or date.min


def listing(
    window: Window,
    filters: Filters = _NO_FILTERS,
    *,
    top_k: int | None = None,
    cursor: str | None = None,
    paged: bool = False,
) -> Result:
    """Every admitted claim, or `top_k` of them.

    A page with no `top_k` holds all that began and then a few of the rest, so standing states
    never push a claim that began off it.
    """
    if top_k is not None and top_k < 1:
        raise InputError(f"top_k must be at least 1, not {top_k}.")
    offset = _offset(cursor)
    admitted = Admitted(window, filters)
    limit = top_k
    if limit is None and paged:
        began_left = max(0, admitted.by_day.total() - offset)
        limit = min(began_left, MOST_BEGAN) + (PAGE_OF_REST if offset == 0 else 10 * PAGE_OF_REST)
    hits = admitted.hits(offset, limit)
    coverage = replace(
        store_coverage(),
        admitted=len(admitted),
        returned=len(hits),
        by_reading=admitted.by_reading,
        by_day={day.isoformat(): count for day, count in sorted(admitted.by_day.items())},
    )
    warnings = store_warnings(coverage)
    left = len(admitted) - offset - len(hits)
    if left > 0:
        warnings.append(
            f"{left} more admitted claim{' is' if left == 1 else 's are'} on later pages."
        )
    following = str(offset + len(hits)) if left > 0 else None
    return Result(window, coverage, tuple(hits), tuple(warnings), following)


def said_undated(window: Window | AnyWindow, filters: Filters = _NO_FILTERS) -> QuerySet[Claim]:
    """Undated claims that were said in the window. No window admits them."""
    stored, _ = known(filters)
    said = stored.filter(shape=Shape.UNDATED, said_on__range=(window.first, window.last))
    return said.order_by("said_order", "id")


def _offset(cursor: str | None) -> int:
    if not cursor:
        return 0
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) < 12):
        raise InputError(f"{cursor[:40]!r} is not a cursor: pass a result's `next` unchanged.")
    return int(cursor)
