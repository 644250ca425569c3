"""Mentions -> the claims that they add up to. It reads the store and writes nothing."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from claims.consolidate.acts import settle_acts
from claims.consolidate.assertions import Assertion, Closing, Merged
from claims.consolidate.changes import Step, ending_steps
from claims.consolidate.effects import IMPORTED
from claims.consolidate.events import settle_events
from claims.consolidate.meaning import Meaning, Ruled
from claims.consolidate.overrides import Overrides, load_overrides
from claims.consolidate.retirement import HEADS, settle_states
from claims.consolidate.threads import Merges, owners_merges, shared_stem, timing_of
from claims.dating.anchor import Anchor, Kind, Mood
from claims.dating.readings import begins_by, reach
from claims.dating.timing import Aspect
from claims.models import Claim, Mention, Shape, Status, Turn
from claims.store.bulk import among, build, load, once_each
from claims.values import value

_OF_MENTION = (
    *("id", "key", "turn_id", "start", "quote", "text", "topic", "timing", "anchor", "doubt"),
    *("run_id", "extractor", "meaning", "ruled", "thread", "holder", "terms", "claim_id"),
    "recorded_at",
)
_OF_TURN = (
    *("id", "key", "source_id", "project_id", "session", "ref", "position", "said_at", "said_on"),
)
MAY_HAVE_ENDED = "It may have ended"  # opens the doubt of a state that was kept open
_CLOCK_SLACK = timedelta(days=2)  # for time zones
_NEVER_SAID = 2**62  # sorts after every known time
_PLACES = 2**20  # of `said_order`, for a turn's position among those of the same second
_anchor = once_each(Anchor.from_json)


@value
class Draft:
    claim: Claim  # unsaved
    mentions: list[Mention]  # in the order in which they were said
    subjects: frozenset[str]
    closing: Closing | None
    suspect: str = ""  # the key of a mention that may have ended it


def draft_threads(threads: Collection[str], as_of: date | None = None) -> list[Draft]:
    """The claims of these threads, going by what was said up to `as_of`."""
    merges, overrides = owners_merges(), load_overrides()
    mentions = {m.key: m for m in _with_turns(_said_by(as_of).filter(thread__in=among(threads)))}
    by_thread: dict[str, list[Assertion]] = defaultdict(list)
    for assertion in _assertions(mentions.values(), merges, overrides):
        by_thread[mentions[assertion.key].thread].append(assertion)
    holders = {m.holder for m in mentions.values() if m.terms or "slot" in m.meaning}
    endings = _Endings(_said_by(as_of).filter(ends=True, holder__in=holders), merges, overrides)
    endings.load(mentions.values())
    drafts = []
    for assertions in by_thread.values():
        if assertions[0].meaning.act and assertions[0].timing.aspect is Aspect.ACT:
            drafts += [_draft(merged, mentions) for merged in settle_acts(assertions)]
            continue
        relevant = endings.bearing_on([mentions[assertion.key] for assertion in assertions])
        passing = [assertion for assertion in assertions if not _stands(assertion)]
        planned = any(assertion.is_plan for assertion in passing)
        calling_off = [each for found, _ in relevant for each in found] if planned else []
        merged_claims = settle_events(passing, calling_off)
        if standing := [assertion for assertion in assertions if _stands(assertion)]:
            merged_claims += settle_states(standing, [steps for _, steps in relevant])
        drafts += [_draft(merged, mentions) for merged in merged_claims]
    return drafts


def anchor_of(mention: Mention, ruled: Ruled, overrides: Overrides) -> Anchor | None:
    """The owner's word on this mention, else the machine's under the owner's word on its rule."""
    if ruled.verdict:
        return ruled.anchor
    return overrides.apply(_anchor(mention.anchor), mention) if mention.anchor else None


