"""Dropped files. They are not redacted, so each is held only until it has been read."""

import os
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path, PureWindowsPath

from django.conf import settings

from claims.ingest.register import source_key
from claims.models import Source
from claims.store.writing import writing

_KEEP_FAILED = 7 * 24 * 3600  # seconds in which one can be tried again
_KEEP_UNKNOWN = 3600  # one with no source is still arriving, or its server was killed


def hold(name: str, chunks: Iterable[bytes]) -> Path:
    name = PureWindowsPath(name.replace("\0", "")).name.lstrip(".")[-120:] or "upload"
    uploads = _uploads()
    uploads.mkdir(mode=0o700, parents=True, exist_ok=True)
    digest = blake2b(digest_size=8)
    with tempfile.TemporaryDirectory(dir=uploads) as scratch:
        with open(part := Path(scratch, "part"), "wb") as file:
            for chunk in chunks:
                digest.update(chunk)
                file.write(chunk)
            file.flush()
            os.fsync(file.fileno())
        path = uploads / digest.hexdigest() / name
        path.parent.mkdir(exist_ok=True)
        part.replace(path)
    return path


def is_upload(source: Source) -> bool:
    return Path(source.path).is_relative_to(_uploads())


def discard(path: Path) -> None:
    path.unlink(missing_ok=True)
    with suppress(OSError):  # the same bytes may be held under another name
        path.parent.rmdir()


def release_uploads() -> None:
    for path in list(_uploads().glob("*/*")):
        with suppress(FileNotFoundError):
            _release(path, path.stat())


def _release(path: Path, status: os.stat_result) -> None:
    stored = Source.objects.filter(key=source_key(path))
    source, age = stored.first(), time.time() - status.st_mtime
    if source is None or source.mtime_ns != status.st_mtime_ns:
        if age > _KEEP_UNKNOWN:
            discard(path)
    elif source.state == Source.State.SKIPPED:
        with writing():  # The owner chose this file, so say why it gave nothing.
            stored.update(state=Source.State.FAILED)
    elif source.state == Source.State.DONE or (
        source.state == Source.State.FAILED and age > _KEEP_FAILED
    ):
        discard(path)


def _uploads() -> Path:
    return Path(settings.MEMORYWEB_HOME).resolve() / "uploads"
