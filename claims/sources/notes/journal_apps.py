"""Read the JSON that Day One and jrnl export: a list of entries, each in Markdown."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from claims.dating.conventions import Conventions
from claims.dating.said import day_of
from claims.sources import limits
from claims.sources.decoding import decode_text, parse_json
from claims.sources.fields import Record, as_record, as_records, as_said, as_text
from claims.sources.notes.blocks import Block, split_markdown
from claims.sources.notes.note import turns_of
from claims.sources.notes.paragraphs import DIARIST, Paragraphs, opens_paragraph
from claims.sources.notes.sections import Section, Sections
from claims.sources.notes.speakers import Speakers
from claims.sources.problems import Problems
from claims.sources.redaction import redact
from claims.sources.turns import Document, Entry, SourceError, SourceKind, Turn

_MOST_BYTES = 512 * limits.MB  # of one journal's JSON, which is read whole
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError)


def is_journal_json(start: str) -> bool:
    if not start.startswith("{") or '"entries"' not in start:
        return False
    return '"creationDate"' in start or ('"starred"' in start and '"body"' in start)


def is_journal_zip(path: Path) -> bool:
    with suppress(*_ZIP_FAULTS, ValueError), zipfile.ZipFile(path) as archive:
        return any(_journals_in(archive))
    return False


def read_journal_export(path: Path, conventions: Conventions) -> Document:
    problems = Problems()
    turns: dict[str, Turn] = {}
    for name, data in _files(path):
        try:
            entries = as_records(as_record(parse_json(data)).get("entries"))
        except ValueError as error:
            raise SourceError(f"is a journal's export that cannot be read: {error}") from None
        for number, entry in enumerate(entries, 1):
            section = _section(entry, conventions)
            if not section.said:
                problems.add(f"{name}: entry {number} has no date that can be read")
            turns |= {turn.key: turn for turn in _turns(entry, section, conventions)}
    return Document(SourceKind.NOTE, tuple(turns.values()), problems.all())


def _files(path: Path) -> Iterator[tuple[str, bytes]]:
    if not zipfile.is_zipfile(path):
        _check_size(path.stat().st_size)
        yield path.name, path.read_bytes()
        return
    try:
        with zipfile.ZipFile(path) as archive:
            for member in _journals_in(archive):
                _check_size(member.file_size)
                yield member.filename, archive.read(member)
    except _ZIP_FAULTS:
        raise SourceError("is a damaged or incomplete zip: export it again") from None


def _journals_in(archive: zipfile.ZipFile) -> Iterator[zipfile.ZipInfo]:
    for member in archive.infolist():
        is_safe = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if is_safe and member.filename.lower().endswith(".json") and member.filename.count("/") < 2:
            with archive.open(member) as stream:
                start = decode_text(stream.read(65_536)).lstrip()
            if is_journal_json(start):
                yield member


def _check_size(size: int) -> None:
    if size > _MOST_BYTES:
        limit = limits.in_megabytes(_MOST_BYTES)
        raise SourceError(f"is over the limit of {limit} for a journal: export it in parts")


def _section(entry: Record, conventions: Conventions) -> Section:
    """An entry belongs to the day that it was where it was written, whatever the owner's zone."""
    said = as_said(entry.get("creationDate") or entry.get("date"))
    if said is None:
        return Section(0)
    day = day_of(said, conventions.time_zone)
    if isinstance(said, datetime) and said.tzinfo:
        with suppress(KeyError, ValueError, OSError):
            day = said.astimezone(ZoneInfo(as_text(entry.get("timeZone")))).date()
    return Section(0).covering(Entry(day, day))


def _turns(entry: Record, section: Section, conventions: Conventions) -> Iterator[Turn]:
    parts = (as_text(entry.get(name)) for name in ("title", "body", "text"))
    lines = redact("\n\n".join(filter(None, parts))).split("\n")
    speakers = Speakers(lines)
    blocks = list(split_markdown(lines, 0, partial(opens_paragraph, speakers, {}), is_text=True))
    if blocks and blocks[0].level:  # Day One makes a heading of whatever is typed first
        blocks[0] = Block(blocks[0].text, blocks[0].line)
    reader = Paragraphs(Sections(section, conventions, Problems()), speakers, {}, DIARIST)
    name = as_text(entry.get("uuid")) or f"{entry.get('date')} {entry.get('time')}"
    return turns_of(reader.read(blocks), ("journal app", name), f"Journal {name}")
