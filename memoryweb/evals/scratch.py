"""A throwaway store that stands in for the owner's while a measurement runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from django.db import connections
from django.db.utils import ConnectionHandler
from django.test.utils import override_settings

from claims.backup.migrating import prepare_store
from claims.models import Preferences
from claims.store import epoch

_FILE = "store.sqlite3"
_OFFLINE = "SELECT 1 FROM claims_preferences WHERE offline"  # the store may have an older schema
_blank: list[sqlite3.Connection] = []  # an empty store, so that a process migrates only once


@contextmanager
def scratch_store(like: Path | None = None) -> Iterator[Path]:
    """This thread uses a new SQLite store in UTC until the block ends. Yields the store's folder.

    `like` is the folder of another scratch store to start as a copy of.
    """
    offline = _set_offline()
    with TemporaryDirectory(prefix="memoryweb-scratch-") as folder:
        home = Path(folder).resolve()
        if like or _blank:
            with closing(sqlite3.connect(home / _FILE)) as copy:
                if like:
                    _back_up(like, copy)
                else:
                    _blank[0].backup(copy)
        with (
            override_settings(MEMORYWEB_HOME=home, MEMORYWEB_TZ="UTC", CELERY_BROKER_URL=""),
            _connected(home / _FILE),
        ):
            prepare_store()
            if not (like or _blank):
                blank = sqlite3.connect(":memory:", check_same_thread=False)
                _back_up(home, blank)
                _blank.append(blank)
            epoch.advance()  # what a process cached from another store is not true of this one
            Preferences.objects.update_or_create(pk=1, defaults={"offline": offline})
            yield home


def on_day(day: date) -> AbstractContextManager[object]:
    """Queries take this for today, so that a score does not change with the calendar."""
    return patch.object(Preferences, "today", return_value=day)


def _back_up(home: Path, copy: sqlite3.Connection) -> None:
    with closing(sqlite3.connect(home / _FILE)) as original:
        original.backup(copy)


@contextmanager
def _connected(path: Path) -> Iterator[None]:
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF",
            "transaction_mode": "IMMEDIATE",
        },
    }
    scratch = ConnectionHandler({"default": database}).create_connection("default")
    before, connections["default"] = connections["default"], scratch
    try:
        yield
    finally:
        connections["default"] = before
        scratch.close()


def _set_offline() -> bool:
    """The one thing read from the store in use: whether its owner has forbidden the network."""
    current = connections["default"]
    if current.vendor != "sqlite":
        with current.cursor() as cursor:
            if Preferences._meta.db_table not in current.introspection.table_names(cursor):
                return False
            cursor.execute(_OFFLINE)
            return bool(cursor.fetchone())
    # Django's connection would create the file.
    address = Path(current.settings_dict["NAME"]).absolute().as_uri()
    try:
        with closing(sqlite3.connect(f"{address}?mode=ro", uri=True)) as store:
            return bool(store.execute(_OFFLINE).fetchone())
    except sqlite3.Error:  # there is no store yet
        return False
