"""The timeline's division of a window. Every admitted claim is in exactly one section."""

from datetime import date
from enum import StrEnum

from django.db.models import F, Q, QuerySet

from claims.dating.anchor import Mood
from claims.dating.readings import Reading
from claims.dating.window import Window
from claims.models import Claim
from claims.query.filters import Filters, filtered
from claims.query.listing.admission import NEWEST_FIRST, OLDEST_FIRST, reading_as
from claims.query.listing.pages import said_undated
from claims.query.listing.prepared import ANY_WINDOW, Prepared, kept_if_unfiltered
from claims.query.result import Hit
from claims.work.projects import labels

_ON_ONE_DAY = Q(begins_by=F("first"))


class Section(StrEnum):
    """What stands apart from the days, in the order of the page."""

    SOMETIME = "sometime"  # began in the window, on no single known day
    ENDED = "ended"
    PLANNED = "planned"
    NEGATED = "negated"
    HELD = "held"
    POSSIBLE = "possible"
    UNDATED = "undated"  # said in the window, and not admitted by it

    @property
    def heading(self) -> str:
        return _WORDS[self][0]

    @property
    def meaning(self) -> str:
        return _WORDS[self][1]


_WORDS = {
    Section.SOMETIME: ("On no known day", "Began in this period, but the day was not named."),
    Section.ENDED: ("Ended", "Began earlier, and came to an end in this period."),
    Section.PLANNED: ("Planned", "Said beforehand. A plan is not proof that it happened."),
    Section.NEGATED: ("Did not happen", "Said not to have taken place."),
    Section.HELD: ("Held", "What was true in the background."),
    Section.POSSIBLE: ("Possible", "Dated too loosely to be sure that it falls in this period."),
    Section.UNDATED: ("Said then, undated", "Mentioned in this period. It may be about any time."),
}


class _Queries:
    def __init__(self, filters: Filters) -> None:
        self._filters = filters
        self.claims = filtered(filters)
        (began,) = reading_as(Reading.BEGAN, ANY_WINDOW)
        self._began = self.claims.filter(began).order_by(*OLDEST_FIRST)
        self.on_days = Prepared(self._began.filter(_ON_ONE_DAY))
        self.parts = {section: [*map(Prepared, self._parts(section))] for section in Section}

    def _parts(self, section: Section) -> list[QuerySet[Claim]]:
        if section is Section.UNDATED:
            return [said_undated(ANY_WINDOW, self._filters)]
        if section is Section.SOMETIME:
            return [self._began.exclude(_ON_ONE_DAY)]
        claims = self.claims.order_by(*NEWEST_FIRST if section is Section.HELD else OLDEST_FIRST)
        if section is Section.NEGATED:
            claims = claims.filter(mood=Mood.NEGATED)
        elif section is Section.POSSIBLE:
            claims = claims.exclude(mood=Mood.NEGATED)
        reading = Reading.POSSIBLE if section is Section.NEGATED else Reading(section.value)
        return [claims.filter(condition) for condition in reading_as(reading, ANY_WINDOW)]


_prepare = kept_if_unfiltered(_Queries)


class Sections:
    """A window's claims, fetched as needed."""

    def __init__(self, window: Window, filters: Filters) -> None:
        self.window = window
        self.projects = labels()
        self._queries = _prepare(filters)

    def by_day(self) -> dict[date, int]:
        """How many claims are known to have begun on each day, in order."""
        return self._queries.on_days.by_day(self.window)

    def on_days(self, offset: int = 0, limit: int | None = None) -> list[Hit]:
        stop = None if limit is None else offset + limit
        return self._queries.on_days.hits(self.window, self.projects, offset, stop)

    def count(self, section: Section) -> int:
        return sum(claims.count(self.window) for claims in self._queries.parts[section])

    def hits(self, section: Section, offset: int, limit: int) -> list[Hit]:
        found: list[Hit] = []
        for claims in self._queries.parts[section]:
            part = claims.hits(self.window, self.projects, offset, offset + limit - len(found))
            offset = max(0, offset - claims.count(self.window)) if offset and not part else 0
            found += part
        return found

    def nearest_days(self) -> tuple[date | None, date | None]:
        """The last day before the window, and the first after it, on which something began."""
        begun = self._queries.claims.filter(_ON_ONE_DAY, begins_by__isnull=False)
        days = begun.values_list("first", flat=True)
        return (
            days.filter(first__lt=self.window.first).order_by("-first").first(),
            days.filter(first__gt=self.window.last).order_by("first").first(),
        )


def caveat(hit: Hit, today: date) -> str:
    """What a reader must know before taking the claim at its word."""
    anchor = hit.anchor
    if hit.retired_as == "cancelled":
        return "cancelled"
    if hit.status == "retired":
        return "retired"
    if anchor and anchor.mood is Mood.PLANNED and (anchor.end or anchor.start or today) < today:
        return "unconfirmed"
    return ""
