"""The search page: passages of the archive, grouped by session."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from claims.errors import InputError
from claims.models import Project, Turn
from claims.query.search import finding
from claims.query.search.passages import MarkedPassage
from claims.query.search.plain import APART
from claims.query.search.request import Search
from claims.routes.strict import only_parameters
from claims.sources.table import AGENTS, agent_name
from claims.sources.turns import SourceKind
from claims.views.answering import typed, wants_fragment
from claims.views.sessions.places import place_url
from claims.work.projects import labels
from claims.work.sessions import titles

_FIELDS = ("q", "during", "project", "agent", "session", "words")
_PER_SESSION = 3
_PAGE = 30


@dataclass(frozen=True, slots=True)
class Group:
    """One session's passages, each with the address of its place."""

    title: str
    agent: str
    passages: list[tuple[MarkedPassage, str]]
    rest: str  # the query for all of its passages, if some are left out


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    only_parameters(request, (*_FIELDS, "cursor"))
    form = {name: typed(request, name) for name in _FIELDS}
    context: dict[str, Any] = {"form": form}
    if form["q"]:
        try:
            context |= _results(form, typed(request, "cursor"))
        except InputError as error:
            if wants_fragment(request):
                raise
            context["problem"] = str(error)
    if wants_fragment(request):
        return render(request, "claims/search/sessions.html", context)
    projects, label = Project.objects.filter(excluded=False, merged_into=None), labels()
    context["projects"] = sorted({label[project.pk] for project in projects}, key=str.casefold)
    context["agents"] = {key: agent.name for key, agent in AGENTS.items()}
    status = 400 if "problem" in context else 200
    return render(request, "claims/search/page.html", context, status=status)


def _results(form: dict[str, str], cursor: str) -> dict[str, Any]:
    asked = Search(
        form["q"],
        during=form["during"] or None,
        project=form["project"],
        agent=form["agent"],
        session=form["session"],
        words=bool(form["words"]),
        per_session=None if form["session"] else _PER_SESSION,
        limit=_PAGE,
        cursor=cursor or None,
    )
    found = finding.search(asked)

    def query(**changes: str) -> str:
        return urlencode({name: value for name, value in (form | changes).items() if value})

    groups, title = [], _titles(found.passages)
    for passages in found.by_session():
        first = passages[0]
        alone = query(session=first.session, words="on" if found.matched == "words" else "")
        groups.append(
            Group(
                title=title[first.session],
                agent=first.agent and agent_name(first.agent),
                passages=[
                    (passage, place_url(passage.session, passage.turn)) for passage in passages
                ],
                rest=alone if first.session in found.more_in else "",
            )
        )
    return {
        "groups": groups,
        "following": found.next and query(cursor=found.next),
        "apart": APART if groups and found.matched == "words" and not asked.words else "",
        "everywhere": query(during="", project="", agent="", session=""),
        "narrowed": any(form[name] for name in ("during", "project", "agent", "session")),
    }


def _titles(passages: Sequence[MarkedPassage]) -> dict[str, str]:
    """A coding session has a title. A note goes by its file's name, and a chat by its own."""
    names = {passage.session: passage.session for passage in passages}
    notes = Turn.objects.filter(
        key__in=[passage.turn for passage in passages],
        source__kind__in=[SourceKind.NOTE, SourceKind.MEMORY],
    )
    files = {name: Path(path).name for name, path in notes.values_list("session", "source__path")}
    return names | files | {name: title for name, title in titles(names).items() if title}
