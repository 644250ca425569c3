"""Turns and questions for the tests of episodes, made without a transcript or an ingest."""

from datetime import UTC, datetime, timedelta
from itertools import count

import numpy as np

from claims.models import Project, Source, Turn
from claims.query.episodes.question import terms_of
from claims.query.episodes.terms import Asked
from claims.query.episodes.wants import Want
from claims.query.search.passages import Archived
from claims.sources.turns import Outcome, ToolCall, ToolKind

_numbers = count(1)
_START = datetime(2026, 3, 2, 9, tzinfo=UTC)


def turn(role, text, call=None, delegated=False):
    pk = next(_numbers)
    at = _START + timedelta(seconds=pk)
    said = (pk, f"t{pk}", "s", at, at.date(), role, "", delegated)
    return Archived(*said, "coding", "claude-code", "orchard", text, call)


def you(text):
    return turn("owner", text)


def agent(text):
    return turn("agent", text)


def called(kind, text, output="", outcome=Outcome.DONE, **details):
    return turn("tool", text, ToolCall(kind.value, outcome, output, details, kind))


def ran(command, output="", outcome=Outcome.DONE, **details):
    return called(ToolKind.SHELL, command, output, outcome, **details)


def edited(path, **details):
    return called(ToolKind.EDIT, path, **details)


def read(path, output):
    return called(ToolKind.READ, path, output)


def plan(text):
    return called(ToolKind.PLAN, text)


def asked(question, want=Want.WHAT):
    """With every term equally rare."""
    terms = terms_of(question)
    weights = np.array([term.sort.weight for term in terms])
    rare, none = np.ones(len(terms)), np.zeros(len(terms), bool)
    return Asked(terms, weights / weights.sum(), rare, none, want)


def store(session, day, *turns, project="orchard"):
    """Archive these turns as a session on that day of March 2026, a minute apart."""
    source = Source.objects.create(key=session, path=f"/example/{session}.jsonl")
    owner, _ = Project.objects.get_or_create(root=f"/example/{project}", name=project)
    start = _START.replace(day=day)
    Turn.objects.bulk_create(
        Turn(
            key=f"{session}-{position}",
            source=source,
            session=session,
            position=position,
            role=one.role,
            voice="coding",
            agent="claude-code",
            delegated=one.delegated,
            project=owner,
            said_at=start + timedelta(minutes=position),
            said_on=start.date(),
            text=one.text,
            tool=one.call and one.call.to_json(),
        )
        for position, one in enumerate(turns)
    )
