"""Merge a file's mentions with the stored ones, so that no statement is held twice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from claims.consolidate.meaning import Meaning
from claims.consolidate.threads import file_under, owners_merges, touch
from claims.dating.timing import Aspect, Timing
from claims.ingest.mentions import facet
from claims.ingest.succession import move_mention
from claims.models import Extractor, Mention, Run, Turn
from claims.store.bulk import among, build, insert, load, update
from claims.store.tombstones import BLANK
from claims.transfer.decisions import merge_rulings, merge_runs
from claims.transfer.editions import Editions
from claims.transfer.records import MentionRecord
from claims.transfer.report import Fate
from claims.transfer.turns import is_stand_in


def merge_mentions(
    records: Sequence[MentionRecord],
    turns: Mapping[str, Turn],
    editions: Editions,
    unread: set[int],
) -> tuple[dict[str, Fate], set[str]]:
    """The fate of each by its key, and the stale threads. Call it inside `writing`.

    A mention keeps its key when its paragraph is edited, so the two stores may have it in different
    turns. It goes with the later reading, and the other turn is added to `unread`.
    """
    records = [record for record in records if record.turn.key in turns]
    runs = merge_runs(record.run for record in records if record.run)
    by_key = {
        m.key: m for m in load(Mention.objects.filter(key__in=among([r.key for r in records])))
    }
    by_turn: dict[int, list[Mention]] = defaultdict(list)
    unmatched = {turns[record.turn.key].pk for record in records if record.key not in by_key}
    for mention in load(Mention.objects.filter(turn__in=among(unmatched))):
        by_turn[mention.turn_id].append(by_key.get(mention.key, mention))

    fates: dict[str, Fate] = {}
    new, changed, rulings = [], [], []
    for record in records:
        turn, run = turns[record.turn.key], runs[record.run.key] if record.run else None
        stored = by_key.get(record.key) or _same_statement(record, by_turn[turn.pk])
        if stored:
            fates.setdefault(record.key, Fate.KNOWN)
            if stored.pk and stored.turn_id != turn.pk:
                later = editions.is_later(editions.source(record.turn.source))
                if later and _is_in(turn, record):
                    unread.add(stored.turn_id)
                    move_mention(stored, _mention(record, turn, run))
                else:
                    unread.add(turn.pk)
            elif stored.pk and _learn(stored, record, run):
                changed.append(stored)
        elif _is_in(turn, record):
            fates[record.key] = Fate.ADDED
            stored = by_key[record.key] = _mention(record, turn, run)
            new.append(stored)
        else:
            continue
        rulings += [(ruling, stored) for ruling in record.rulings]
    merges = owners_merges()
    for mention in new:
        file_under(mention, merges)
    insert(new)
    update(changed, ["anchor", "run", "doubt", "meaning"])
    return fates, touch([*new, *changed]) | merge_rulings(rulings)


def _is_in(turn: Turn, record: MentionRecord) -> bool:
    """False if its words were forgotten here, or this store has the turn in another wording."""
    span = turn.text[record.start : record.end]
    if span.count(BLANK) > record.quote.count(BLANK):
        return False
    return is_stand_in(turn) or turn.digest == record.turn.digest or span == record.quote


def _same_statement(record: MentionRecord, stored: list[Mention]) -> Mention | None:
    """Another extractor, or another release, may cut one statement's span otherwise."""
    if record.extractor == Extractor.OWNER:
        return None
    slot = record.meaning.slot
    its_facet = record.timing.aspect is Aspect.RESULT, slot.name if slot else ""
    words = set(record.text.split())
    alike = [
        mention
        for mention in stored
        if min(mention.end, record.end) > max(mention.start, record.start)
        and mention.key not in record.overlaps
        and mention.extractor != Extractor.OWNER
        and facet(mention) == its_facet
    ]
    return max(alike, key=lambda m: (len(words & set(m.text.split())), m.key), default=None)


def _learn(stored: Mention, record: MentionRecord, run: Run | None) -> bool:
    """Take what the other store found out later: a backfilled anchor, a doubt, a retirement."""
    if stored.text != record.text:
        return False
    before = stored.anchor, stored.run_id, stored.doubt, stored.meaning
    if run and record.anchor and _gives_way(stored, run):
        stored.anchor, stored.run_id, stored.doubt = record.anchor, run.pk, record.doubt
    if stored.anchor is None and stored.extractor == Extractor.IMPORT:
        stored.doubt = stored.doubt or record.doubt
    if record.meaning.retired and not stored.meaning.get("retired"):
        retirement = {"retired": True, "successor": record.meaning.successor}
        stored.meaning = Meaning.from_json(stored.meaning | retirement).to_json()
        stored.anchor = stored.anchor if stored.run_id or run else record.anchor or stored.anchor
    return before != (stored.anchor, stored.run_id, stored.doubt, stored.meaning)


def _gives_way(stored: Mention, run: Run) -> bool:
    """Of two runs, one that the owner judged outranks one that nobody did; else the later."""
    if stored.run_id is None or stored.run_id == run.pk:
        return stored.anchor is None
    own = Run.objects.get(pk=stored.run_id)
    return _rank(own) < _rank(run)


def _rank(run: Run) -> tuple[object, ...]:
    return run.state != Run.State.OPEN, run.started_at, run.key


def _mention(record: MentionRecord, turn: Turn, run: Run | None) -> Mention:
    return build(
        Mention,
        key=record.key,
        claim_id=f"c_{record.key}",
        turn_id=turn.pk,
        start=record.start,
        end=record.end,
        quote=record.quote,
        text=record.text,
        topic=record.topic,
        extractor=record.extractor.value,
        recorded_at=record.recorded_at,
        timing=Timing.from_json(record.timing.model_dump()).to_json(),
        anchor=record.anchor,
        doubt=record.doubt,
        run_id=run and run.pk,
        meaning=Meaning.from_json(record.meaning.model_dump()).to_json(),
        ruled=record.ruled,
    )
