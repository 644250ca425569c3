"""The store's folder, the backups that are kept in it unasked, and drafts of files."""

import fcntl
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from claims.errors import MemorywebError

BEFORE_MIGRATION = "before-migration.sqlite3"
BEFORE_RESTORE = "before-restore.sqlite3"
DAMAGED = "damaged.sqlite3"
AUTOMATIC_BACKUPS = (BEFORE_MIGRATION, BEFORE_RESTORE, DAMAGED)
_DRAFT = re.compile(r"\.memoryweb-(\d{1,9})-\w+\.part(?:-journal|-wal|-shm)?$")


def make_home() -> Path:
    home: Path = settings.MEMORYWEB_HOME
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder that already holds other things is not ours to close.
        if home.stat().st_mode & 0o077 and not any(home.iterdir()):
            home.chmod(0o700)
    except OSError as error:
        raise MemorywebError(
            f"Cannot keep the store in {home}: {error.strerror}. "
            "Set MEMORYWEB_HOME to a folder that you can write to."
        ) from error
    return home


@contextmanager
def home_locked() -> Iterator[Path]:
    """The store's folder, with other processes that would set it up kept waiting."""
    home = make_home()
    with (home / "setup.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield home


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty file beside it, for the owner's eyes alone."""
    remove_stale_drafts(target.parent)
    prefix = f"{target.name[:100]}.memoryweb-{os.getpid()}-"
    handle, name = tempfile.mkstemp(prefix=prefix, suffix=".part", dir=target.parent)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def remove_stale_drafts(folder: Path) -> None:
    """Those of a process that was killed. Each may hold the whole store."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if (draft := _DRAFT.search(name)) and not _is_running(int(draft[1])):
                (folder / name).unlink(missing_ok=True)


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)  # which sends nothing
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True
