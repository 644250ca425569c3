"""The turn that a claim came from, and the turns around it, as evidence of what it is about.

"Two cats and a dog" answers "What pets do you have?", and only the turn before says "pets".
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from claims.models import Claim, Mention, Turn
from claims.query.questions.ranking.matching import Match, summed
from claims.query.questions.ranking.scope import Found, Ids, Scope, as_ids
from claims.store.bulk import among

# What a term is worth in the turn at each distance from a claim's own, where the claim's is 1.
WORTH = {-2: 0.3, -1: 0.5, 0: 0.7, 1: 0.3, 2: 0.2}
_TURNS = 40
_OFFSETS = np.array([*WORTH])


class Context(NamedTuple):
    speakers: list[str]  # for each claim
    turns: Ids  # a row for each claim and a column for each distance; 0 where there is none


def claims_in_context(matches: Sequence[Match], scope: Scope, count: int) -> list[int]:
    """Claims of the turns that match best, and of the replies to those."""
    turns, scores = summed([match.turns for match in matches], [m.weight for m in matches])
    best = np.lexsort((-turns, -scores))[:_TURNS]
    worth: dict[int, float] = {}
    for turn, score in zip(turns[best].tolist(), scores[best].tolist(), strict=True):
        for offset in (0, -1, 1):
            worth[turn - offset] = max(worth.get(turn - offset, 0), score * WORTH[offset])
    if not worth:
        return []
    mentions = Mention.objects.filter(turn__in=among(worth))
    turn_of = dict(mentions.values_list("claim__key", "turn"))
    pks = dict(Claim.objects.filter(key__in=among(turn_of)).values_list("pk", "key"))
    claim_scores = np.array([worth[turn_of[key]] for key in pks.values()], np.float32)
    return scope.best(as_ids(pks), claim_scores, count)


def context_of(claims: Sequence[Found]) -> Context:
    """Turns are archived in order, so a turn's neighbours in a session have the ids next to its."""
    keys = [found.hit.id.removeprefix("c_") for found in claims]
    turn_of = dict(Mention.objects.filter(key__in=among(keys)).values_list("key", "turn"))
    own = [turn_of.get(key, 0) for key in keys]
    around = as_ids(own)[:, None] + _OFFSETS
    rows = Turn.objects.filter(pk__in=among(np.unique(around).tolist()))
    sessions, speakers = {}, {}
    for pk, source, session, speaker in rows.values_list("pk", "source", "session", "speaker"):
        sessions[pk], speakers[pk] = (source, session), speaker
    beside = [
        [pk if pk in sessions and sessions[pk] == sessions.get(turn) else 0 for pk in row]
        for turn, row in zip(own, around.tolist(), strict=True)
    ]
    return Context([speakers.get(turn, "") for turn in own], np.array(beside, np.int64))
