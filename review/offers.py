"""When rulings agree on a rule, offers to do the same to all its other anchors."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from claims.consolidate.overrides import GENERALISED
from claims.consolidate.recasting import Recast, cue_pattern, pattern_of, recast
from claims.dating.anchor import Anchor
from claims.errors import ConflictError
from claims.keys import make_key
from claims.models import Claim
from claims.models.overrides import Override
from claims.rulings.case import open_case
from claims.rulings.decisions import Verdict
from claims.rulings.record import in_force
from claims.rulings.rule_decisions import override
from claims.store.bulk import among, load
from claims.store.writing import writing
from review.judgements import Judgement, judgements
from review.models import Declined
from review.strata import unreviewed

LEAST_AGREEING = 3
LEAST_SHARE = 0.8
PREVIEWED = 5

_CHANGES = {
    Recast.EVENT: "changed to events",
    Recast.DONE_BY: "changed to events that had happened by then",
    Recast.SPAN: "changed to spans",
    Recast.STATE: "changed to states",
    Recast.UNDATED: "rejected",
}


class Group(NamedTuple):
    basis: str
    rule: str
    kind: str
    pattern: str  # empty for any


@dataclass(frozen=True, slots=True)
class Offer:
    group: Group
    becomes: Recast
    agreeing: int
    ruled: int
    count: int = 0  # of the anchors that it would change
    preview: Sequence[tuple[Claim, Anchor | None]] = ()

    @property
    def key(self) -> str:
        return make_key(*self.group, self.becomes)

    @property
    def grounds(self) -> str:
        _, rule, kind, pattern = self.group
        which = f"“{pattern}” {kind}s" if pattern else f"{kind}s read by {rule or 'another store'}"
        return f"{self.agreeing} of {self.ruled} {which} were {_CHANGES[self.becomes]}"


def offers() -> list[Offer]:
    previewed = (_with_preview(offer) for offer in _agreements())
    return [offer for offer in previewed if offer.count]


def accept(key: str) -> Override:
    with writing():
        for made in Override.objects.filter(undone_at=None):
            if make_key(made.basis, made.rule, made.kind, made.pattern, made.becomes) == key:
                return made  # by a double click
        offer = _find(key)
        basis, rule, kind, pattern = offer.group
        return override(
            basis, rule, offer.becomes, kind=kind, pattern=pattern, grounds=offer.grounds
        )


def decline(key: str) -> None:
    with writing():
        for offer in _agreements():
            if offer.key == key:
                Declined(key, offer.agreeing).save()


def _find(key: str) -> Offer:
    for offer in _agreements():
        if offer.key == key:
            return offer
    raise ConflictError("That offer no longer stands: the rulings behind it have changed.")


def _agreements() -> Iterator[Offer]:
    """Three "in 2019" states changed to events give an offer for that wording alone.

    The whole rule is offered only if three more rulings agree, beyond those of such wordings.
    """
    groups: dict[Group, list[Recast | None]] = defaultdict(list)
    for judgement in judgements(in_force()):
        anchor = judgement.proposed
        pattern = pattern_of(anchor, judgement.before.text)
        if anchor.rule != GENERALISED:  # if a generalisation is wrong, the owner undoes it
            for wording in {pattern, ""}:
                group = Group(anchor.basis.value, anchor.rule, anchor.kind.value, wording)
                groups[group].append(_recast_by(judgement))
    agreed = [offer for group, changes in groups.items() if (offer := _agreement(group, changes))]
    if not agreed:
        return
    declined = dict(Declined.objects.values_list("offer", "agreeing"))
    for offer in sorted(agreed, key=lambda offer: (-offer.agreeing, offer.group)):
        narrower = (o for o in agreed if o.group.pattern and o.group[:3] == offer.group[:3])
        explained = 0 if offer.group.pattern else sum(other.agreeing for other in narrower)
        if offer.agreeing >= max(LEAST_AGREEING + explained, declined.get(offer.key, 0) + 1):
            yield offer


def _agreement(group: Group, changes: list[Recast | None]) -> Offer | None:
    becomes, agreeing = Counter(changes).most_common(1)[0]
    if becomes and agreeing >= max(LEAST_AGREEING, LEAST_SHARE * len(changes)):
        return Offer(group, becomes, agreeing, len(changes))
    return None


def _recast_by(judgement: Judgement) -> Recast | None:
    """The recasting that gives what the owner did, if one does."""
    if judgement.ruling.verdict == Verdict.REJECT:
        return Recast.UNDATED
    old, new, before = judgement.proposed, judgement.anchor, judgement.before
    if judgement.right or new is None or _days(new) == _days(old):
        return None
    for becomes in (Recast.EVENT, Recast.DONE_BY, Recast.SPAN, Recast.STATE):
        changed = recast(old, becomes, before.text, before.said_at)
        if changed and _days(changed) == _days(new):
            return becomes
    return None


def _days(anchor: Anchor) -> tuple[object, ...]:
    return anchor.kind, anchor.mood, anchor.start, anchor.end


def _with_preview(offer: Offer) -> Offer:
    basis, rule, kind, pattern = offer.group
    claims = unreviewed(None).filter(basis=basis, rule=rule, kind=kind).order_by()
    if pattern:
        # Many claims share a cue, so each cue is read once. One with no cue is read by its text.
        cues = claims.exclude(cue="").values_list("cue", flat=True).distinct()
        matching = claims.filter(cue__in=among([c for c in cues if cue_pattern(c) == pattern]))
        bare = [c for c in load(claims.filter(cue="")) if _pattern(c) == pattern]
    else:
        matching, bare = claims, []
    shown = [*matching[:PREVIEWED], *bare][:PREVIEWED]
    preview = [(claim, _recast_claim(claim, offer.becomes)) for claim in shown]
    return replace(offer, count=matching.count() + len(bare), preview=preview)


def _pattern(claim: Claim) -> str:
    return pattern_of(claim.anchor, claim.text) if claim.anchor else ""


def _recast_claim(claim: Claim, becomes: Recast) -> Anchor | None:
    anchor = open_case(claim.key).anchor if claim.retired_as else claim.anchor
    return recast(anchor, becomes, claim.text, claim.said_on) if anchor else None
