"""How far the owner has got through a sample. All of it follows from the stored rulings."""

from dataclasses import dataclass

from django.utils import timezone

from claims.models import Claim, Mention, Ruling
from claims.rulings.decisions import Verdict
from claims.rulings.record import in_force
from claims.store.bulk import among
from claims.store.writing import writing
from review.judgements import is_right
from review.models import Draw, Sample


@dataclass(frozen=True, slots=True)
class Place:
    draw: Draw
    claim_id: str  # as it is now, after any merge
    ruling: Ruling | None

    @property
    def mark(self) -> str:
        if self.ruling:
            return "right" if is_right(self.ruling) else "wrong"
        return "skipped" if self.draw.skipped_at else "waiting"


class Sitting:
    """A claim that was forgotten, merged or left undated since the draw drops out."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        draws = list(sample.draws.order_by("position")) if sample.pk else []
        firsts = Mention.objects.filter(key__in=among([draw.claim_key[2:] for draw in draws]))
        now = {f"c_{key}": claim for key, claim in firsts.values_list("key", "claim__key")}
        judging = in_force().filter(claim_key__in=among({*now, *now.values()}))
        judging = judging.exclude(verdict__in=(Verdict.REOPEN, Verdict.UPHOLD))
        ruled = {ruling.claim_key: ruling for ruling in judging if is_right(ruling) is not None}
        dated = Claim.objects.filter(key__in=among({*now.values()}), verdict="").exclude(basis="")
        open_ids = set(dated.values_list("key", flat=True))

        self.places: list[Place] = []
        for draw in draws:
            claim_id = now.get(draw.claim_key, "")
            ruling = ruled.get(draw.claim_key) or ruled.get(claim_id)
            if ruling or claim_id in open_ids:
                self.places.append(Place(draw, claim_id, ruling))
                open_ids.discard(claim_id)
        self.total = len(self.places)
        self.rulings = [place.ruling for place in self.places if place.ruling]
        self.unruled = [place for place in self.places if not place.ruling]
        self.skipped = [place for place in self.unruled if place.draw.skipped_at]
        self.current = next((place for place in self.unruled if not place.draw.skipped_at), None)

    @property
    def number(self) -> int:
        """Of the card that is showing."""
        return len(self.rulings) + len(self.skipped) + 1

    @property
    def last_step(self) -> Place | None:
        """The ruling or the skip that an undo would take back."""
        steps = {
            moment: place
            for place in self.places
            if (moment := place.ruling.ruled_at if place.ruling else place.draw.skipped_at)
        }
        return steps[max(steps)] if steps else None


def latest_sitting() -> Sitting | None:
    sample = Sample.objects.order_by("-pk").first()
    return Sitting(sample) if sample else None


def skip(draw: int) -> None:
    with writing():
        Draw.objects.filter(pk=draw, skipped_at=None).update(skipped_at=timezone.now())


def unskip(sample: int, draw: int = 0) -> None:
    """One draw, or all of the sample's."""
    draws = Draw.objects.filter(sample=sample)
    with writing():
        (draws.filter(pk=draw) if draw else draws).update(skipped_at=None)
