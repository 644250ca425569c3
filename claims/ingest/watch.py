"""Watched folders and uploads: notice what changed, and have a worker read it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from claims.errors import InputError, MemorywebError
from claims.ingest.files.missing import notice_missing
from claims.ingest.files.upgrade import extract_outdated, outdated, queue_outdated
from claims.ingest.pipeline import existing, read_sources
from claims.ingest.register import register, source_key, storable, under
from claims.ingest.steps import Unread, read_file
from claims.ingest.uploads import discard, hold, is_upload, release_uploads
from claims.jobs import enqueue
from claims.models import Folder, Preferences, Source, StaleThread
from claims.progress import Progress
from claims.sources.finding import find_files
from claims.store.bulk import among
from claims.store.tombstones import forgotten_sources
from claims.store.writing import writing

# One job's share of a backlog. It is small, so that a file that changes now is read soon.
_JOB_BYTES = 24_000_000
_JOB_FILES = 100
_MOST_READERS = 8
_TRIED_BYTES = 5_000_000  # a file that is named by itself is tried at once, unless it is larger
_SOURCE_LOCKS = 0x73726373


def add_folder(path_text: str) -> Folder:
    """Watch a folder, or a single file. An empty folder is watched for what comes later."""
    text = path_text.strip().strip("\"'")
    if not text.startswith(("/", "~")):
        raise InputError("Give the folder's full path, such as ~/notes.")
    path = existing(text)
    if not (path.is_dir() or path.is_file()):
        raise InputError(f"{text[:300]} is neither a folder nor a regular file.")
    if path.is_file():
        _refuse_unreadable(path)
    folder, _ = Folder.objects.get_or_create(path=storable(path))
    scan_folder(folder)
    wake()
    return folder


def _refuse_unreadable(file: Path) -> None:
    if forgotten_sources([source_key(file)]):
        raise InputError(
            f"{file.name} was forgotten, so it is not read. "
            "`memoryweb forget --source PATH --allow-again` lets it back in."
        )
    if file.stat().st_size < _TRIED_BYTES:
        read = read_file(str(file), Preferences.load().conventions)
        if isinstance(read, Unread) and read.unknown_format:
            raise InputError(f"{file.name} {read.problem.message}.")


def remove_folder(folder: Folder) -> None:
    """Stop watching it. What was read stays."""
    with writing():
        unread = Source.objects.filter(under(folder.path), turns=None, copies=None)
        unread.exclude(state=Source.State.DONE).delete()
        folder.delete()


def add_upload(name: str, chunks: Iterable[bytes]) -> Source:
    path = hold(name, chunks)
    sources = register(find_files(path))
    if not sources:
        discard(path)
        raise InputError("This very file was forgotten, so it is not read again.")
    wake()
    return sources[0]


def retry_source(source: Source) -> None:
    if is_upload(source) and not os.path.exists(source.path):
        raise InputError("A dropped file is not kept once it is read. Drop it again.")
    read_again(Source.objects.filter(pk=source.pk))


def dismiss(source: Source) -> None:
    """Take a dropped file that gave nothing off the list."""
    failed = Source.objects.filter(pk=source.pk, state=Source.State.FAILED, turns=None, copies=None)
    with writing():
        if not (is_upload(source) and failed.exists()):
            raise InputError("Only a dropped file that could not be read can be dismissed.")
        failed.delete()
    discard(Path(source.path))


def read_again(sources: QuerySet[Source]) -> None:
    """A file that is gone keeps what it gave, and an imported source names no file to read."""
    with writing():
        ids = [s.pk for s in sources if s.is_local and (os.path.exists(s.path) or not is_upload(s))]
        Source.objects.filter(pk__in=among(ids)).update(state=Source.State.PENDING)
    wake()


def scan_folder(folder: Folder) -> None:
    """Note what is new, changed or gone in it. Call `wake` afterwards."""
    error, found = "", set()
    try:
        path = existing(folder.path)
        sources = register(find_files(path))
        found = {source.pk for source in sources}
        error = _why_nothing_is_read(path, sources)
    except (MemorywebError, OSError) as failure:  # which must not stop the other folders
        error = str(failure)
    known = Source.objects.filter(under(folder.path), missing_at=None)
    if unseen := set(known.values_list("pk", flat=True)) - found:
        notice_missing(Source.objects.filter(pk__in=among(unseen)))
    folder.error = error
    Folder.objects.filter(pk=folder.pk).update(error=error, scanned_at=timezone.now())


def _why_nothing_is_read(path: Path, sources: list[Source]) -> str:
    if any(source.state != Source.State.SKIPPED for source in sources):
        return ""
    if path.is_dir():
        return "It holds no transcript, note or chat that can be read yet."
    return f"It {sources[0].problems[0]['message']}." if sources else "It was forgotten."


def tend() -> None:
    """What is owed whether or not a file changed."""
    queue_outdated()
    release_uploads()
    wake()


def wake() -> None:
    if _pending().exists() or StaleThread.objects.exists() or outdated().exists():
        enqueue("read-sources", unique=True)


def read_pending(progress: Progress) -> dict[str, Any]:
    """The job: read the newest pending sources, and queue another job if more wait."""
    with _share() as share:
        if share and _pending().count() > len(share):
            wake()  # for another worker, if there is one
        report = read_sources(share, progress)
    queued = queue_outdated()
    release_uploads()
    if not (share or queued or _pending().exists()):
        report.read_again = extract_outdated(progress, _JOB_FILES)
    if share or queued or report.read_again:
        wake()
    return report.to_json()


@contextmanager
def _share() -> Iterator[list[Source]]:
    """On PostgreSQL, sources that no other worker has. A worker's locks end when it does."""
    share: list[Source] = []
    size = 0
    try:
        for source in _pending().order_by("-mtime_ns")[: _JOB_FILES * _MOST_READERS]:
            if len(share) == _JOB_FILES or (share and size + source.size > _JOB_BYTES):
                break
            if _advisory("pg_try_advisory_lock", source):
                share.append(source)
                size += source.size
        yield share
    finally:
        for source in share:
            _advisory("pg_advisory_unlock", source)


def _advisory(function: str, source: Source) -> bool:
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s, %s)", [_SOURCE_LOCKS, source.pk % 2**31])
        return bool(cursor.fetchone()[0])


def _pending() -> QuerySet[Source]:
    return Source.objects.filter(state=Source.State.PENDING)
