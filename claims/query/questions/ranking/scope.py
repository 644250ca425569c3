"""The claims that a question may draw on: those that pass its filters and meet its window."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.db.models import Q, QuerySet
from numpy.typing import NDArray

from claims.dating.readings import read
from claims.dating.window import Window
from claims.models import Claim
from claims.query.filters import Filters
from claims.query.hits import project_names, to_hits
from claims.query.listing.admission import admitted
from claims.query.listing.hindsight import known
from claims.query.result import Hit
from claims.store.bulk import among

Ids = NDArray[np.int64]
Scores = NDArray[np.float32]

_FIRST_LOOK = 5  # times as many as are wanted


class Found(NamedTuple):
    pk: int
    hit: Hit
    slot: str


class Scope:
    """With `as_of`, a claim that has changed since is seen as it was, under its stored id."""

    def __init__(self, filters: Filters, window: Window | None = None) -> None:
        self.filters = filters
        self.window = window
        self.projects = project_names()
        self.stored, unstored = known(filters)
        keys = among([claim.key for claim in unstored])
        pks = dict(Claim.objects.filter(key__in=keys).values_list("key", "pk")) if unstored else {}
        self.reworked = {
            pks[claim.key]: claim
            for claim in unstored
            if claim.key in pks and (window is None or read(claim.anchor, window))
        }

    def best(self, ids: Ids, scores: Scores, count: int) -> list[int]:
        """The `count` claims in scope with the highest scores. Of equals, the newest."""
        if self.window is None and self.filters == Filters():
            return _highest(ids, scores, count)
        # Checking the best few is cheap, and enough unless the scope is a small part of the store.
        leading = _highest(ids, scores, count * _FIRST_LOOK)
        inside = self._inside(leading)
        if len(inside) >= count or len(leading) == len(ids):
            return [pk for pk in leading if pk in inside][:count]
        kept = np.isin(ids, self._ids, kind="table")
        return _highest(ids[kept], scores[kept], count)

    def fetch(self, pks: Collection[int]) -> list[Found]:
        """Those of these claims that are in scope, in the same order."""
        claims = self.stored.filter(pk__in=among(pks))
        places = {key: (pk, slot) for pk, key, slot in claims.values_list("pk", "key", "slot")}
        hits = to_hits(claims, self.window, self.projects)
        for pk in self.reworked.keys() & pks:
            claim = self.reworked[pk]
            places[claim.key] = pk, claim.slot
            hits += to_hits([claim], self.window, self.projects)
        found = {
            place[0]: Found(place[0], hit, place[1])
            for hit in hits
            if (hit.reading or not self.window) and (place := places.get(hit.id))
        }
        return [found[pk] for pk in pks if pk in found]

    def _inside(self, pks: list[int]) -> set[int]:
        claims = self.stored.filter(pk__in=among(pks))
        if self.window:
            # As a column and not a condition, so that the planner looks the claims up by id.
            rows = claims.annotate(met=admitted(self.window)).values_list("pk", "met")
            inside = {pk for pk, met in rows if met}
        else:
            inside = set(claims.values_list("pk", flat=True))
        return inside | (self.reworked.keys() & pks)

    @cached_property
    def _ids(self) -> Ids:
        claims = self.stored.filter(admitted(self.window) if self.window else Q())
        return np.concatenate([ids_of(claims), as_ids(self.reworked)])


def said_within(pks: list[int], window: Window) -> list[int]:
    days = dict(Claim.objects.filter(pk__in=among(pks)).values_list("pk", "said_on"))
    return [pk for pk in pks if (day := days.get(pk)) and window.first <= day <= window.last]


def as_ids(pks: Iterable[int]) -> Ids:
    return np.fromiter(pks, np.int64)


def ids_of(claims: QuerySet[Claim]) -> Ids:
    return as_ids(claims.values_list("pk", flat=True))


def _highest(ids: Ids, scores: Scores, count: int) -> list[int]:
    if len(ids) > count:
        kept = scores >= np.partition(scores, -count)[-count]
        ids, scores = ids[kept], scores[kept]
    highest: list[int] = ids[np.lexsort((-ids, -scores))[:count]].tolist()
    return highest
