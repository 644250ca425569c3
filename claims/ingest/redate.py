"""Resolve anchors again from the archived turns. It needs no model, and no original file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath
from typing import Any

from django.db import transaction
from django.db.models import Q

from claims.consolidate.meaning import Ruled
from claims.consolidate.rebuild import consolidate
from claims.consolidate.threads import touch
from claims.dating.anchor import Anchor
from claims.dating.conventions import Conventions
from claims.dating.cues.titles import find_title_date
from claims.dating.said import Said, parse_said
from claims.dating.timing import Timing
from claims.ingest.archive import said_columns
from claims.ingest.mentions import Revision, replace_mentions, replace_work
from claims.ingest.scheduling.pool import in_order, workers
from claims.ingest.steps import Episode, chunked, digest_of, episodes_of, extract_episodes
from claims.models import Extractor, Mention, Preferences, Source, Turn
from claims.models.sources import READING
from claims.progress import Progress, unwatched
from claims.sources.turns import SourceKind, Voice
from claims.store.writing import batches, writing

_PARALLEL_FROM = 2000  # turns


@dataclass(frozen=True, slots=True)
class Move:
    claim: str
    text: str
    before: Anchor | None
    after: Anchor | None


@dataclass(slots=True)
class Redating:
    turns: int = 0
    added: int = 0  # mentions that today's rules find and earlier ones did not
    withdrawn: int = 0
    moves: list[Move] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        moves = [
            {
                "id": move.claim,
                "text": move.text,
                "before": move.before and move.before.to_json(),
                "after": move.after and move.after.to_json(),
            }
            for move in self.moves
        ]
        counts = {"turns": self.turns, "added": self.added, "withdrawn": self.withdrawn}
        return {**counts, "moved": len(moves), "moves": moves}


@dataclass(frozen=True, slots=True)
class _Chunk:
    rows: list[Turn]
    episodes: list[Episode]


def redate(
    sources: Sequence[Source] | None = None,
    *,
    said_at: Said | None = None,
    dry_run: bool = False,
    progress: Progress = unwatched,
) -> Redating:
    """`said_at` becomes the date of those turns of `sources` that have none of their own.

    The owner's rulings stand, and so do imported and backfilled anchors.
    """
    conventions, report = Preferences.load().conventions, Redating()
    total = (Turn.objects.filter(source__in=sources) if sources else Turn.objects).count()
    chosen = list(Source.objects.order_by("pk") if sources is None else sources)
    chunks = (chunk for source in chosen for chunk in _chunks(source, said_at))
    with workers(total >= _PARALLEL_FROM) as pool:
        task = lambda chunk: partial(extract_episodes, chunk.episodes, conventions)  # noqa: E731
        for chunk, extracted in in_order(pool, chunks, task):
            with writing():
                rows = _still_stored(chunk.rows)
                _save_times(rows, conventions)
                by_rules = [
                    row
                    for row in rows
                    if row.extractor == Extractor.RULES and row.key not in extracted.failed
                ]
                by_model = [
                    row
                    for row in rows
                    if row.extractor == Extractor.CLAUDE and row.key not in extracted.failed
                ]
                revisions = replace_mentions(by_rules, extracted.findings)
                revisions += replace_work(by_model, extracted.findings)
                _count([*revisions, *_place_again(rows, conventions)], report)
                transaction.set_rollback(dry_run)
            report.turns += len(chunk.rows)
            progress(report.turns, total)
    if not dry_run:
        if said_at:
            Source.objects.filter(pk__in=[s.pk for s in chosen]).update(said=said_at.isoformat())
        consolidate()
    return report


def redate_job(progress: Progress) -> dict[str, Any]:
    return {**redate(progress=progress).to_json(), "moves": []}


def _chunks(source: Source, said_at: Said | None) -> Iterator[_Chunk]:
    rows = {row.key: row for row in source.turns.select_related("project").order_by("position")}
    if said_at:
        for row in rows.values():
            if row.said in ("", source.said):
                row.said = said_at.isoformat()
    if source.kind == SourceKind.NOTE and source.reading < READING:
        _recover_entries(source, list(rows.values()))
    if source.kind == SourceKind.IMPORT:
        yield from (_Chunk(batch, []) for batch in batches(rows.values()))
        return
    for episodes in chunked(episodes_of(row.as_read() for row in rows.values())):
        yield _Chunk([rows[turn.key] for episode in episodes for turn in episode], episodes)


def _recover_entries(source: Source, rows: list[Turn]) -> None:
    """The first release archived a paragraph's day, but not whether it was in a journal entry.

    It was if its file is named for that day, or has dated sections. A day from `--said-at`, or
    one day from front matter alone, may as well be that of an essay or of reading notes.
    """
    if any(row.entry_first for row in rows):
        return
    dated = [r for r in rows if r.voice == Voice.JOURNAL and r.said_on and r.said != source.said]
    days = {row.said_on for row in dated}
    if len(days) > 1 or find_title_date(PurePath(source.path).stem):
        for row in dated:
            row.entry_first = row.entry_last = row.said_on


def _still_stored(rows: list[Turn]) -> list[Turn]:
    """Those that no ingest rewrote or withdrew while they were being extracted."""
    now: dict[int, tuple[str, str]] = {}
    for batch in batches(row.pk for row in rows):
        stored = Turn.objects.filter(pk__in=batch).values_list("pk", "digest", "extractor")
        now.update((pk, (digest, extractor)) for pk, digest, extractor in stored)
    return [row for row in rows if now.get(row.pk) == (row.digest, row.extractor)]


def _save_times(rows: list[Turn], conventions: Conventions) -> None:
    for row in rows:
        times = said_columns(parse_said(row.said) if row.said else None, conventions.time_zone)
        moved = (row.said_at, row.said_on) != (times["said_at"], times["said_on"])
        if moved or (row.entry_first and row.digest != digest_of(row.as_read())):
            row.said_on = times["said_on"]
            Turn.objects.filter(pk=row.pk).update(
                **times,
                entry_first=row.entry_first,
                entry_last=row.entry_last,
                digest=digest_of(row.as_read()),
            )
        if moved:
            touch(row.mentions.all())


def _place_again(rows: list[Turn], conventions: Conventions) -> Iterator[Revision]:
    """A model's statements stay as they are; only the resolver's part is done again."""
    from claims.extract.rules import place_in  # the grammar is slow to import

    turns = {row.pk: row.as_read() for row in rows if row.extractor == Extractor.CLAUDE}
    for batch in batches(turns):
        for before in Mention.objects.filter(
            ~Q(extractor=Extractor.OWNER), turn__in=batch, run=None
        ):
            placed = place_in(turns[before.turn_id], Timing.from_json(before.timing), conventions)
            anchor = placed.anchor and placed.anchor.to_json()
            if (anchor, placed.doubt) != (before.anchor, before.doubt):
                Mention.objects.filter(pk=before.pk).update(anchor=anchor, doubt=placed.doubt)
                touch([before])
                yield Revision(before, Mention(text=before.text, anchor=anchor))


def _count(revisions: list[Revision], report: Redating) -> None:
    for revision in revisions:
        before, after = revision.before, revision.after
        if before is None or after is None:
            report.added += before is None
            report.withdrawn += after is None
        elif before.anchor != after.anchor and not Ruled.from_json(before.ruled).verdict:
            old, new = (Anchor.from_json(m.anchor) if m.anchor else None for m in (before, after))
            report.moves.append(Move(before.claim_id, after.text, old, new))
