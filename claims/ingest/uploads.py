"""Files that came through the browser. They are not redacted, so each is held only until read."""

import os
import tempfile
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path, PureWindowsPath

from django.conf import settings

from claims.ingest.register import source_key
from claims.models import Job, Source
from claims.store.writing import writing

TO_READ, TO_IMPORT = "uploads", "imports"  # folders in the store's own
_STILL_ARRIVING = 3600  # seconds; after that, a file that nothing waits for was left by a crash


def hold(name: str, chunks: Iterable[bytes], purpose: str = TO_READ) -> Path:
    """The path is named by the content, so the same bytes are the same source."""
    name = PureWindowsPath(name.replace("\0", "")).name.lstrip(".")[-120:] or "upload"
    name = name.encode(errors="replace")[-240:].decode(errors="ignore")
    held = folder(purpose)
    held.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Each import has a job of its own, which deletes its file.
    digest = blake2b(os.urandom(8) if purpose == TO_IMPORT else b"", digest_size=8)
    with tempfile.TemporaryDirectory(dir=held) as scratch:
        with open(part := Path(scratch, "part"), "wb") as file:
            for chunk in chunks:
                digest.update(chunk)
                file.write(chunk)
            file.flush()
            os.fsync(file.fileno())
        path = held / digest.hexdigest() / name
        path.parent.mkdir(exist_ok=True)
        part.replace(path)
    return path


def folder(purpose: str) -> Path:
    return _resolved(settings.MEMORYWEB_HOME) / purpose


def is_upload(source: Source) -> bool:
    return source.path.startswith(f"{folder(TO_READ)}{os.sep}")


def shown_path(source: Source) -> str:
    return os.path.basename(source.path) if is_upload(source) else source.path


def discard(path: Path) -> None:
    path.unlink(missing_ok=True)
    if path.parent not in (folder(TO_READ), folder(TO_IMPORT)):
        with suppress(OSError):  # the same bytes may be held under another name
            path.parent.rmdir()


def release_uploads() -> None:
    """Delete every held file that nothing waits for."""
    for path in _files(TO_READ):
        with suppress(FileNotFoundError):
            _release(path, path.stat())
    if held := _files(TO_IMPORT):
        jobs = Job.objects.filter(kind="import")
        owed = {folder(TO_IMPORT) / job.args["held"]: not job.finished for job in jobs}
        for path in held:
            with suppress(FileNotFoundError):
                if not owed.get(path, _is_arriving(path.stat())):
                    discard(path)


def _release(path: Path, status: os.stat_result) -> None:
    stored = Source.objects.filter(key=source_key(path))
    source = stored.first()
    if source is None or source.mtime_ns != status.st_mtime_ns:
        if not _is_arriving(status):
            discard(path)
    elif source.state != Source.State.PENDING:
        if source.state == Source.State.SKIPPED:
            with writing():  # The owner chose this file, so the page says why it gave nothing.
                stored.update(state=Source.State.FAILED)
        discard(path)


def _is_arriving(status: os.stat_result) -> bool:
    return time.time() - status.st_mtime < _STILL_ARRIVING


def _files(purpose: str) -> list[Path]:
    return [Path(top, name) for top, _, names in os.walk(folder(purpose)) for name in names]


@cache
def _resolved(home: Path) -> Path:
    return Path(home).resolve()