def place_claim(claim: Claim, anchor: Anchor | None) -> None:
    """Set a claim's anchor, and the columns that windows search by."""
    if anchor is None:
        return
    if anchor.kind is Kind.STATE and anchor.end is None:
        anchor = replace(anchor, sure_from=anchor.sure_from or anchor.start, sure_until=None)
    claim.basis, claim.kind, claim.mood = str(anchor.basis), str(anchor.kind), str(anchor.mood)
    claim.start, claim.end, claim.end_assumed = anchor.start, anchor.end, anchor.end_assumed
    claim.sure_from, claim.sure_until = anchor.sure_from, anchor.sure_until
    claim.precision, claim.cue, claim.rule = str(anchor.precision), anchor.cue, anchor.rule
    claim.first, claim.last = reach(anchor)
    claim.begins_by = begins_by(anchor)
    if anchor.mood is Mood.PLANNED:
        claim.shape = Shape.PLANNED
    elif anchor.kind is Kind.EVENT or (anchor.kind is Kind.SPAN and anchor.mood is Mood.NEGATED):
        claim.shape = Shape.DAY if claim.begins_by == claim.first else Shape.COARSE
    else:
        claim.shape = Shape.OPEN if claim.last == date.max else Shape.CLOSED


class _Endings:
    """Endings, found by a word or the slot that they name, and loaded only once found."""

    def __init__(self, mentions: QuerySet[Mention], merges: Merges, overrides: Overrides) -> None:
        self._merges, self._overrides = merges, overrides
        self._loaded: dict[tuple[str, str], tuple[list[Assertion], list[Step]]] = {}
        self._ids: dict[tuple[str, str], list[int]] = defaultdict(list)
        for pk, holder, stored in mentions.values_list(
            "pk", "holder", Cast("meaning", TextField())
        ):
            self._ids[holder, _handle(stored)].append(pk)

    def load(self, mentions: Iterable[Mention]) -> None:
        """Fetch, in one query, all that may bear on these mentions."""
        wanted = {pk: handle for handle in self._handles(mentions) for pk in self._ids[handle]}
        if not wanted:
            return
        found: dict[tuple[str, str], list[Assertion]] = defaultdict(list)
        for mention in _with_turns(Mention.objects.filter(pk__in=among(wanted))):
            found[wanted[mention.pk]] += _assertions([mention], self._merges, self._overrides)
        self._loaded = {handle: (each, ending_steps(each)) for handle, each in found.items()}

    def bearing_on(self, mentions: Iterable[Mention]) -> list[tuple[list[Assertion], list[Step]]]:
        """For each word or slot of theirs, its endings as they are and in order of world time."""
        return [self._loaded[handle] for handle in self._handles(mentions) & self._loaded.keys()]

    def _handles(self, mentions: Iterable[Mention]) -> set[tuple[str, str]]:
        return {
            (mention.holder, handle)
            for mention in (mentions if self._ids else ())
            for slot in [mention.meaning.get("slot", {}).get("name", "")]
            for handle in (*mention.terms.split(), slot, HEADS.get(slot, ""))
            if handle and (mention.holder, handle) in self._ids
        }


@lru_cache(maxsize=20_000)
def _handle(meaning: str) -> str:
    """Every batch of threads asks this of every ending, so the JSON is decoded only once."""
    ending = json.loads(meaning)["ending"]
    return str(ending["slot"] or max(ending["terms"], key=len, default=""))


def _said_by(as_of: date | None) -> QuerySet[Mention]:
    if as_of is None:
        return Mention.objects.all()
    return Mention.objects.filter(Q(turn__said_on__lte=as_of) | Q(turn__said_on=None))


def _with_turns(mentions: QuerySet[Mention]) -> list[Mention]:
    found = load(mentions, *_OF_MENTION)
    rows = Turn.objects.filter(pk__in=among({mention.turn_id for mention in found}))
    turns = {turn.id: turn for turn in load(rows, *_OF_TURN)}
    # Outside a transaction, as for `as_of`, a turn can go between the two queries.
    found = [mention for mention in found if mention.turn_id in turns]
    for mention in found:
        mention._state.fields_cache["turn"] = turns[mention.turn_id]
    return found


def _stands(assertion: Assertion) -> bool:
    return assertion.is_standing and not assertion.meaning.retired


