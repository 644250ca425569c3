"""Open a backup as a second database, and copy rows from one database to another."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import QuerySet

from claims.store.writing import batches

_ROWS = 2000  # in memory at once


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    alias = f"backup-{uuid.uuid4().hex}"
    # It is a draft until it is synced and renamed, so it needs no safety of its own.
    options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
    given = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path), "OPTIONS": options}
    connections[alias] = copy = DatabaseWrapper(
        connections.configure_settings({"default": given})["default"], alias
    )
    try:
        yield copy
    finally:
        copy.close()
        del connections[alias]


def copy_rows(rows: QuerySet[Any], target: BaseDatabaseWrapper) -> None:
    """Every column as it is: `bulk_create` would stamp the rows with new times."""
    fields, quoted = rows.model._meta.concrete_fields, target.ops.quote_name
    table = f"{quoted(rows.model._meta.db_table)} ({','.join(quoted(f.column) for f in fields)})"
    found = rows.order_by().values_list(*(field.attname for field in fields)).iterator(_ROWS)
    prepared = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in found
    )
    with target.cursor() as cursor:
        for batch in batches(prepared, _ROWS):
            cursor.executemany(
                f"INSERT INTO {table} VALUES ({','.join(['%s'] * len(fields))})", batch
            )
