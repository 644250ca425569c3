"""Recognise a new file as one that was renamed, moved, or dropped again after an edit."""

import os
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from difflib import SequenceMatcher
from functools import cached_property

from django.db.models import Exists, OuterRef
from django.utils import timezone

from claims.ingest.comparing import EDITABLE
from claims.ingest.holding import held_by
from claims.ingest.uploads import is_upload
from claims.models import Mention, Ruling, Source, Turn
from claims.models.mentions import AbsentMention
from claims.models.sources import Copy
from claims.sources.turns import Document
from claims.store.bulk import load
from claims.store.tombstones import BLANK, Tombstones, bury, for_passage, forgotten_sources
from claims.store.writing import writing

_JUST_NOW = timedelta(minutes=10)  # a folder may be scanned between a file's going and coming
_SHORT = 300  # words; so short a note is compared word by word
_ALIKE = 0.6


class Moves:
    """The sources that new files may once have been. Make one for each run of ingest."""

    def __init__(self) -> None:
        self._taken: set[int] = set()
        self._gone: dict[object, list[Source]] = {}
        self._keys: dict[int, set[str]] = {}
        self._texts: dict[int, dict[str, bool]] = {}

    def follow(self, source: Source, document: Document) -> bool:
        """If this source is new and is an old one that moved, it takes over all of that one."""
        if source.read_at or not document.turns:
            return False
        found = {
            old: self._likeness(old, source, document)
            for old in self._candidates(source, document)
            if old.pk not in self._taken and not old.kept and old.kind == document.kind
        }
        for old in sorted(found, key=lambda old: (-found[old], old.path)):
            if found[old] and take_over(source, old):
                self._taken.add(old.pk)
                _keep_forgotten(source, document)
                return True
        return False

    def _candidates(self, source: Source, document: Document) -> Iterator[Source]:
        dropped = is_upload(source)
        marked = {*self._gone_with(_name(source)), *self._gone_with(_stamp(source))}
        yield from (old for old in marked if is_upload(old) == dropped)
        if document.kind in EDITABLE and not dropped:
            by_text = self._vanished_notes
            yield from {old for turn in document.turns for old in by_text.get(turn.text, ())}

    def _gone_with(self, mark: object) -> list[Source]:
        """Some agents give every transcript one name, so each file is looked for only once."""
        if mark not in self._gone:
            marked = self._by_mark.get(mark, ())
            self._gone[mark] = [old for old in marked if not os.path.lexists(old.path)]
        return self._gone[mark]

    @cached_property
    def _known(self) -> list[Source]:
        return [s for s in load(Source.objects.exclude(read_at=None)) if s.is_local]

    @cached_property
    def _by_mark(self) -> dict[object, list[Source]]:
        """A move keeps a file's name, and a rename keeps its size and time."""
        found: dict[object, list[Source]] = defaultdict(list)
        for source in self._known:
            found[_name(source)].append(source)
            found[_stamp(source)].append(source)
        return found

    @cached_property
    def _vanished_notes(self) -> dict[str, list[Source]]:
        """Those that went just now, by their paragraphs. They may have been edited as well."""
        found, since = defaultdict(list), timezone.now() - _JUST_NOW
        for old in self._known:
            lately = old.missing_at is None or old.missing_at > since
            is_note = old.kind in EDITABLE
            if is_note and lately and not os.path.lexists(old.path) and not is_upload(old):
                for text in self._texts_of(old):
                    found[text].append(old)
        return found

    def _texts_of(self, source: Source) -> dict[str, bool]:
        """Each of its turns' texts, and whether that gave a claim."""
        if source.pk not in self._texts:
            claimed = Exists(Mention.objects.filter(turn=OuterRef("pk")))
            turns = held_by([source.pk]).order_by("position")
            self._texts[source.pk] = dict(turns.values_list("text", claimed))
        return self._texts[source.pk]

    def _likeness(self, old: Source, new: Source, document: Document) -> float:
        """Zero for another file. A template's lines give no claims, so they prove nothing."""
        same_name, same_stamp = _name(old) == _name(new), _stamp(old) == _stamp(new)
        bonus = same_name + same_stamp
        if document.kind not in EDITABLE and same_name:
            if old.pk not in self._keys:
                self._keys[old.pk] = set(held_by([old.pk]).values_list("key", flat=True))
            keys = self._keys[old.pk]
            shared = keys.intersection(turn.key for turn in document.turns)
            return bonus + len(shared) / len(keys) if 2 * len(shared) > len(keys) else 0
        had = {text: claimed for text, claimed in self._texts_of(old).items() if BLANK not in text}
        telling = [text for text, claimed in had.items() if claimed] or [*had]
        if not telling:
            return bonus if same_stamp else 0
        texts = {turn.text for turn in document.turns}
        share = sum(text in texts for text in telling) / len(telling)
        if share > 0.5:
            return bonus + share
        return 0.5 if same_name and _is_edited(old, document, [*had]) else 0


def _is_edited(old: Source, document: Document, had: list[str]) -> bool:
    """For a short note of the same name and dates, most of whose words are still there."""
    before = " ".join(had).split()
    after = " ".join(turn.text for turn in document.turns).split()
    days = {turn.said.isoformat() if turn.said else old.said for turn in document.turns}
    if len(before) > _SHORT or not held_by([old.pk]).filter(said__in=days).exists():
        return False
    blocks = SequenceMatcher(None, before, after[: 4 * _SHORT], False).get_matching_blocks()
    return sum(block.size for block in blocks) >= _ALIKE * len(before)


def _name(source: Source) -> str:
    return os.path.basename(source.path)


def _stamp(source: Source) -> tuple[int, int]:
    return source.size, source.mtime_ns


def _keep_forgotten(source: Source, document: Document) -> None:
    """A new name can give a note a new date, on which what was forgotten in it would be news."""
    forgotten = Tombstones()
    if not forgotten.has_passages_in(source.former_keys):
        return
    days = set(held_by([source.pk]).values_list("said", flat=True))
    redated = [turn for turn in document.turns if turn.said and turn.said.isoformat() not in days]
    stones = [
        stone
        for turn in redated
        for span in forgotten.passages_in(turn, source.former_keys)
        for stone in for_passage(turn, *span, own_date=True)
    ]
    with writing():
        bury(stones, news=False)


def take_over(source: Source, old: Source) -> bool:
    """Give a source that holds nothing yet all that the old one had, and delete that one."""
    with writing():
        both = Source.objects.filter(pk__in=[source.pk, old.pk])
        begun = held_by([source.pk]).exists()
        if both.count() < 2 or begun or forgotten_sources([source.key, old.key]):
            return False
        source.said = source.said or old.said
        source.kind, source.read_at, source.reading = old.kind, old.read_at, old.reading
        until = old.read_at.timestamp() if old.read_at else 0
        source.former_keys = {**old.former_keys, old.key: until, **source.former_keys}
        source.save(update_fields=["said", "kind", "read_at", "reading", "former_keys"])
        Turn.objects.filter(source=old).update(source=source)
        Copy.objects.filter(source=old).update(source=source)
        AbsentMention.objects.filter(source=old.key).update(source=source.key)
        for ruling in Ruling.objects.filter(before__source=old.key):
            ruling.before["source"] = source.key
            ruling.save(update_fields=["before"])
        Source.objects.filter(pk=old.pk).delete()
    return True
