"""What the rulings that stand say of the machine's anchors: one judgement for each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from claims.consolidate import meaning
from claims.consolidate.effects import Effect
from claims.dating.anchor import Anchor, Basis
from claims.models import Ruling
from claims.rulings.corrections import OWNERS_RULE
from claims.rulings.snapshots import Snapshot


@dataclass(frozen=True, slots=True)
class Judgement:
    before: Snapshot  # at the first ruling, which is the one that saw the machine's anchor
    proposed: Anchor
    ruling: Ruling  # the last
    right: bool
    drawn: bool

    @property
    def anchor(self) -> Anchor | None:
        """What the owner left in its place."""
        return Effect.from_json(self.ruling.effect).change.anchor


def is_right(ruling: Ruling) -> bool | None:
    """Whether it kept the anchor. None if it says nothing of that, as when it only rewords."""
    change = Effect.from_json(ruling.effect).change
    if change.verdict is None and not change.discarded:
        return None
    return change.verdict is meaning.Verdict.CONFIRM and _is_machines(change.anchor)


def judgements(rulings: Iterable[Ruling]) -> list[Judgement]:
    """Give the rulings oldest first."""
    found: dict[str, Judgement] = {}
    for ruling in rulings:
        if (right := is_right(ruling)) is None:
            continue
        if earlier := found.get(ruling.claim_key):
            found[ruling.claim_key] = replace(earlier, ruling=ruling, right=right)
            continue
        before = Snapshot.from_json(ruling.before)
        if before.proposed and _is_machines(before.proposed):
            found[ruling.claim_key] = Judgement(
                before, before.proposed, ruling, right, ruling.drawn
            )
    return list(found.values())


def _is_machines(anchor: Anchor | None) -> bool:
    return anchor is not None and anchor.basis is not Basis.OWNER and anchor.rule != OWNERS_RULE
