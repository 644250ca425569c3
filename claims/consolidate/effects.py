"""What rulings do to mentions. `Mention.ruled` is only a cache of `ruled_by`."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from django.db.models import prefetch_related_objects

from claims.consolidate.meaning import Ruled
from claims.consolidate.threads import touch
from claims.models import Mention, Ruling
from claims.store.writing import batches

IMPORTED = "import"  # in `spared_from`: the retirement that an imported claim came with


@dataclass(frozen=True, slots=True)
class Effect:
    """One ruling's changes. `parts` are for the mentions that a split made, by their keys."""

    change: Ruled = field(default_factory=Ruled)
    parts: Mapping[str, Ruled] = field(default_factory=dict)
    asked: str = ""  # a digest of the request, by which a repeat of it is known

    def to_json(self) -> dict[str, Any]:
        parts = {key: part.to_json() for key, part in self.parts.items()}
        return {"change": self.change.to_json(), "parts": parts, "asked": self.asked}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        parts = {key: Ruled.from_json(part) for key, part in data.get("parts", {}).items()}
        return cls(Ruled.from_json(data.get("change")), parts, data.get("asked", ""))


def standing(rulings: Iterable[Ruling]) -> list[Ruling]:
    """Those that none of the others undoes, oldest first."""
    rulings = sorted(rulings, key=lambda ruling: (ruling.ruled_at, ruling.key))
    undone = {ruling.undoes_id for ruling in rulings}
    return [r for r in rulings if r.pk not in undone and r.verdict != Ruling.Verdict.UNDO]


def ruled_by(key: str, rulings: Collection[Ruling]) -> Ruled:
    """What the rulings on the mention with this key come to. A later word outranks an earlier."""
    ruled, in_force = Ruled(), standing(rulings)
    for ruling in in_force:
        effect = Effect.from_json(ruling.effect)
        ruled = _followed_by(ruled, effect.parts.get(key, effect.change))
    if any(key in r.effect.get("parts", ()) and r not in in_force for r in rulings):
        return replace(ruled, discarded=True)  # a part of a split that was undone
    return ruled


def recompute_ruled(mentions: Iterable[Mention]) -> set[str]:
    """Set `ruled` from each stored mention's rulings, and return the threads that went stale.

    Call it inside `writing`, after linking rulings and their undos to the mentions.
    """
    changed = []
    for batch in batches(mention.pk for mention in mentions):
        fresh = list(Mention.objects.filter(pk__in=batch))
        prefetch_related_objects(fresh, "rulings")
        for mention in fresh:
            ruled = ruled_by(mention.key, list(mention.rulings.all()))
            stored = None if ruled == Ruled() else ruled.to_json()
            if stored != mention.ruled:
                mention.ruled = stored
                mention.save(update_fields=["ruled"])
                changed.append(mention)
    return touch(changed)


def _followed_by(ruled: Ruled, change: Ruled) -> Ruled:
    return Ruled(
        verdict=change.verdict or ruled.verdict,
        anchor=change.anchor if change.verdict else ruled.anchor,
        text=change.text or ruled.text,
        discarded=ruled.discarded or change.discarded,
        spared_from=tuple(dict.fromkeys(ruled.spared_from + change.spared_from)),
        upheld=tuple(dict.fromkeys(ruled.upheld + change.upheld)),
    )
