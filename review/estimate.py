"""The verdict on a run, or on all that the machine dated. Only drawn rulings count."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from claims.consolidate.overrides import GENERALISED
from claims.models import Run
from claims.rulings.record import in_force
from review.intervals import BAR, Count, Interval, weighted
from review.judgements import judgements
from review.models import Sample
from review.strata import Stratum, count_strata, unreviewed


@dataclass(frozen=True, slots=True)
class Score:
    size: int
    ruled: int
    right: int
    unreviewed: int
    precision: Interval | None

    def to_json(self) -> dict[str, Any]:
        interval = self.precision
        return {
            "anchors": self.size,
            "ruled": self.ruled,
            "right": self.right,
            "unreviewed": self.unreviewed,
            "precision": interval and round(interval.share, 4),
            "low": interval and round(interval.low, 4),
            "high": interval and round(interval.high, 4),
        }


@dataclass(frozen=True, slots=True)
class Estimate:
    run: Run | None
    overall: Score
    rules: dict[tuple[str, str], Score]  # by basis and rule, the least precise first
    hand_picked: int  # rulings that were left out
    unseen: int  # unreviewed anchors in strata that have no ruling
    wrong: tuple[int, int, int] | None  # among the other unreviewed: likeliest, fewest and most

    @property
    def more(self) -> int | None:
        """The rulings that would show precision to be above or below the bar."""
        overall = self.overall
        more = overall.precision.rulings_to_settle(overall.ruled) if overall.precision else None
        return more if more is None else min(more, overall.unreviewed)

    def to_json(self) -> dict[str, Any]:
        wrong = self.wrong and dict(zip(("expected", "low", "high"), self.wrong, strict=True))
        return {
            "run": self.run and self.run.key,
            "overall": self.overall.to_json(),
            "rules": [
                {"basis": basis, "rule": rule, **score.to_json()}
                for (basis, rule), score in self.rules.items()
            ],
            "hand_picked": self.hand_picked,
            "unseen": self.unseen,
            "wrong": wrong,
            "bar": BAR,
            "more": self.more,
        }


def estimate(run: Run | None) -> Estimate:
    judged = [j for j in judgements(in_force()) if run is None or j.before.run == run.key]
    ruled = Counter(Stratum.of(j.proposed) for j in judged if j.drawn)
    right = Counter(Stratum.of(j.proposed) for j in judged if j.drawn and j.right)
    rest = count_strata(unreviewed(run))
    # A stratum keeps its weight when a generalisation or a rollback empties it.
    sizes = rest + ruled
    for strata in Sample.objects.filter(run=run.key if run else "").values_list(
        "strata", flat=True
    ):
        drawn_from = {Stratum(*row[:3]): row[3] for row in strata}
        sizes |= Counter({stratum: size for stratum, size in drawn_from.items() if ruled[stratum]})

    def score(strata: Collection[Stratum]) -> Score:
        totals = (sum(counts[stratum] for stratum in strata) for counts in (sizes, ruled, right))
        size, ruled_on, found_right = totals
        precision = weighted([Count(sizes[s], ruled[s], right[s]) for s in strata])
        return Score(size, ruled_on, found_right, sum(rest[s] for s in strata), precision)

    by_rule = defaultdict(list)
    for stratum in sizes:
        by_rule[stratum.basis, stratum.rule].append(stratum)
    scores = {rule: score(strata) for rule, strata in sorted(by_rule.items())}
    unseen = sum(size for stratum, size in rest.items() if not ruled[stratum])
    return Estimate(
        run,
        overall=score([stratum for stratum in sizes if stratum.rule != GENERALISED]),
        rules=dict(sorted(scores.items(), key=lambda item: _worst_first(item[1]))),
        hand_picked=sum(not j.drawn for j in judged),
        unseen=unseen,
        wrong=_wrong_among([Count(size, ruled[s], right[s]) for s, size in rest.items()]),
    )


def _wrong_among(strata: Collection[Count]) -> tuple[int, int, int] | None:
    if (interval := weighted(strata)) is None:
        return None
    size = sum(stratum.size for stratum in strata if stratum.ruled)
    likeliest, fewest, most = (
        size * (1 - s) for s in (interval.share, interval.high, interval.low)
    )
    return round(likeliest), round(fewest), round(most)


def _worst_first(score: Score) -> tuple[float, int]:
    return score.precision.share if score.precision else 2, -score.size
