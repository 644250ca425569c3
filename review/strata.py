"""The anchors that a review is about, in strata by rule and precision."""

import heapq
from collections import Counter
from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet

from claims.dating.anchor import Anchor, Basis
from claims.models import Claim, Mention, Run
from claims.rulings.corrections import OWNERS_RULE
from claims.rulings.rule_decisions import find_run

ALL = "all"  # in place of a run: all that the machine dated


class Stratum(NamedTuple):
    basis: str
    rule: str
    precision: str

    @classmethod
    def of(cls, anchor: Anchor) -> "Stratum":
        return cls(anchor.basis.value, anchor.rule, anchor.precision.value)


def runs() -> QuerySet[Run]:
    """Those that still have anchors, latest first."""
    dated = Exists(Mention.objects.filter(run=OuterRef("pk")))
    return Run.objects.filter(dated).order_by("-started_at", "-pk")


def unreviewed(run: Run | None) -> QuerySet[Claim]:
    """The claims that this run dated, or with no run all that the machine did."""
    claims = Claim.objects.filter(verdict="").exclude(basis__in=("", Basis.OWNER))
    claims = claims.exclude(rule=OWNERS_RULE)
    if run is None:
        return claims
    return claims.filter(key__in=Mention.objects.filter(run=run).values("claim_id"))


def default_run() -> Run | None:
    """The latest run, for as long as there is something to decide about it."""
    run = runs().first()
    if run is None or run.state != Run.State.OPEN:
        return None
    # From the mentions' side, so that the search ends at the first that it finds.
    waiting = Mention.objects.filter(run=run, claim__verdict="").exclude(claim__basis="")
    return run if waiting.exists() else None


def count_strata(claims: QuerySet[Claim]) -> Counter[Stratum]:
    rows = claims.values_list(*Stratum._fields).annotate(size=Count("*")).order_by()
    return Counter({Stratum(*row[:3]): row[3] for row in rows})


def allocate(sizes: Mapping[Stratum, int], total: int) -> Counter[Stratum]:
    """How many to draw from each: every rule and precision first, then every pair of them.

    The rest go by the square root of size. That lies between equal shares, which say most about
    each rule, and proportional ones, which say most about the whole.
    """
    shares: Counter[Stratum] = Counter()
    waiting = sorted(sizes, key=lambda stratum: (-sizes[stratum], stratum))
    rules: set[tuple[str, str]] = set()
    precisions: set[str] = set()
    while waiting and len(shares) < total:
        stratum = max(waiting, key=lambda s: (s[:2] not in rules, s.precision not in precisions))
        waiting.remove(stratum)
        shares[stratum] = 1
        rules.add(stratum[:2])
        precisions.add(stratum.precision)

    def bid(stratum: Stratum) -> tuple[float, Stratum]:
        return -sqrt(sizes[stratum]) / (shares[stratum] + 0.5), stratum

    bids = sorted(bid(stratum) for stratum in shares if sizes[stratum] > 1)
    for _ in range(min(total, sum(sizes.values())) - len(shares)):
        _, stratum = heapq.heappop(bids)
        shares[stratum] += 1
        if shares[stratum] < sizes[stratum]:
            heapq.heappush(bids, bid(stratum))
    return shares


def chosen_run(key: str | None) -> Run | None:
    """What a caller means by a run's key, by `ALL`, or by neither."""
    if not key:
        return default_run()
    return None if key == ALL else find_run(key)
