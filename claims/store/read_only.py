"""A SQLite store that cannot be written, as on a snapshot or a locked disk, can still be read."""

import os
from pathlib import Path

from django.db import connection

from claims.errors import MemorywebError

ADVICE = "The store is read-only. Make its folder writable, or copy it and set MEMORYWEB_HOME."


class ReadOnlyError(MemorywebError):
    """Something had to be written."""


def is_needed() -> bool:
    if connection.vendor != "sqlite":
        return False
    store = Path(connection.settings_dict["NAME"])
    return store.is_file() and not all(os.access(each, os.W_OK) for each in (store, store.parent))


def connect() -> None:
    """From now on, this process opens the store for reading alone."""
    store = Path(connection.settings_dict["NAME"]).absolute()
    # SQLite reads a log that is there, but cannot make one. Without one, nobody is writing.
    mode = "mode=ro" if Path(f"{store}-wal").exists() else "immutable=1"
    connection.close()
    options = connection.settings_dict["OPTIONS"]
    options.update(database=f"{store.as_uri()}?{mode}", init_command="")


def is_read_only() -> bool:
    """Whoever only writes to keep something derived up to date asks this first."""
    return connection.vendor == "sqlite" and "database" in connection.settings_dict["OPTIONS"]
