"""The tools that read and add claims. Their signatures and docstrings are what the agent reads."""

import os
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from claims.dating.said import parse_said
from claims.errors import InputError
from claims.query.hits import to_hits
from claims.query.projects import project_named
from claims.query.request import Query, run_query
from claims.sources.projects import ProjectFinder
from claims.sources.turns import ProjectRef
from claims.store.lookup import find_claim
from memoryweb.mcp import wording
from memoryweb.mcp.arguments import taking

PAGE = 100  # claims of a listing, if they fit
_MOST_IN_PAGE = 400  # more could never fit


@taking(Query)
def query(asked: Query) -> str:
    """Answer a question from the user's memory, or list all that happened or held in a window.

    Leave dates in the question as the user said them ("last week", "the weekend after I moved"):
    the window is worked out here. Each claim ends in its [id], for `get_source`, and each
    quoted passage has a [turn], for `read_around`.
    """
    if asked.top_k is not None and asked.top_k < 1:
        raise InputError("`top_k` is a number from 1 up.")
    return _listed(asked) if asked.question is None else _answered(asked)


def _listed(asked: Query) -> str:
    result = run_query(replace(asked, top_k=min(asked.top_k or PAGE, _MOST_IN_PAGE)))
    # Asked again for fewer, so that the cursor leads to the first claim that did not fit.
    while len(told := wording.listing(result)) > wording.LONGEST and len(result.hits) > 1:
        fitting = len(result.hits) * wording.LONGEST // len(told)
        result = run_query(replace(asked, top_k=max(1, fitting)))
    return told


def _answered(asked: Query) -> str:
    result = run_query(asked, catch_up=True)
    top_k, told = len(result.hits), wording.answer(result)
    # Selected again and not cut short, which would lose the window's last days.
    while len(told) > wording.LONGEST and top_k > 1:
        top_k = max(1, min(top_k * 9 // 10, top_k * wording.LONGEST // len(told)))
        told = wording.answer(run_query(replace(asked, top_k=top_k)))
        told += f"\nNote: top_k was lowered to {top_k}, to keep this short."
    return told


def get_source(id: Annotated[str, Field(description="A claim's id: c_…")]) -> str:
    """Open a claim: the words that it rests on, who said them and when, and why it has its date."""
    return wording.source(find_claim(id.strip().strip("[]")))


def remember(
    fact: Annotated[
        str,
        Field(description="A sentence that stands alone: 'The user moved to Mumbai yesterday.'"),
    ],
    said_at: Annotated[
        str | None,
        Field(description="The day it was said, not the day it happened: 2026-10-14. Default: now"),
    ] = None,
    project: Annotated[
        str, Field(description="If it is about a project: its name, or its folder's full path")
    ] = "",
) -> str:
    """Store a new fact that the user wants kept. Never store what `query` returned.

    Keep the user's own words for time ("yesterday", "since March"): they are read against
    `said_at`. A fact that cannot be placed in time is kept undated.
    """
    from claims.ingest.remember import remember as store

    claims = store(fact, None if said_at is None else parse_said(said_at), _project(project))
    return wording.remembered(to_hits(claims))


def _project(name: str) -> ProjectRef | None:
    if not name.strip():
        return None
    if os.path.isabs(name):
        return ProjectFinder().project_of(name)
    known = project_named(name)
    return ProjectRef(known.root, known.name)
