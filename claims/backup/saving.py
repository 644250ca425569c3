"""Write the store, as it is at one moment, to a file. Writers go on meanwhile."""

import os
from pathlib import Path

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from claims.backup.copying import copy_rows, opened
from claims.store.home import draft_of


def save_backup(target: Path) -> None:
    """`target` appears whole or not at all. The store may have an earlier release's schema."""
    with draft_of(target) as draft:
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            _copy_postgresql(draft)
        _sync(draft)
        draft.replace(target)
        _sync(target.parent)


def _copy_postgresql(draft: Path) -> None:
    with transaction.atomic(), opened(draft) as copy:
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        loader = MigrationLoader(connection)
        applied = {key for key in loader.applied_migrations if key in loader.graph.nodes}
        last = [
            key
            for key in sorted(applied)
            if not any(child.key in applied for child in loader.graph.node_map[key].children)
        ]
        schema = MigrationExecutor(copy).migrate(last).apps
        with transaction.atomic(copy.alias):
            for model in schema.get_models(include_auto_created=True):
                copy_rows(model._base_manager.all(), copy)


def _sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
