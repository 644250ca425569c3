"""Draws a seeded, stratified sample. The database does the choosing: few rows are loaded."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection

from django.db.models import BigIntegerField, Case, F, QuerySet, Value, When

from claims.errors import InputError
from claims.models import Claim, Run
from claims.store.writing import writing
from review.models import Draw, Sample
from review.sitting import Sitting
from review.strata import Stratum, allocate, count_strata, unreviewed

USUAL_SIZE = 30
LARGEST_SIZE = 1000
LARGEST_SEED = 2**31 - 1

_PRIME = 2**31 - 1  # the square of a remainder fits 64 bits


def draw_sample(run: Run | None, size: int = USUAL_SIZE, seed: int | None = None) -> Sample:
    """A new sample. The same seed on the same store draws the same claims in the same order."""
    if not 1 <= size <= LARGEST_SIZE:
        raise InputError(f"A sample has from 1 to {LARGEST_SIZE:,} claims, not {size:,}.")
    latest = Sample.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    seed = latest + 1 if seed is None else seed
    claims = unreviewed(run)
    sizes = count_strata(claims)
    keys = _choose(claims, sizes, allocate(sizes, size), random.Random(seed))
    asked = {"run": run.key if run else "", "size": size, "seed": seed}
    with writing():
        if twin := Sample.objects.filter(pk__gt=latest, **asked).first():
            return twin  # of a double click
        strata = [[*stratum, count] for stratum, count in sizes.items()]
        sample = Sample.objects.create(**asked, strata=strata)
        Draw.objects.bulk_create(
            Draw(sample=sample, position=position, claim_key=key)
            for position, key in enumerate(keys)
        )
    return sample


def resume_or_draw(run: Run | None, size: int = USUAL_SIZE, seed: int | None = None) -> Sitting:
    """The unfinished sample that was drawn in this way, else a new one."""
    alike = Sample.objects.filter(run=run.key if run else "", size=size).order_by("-pk")
    if sample := (alike if seed is None else alike.filter(seed=seed)).first():
        sitting = Sitting(sample)
        short = not sitting.rulings and sitting.total < size  # the store may have grown since
        if sitting.unruled and not (short and unreviewed(run)[sitting.total :].exists()):
            return sitting
    if not unreviewed(run).exists():
        return Sitting(Sample(run=run.key if run else "", size=size, seed=seed or 0))
    return Sitting(draw_sample(run, size, seed))


def was_drawn(claim_ids: Collection[str]) -> bool:
    """Give every id that the claim may have had: it changes when an earlier mention arrives."""
    return Draw.objects.filter(claim_key__in=list(claim_ids)[:500]).exists()


def _choose(
    claims: QuerySet[Claim], sizes: Counter[Stratum], shares: Counter[Stratum], rng: random.Random
) -> list[str]:
    """Each claim draws a lot, and in each stratum the lowest lots win."""
    lot = (F("pk") * _number(rng.randrange(1, _PRIME)) + _number(rng.randrange(_PRIME))) % _PRIME
    # Only lots under a cutoff are loaded: about three times as many as the stratum needs.
    # The largest stratum's condition comes first, since most rows match it.
    cutoffs = [
        When(**stratum._asdict(), then=_number(_PRIME * (3 * shares[stratum] + 25) // size))
        for stratum, size in sizes.most_common()
        if shares[stratum]
    ]
    low = claims.annotate(lot=lot * lot % _PRIME).filter(lot__lt=Case(*cutoffs, default=_number(0)))
    entries = defaultdict(list)
    for *stratum, drawn, key in low.values_list(*Stratum._fields, "lot", "key"):
        entries[Stratum(*stratum)].append((drawn, key))
    keys = [key for s in sorted(entries) for _, key in sorted(entries[s])[: shares[s]]]
    rng.shuffle(keys)  # so that a sample left half-way is still a fair one
    return keys


def _number(value: int) -> Value:
    return Value(value, BigIntegerField())
