"""Ingest: find, read, extract, archive, consolidate."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.utils import timezone

from claims.consolidate.rebuild import Consolidation, consolidate, settle
from claims.dating.said import Said
from claims.dating.timing import Aspect
from claims.errors import InputError
from claims.ingest.archive import Difference, archive, compare, tidy
from claims.ingest.mentions import replace_mentions
from claims.ingest.pool import in_order, workers
from claims.ingest.register import register, source_key
from claims.ingest.steps import Episode, Extracted, Unread, chunked, extract_episodes, read_file
from claims.models import Extractor, Preferences, Source, Turn
from claims.progress import Progress, unwatched
from claims.sources.finding import find_files
from claims.sources.turns import Document, Problem
from claims.store import epoch
from claims.store.bulk import among
from claims.store.tombstones import forgotten_sources
from claims.store.writing import writing

if TYPE_CHECKING:
    from claims.extract.rules import Finding

_PARALLEL_FROM = 400_000  # bytes
_LOT_ROWS = 100  # turns and mentions, after which a transaction ends
_FILE_COST = 4  # in rows
_MOST_PROBLEMS = 50  # kept for one file


@dataclass(frozen=True, slots=True)
class FileProblem:
    path: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}{f':{self.line}' if self.line else ''}: {self.message}"


@dataclass(slots=True)
class IngestReport:
    files: int = 0
    read: int = 0
    unchanged: int = 0
    skipped: int = 0
    failed: int = 0
    forgotten: int = 0  # files that the owner had forgotten, and that were left unread
    turns: int = 0  # newly archived
    claims: Consolidation = field(default_factory=Consolidation)
    problems: list[FileProblem] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(slots=True)
class _File:
    source: Source
    document: Document | Unread
    difference: Difference | None
    problems: list[Problem] = field(default_factory=list)
    overtaken: bool = False  # while it was read, something was forgotten or the store restored


@dataclass(frozen=True, slots=True)
class _Chunk:
    file: _File
    episodes: list[Episode]
    share: float  # of the file's work that is done with this chunk


_Lot = list[tuple[_Chunk, Extracted]]


def ingest(
    paths: Iterable[Path | str], *, said_at: Said | None = None, progress: Progress = unwatched
) -> IngestReport:
    """Read files and folders into the store. Progress counts bytes."""
    named = [existing(path) for path in paths]
    files = {file.path: file for path in named for file in find_files(path)}
    sources = register(files.values(), said_at.isoformat() if said_at else "")
    by_name = {str(path) for path in named}
    due = [source for source in sources if _is_due(source, source.path in by_name)]
    report = read_sources(due, progress)
    report.files, report.unchanged = len(files), len(sources) - len(due)
    report.forgotten = len(files) - len(sources)
    for source in sources:
        if source.state != Source.State.SKIPPED or source.path in by_name:
            report.problems += [FileProblem(source.path, **found) for found in source.problems]
    forgotten = set()
    if report.forgotten:
        keys = {source.key for source in sources}
        forgotten = {path for path in files if source_key(path) not in keys}
    for path in named:
        readable = (Path(s.path) for s in sources if s.state != Source.State.SKIPPED)
        if path in forgotten:
            message = "It was forgotten, so it is not read. `memoryweb forget --help` says more."
            report.problems.append(FileProblem(str(path), 0, message))
        elif path.is_dir() and not any(p.is_relative_to(path) for p in chain(readable, forgotten)):
            message = "The folder holds no transcript, note or chat that can be read."
            report.problems.append(FileProblem(str(path), 0, message))
    return report


def existing(path: Path | str) -> Path:
    try:
        return Path(path).expanduser().resolve(strict=True)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{str(path)[:300]!r} cannot be opened: {cause}.") from None


def read_sources(sources: Sequence[Source], progress: Progress = unwatched) -> IngestReport:
    """Read these sources, the newest first. Each is done only once all of its turns are stored."""
    report = IngestReport()
    while sources:
        sources = _read(sources, report, progress)
    report.claims.add(consolidate())
    return report


def _read(sources: Sequence[Source], report: IngestReport, progress: Progress) -> list[Source]:
    """Returns the sources that must be read again."""
    sources = sorted(sources, key=lambda source: (-source.mtime_ns, source.path))
    done, total, again = 0, sum(source.size for source in sources), []
    conventions = Preferences.load().conventions
    with workers(total >= _PARALLEL_FROM) as pool:
        read = in_order(pool, sources, lambda s: partial(read_file, s.path, s.said, conventions), 2)
        chunks = (chunk for source, document in read for chunk in _chunks(source, document))
        extracted = in_order(
            pool, chunks, lambda c: partial(extract_episodes, c.episodes, conventions)
        )
        for lot in _lots(extracted):
            with writing():
                again += _store(lot, conventions.time_zone, report)
            for chunk, _ in lot:
                size = chunk.file.source.size
                progress(done + int(size * chunk.share), total)
                done += size if chunk.share == 1 else 0
    return again


def _lots(extracted: Iterable[tuple[_Chunk, Extracted]]) -> Iterator[_Lot]:
    """Small files share a transaction, because each has a cost whatever it holds."""
    lot: _Lot = []
    rows = 0
    for chunk, found in extracted:
        lot.append((chunk, found))
        rows += _FILE_COST + len(found.findings) + sum(map(len, chunk.episodes))
        if rows >= _LOT_ROWS:
            yield lot
            lot, rows = [], 0
    if lot:
        yield lot


def _wanted(sources: Sequence[Source]) -> set[int]:
    """One may have been forgotten, or its folder removed, since it was found."""
    keys = {source.pk: source.key for source in sources}
    forgotten = forgotten_sources([*keys.values()])
    stored = Source.objects.filter(pk__in=among(keys)).values_list("pk", "key")
    return {pk for pk, key in stored if key == keys[pk] and key not in forgotten}


def _is_due(source: Source, named: bool) -> bool:
    """A failure is tried again, because its cause may lie outside the file."""
    retried = source.state == Source.State.FAILED or (
        named and source.state == Source.State.SKIPPED
    )
    return source.state == Source.State.PENDING or retried


def _chunks(source: Source, document: Document | Unread) -> Iterator[_Chunk]:
    """At least one for each file; the last has a share of 1."""
    difference = None if isinstance(document, Unread) else compare(source, document)
    file = _File(source, document, difference)
    lots = list(chunked(difference.episodes if difference else [])) or [[]]
    for number, episodes in enumerate(lots, 1):
        yield _Chunk(file, episodes, number / len(lots))


def _store(lot: _Lot, time_zone: str, report: IngestReport) -> list[Source]:
    """Returns the sources that were overtaken."""
    wanted, now = _wanted([chunk.file.source for chunk, _ in lot]), epoch.current()
    lot = [(chunk, found) for chunk, found in lot if chunk.file.source.pk in wanted]
    rows: dict[str, Turn] = {}
    findings: dict[str, list[Finding]] = {}
    for chunk, found in lot:
        file = chunk.file
        file.overtaken |= file.difference is not None and file.difference.epoch != now
        if file.overtaken or not (file.difference and chunk.episodes):
            continue
        turns = [turn for episode in chunk.episodes for turn in episode]
        archived, new = archive(file.source, turns, file.difference.positions, time_zone)
        # A fork repeats its parent's turns. As between transactions, the later reading stands.
        for row in archived:
            if row.extractor == Extractor.RULES and row.key not in found.failed:
                rows[row.key], findings[row.key] = row, []
        for finding in found.findings:
            findings.setdefault(finding.statement.turn, []).append(finding)
        report.turns += new
        file.problems += found.problems
    revisions = replace_mentions(rows.values(), chain(*findings.values())) if rows else []
    # An act is a thread of its own, so it can show at once. Threads that grow wait for the end.
    acts = {r.after.thread for r in revisions if r.after and r.after.timing["aspect"] == Aspect.ACT}
    if acts:
        report.claims.add(settle(acts))
    ended = [chunk.file for chunk, _ in lot if chunk.share == 1]
    for file in ended:
        if not file.overtaken:
            _finish(file, report)
    return [file.source for file in ended if file.overtaken]


def _finish(file: _File, report: IngestReport) -> None:
    source, document = file.source, file.document
    if isinstance(document, Unread):
        problems = [document.problem]
        source.state = Source.State.SKIPPED if document.unknown_format else Source.State.FAILED
        report.skipped += document.unknown_format
        report.failed += not document.unknown_format
    else:
        assert file.difference is not None
        tidy(source, document, file.difference)
        problems = [*document.problems, *file.problems]
        source.state, source.kind = Source.State.DONE, document.kind.value
        source.withheld = file.difference.withheld
        report.read += 1
    if len(problems) > _MOST_PROBLEMS:
        more = Problem(f"And {len(problems) - _MOST_PROBLEMS} more problems.")
        problems = [*problems[:_MOST_PROBLEMS], more]
    source.problems = [asdict(problem) for problem in problems]
    # A file that changed again meanwhile stays pending.
    Source.objects.filter(pk=source.pk, size=source.size, mtime_ns=source.mtime_ns).update(
        state=source.state,
        kind=source.kind,
        withheld=source.withheld,
        problems=source.problems,
        read_at=timezone.now(),
    )
