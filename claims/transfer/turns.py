"""Merge a file's turns into the archive. Use it inside `writing`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from claims.dating.said import parse_said
from claims.ingest.archive import content_of
from claims.ingest.holding import Place, hold
from claims.models import Extractor, Preferences, Turn
from claims.models.sources import Copy
from claims.sources import turns as read
from claims.store.bulk import among, build, insert, load
from claims.store.stale_sessions import mark_sessions
from claims.store.tombstones import BLANK, Tombstones, blank
from claims.transfer.editions import Editions
from claims.transfer.places import Places
from claims.transfer.records import CopyRecord, MentionRecord, TurnRecord


class Turns:
    """Merges one export's turns. Where both stores have a turn, the later reading stands."""

    def __init__(self, editions: Editions) -> None:
        self._editions = editions
        self.rewritten: set[int] = set()  # turns whose mentions may no longer fit them

    def merge(
        self, alone: Iterable[TurnRecord], mentions: Iterable[MentionRecord]
    ) -> dict[str, Turn]:
        """The stored row of each turn that is wanted here."""
        records = {record.key: record for record in alone}
        for mention in mentions:
            if mention.turn.text is not None:
                records[mention.turn.key] = mention.turn
            elif mention.turn.key not in records:
                records[mention.turn.key] = _stand_in(mention)
        stored = {row.key: row for row in load(Turn.objects.filter(key__in=among(records)))}
        known, forgotten = set(stored), Tombstones()
        holders = {key: _holders(record, forgotten) for key, record in records.items()}
        lacking = [
            _as_read(record)
            for key, record in records.items()
            if holders[key]
            and (key not in stored or self._improves(stored[key], record, holders[key]))
        ]
        places, new = Places(), []
        time_zone = Preferences.load().conventions.time_zone
        for turn in forgotten.sift(
            [self._less_redated(t, holders[t.key], forgotten) for t in lacking]
        ):
            record, content = records[turn.key], content_of(turn, time_zone)
            project = record.project and places.project(record.project)
            if project and project.excluded:
                continue
            if turn.text == record.text or not record.digest:
                content["digest"] = record.digest
            content["extractor"] = record.extractor.value
            if row := stored.get(turn.key):
                if not is_stand_in(row):
                    self.rewritten.add(row.pk)
                vars(row).update(content)
                row.save()
                continue
            project_id = project and (project.merged_into_id or project.pk)
            row = stored[turn.key] = build(Turn, key=turn.key, project_id=project_id, **content)
            self._place(holders[turn.key][0]).put_on(row)
            new.append(row)
        insert(new)
        self._hold(stored, holders, known)
        mark_sessions(row.session for row in stored.values() if row.agent)
        return stored

    def _less_redated(
        self, turn: read.Turn, holders: list[TurnRecord | CopyRecord], forgotten: Tombstones
    ) -> read.Turn:
        """An earlier reading of a note may have had a forgotten passage under another date."""
        keys = [key for holder in holders for key in self._editions.keys_since(holder.source)]
        spans = forgotten.passages_in(turn, keys) if forgotten.has_passages_in(keys) else []
        return replace(turn, text=blank(turn.text, spans)) if spans else turn

    def _improves(
        self, row: Turn, record: TurnRecord, holders: list[TurnRecord | CopyRecord]
    ) -> bool:
        if not record.digest or is_stand_in(row):
            return bool(record.digest)
        # A turn that the other store blanked stays whole here until the owner agrees.
        differs = row.digest != record.digest and BLANK not in (record.text or "")
        home = self._editions.source(holders[0].source)
        return differs and row.source_id == home and self._editions.is_later(home)

    def _place(self, holder: TurnRecord | CopyRecord) -> Place:
        source = self._editions.source(holder.source)
        return Place(source, holder.session, holder.ref, holder.position, holder.line)

    def _hold(
        self,
        stored: dict[str, Turn],
        holders: dict[str, list[TurnRecord | CopyRecord]],
        known: set[str],
    ) -> None:
        copies = Copy.objects.filter(turn__in=among([stored[key].pk for key in known]))
        held = set(copies.values_list("turn", "source"))
        held.update((stored[key].pk, stored[key].source_id) for key in known)
        places: dict[int, dict[int, Place]] = defaultdict(dict)
        differing: dict[int, set[int]] = defaultdict(set)
        for key, row in stored.items():
            for holder in holders[key]:
                place = self._place(holder)
                source, gained = place.source_id, (row.pk, place.source_id) not in held
                self._editions.note(source, key, gained)
                if (gained and source != row.source_id) or self._editions.is_later(source):
                    places[source][row.pk] = place
                if gained and key in known:
                    self._editions.shared.add(source)
                if isinstance(holder, CopyRecord) and holder.differs:
                    differing[source].add(row.pk)
        for source, each in places.items():
            hold(each, differing[source])


def is_stand_in(row: Turn) -> bool:
    return not row.digest


def _holders(record: TurnRecord, forgotten: Tombstones) -> list[TurnRecord | CopyRecord]:
    """Its home first, less the sources that this store has forgotten."""
    if record.project and forgotten.has_project(record.project.root):
        return []
    holders: list[TurnRecord | CopyRecord] = [record, *record.copies]
    return [holder for holder in holders if not holder.source.was_forgotten(forgotten)]


def _stand_in(mention: MentionRecord) -> TurnRecord:
    """For a long turn whose line was cut from the file. The whole turn replaces it if it comes."""
    text = mention.quote.rjust(min(mention.end, 10**6))
    changes = {"text": text, "digest": "", "extractor": Extractor.IMPORT}
    return mention.turn.model_copy(update=changes)


def _as_read(record: TurnRecord) -> read.Turn:
    tool, project = record.tool, record.project
    first, last = record.entry_first, record.entry_last
    return read.Turn(
        record.key,
        record.session,
        record.ref,
        record.role,
        record.text or "",
        parse_said(record.said) if record.said else None,
        record.speaker,
        record.voice,
        read.ProjectRef(project.root, project.name) if project else None,
        read.ToolCall.from_json(tool.model_dump()) if tool else None,
        record.delegated,
        record.line,
        record.agent,
        read.Entry(first, last) if first and last else None,
    )
