"""Records the owner's ruling on one claim, and brings the claims in line with it at once."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import uuid4

from django.db.models import QuerySet
from django.utils import timezone

from claims.consolidate import meaning
from claims.consolidate.drafts import draft_threads
from claims.consolidate.effects import IMPORTED, Effect, recompute_ruled, standing
from claims.consolidate.meaning import Ruled
from claims.consolidate.rebuild import settle_now
from claims.dating.anchor import Anchor
from claims.errors import ConflictError, InputError, NotFoundError
from claims.keys import make_key
from claims.models import Claim, Closure, Mention, Ruling, Status, Turn
from claims.rulings.case import Case, open_case, rulings_on
from claims.rulings.corrections import corrected
from claims.rulings.decisions import Decision, Verdict
from claims.rulings.snapshots import Snapshot, revision_of
from claims.store.stale_sessions import mark_sessions
from claims.store.writing import writing
from claims.text import storable

_OF_RETIREMENT = (Verdict.REOPEN, Verdict.UPHOLD)


@dataclass(frozen=True, slots=True)
class Outcome:
    ruling: Ruling
    claims: list[Claim]  # those that it left: none after a discard, several after a split
    created: bool = True  # False for a repeat of the last ruling


def rule_on(
    key: str,
    decision: Decision,
    *,
    seen: str = "",
    overrule: bool = False,
    drawn: Callable[[Collection[str]], bool] = lambda claim_ids: False,
) -> Outcome:
    """Repeating the last ruling changes nothing, and a different one is a conflict, unless the
    caller saw the claim as it is now (`seen`, its revision) or means to `overrule`.

    `drawn` says whether a sample chose the claim, given the ids that it has had.
    """
    decision = decision.checked()
    if decision.verdict == Verdict.UNDO:
        return _undo_last(key, decision.reason, seen)
    # Before the lock is taken, because the tagger takes a moment to load.
    readings = _read_parts(key, decision)
    if decision.correction.text:
        from claims.english.tagging import tag

        tag(decision.correction.text)
    with writing():
        earlier = standing(rulings_on(key))
        if earlier and (repeat := _repeat(earlier[-1], decision)):
            return repeat
        case = open_case(key)
        _check_seen(case.claim, seen)
        if not (seen or overrule):
            _check_unruled(decision, earlier)
        change, mentions = _change(case, decision)
        parts = _store_parts(case, decision, readings)
        effect = Effect(change, {m.key: ruled for m, ruled in parts}, decision.digest)
        ruling = Ruling(
            verdict=decision.verdict,
            claim_key=case.claim.key,
            before=case.snapshot().to_json(),
            effect=effect.to_json(),
            reason=decision.reason,
            drawn=decision.verdict not in _OF_RETIREMENT
            and drawn([f"c_{mention.key}" for mention in case.mentions]),
        )
        return record(ruling, [*mentions, *(part for part, _ in parts)], after=earlier)


def undo(key: str, reason: str = "") -> Outcome:
    """Append the undoing of the ruling with this key. Undoing it twice is undoing it once."""
    with writing():
        ruling = find_ruling(key)
        if ruling.verdict == Verdict.UNDO:
            raise InputError("An undo cannot be undone. Rule on the claim again instead.")
        if done := Ruling.objects.filter(undoes=ruling).first():
            return Outcome(done, claims_left_by(done), created=False)
        _check_parts_stand(ruling)
        now = claims_left_by(ruling)
        undoing = Ruling(
            verdict=Verdict.UNDO,
            claim_key=ruling.claim_key,
            before=Snapshot.of(now[0]).to_json() if len(now) == 1 else {},
            reason=reason,
            undoes=ruling,
        )
        return record(undoing, list(ruling.mentions.all()), after=[ruling])


def find_ruling(key: str) -> Ruling:
    if found := Ruling.objects.filter(key=storable(key)).first():
        return found
    raise NotFoundError(f"There is no ruling {key[:40]!r}.")


def in_force() -> QuerySet[Ruling]:
    """The rulings that stand, oldest first."""
    rulings = Ruling.objects.filter(undone_by=None).exclude(verdict=Verdict.UNDO)
    return rulings.order_by("ruled_at", "key")


def claims_left_by(ruling: Ruling) -> list[Claim]:
    keys = ruling.mentions.order_by("pk").values_list("claim_id", "ruled")
    live = {key for key, ruled in keys if not Ruled.from_json(ruled).discarded}
    return list(Claim.objects.filter(key__in=live).order_by("said_order", "pk"))


def record(ruling: Ruling, mentions: Sequence[Mention], after: Sequence[Ruling]) -> Outcome:
    """Store a new ruling as the successor of those `after`. Call it inside `writing`."""
    # An imported ruling may come from a machine whose clock is ahead of this one.
    ruling.ruled_at = max(
        [timezone.now(), *(r.ruled_at + timedelta(microseconds=1) for r in after)]
    )
    ruling.key, ruling.after = uuid4().hex, []
    ruling.save()
    ruling.mentions.add(*mentions)
    settle_now(recompute_ruled(mentions))
    coding = Turn.objects.filter(mentions__in=mentions).exclude(agent="")
    mark_sessions(coding.values_list("session", flat=True))
    if ruling.verdict == Verdict.REOPEN:
        _spare_from_the_rest(ruling, mentions)
    claims = claims_left_by(ruling)
    ruling.after = [Snapshot.of(claim).to_json() for claim in claims]
    ruling.save(update_fields=["after", "effect"])
    return Outcome(ruling, claims)


def _repeat(last: Ruling, decision: Decision) -> Outcome | None:
    """The same words are a new ruling if a later source has since moved or retired the claim."""
    if last.effect.get("asked") != decision.digest:
        return None
    claims = claims_left_by(last)
    now = [(claim.status, claim.anchor) for claim in claims]
    then = [(left.status, left.anchor) for left in map(Snapshot.from_json, last.after)]
    return Outcome(last, claims, created=False) if now == then else None


def _change(case: Case, decision: Decision) -> tuple[Ruled, Sequence[Mention]]:
    """What the decision says, and of which mentions."""
    claim, correction = case.claim, decision.correction
    if decision.verdict in _OF_RETIREMENT:
        if claim.status == Status.RETIRED:
            closers = _closers([claim]) or (IMPORTED,)
        elif not (closers := _suspects(claim)):
            raise InputError("This claim is not retired.")
        reopens = decision.verdict == Verdict.REOPEN
        return Ruled(spared_from=closers) if reopens else Ruled(upheld=closers), case.mentions
    if decision.verdict == Verdict.REJECT:
        return Ruled(meaning.Verdict.REJECT), case.mentions
    if decision.verdict in (Verdict.DISCARD, Verdict.SPLIT):
        return Ruled(discarded=True), case.mentions
    text = correction.text if correction.text and correction.text != claim.text else ""
    anchor = case.anchor
    if decision.verdict == Verdict.CORRECT:
        from claims.rulings.rewording import redated_by_words, without_old_date

        setting = case.setting()
        anchor = corrected(anchor, correction, setting) if correction.redates else anchor
        if anchor and anchor != case.anchor:
            shorter = without_old_date(claim.text, case.anchor, anchor)
            text = text or (shorter if shorter != claim.text else "")
            return Ruled(meaning.Verdict.CORRECT, anchor, text), case.mentions
        if text and (named := redated_by_words(text, anchor, setting)):
            return Ruled(meaning.Verdict.CORRECT, named, text), case.mentions
        if not correction.redates:
            return Ruled(text=correction.text or ""), case.mentions
    if anchor is None:
        raise InputError("This claim has no date to confirm. Correct it to give it one.")
    # Only the mention that dates it: the others still say until when a state held.
    return Ruled(meaning.Verdict.CONFIRM, anchor, text), [case.dating]


def _read_parts(key: str, decision: Decision) -> list[Anchor | None]:
    if not decision.parts:
        return []
    from claims.rulings.split import read_part

    try:
        setting = open_case(key).setting()
    except ConflictError:
        return []  # already split: `rule_on` tells a repeat from a conflict
    return [read_part(part, setting) for part in decision.parts]


def _store_parts(
    case: Case, decision: Decision, readings: list[Anchor | None]
) -> list[tuple[Mention, Ruled]]:
    if not decision.parts:
        return []
    from claims.rulings.split import make_part

    if not readings:
        raise ConflictError("This claim changed while it was being split. Try again.")
    parts = [
        make_part(case.dating, make_key(uuid4()), part.text or "", anchor, case.anchor)
        for part, anchor in zip(decision.parts, readings, strict=True)
    ]
    for mention, _ in parts:
        mention.save()
    return parts


def _closers(claims: Collection[Claim]) -> tuple[str, ...]:
    return tuple(Closure.objects.filter(claim__in=claims).values_list("mention__key", flat=True))


def _suspects(claim: Claim) -> tuple[str, ...]:
    """The mention that may have ended a claim which was kept open."""
    drafts = draft_threads([claim.thread]) if claim.doubt else []
    return tuple(d.suspect for d in drafts if d.claim.key == claim.key and d.suspect)


def _spare_from_the_rest(ruling: Ruling, mentions: Sequence[Mention]) -> None:
    """With its closer set aside, the next thing said may close the claim. It still holds."""
    effect = Effect.from_json(ruling.effect)
    while more := set(_closers(claims_left_by(ruling))) - set(effect.change.spared_from):
        spared_from = (*effect.change.spared_from, *sorted(more))
        effect = replace(effect, change=replace(effect.change, spared_from=spared_from))
        ruling.effect = effect.to_json()
        ruling.save(update_fields=["effect"])
        settle_now(recompute_ruled(mentions))


def _undo_last(key: str, reason: str, seen: str) -> Outcome:
    with writing():
        earlier = standing(rulings_on(key))
        if not earlier:
            raise ConflictError("No ruling on this claim stands, so there is nothing to undo.")
        if seen:
            _check_seen(open_case(key).claim, seen)
        return undo(earlier[-1].key, reason)


def _check_seen(claim: Claim, seen: str) -> None:
    if seen and seen != revision_of(claim):
        raise ConflictError(
            "This claim has changed since you saw it, perhaps in another tab, "
            "so nothing was recorded. Look at it again."
        )


def _check_unruled(decision: Decision, earlier: Sequence[Ruling]) -> None:
    """A ruling on a claim's date or words, and one on its retirement, do not collide."""
    of_retirement = decision.verdict in _OF_RETIREMENT
    rivals = [
        ruling
        for ruling in earlier
        if (ruling.verdict in _OF_RETIREMENT) == of_retirement and ruling.verdict != Verdict.SPLIT
    ]
    if rivals:
        raise ConflictError(
            f"This claim already has the ruling '{rivals[-1].verdict}', so nothing was recorded. "
            "Undo that one, or ask to replace it."
        )


def _check_parts_stand(ruling: Ruling) -> None:
    """Else the whole sentence would come back beside the parts of one of its parts."""
    parts = list(ruling.effect.get("parts", ()))
    later = in_force().filter(verdict=Verdict.SPLIT, mentions__key__in=parts).exclude(pk=ruling.pk)
    if parts and later.exists():
        raise ConflictError("A part of this split was split again. Undo that first.")