def _assertions(
    mentions: Iterable[Mention], merges: Merges, overrides: Overrides
) -> list[Assertion]:
    found = []
    for mention in mentions:
        ruled, turn = Ruled.from_json(mention.ruled), mention.turn
        if ruled.discarded:
            continue
        meaning = Meaning.from_json(mention.meaning)
        if IMPORTED in ruled.spared_from:
            meaning = replace(meaning, retired=False, successor="")
        instant = int(turn.said_at.timestamp() * 1000) if turn.said_at else _NEVER_SAID
        anchor = anchor_of(mention, ruled, overrides)
        found.append(
            Assertion(
                key=mention.key,
                turn=turn.key,
                order=(instant, turn.session, turn.position, mention.start, mention.key),
                said_on=turn.said_on,
                text=ruled.text or mention.text,
                anchor=anchor,
                timing=timing_of(mention),
                meaning=meaning,
                ruled=ruled,
                premature=_is_premature(mention, anchor, ruled),
                value=shared_stem(meaning.slot.value, merges) if meaning.slot else "",
            )
        )
    return found


def _is_premature(mention: Mention, anchor: Anchor | None, ruled: Ruled) -> bool:
    """It goes by the day of storing and not by today, so that a rebuild gives the same result."""
    if ruled.verdict or not ("slot" in mention.meaning or "ending" in mention.meaning):
        return False
    actual = anchor and anchor.mood is not Mood.PLANNED
    day = (anchor.start if anchor and actual else None) or mention.turn.said_on
    return day is not None and day > mention.recorded_at.date() + _CLOCK_SLACK


def _draft(merged: Merged, stored: dict[str, Mention]) -> Draft:
    assertions = sorted(merged.assertions, key=lambda each: (each.meaning.echo, each.order))
    mentions = [stored[assertion.key] for assertion in assertions]
    first, mention, closing = assertions[0], mentions[0], merged.closing
    turn = mention.turn
    verdicts = [assertion.ruled.verdict for assertion in assertions if assertion.ruled.verdict]
    shaped_by = [*assertions, *([closing.by] if closing else ())]
    successor = first.meaning.successor
    if merged.successor:
        shaped_by.append(merged.successor.first)
        successor = merged.successor.first.key
    doubt = mention.doubt if merged.anchor is None and not verdicts else ""
    if closing:
        doubt = "" if merged.upholds(closing.by) else closing.doubt
    elif suspect := merged.suspect:
        said = f", by what was said on {suspect.said_on}" if suspect.said_on else ""
        why = "is dated in the future" if suspect.premature else "may be about something else"
        doubt = f"{MAY_HAVE_ENDED}{said}: “{suspect.text[:200]}” That {why}."
        shaped_by.append(suspect)
    claim = build(
        Claim,
        key=f"c_{first.key}",
        thread=mention.thread,
        text=next((w.text for w in assertions if w.ruled.text), first.text),
        topic=mention.topic,
        slot=first.slot,
        status=Status.RETIRED if closing or first.meaning.retired else Status.ACTIVE,
        retired_as=closing.reason.value if closing else "replaced" * first.meaning.retired,
        successor=successor and f"c_{successor}",
        verdict=verdicts[-1].value if verdicts else "",
        doubt=doubt,
        project_id=turn.project_id,
        session=turn.session,
        turn_ref=turn.ref,
        quote=mention.quote,
        said_on=first.said_on,
        said_order=_said_order(first),
        last_said_on=max((w.said_on for w in shaped_by if w.said_on), default=None),
    )
    place_claim(claim, merged.anchor)
    subjects = frozenset(name for assertion in assertions for name in assertion.meaning.subjects)
    return Draft(claim, mentions, subjects, closing, merged.suspect.key if merged.suspect else "")


def _said_order(assertion: Assertion) -> int:
    instant, _, position, offset, _ = assertion.order
    seconds = 2**38 if instant == _NEVER_SAID else instant // 1000
    return seconds * _PLACES + position % 2**12 * 2**8 + min(offset // 8, 2**8 - 1)
