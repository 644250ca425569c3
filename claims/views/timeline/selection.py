"""What a timeline URL asks for, and the URLs that ask for something near it."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from claims.dating.anchor import Basis
from claims.dating.typed import parse_window
from claims.dating.window import Window
from claims.dating.words import describe_days
from claims.errors import InputError
from claims.models import Preferences
from claims.query.filters import Filters
from claims.views.answering import typed
from claims.views.timeline.periods import unit_of, week_of

BASES = {
    Basis.STATED: "A date was named",
    Basis.SESSION: "Done in a session",
    Basis.AS_OF: "True when said",
    Basis.PROSE: "Found by the backfill",
    Basis.OWNER: "Set by you",
}
_FILTERS = ("text", "project", "subject", "basis")
_LONGEST = 500


@dataclass(frozen=True)
class Selection:
    window: Window
    filters: Filters
    today: date
    week_start: int

    @cached_property
    def narrowing(self) -> dict[str, str]:
        return {name: str(value) for name in _FILTERS if (value := getattr(self.filters, name))}

    @property
    def narrowed_to(self) -> str:
        return ", ".join(f"{name} “{value}”" for name, value in self.narrowing.items())

    @property
    def title(self) -> str:
        return describe_days(self.window.start, self.window.end)

    @cached_property
    def unit(self) -> str:
        return unit_of(self.window, self.week_start)

    @property
    def focus(self) -> date:
        """The day that stays in view when the unit changes."""
        if self.window.first <= self.today <= self.window.last:
            return self.today
        return self.window.start or self.window.last

    @cached_property
    def query(self) -> str:
        return f"during={self.window}{self._filter_query}"

    def url(self, window: Window) -> str:
        """Another window, through the same filters."""
        return f"{self._path}?during={window}{self._filter_query}"

    @cached_property
    def _path(self) -> str:
        return reverse("timeline")

    @cached_property
    def _filter_query(self) -> str:
        return f"&{urlencode(self.narrowing)}" if self.narrowing else ""


def select(request: HttpRequest, *also: str) -> Selection:
    """`also` names the view's own parameters. Any other is an error, never ignored."""
    known = ("during", "on", *_FILTERS, *also)
    for name in request.GET:
        if name not in known:
            raise InputError(f"{name[:40]!r} is not a parameter. Use {', '.join(known)}.")
        if len(typed(request, name)) > _LONGEST:
            raise InputError(f"{name} is longer than {_LONGEST} characters.")
    during, on, basis = (typed(request, name) for name in ("during", "on", "basis"))
    if during and on:
        raise InputError("Give either during or on, not both.")
    if basis and basis not in BASES:
        raise InputError(f"{basis!r} is not a basis. Use {', '.join(BASES)}.")
    preferences = Preferences.load()
    today, week_start = preferences.today(), preferences.week_start
    window = week_of(today, week_start)
    if during or on:
        window = parse_window(during or on, today, preferences.conventions)
    filters = Filters(
        project=typed(request, "project"),
        subject=typed(request, "subject"),
        basis=Basis(basis) if basis else None,
        text=typed(request, "text"),
    )
    return Selection(window, filters, today, week_start)
