"""Creates the store, and migrates it to this release after a backup."""

import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import connection

from claims.errors import MemorywebError
from claims.store.home import BEFORE_MIGRATION, home_locked

_MIGRATION_LOCK = 0x6D696772


class NewerStoreError(MemorywebError):
    """The store has a schema that this release does not know."""


def prepare_store() -> None:
    """On a store that is up to date, this costs a file lock and two small queries."""
    with home_locked() as home:
        if connection.vendor == "sqlite":
            path = Path(connection.settings_dict["NAME"])
            if not path.exists():
                path.touch(mode=0o600)
        # The marker outlives a kill between the last migration and the indexes that follow it.
        unfinished = home / "migrating"
        if _applied() == shipped_migrations() and not unfinished.exists():
            return
        with _alone():
            applied = _applied()  # another machine may have been first
            if applied and applied != shipped_migrations() and not unfinished.exists():
                from claims.backup.saving import save_backup

                save_backup(home / BEFORE_MIGRATION)
            unfinished.touch()
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        unfinished.unlink()


def shipped_migrations() -> set[tuple[str, str]]:
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        if find_spec(package := f"{app.name}.migrations")
        for module in pkgutil.iter_modules(import_module(package).__path__)
    }


def _applied() -> set[tuple[str, str]]:
    with connection.cursor() as cursor:
        if "django_migrations" not in connection.introspection.table_names(cursor):
            return set()
        cursor.execute("SELECT app, name FROM django_migrations")
        applied = set(cursor.fetchall())
    if applied - shipped_migrations():
        raise NewerStoreError(
            "This store was written by a newer Memoryweb, so it was left untouched. "
            "Upgrade Memoryweb to open it."
        )
    return applied


@contextmanager
def _alone() -> Iterator[None]:
    """Other machines do not see the file lock."""
    try:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
    finally:
        connection.close()  # which also releases the lock
