"""Overwrite the bytes that deleted rows leave in the database's files."""

import time

from django.conf import settings
from django.db import connection

from claims.jobs.outages import NotNowError
from claims.store import fulltext
from claims.store.home import AUTOMATIC_BACKUPS

_READERS_WAIT = 120  # seconds


def scrub() -> None:
    for name in AUTOMATIC_BACKUPS:
        for copy in settings.MEMORYWEB_HOME.glob(f"{name}*"):
            copy.unlink(missing_ok=True)
    fulltext.purge()
    if connection.in_atomic_block:  # neither database vacuums there
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # `secure_delete` would not do: a row that moved between pages leaves copies behind.
            cursor.execute("VACUUM")
            _empty_log()
        else:
            for table in connection.introspection.django_table_names(only_existing=True):
                # The planner's statistics hold samples of each column.
                cursor.execute(f'VACUUM (ANALYZE) "{table}"')


def _empty_log() -> None:
    """A checkpoint holds up writers while it waits for readers, so it waits in short turns."""
    deadline = time.monotonic() + _READERS_WAIT
    with connection.cursor() as cursor:
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout=100")
        try:
            while cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                if time.monotonic() > deadline:
                    raise NotNowError(
                        "It is forgotten, but another program is reading the store, so the old "
                        "bytes are not yet overwritten. `memoryweb serve` will try again."
                    )
                time.sleep(0.2)
        finally:
            cursor.execute(f"PRAGMA busy_timeout={patience}")
