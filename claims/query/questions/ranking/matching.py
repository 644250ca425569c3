"""Which claims and turns hold each of a question's terms, and how telling each term is."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from claims.models import Claim, Project
from claims.query.embedding import claim_count
from claims.query.questions.ranking.scope import Ids, Scores, as_ids, ids_of
from claims.query.questions.terms import Term
from claims.store import fulltext

_LIGHT = 0.4  # the weight left to a word such as "go"
_TOO_COMMON_FOR_CONTEXT = 3000  # claims
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")  # Thai, Lao, Japanese, Chinese


@dataclass(frozen=True, slots=True)
class Match:
    term: Term
    claims: Ids
    turns: Ids
    weight: float

    @property
    def found(self) -> bool:
        return bool(len(self.claims) or len(self.turns))


def match_terms(terms: Sequence[Term]) -> list[Match]:
    """Weights are BM25's inverse document frequencies, worked out here for either database."""
    total = claim_count()
    projects = {name.casefold(): pk for pk, name in Project.objects.values_list("pk", "name")}
    matches = []
    for term in terms:
        claims, turns = _rows(fulltext.CLAIMS, term), as_ids(())
        if term.word in projects:
            claims = _union(claims, ids_of(Claim.objects.filter(project=projects[term.word])))
        if _UNSPACED.search(term.word):
            claims = _union(claims, ids_of(Claim.objects.filter(text__contains=term.word)))
        if len(claims) < _TOO_COMMON_FOR_CONTEXT:
            turns = _rows(fulltext.TURNS, term)
        count = min(total, max(len(claims), len(turns), 1))
        weight = math.log(1 + (total - count + 1) / (count + 0.5))
        matches.append(Match(term, claims, turns, weight * (_LIGHT if term.light else 1)))
    return matches


def summed(rows: Sequence[Ids], weights: Sequence[float]) -> tuple[Ids, Scores]:
    """Every id in the lists, with the sum of the weights of the lists that hold it."""
    totals = np.zeros(max((ids[-1] + 1 for ids in rows if len(ids)), default=0), np.float32)
    for ids, weight in zip(rows, weights, strict=True):
        totals[ids] += weight
    held = np.flatnonzero(totals)
    return held, totals[held]


def holds(rows: Ids, ids: Ids) -> NDArray[np.bool_]:
    """Which of `ids` are among the sorted `rows`."""
    if not len(rows):
        return np.zeros(ids.shape, bool)
    held: NDArray[np.bool_] = rows[np.searchsorted(rows, ids).clip(max=len(rows) - 1)] == ids
    return held


def _rows(index: fulltext.Index, term: Term) -> Ids:
    return np.sort(np.fromstring(fulltext.rows_with(index, term.forms), np.int64, sep=","))


def _union(some: Ids, others: Ids) -> Ids:
    return summed([some, np.sort(others)], [1, 1])[0]
