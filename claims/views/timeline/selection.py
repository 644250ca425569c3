"""What a timeline URL asks for, and the URLs that ask for something near it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any
from urllib.parse import quote_plus, urlencode

from django.http import HttpRequest
from django.urls import reverse

from claims.dating.anchor import Basis
from claims.dating.typed import parse_window
from claims.dating.window import Window
from claims.dating.words import describe_days
from claims.errors import InputError
from claims.models import Preferences
from claims.query.filters import Filters, subjects_named
from claims.routes.strict import only_parameters
from claims.views.answering import wants_fragment
from claims.views.timeline.periods import unit_of, week_of
from claims.work.agents import agent_named
from claims.work.projects import projects_named

BASES = {
    Basis.STATED: "A date was named",
    Basis.SESSION: "Done in a session",
    Basis.ENTRY: "Logged in a journal entry",
    Basis.AS_OF: "True when said",
    Basis.PROSE: "Found by the backfill",
    Basis.OWNER: "Set by you",
}
_FILTERS = ("text", "project", "agent", "subject", "basis")
_LONGEST = 500


@dataclass(frozen=True)
class Selection:
    window: Window
    filters: Filters
    today: date
    week_start: int
    time_zone: str = "UTC"
    page: str = "timeline"  # the name of the URL that its links lead to
    # By field, what was typed and why it could not be used. The page is made without it.
    refused: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def status(self) -> int:
        return 400 if self.refused else 200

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

    def project_url(self, project: str) -> str:
        """This window and its other filters, narrowed to one project."""
        return f"{self._url_without_project}&project={quote_plus(project)}"

    @cached_property
    def _url_without_project(self) -> str:
        others = {name: value for name, value in self.narrowing.items() if name != "project"}
        return f"{self._path}?{urlencode({'during': self.window, **others})}"

    @cached_property
    def _path(self) -> str:
        return reverse(self.page)

    @cached_property
    def _filter_query(self) -> str:
        return f"&{urlencode(self.narrowing)}" if self.narrowing else ""


def select(
    request: HttpRequest,
    *also: str,
    page: str = "timeline",
    filters: tuple[str, ...] = _FILTERS,
    lenient: bool = False,
) -> Selection:
    """`also` names the view's own parameters. If `lenient`, a mistyped field is only `refused`."""
    only_parameters(request, ("during", "on", *filters, *also))
    given = {name: request.GET.get(name, "").strip() for name in request.GET}
    if given.get("during") and given.get("on"):
        raise InputError("Give either during or on, not both.")
    given["during"] = given.get("during") or given.get("on", "")
    preferences = Preferences.load()
    today, conventions = preferences.today(), preferences.conventions
    readers: dict[str, Callable[[str], Any]] = {
        "during": lambda text: parse_window(text, today, conventions),
        "text": str,
        "project": lambda name: projects_named(name) and name,
        "agent": agent_named,
        "subject": lambda name: subjects_named(name) and name,
        "basis": _basis,
    }
    read, refused = {}, {}
    for name in filter(given.get, readers):
        try:
            if len(given[name]) > _LONGEST:
                raise InputError(f"{name} is longer than {_LONGEST} characters.")
            read[name] = readers[name](given[name])
        except InputError as error:
            if not lenient or wants_fragment(request):
                raise
            refused[name] = {"typed": given[name][:_LONGEST], "cause": str(error)}
    week_start, zone = preferences.week_start, conventions.time_zone
    window = read.pop("during", week_of(today, week_start))
    return Selection(window, Filters(**read), today, week_start, zone, page, refused)


def _basis(name: str) -> Basis:
    if name not in BASES:
        raise InputError(f"{name[:40]!r} is not a basis. Use {', '.join(BASES)}.")
    return Basis(name)
