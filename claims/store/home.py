"""The store's folder, and the backups that are kept in it unasked."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from claims.errors import MemorywebError

BEFORE_MIGRATION = "before-migration.sqlite3"
BEFORE_RESTORE = "before-restore.sqlite3"
DAMAGED = "damaged.sqlite3"
AUTOMATIC_BACKUPS = (BEFORE_MIGRATION, BEFORE_RESTORE, DAMAGED)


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
