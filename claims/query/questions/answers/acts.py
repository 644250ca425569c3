"""Finds what coding sessions and repositories did, by the words of a question."""

import re
from collections.abc import Sequence

from django.db.models import QuerySet

from claims.extract.statement import Topic
from claims.models import Claim
from claims.query.listing.admission import admitted
from claims.query.questions.case import Case
from claims.query.questions.ranking.matching import holds
from claims.query.questions.ranking.scope import Scope, as_ids
from claims.store.bulk import among


def acts_with_its_words(
    case: Case, topics: Sequence[Topic], framing: re.Pattern[str]
) -> QuerySet[Claim]:
    """The claims of these topics that hold each telling word but those that `framing` matches."""
    claims = Scope(case.filters).stored.filter(topic__in=topics)
    if case.window:
        claims = claims.filter(admitted(case.window))
    telling = [m for m in case.matches if not (m.term.light or framing.fullmatch(m.term.word))]
    if not telling:
        return claims
    pks = as_ids(claims.values_list("pk", flat=True))
    for match in telling:
        pks = pks[holds(match.claims, pks)]
    return claims.filter(pk__in=among(pks.tolist()))
