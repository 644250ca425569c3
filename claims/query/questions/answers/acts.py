"""Finds what coding sessions and repositories did, by the words of a question."""

import re
from dataclasses import dataclass

from django.db.models import QuerySet

from claims.extract.statement import Topic
from claims.models import Claim
from claims.query.listing.admission import admitted
from claims.query.questions.case import Case
from claims.query.questions.ranking.matching import Match, holds
from claims.query.questions.ranking.scope import Scope, as_ids
from claims.store.bulk import among


@dataclass(frozen=True, slots=True)
class Act:
    topics: tuple[Topic, ...]
    told_as: str  # a pattern for what follows the actor in its claim
    asked_as: str  # and for the words of a question that only name it


# One claim tells of a commit and of the pull request that was opened for it.
_OF_CHANGES = (Topic.COMMIT, Topic.PULL_REQUEST)
COMMIT = Act(_OF_CHANGES, "committed ", "commits?")
MERGE = Act(_OF_CHANGES, "merged ", "merged?|branch|main|master|day")
REQUEST_MERGE = Act((Topic.PULL_REQUEST,), "merged ", f"{MERGE.asked_as}|pull|request|pr")
REQUEST = Act((Topic.PULL_REQUEST,), ".*(pull|merge) request", "pull|requests|prs")
RELEASE = Act((Topic.RELEASE,), "(published|tagged) ", "releases?")


def topic_of(act: Act, case: Case) -> list[Match]:
    """The question's telling words, but for those that name the act."""
    names_it = re.compile(act.asked_as).fullmatch
    return [one for one in case.matches if not (one.term.light or names_it(one.term.word))]


def claims_of(act: Act, case: Case) -> QuerySet[Claim]:
    """Those that hold the question's topic."""
    claims = Scope(case.filters).stored.filter(topic__in=act.topics)
    if case.window:
        claims = claims.filter(admitted(case.window))
    if telling := topic_of(act, case):
        pks = as_ids(claims.values_list("pk", flat=True))
        for match in telling:
            pks = pks[holds(match.claims, pks)]
        claims = claims.filter(pk__in=among(pks.tolist()))
    return claims.filter(text__regex=rf"^\w+ \w+ {act.told_as}")
