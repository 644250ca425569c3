"""Creates the store, and migrates it to this release after a backup."""

import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from itertools import count
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import connection

from claims.errors import InputError, MemorywebError
from claims.store import read_only
from claims.store.home import BEFORE_MIGRATION, home_locked, remove_stale_drafts

_MIGRATION_LOCK = 0x6D696772
_OUR_MARK = "claims_stalethread"  # a table that every store has
_OF_EXTENSIONS = (
    "SELECT relname FROM pg_class JOIN pg_depend ON objid = pg_class.oid "
    "WHERE classid = 'pg_class'::regclass AND deptype = 'e'"
)


class NewerStoreError(MemorywebError):
    """The store has a schema that this release does not know."""


class ForeignDatabaseError(InputError):
    """The database is another program's."""


def prepare_store() -> None:
    """On a store that is up to date, this costs a file lock and two small queries."""
    if read_only.is_needed():
        read_only.connect()
        if _applied() != shipped_migrations():
            raise MemorywebError(f"This release must first upgrade the store. {read_only.ADVICE}")
        return
    with home_locked() as home:
        remove_stale_drafts(home)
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
            if applied and applied != shipped_migrations():
                _upgrade(home, unfinished, len(shipped_migrations() - applied))
            unfinished.touch()
            if applied or _has_tables():
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            else:
                _create()
        unfinished.unlink()


def _has_tables() -> bool:
    ours = {"django_migrations", *connection.introspection.django_table_names()}
    return not ours.isdisjoint(connection.introspection.table_names())


def _create() -> None:
    """A new store is made from the models, in a fraction of the time of replaying the migrations.

    So a migration may change rows, but not add any that an empty store needs.
    """
    from django.core.management.sql import emit_post_migrate_signal
    from django.db.migrations.recorder import MigrationRecorder

    record = MigrationRecorder.Migration
    with connection.schema_editor() as editor:  # one transaction
        editor.create_model(record)
        for model in apps.get_models():
            editor.create_model(model)
        record.objects.bulk_create(record(app=a, name=n) for a, n in sorted(shipped_migrations()))
    emit_post_migrate_signal(0, False, connection.alias)


def _upgrade(home: Path, unfinished: Path, steps: int) -> None:
    """Each step is one transaction, so after a kill it goes on from the last that was done."""
    from django.db.migrations.executor import MigrationExecutor

    from claims.backup.saving import save_backup

    numbers = count(1)

    def announce(action: str, *_: object) -> None:
        if action == "apply_start":
            _tell(f"step {next(numbers)} of {steps}")

    if not unfinished.exists():
        _tell(f"saving a copy as {home / BEFORE_MIGRATION}")
        save_backup(home / BEFORE_MIGRATION)
    unfinished.touch()
    executor = MigrationExecutor(connection, announce)
    executor.migrate(executor.loader.graph.leaf_nodes())
    _tell("checking the indexes")


def _tell(step: str) -> None:
    print(f"Upgrading the store: {step}.", file=sys.stderr, flush=True)


def shipped_migrations() -> set[tuple[str, str]]:
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        if find_spec(package := f"{app.name}.migrations")
        for module in pkgutil.iter_modules(import_module(package).__path__)
    }


def _applied() -> set[tuple[str, str]]:
    applied = set()
    with connection.cursor() as cursor:
        tables = set(connection.introspection.table_names(cursor))
        if "django_migrations" in tables:
            cursor.execute("SELECT app, name FROM django_migrations")
            applied = set(cursor.fetchall())
        if _OUR_MARK not in tables:
            if connection.vendor == "postgresql":
                cursor.execute(_OF_EXTENSIONS)
                tables -= {name for (name,) in cursor.fetchall()}
            _refuse_foreign(tables, applied)
    if applied - shipped_migrations():
        raise NewerStoreError(
            "This store was written by a newer Memoryweb, so it was left untouched. "
            "Upgrade Memoryweb to open it."
        )
    return applied


def _refuse_foreign(tables: set[str], applied: set[tuple[str, str]]) -> None:
    """A first start that was killed may have left some of our own tables."""
    ours = {"django_migrations", *connection.introspection.django_table_names()}
    if theirs := sorted(tables - ours) or (
        applied - shipped_migrations() and ["django_migrations"]
    ):
        raise ForeignDatabaseError(
            f"The database {Path(connection.settings_dict['NAME']).name!r} holds another "
            f"program's tables, such as {theirs[0]!r}, so Memoryweb made none there. "
            "Set MEMORYWEB_DATABASE_URL to an empty database, or unset DATABASE_URL."
        )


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
