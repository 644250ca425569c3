"""Read a note: one turn for each paragraph or list item."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from unicodedata import normalize

from claims.dating.conventions import Conventions
from claims.dating.cues.titles import find_title_date
from claims.keys import make_key
from claims.sources import limits
from claims.sources.decoding import decode_text
from claims.sources.notes.blocks import Block, Opens, split_markdown
from claims.sources.notes.entries.commit_logs import with_commits_done
from claims.sources.notes.entries.minutes import with_minutes_marked
from claims.sources.notes.entries.sequels import with_late_days, with_stories_carried
from claims.sources.notes.entries.short_dates import day_begun, short_dates, year_first_stamps
from claims.sources.notes.entries.standing import form_lines, standing_lines
from claims.sources.notes.entries.time_sheets import time_sheet_rows
from claims.sources.notes.front_matter import split_front_matter
from claims.sources.notes.memory import is_index_entry, memory_owner, memory_project
from claims.sources.notes.org import split_org
from claims.sources.notes.paragraphs import (
    DIARIST,
    REMEMBERING_AGENT,
    Paragraph,
    Paragraphs,
    opens_paragraph,
)
from claims.sources.notes.sections import Sections
from claims.sources.notes.speakers import Speakers
from claims.sources.notes.stamps import (
    lift_closing_stamps,
    loose_stamps,
    raise_bare_dates,
)
from claims.sources.notes.vault import Vault, vault_of
from claims.sources.notes.whole_note import whole_note, with_order_shown
from claims.sources.problems import Problems
from claims.sources.redaction import redact
from claims.sources.shortening import cut_middle, stored_name
from claims.sources.turns import JOURNAL_VOICES, Document, ProjectRef, SourceError, SourceKind, Turn

# Jekyll's `{% include figure.html … %}` and Hugo's `{{< figure … >}}`.
_SITE_TAG = re.compile(r"\{%[^{}]*%\}|\{\{[<%][^{}]*[>%]\}\}")


def read_note(path: Path, conventions: Conventions) -> Document:
    lines = _read_text(path).split("\n")
    fields, start = split_front_matter(lines)
    owner, problems = memory_owner(path), Problems()
    vault = vault_of(path, conventions.week_start)
    speakers = Speakers(() if owner else lines[start:])
    logged = [] if owner or find_title_date(path.stem) else lines[start:]
    stamps = loose_stamps(logged) | year_first_stamps(logged) | time_sheet_rows(path.stem, logged)
    short = short_dates(logged, conventions)
    blocks = _blocks(path, lines, start, partial(opens_paragraph, speakers, stamps | short))
    conventions = with_order_shown(conventions, path, blocks)
    whole = whole_note(path, fields, blocks, vault.period, conventions, problems)
    if not whole.is_one_day:  # in a day's note, a list of dates is a schedule
        stamps |= short
    sections = Sections(whole, conventions, problems, day_begun(blocks, stamps, conventions))
    reader = Paragraphs(sections, speakers, stamps, REMEMBERING_AGENT if owner else DIARIST)
    standing = standing_lines(path, blocks) if whole.entry else frozenset()
    if form := form_lines(path):
        vault = replace(vault, template_lines=vault.template_lines | form)
    read = list(with_late_days(reader.read(lift_closing_stamps(raise_bare_dates(blocks)))))
    read = list(with_stories_carried(with_commits_done(read, path, blocks)))
    paragraphs = (
        _as_written_here(paragraph, vault, standing)
        for paragraph in with_minutes_marked(read, path, blocks)
        if not (owner and is_index_entry(path, paragraph.text))
    )
    # macOS spells accents in file names differently from Linux.
    place = (normalize("NFC", path.name), owner.name if owner else "")
    session, project = normalize("NFC", path.stem), memory_project(owner) if owner else None
    turns = tuple(turns_of(paragraphs, place, session, project))
    return Document(SourceKind.MEMORY if owner else SourceKind.NOTE, turns, problems.all())


def turns_of(
    paragraphs: Iterable[Paragraph],
    place: tuple[str, str],
    session: str,
    project: ProjectRef | None = None,
) -> Iterator[Turn]:
    """A turn is known by its `place`, its date, its heading, its speaker and its words."""
    seen: Counter[str] = Counter()
    for number, paragraph in enumerate(paragraphs, 1):
        text, section, who = paragraph.text, paragraph.section, paragraph.speaker
        said = section.said.isoformat() if section.said else ""
        identity = make_key("note", *place, said, section.title, who.role, who.name, text)
        seen[identity] += 1
        yield Turn(
            key=make_key(identity, seen[identity]),
            session=stored_name(session),
            ref=str(number),
            role=who.role,
            text=cut_middle(text, limits.MAX_TURN_CHARS),
            said=section.said,
            speaker=who.name,
            voice=who.voice,
            project=project,
            line=paragraph.line,
            entry=section.entry if who.voice in JOURNAL_VOICES else None,
        )


def _blocks(path: Path, lines: list[str], start: int, opens: Opens) -> list[Block]:
    suffix = path.suffix.lower()
    if suffix == ".org":
        return list(split_org(lines, opens))
    return list(split_markdown(lines, start, opens, is_text=suffix not in (".md", ".markdown")))


def _as_written_here(paragraph: Paragraph, vault: Vault, standing: frozenset[int]) -> Paragraph:
    """A template's line gives no claim, and one that was carried over is not the day's record."""
    if vault.is_template or vault.template_lines.issuperset(paragraph.text.split("\n")):
        return paragraph.verbatim()
    if paragraph.text.startswith("{") and not _SITE_TAG.sub("", paragraph.text).strip():
        return paragraph.verbatim()
    if paragraph.line in standing:
        return replace(paragraph, section=replace(paragraph.section, entry=None))
    return paragraph


def _read_text(path: Path) -> str:
    with path.open("rb") as stream:
        data = stream.read(limits.MAX_NOTE_BYTES + 1)
    if len(data) > limits.MAX_NOTE_BYTES:
        limit = limits.in_megabytes(limits.MAX_NOTE_BYTES)
        raise SourceError(f"is over the limit of {limit} for a note: split it into smaller files")
    text = decode_text(data)
    sample = text[:4096].rstrip("\x00")
    if sum(character < "\t" for character in sample) > max(3, len(sample) // 100):
        raise SourceError("is not text: it holds binary data")
    if text.startswith("{\\rtf"):
        raise SourceError("is Rich Text Format: save it as plain text")
    # The whole note at once, because a private key may span paragraphs.
    return redact(text)
