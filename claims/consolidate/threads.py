"""Threads: the sets of mentions that can affect each other, and which of them are stale.

Consolidation rebuilds whole threads from their mentions. That is why its outcome does not depend
on the order of ingest, and why it only has to look at what changed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from django.db import connection
from django.db.models import Q

from claims.consolidate.meaning import Meaning
from claims.consolidate.retirement import HEADS
from claims.dating.timing import Aspect, Tense, Timing
from claims.english import names
from claims.keys import make_key
from claims.models import Alias, Mention
from claims.store.bulk import once_each

# Words that a restatement adds or drops without saying anything else.
_FILLERS = frozenset({"a", "an", "the", "still", "now", "currently", "also", "just", "really"})

_FEW_ENDINGS = 8  # for which the database sifts faster than we do

_timing = once_each(Timing.from_json)

Merges = Mapping[str, str]


def owners_merges() -> Merges:
    """For each name that the owner merged into another subject, that subject's stem."""
    return dict(Alias.objects.filter(merged=True).values_list("stem", "subject__stem"))


def shared_stem(name: str, merges: Merges) -> str:
    stem = names.stem(name)
    return merges.get(stem, stem)


def timing_of(mention: Mention) -> Timing:
    return _timing(mention.timing)


def file_under(mention: Mention, merges: Merges) -> None:
    """Set the columns that find a mention's thread, from its text, timing and meaning."""
    timing, meaning = timing_of(mention), Meaning.from_json(mention.meaning)
    mention.holder = shared_stem(meaning.holder, merges) if meaning.holder else ""
    mention.ends = meaning.ending is not None
    can_end = timing.aspect in (Aspect.STATE, Aspect.RESULT) or timing.tense is not Tense.PAST
    terms = [
        *meaning.terms,
        *(shared_stem(meaning.slot.value, merges).split() if meaning.slot else ()),
    ]
    mention.terms = f" {' '.join(terms)} " if can_end and terms else ""
    if timing.aspect is Aspect.ACT:
        mention.thread = make_key("act", meaning.act or mention.key)
    elif meaning.slot and not timing.negated:
        mention.thread = _slot_thread(mention.holder, meaning.slot.name)
    else:
        mention.thread = make_key("text", mention.holder, _gist(mention.text, timing.cues))


def touch(mentions: Iterable[Mention]) -> set[str]:
    """Mark the threads that these mentions bear on as stale, and return them.

    Call it in the transaction that changes or deletes them; if their thread changes, both before
    and after.
    """
    threads = set()
    endings = set()
    for mention in mentions:
        threads.add(mention.thread)
        if mention.ends and (ending := Meaning.from_json(mention.meaning).ending):
            endings.add((mention.holder, ending.slot, ending.terms))
    named: dict[str, set[frozenset[str]]] = defaultdict(set)
    for holder, slot, terms in endings:
        if slot:
            threads.add(_slot_thread(holder, slot))
        elif terms:
            named[holder].add(frozenset(terms))
    for holder, wanted in named.items():
        threads.update(_threads_naming(holder, wanted))
    mark_stale(threads)
    return threads


def _threads_naming(holder: str, endings: set[frozenset[str]]) -> Iterator[str]:
    """The threads of a holder's states and plans that name all the terms of one of the endings.

    It takes one pass for them all, since a journal may end something every day.
    """
    by_handle = defaultdict(list)
    for terms in endings:
        by_handle[max(terms, key=len)].append(terms)
    endable = Mention.objects.filter(~Q(terms=""), holder=holder)
    if len(by_handle) <= _FEW_ENDINGS:
        likely = (Q(terms__contains=f" {handle} ") for handle in by_handle)
        endable = endable.filter(Q(*likely, _connector=Q.OR))
    for thread, stored in endable.values_list("thread", "terms"):
        own = stored.split()
        if any(terms.issubset(own) for term in own for terms in by_handle.get(term, ())):
            yield thread


def mark_stale(threads: Iterable[str]) -> None:
    if rows := [(thread,) for thread in threads]:
        with connection.cursor() as cursor:
            sql = "INSERT INTO claims_stalethread (thread) VALUES (%s) ON CONFLICT DO NOTHING"
            cursor.executemany(sql, rows)


def _slot_thread(holder: str, slot: str) -> str:
    return make_key("slot", holder, HEADS.get(slot, slot))


def _gist(text: str, cues: Iterable[str]) -> str:
    text = text.casefold()
    for cue in cues:
        text = text.replace(cue.casefold(), " ")
    return " ".join(word for word in names.words(text) if word not in _FILLERS) or text
