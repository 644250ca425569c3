"""Rulings whose mentions are all gone, and the claims that they may belong to now."""

from dataclasses import replace

from django.db.models import QuerySet

from claims.consolidate.effects import Effect
from claims.english.names import words
from claims.errors import ConflictError, InputError
from claims.models import Claim, Mention, Ruling
from claims.rulings.case import open_case, rulings_on
from claims.rulings.decisions import Verdict
from claims.rulings.record import Outcome, find_ruling, in_force, record, undo
from claims.rulings.snapshots import Snapshot
from claims.store.writing import writing

_MOST_READ = 2000
_MOST_OFFERED = 3
_LEAST_SHARED = 0.4  # of the words of both


def detached_rulings() -> QuerySet[Ruling]:
    return in_force().filter(mentions=None)


def can_move(ruling: Ruling) -> bool:
    """The others rest on mentions of their own, or on those that closed the claim."""
    return ruling.verdict in (Verdict.CONFIRM, Verdict.REJECT, Verdict.CORRECT, Verdict.DISCARD)


def heirs_of(ruling: Ruling) -> list[Claim]:
    """The claims of the same source that read most like the one ruled on."""
    before = Snapshot.from_json(ruling.before)
    own = set(words(before.text))
    nearby = Mention.objects.filter(turn__source__key=before.source).order_by("-pk")
    shared = {}
    for key, text in nearby.values_list("claim__key", "text")[:_MOST_READ]:
        other = set(words(text))
        if (share := len(own & other) / max(len(own | other), 1)) >= _LEAST_SHARED:
            shared[key] = share
    best = sorted(shared, key=lambda key: -shared[key])[:_MOST_OFFERED]
    return sorted(Claim.objects.filter(key__in=best), key=lambda claim: best.index(claim.key))


def move(key: str, claim_key: str) -> Outcome:
    """Rule the same on another claim, and undo the detached ruling."""
    with writing():
        ruling = find_ruling(key)
        if not detached_rulings().filter(pk=ruling.pk).exists():
            raise ConflictError("This ruling has already been moved or dropped.")
        if not can_move(ruling):
            raise InputError(f"A '{ruling.verdict}' cannot be moved. Rule on the claim itself.")
        case = open_case(claim_key)
        undo(ruling.key, "Moved to another claim.")
        ruling = Ruling(
            verdict=ruling.verdict,
            claim_key=case.claim.key,
            before=case.snapshot().to_json(),
            effect=replace(Effect.from_json(ruling.effect), asked="").to_json(),
            reason=ruling.reason,
        )
        return record(ruling, case.mentions, after=rulings_on(claim_key))
