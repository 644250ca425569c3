"""Watched folders and uploads: notice what changed, and have a worker read it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from claims.errors import InputError
from claims.ingest.pipeline import existing, read_sources
from claims.ingest.register import register, storable, under
from claims.ingest.uploads import discard, hold, is_upload, release_uploads
from claims.jobs import enqueue
from claims.models import Folder, Source, StaleThread
from claims.progress import Progress
from claims.sources.finding import find_files
from claims.store.bulk import among
from claims.store.writing import writing

# One job's share of a backlog. It is small, so that a file that changes now is read soon.
_JOB_BYTES = 24_000_000
_JOB_FILES = 100
_MOST_READERS = 8
_SOURCE_LOCKS = 0x73726373


def claude_code_folder() -> Path | None:
    """Where Claude Code keeps transcripts, if it does. Nothing in it is read until it is added."""
    folder = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude") / "projects"
    return folder if folder.is_dir() else None


def add_folder(path_text: str) -> Folder:
    """Watch a folder, or a single file."""
    text = path_text.strip().strip("\"'")
    if not text.startswith(("/", "~")):
        raise InputError("Give the folder's full path, such as ~/notes.")
    folder, _ = Folder.objects.get_or_create(path=storable(existing(text)))
    _scan(folder)
    _wake()
    return folder


def remove_folder(folder: Folder) -> None:
    """Stop watching it. What was read stays."""
    with writing():
        Source.objects.filter(under(folder.path), state=Source.State.PENDING, turns=None).delete()
        folder.delete()


def add_upload(name: str, chunks: Iterable[bytes]) -> Source:
    path = hold(name, chunks)
    sources = register(find_files(path))
    if not sources:
        discard(path)
        raise InputError("This very file was forgotten, so it is not read again.")
    _wake()
    return sources[0]


def retry_source(source: Source) -> None:
    if is_upload(source) and not os.path.exists(source.path):
        raise InputError("A dropped file is not kept once it is read. Drop it again.")
    read_again(Source.objects.filter(pk=source.pk))


def read_again(sources: QuerySet[Source]) -> None:
    """An upload that was read is gone, and keeps what it gave."""
    with writing():
        ids = [s.pk for s in sources if not is_upload(s) or os.path.exists(s.path)]
        Source.objects.filter(pk__in=among(ids)).update(state=Source.State.PENDING)
    _wake()


def scan_folders() -> None:
    for folder in Folder.objects.all():
        _scan(folder)
    release_uploads()
    _wake()


def read_pending(progress: Progress) -> dict[str, Any]:
    """The job: read the newest pending sources, and queue another job if more wait."""
    with _share() as share:
        if share and _pending().count() > len(share):
            _wake()  # for another worker, if there is one
        report = read_sources(share, progress)
    release_uploads()
    if share:
        _wake()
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


def _scan(folder: Folder) -> None:
    try:
        register(find_files(existing(folder.path)))
        folder.error = ""
    except (InputError, OSError) as error:
        folder.error = str(error)
    Folder.objects.filter(pk=folder.pk).update(error=folder.error, scanned_at=timezone.now())


def _wake() -> None:
    if _pending().exists() or StaleThread.objects.exists():
        enqueue("read-sources", unique=True)


def _pending() -> QuerySet[Source]:
    return Source.objects.filter(state=Source.State.PENDING)
