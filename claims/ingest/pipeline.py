"""Ingest: find, read, extract, archive, consolidate."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from django.db.models import Max

from claims.consolidate.rebuild import consolidate
from claims.dating.said import Said
from claims.errors import InputError
from claims.ingest.comparing import Withholding, compare
from claims.ingest.files.missing import missing_notes, notice_missing
from claims.ingest.files.moves import Moves
from claims.ingest.files.retellings import drop_retellings
from claims.ingest.files.upgrade import extract_outdated, queue_outdated
from claims.ingest.redate import redate
from claims.ingest.register import register, source_key, storable, under
from claims.ingest.report import FileProblem, IngestReport
from claims.ingest.scheduling.alongside import Alongside, Following
from claims.ingest.scheduling.pace import Pace
from claims.ingest.scheduling.pool import MOST_WORKERS, Ready, in_order, workers
from claims.ingest.steps import (
    Extracted,
    Unread,
    chunked,
    extract_episodes,
    last_written,
    read_and_extract,
    with_date,
)
from claims.ingest.storing import Part, Reading, store
from claims.models import Claim, Preferences, Source
from claims.models.sources import READING
from claims.progress import Progress, unwatched
from claims.sources.finding import find_files
from claims.sources.limits import MB
from claims.sources.turns import Document, SourceKind, Voice
from claims.store.bulk import among, load
from claims.store.word_index.building import build_missing
from claims.store.writing import in_bulk, writing

__all__ = ["FileProblem", "IngestReport", "catch_up", "existing", "ingest", "read_sources"]

_PARALLEL_FROM = 400_000  # bytes
_PROSE, _PROSE_COST = (".md", ".markdown", ".org", ".txt"), 4  # a byte of these counts as so many
_TRANSCRIPT_COST = 0.05
_MEGABYTES_AHEAD, _PARTS_AHEAD = 40, 16  # enough for the others to go on while this process writes


def ingest(
    paths: Iterable[Path | str],
    *,
    said_at: Said | None = None,
    progress: Progress = unwatched,
    following: Following = (),
) -> IngestReport:
    """Read files and folders into the store. Progress counts bytes."""
    named = [existing(path) for path in paths]
    files = {file.path: file for path in named for file in find_files(path)}
    sources = register(files.values(), said_at.isoformat() if said_at else "")
    by_name = {str(path) for path in named}
    due = [source for source in sources if _is_due(source, source.path in by_name)]
    report = read_sources(due, progress, following)
    report.files, report.unchanged = len(files), len(sources) - len(due)
    report.forgotten += len(files) - len(sources)
    found = {source.pk for source in sources}
    for folder in (under(storable(path)) for path in named if path.is_dir()):
        notice_missing(s for s in load(Source.objects.filter(folder)) if s.pk not in found)
        report.missing += missing_notes().filter(folder).values_list("path", flat=True)
    report.read_again = catch_up(progress, uncounted={source.pk for source in due})
    report.claims.add(consolidate())
    if report.turns:
        build_missing()
    report.undated = [source.path for source in due if source.undated and not source.said]
    report.problems = list(_problems(named, list(files), sources))
    return report


def existing(path: Path | str) -> Path:
    try:
        return Path(path).expanduser().resolve(strict=True)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{str(path)[:300]!r} cannot be opened: {cause}.") from None


def catch_up(progress: Progress = unwatched, uncounted: Collection[int] = ()) -> int:
    """Bring every outdated source up to this release. Returns how many there were."""
    done: set[int] = set()
    # Reading one can make it the home of turns that an older reading gave, and so outdate it.
    while due := queue_outdated():
        read_sources(due, progress)
        if done >= {source.pk for source in due}:
            break
        done.update(source.pk for source in due)
    return len(done.difference(uncounted)) + extract_outdated(progress)


@in_bulk()
def read_sources(
    sources: Sequence[Source], progress: Progress = unwatched, following: Following = ()
) -> IngestReport:
    """Read these sources, the newest first. Each is done only once all of its turns are stored."""
    report, to_redate = IngestReport(), set()
    newest = Claim.objects.aggregate(last=Max("pk"))["last"] or 0
    while sources:
        again = []
        for reading in _read(sources, report, progress, following):
            if reading.overtaken:
                again.append(reading.source)
            elif reading.to_redate:
                to_redate.add(reading.source.pk)
        sources = again
    drop_retellings()
    report.claims.add(consolidate())
    report.claims.leave_out_passing(Claim.objects.filter(pk__gt=newest).count())
    if to_redate and (stored := list(Source.objects.filter(pk__in=among(to_redate)))):
        redate(stored)
    return report


def _read(
    sources: Sequence[Source], report: IngestReport, progress: Progress, following: Following
) -> Iterator[Reading]:
    sources = sorted(sources, key=lambda s: (-last_written(s.path, s.mtime_ns), s.path))
    done, total = 0, sum(source.size for source in sources)
    conventions, dividing, pace = Preferences.load().conventions, _Dividing(report), Pace()

    def reading(source: Source) -> Callable[[], tuple[Document | Unread, list[Extracted]]]:
        return partial(read_and_extract, source.path, conventions, source.read_at is None)

    def extracting(step: tuple[Part, Extracted | None]) -> Callable[[], Extracted]:
        part, found = step
        return Ready(found) if found else partial(extract_episodes, part.episodes, conventions)

    with workers(sum(map(_cost, sources)) >= _PARALLEL_FROM) as pool:
        alongside = Alongside(pool, report, following)
        read = in_order(pool, sources, reading, _MEGABYTES_AHEAD, _megabytes)
        parts = chain.from_iterable(dividing.parts(source, *file) for source, file in read)
        steps = in_order(pool, parts, extracting, _PARTS_AHEAD)
        extracted = ((part, found) for (part, _), found in steps)
        for together in pace.transactions(extracted):
            with writing(), pace.timing():
                ended = store(together, conventions, report, alongside.written)
            yield from ended
            dividing.look_again()
            alongside.advance()
            for part, _ in together:
                size = part.reading.source.size
                progress(done + int(size * part.share), total)
                done += size if part.share == 1 else 0
        alongside.finish()


def _cost(source: Source) -> float:
    """Its kind is known only if it was read before."""
    if source.kind == SourceKind.TRANSCRIPT:
        return source.size * _TRANSCRIPT_COST
    return source.size * (_PROSE_COST if source.path.endswith(_PROSE) else 1)


def _megabytes(source: Source) -> int:
    """At most so many that each worker still has a file."""
    return min(source.size // MB + 1, _MEGABYTES_AHEAD // MOST_WORKERS)


class _Dividing:
    """Divides each file that was read into the parts that are due."""

    def __init__(self, report: IngestReport) -> None:
        self._report, self._moves = report, Moves()
        self._withholding: Withholding | None = None

    def look_again(self) -> None:
        self._withholding = None

    def parts(
        self, source: Source, document: Document | Unread, found: list[Extracted]
    ) -> Iterator[tuple[Part, Extracted | None]]:
        """At least one, each with what was `found` if all the turns are due just as read."""
        reading, episodes, as_read = Reading(source, document), [], False
        if isinstance(document, Document):
            if self._moves.follow(source, document):
                self._report.moved += 1
                self.look_again()
            if document.kind in (SourceKind.NOTE, SourceKind.CHAT):
                spoken = [turn for turn in document.turns if turn.voice is not Voice.VERBATIM]
                reading.undated = bool(spoken) and not any(turn.said for turn in spoken)
            self._withholding = self._withholding or Withholding()
            reading.difference = compare(
                source, with_date(document, source.said), self._withholding
            )
            episodes = reading.difference.episodes
            as_read = bool(found) and tuple(chain.from_iterable(episodes)) == document.turns
        chunks = list(chunked(episodes)) or [[]]
        for number, chunk in enumerate(chunks):
            part = Part(reading, chunk, (number + 1) / len(chunks))
            yield part, found[number] if as_read else None


def _is_due(source: Source, named: bool) -> bool:
    """A failure is tried again, because its cause may lie outside the file."""
    if source.state == Source.State.SKIPPED and named:
        return True
    return source.state in (Source.State.PENDING, Source.State.FAILED) or source.reading < READING


def _problems(named: list[Path], files: list[Path], sources: list[Source]) -> Iterator[FileProblem]:
    by_name = {str(path) for path in named}
    for source in sources:
        if source.state != Source.State.SKIPPED or source.path in by_name:
            yield from (FileProblem(source.path, **found) for found in source.problems)
    forgotten = set()
    if len(files) > len(sources):
        keys = {source.key for source in sources}
        forgotten = {path for path in files if source_key(path) not in keys}
    for path in named:
        readable = (Path(s.path) for s in sources if s.state != Source.State.SKIPPED)
        emptied = Source.objects.filter(under(storable(path))).exclude(missing_at=None)
        if path in forgotten:
            message = "It was forgotten, so it is not read. `memoryweb forget --help` says more."
            yield FileProblem(str(path), 0, message)
        elif path.is_dir() and not (
            any(file.is_relative_to(path) for file in chain(readable, forgotten))
            or emptied.exists()
        ):
            message = "The folder holds no transcript, note or chat that can be read."
            yield FileProblem(str(path), 0, message)
