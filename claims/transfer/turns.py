"""Merge a file's turns into the archive. Where both have a turn, this store's stands."""

from collections.abc import Iterable

from claims.dating.said import parse_said
from claims.ingest.archive import said_columns
from claims.ingest.steps import digest_of
from claims.models import Extractor, Source, Turn
from claims.sources import turns as read
from claims.store.bulk import among, build, insert, load
from claims.store.stale_sessions import mark_sessions
from claims.store.tombstones import Tombstones
from claims.transfer.places import Places
from claims.transfer.records import MentionRecord, TurnRecord


def merge_turns(
    alone: Iterable[TurnRecord], mentions: Iterable[MentionRecord], time_zone: str
) -> dict[str, Turn]:
    """The stored row of each turn that is wanted here. Call it inside `writing`."""
    records = {record.key: record for record in alone}
    for mention in mentions:
        if mention.turn.text is not None:
            records[mention.turn.key] = mention.turn
        elif mention.turn.key not in records:
            records[mention.turn.key] = _stand_in(mention)
    stored = {row.key: row for row in load(Turn.objects.filter(key__in=among(records)))}
    forgotten, places = Tombstones(), Places()
    lacking = [
        _as_read(record)
        for key, record in records.items()
        if key not in stored or (record.digest and is_stand_in(stored[key]))
        if not forgotten.has_source(record.source.key)
    ]
    new = []
    for turn in forgotten.sift(lacking):
        record = records[turn.key]
        project = places.project(record.project)
        if project and project.excluded:
            continue
        row = _row(record, turn, time_zone)
        row.source_id, row.project_id = (
            places.source(record.source).pk,
            project.pk if project else None,
        )
        if earlier := stored.get(turn.key):
            row.pk, row._state.adding = earlier.pk, False
            row.save()
        else:
            new.append(row)
        stored[turn.key] = row
    insert(new)
    mark_sessions(row.session for row in stored.values() if row.agent)
    # The other store may have read an older note: the next scan withdraws what it has lost since.
    Source.objects.filter(pk__in=among({row.source_id for row in new})).update(mtime_ns=0)
    return stored


def is_stand_in(row: Turn) -> bool:
    return not row.digest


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


def _row(record: TurnRecord, turn: read.Turn, time_zone: str) -> Turn:
    blanked = turn.text != record.text
    return build(
        Turn,
        key=turn.key,
        digest=digest_of(turn) if blanked and record.digest else record.digest,
        session=turn.session,
        ref=turn.ref,
        position=record.position,
        line=turn.line,
        role=turn.role.value,
        voice=turn.voice.value,
        speaker=turn.speaker,
        delegated=turn.delegated,
        text=turn.text,
        tool=turn.tool and turn.tool.to_json(),
        extractor=record.extractor.value,
        agent=turn.agent,
        entry_first=record.entry_first,
        entry_last=record.entry_last,
        **said_columns(turn.said, time_zone),
    )
