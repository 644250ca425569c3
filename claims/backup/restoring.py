"""Replace what the store holds with a backup, in one transaction, while it is being served."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

from claims.backup.copying import copy_rows, opened
from claims.backup.migrating import prepare_store, shipped_migrations
from claims.backup.saving import save_backup
from claims.errors import InputError, MemorywebError
from claims.jobs.running import hand_back
from claims.models import Claim, Job, Preferences, Worker
from claims.models.ledger import Charge
from claims.models.tombstones import Tombstone
from claims.store import epoch
from claims.store.home import BEFORE_RESTORE, DAMAGED, draft_of, make_home
from claims.store.writing import writing


@dataclass(frozen=True, slots=True)
class Restoration:
    claims: int
    previous: str  # the file that holds the store as it was
    forgotten_since: bool  # the backup brings back something that was forgotten after it


def restore_backup(backup: Path) -> Restoration:
    """The backup is only read. A copy is checked and migrated before the store is touched."""
    previous = make_home() / BEFORE_RESTORE
    with draft_of(previous) as draft:
        try:
            shutil.copyfile(backup, draft)
        except (FileNotFoundError, IsADirectoryError, shutil.SpecialFileError):
            raise InputError(f"There is no file at {str(backup)[:300]!r}.") from None
        _check(draft, backup)
        damaged = _set_aside_if_damaged(previous.with_name(DAMAGED))
        prepare_store()
        with opened(draft) as copy:
            # This also builds the full-text indexes, which a backup of PostgreSQL lacks.
            call_command("migrate", database=copy.alias, verbosity=0, skip_checks=True)
            if not damaged:
                save_backup(previous)
            _carry_over(copy)
            stones = Tombstone.objects.values_list("kind", "digest", "scope")
            forgotten_since = not set(stones) <= set(stones.using(copy.alias))
            (_load_sqlite if connection.vendor == "sqlite" else _load_postgresql)(copy)
    return Restoration(Claim.objects.count(), str(damaged or previous), forgotten_since)


def _check(draft: Path, backup: Path) -> None:
    try:
        with closing(sqlite3.connect(draft)) as copy:
            applied = set(copy.execute("SELECT app, name FROM django_migrations"))
            (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        applied, verdict = set(), str(error)
    if verdict != "ok" or not any(app == "claims" for app, _ in applied):
        cause = "it is some other database" if verdict == "ok" else verdict
        raise MemorywebError(
            f"{backup} is damaged, or is no backup of Memoryweb ({cause}). Nothing was changed. "
            "For a file that `export` wrote, use `import`."
        )
    if applied - shipped_migrations():
        raise MemorywebError(f"{backup} was written by a newer Memoryweb. Upgrade to restore it.")


def _set_aside_if_damaged(aside: Path) -> Path | None:
    store = Path(connection.settings_dict["NAME"])
    if connection.vendor != "sqlite" or not store.exists():
        return None
    try:
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
                return None
    except DatabaseError as error:
        code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
        if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
    connection.close()
    for suffix in ("-wal", "-shm", ""):
        Path(f"{aside}{suffix}").unlink(missing_ok=True)
        if (part := Path(f"{store}{suffix}")).exists():
            part.replace(f"{aside}{suffix}")
    return aside


def _carry_over(copy: BaseDatabaseWrapper) -> None:
    """Money that was spent stays spent, the network stays forbidden, and no job has a worker."""
    alias = copy.alias
    # A charge is known by its time, because the backup may be of another store, with other ids.
    charged = set(Charge.objects.using(alias).values_list("at", "ref"))
    missing = [charge for charge in Charge.objects.all() if (charge.at, charge.ref) not in charged]
    for charge in missing:
        charge.pk = None
    Charge.objects.using(alias).bulk_create(missing)
    if Preferences.load().offline:
        Preferences.objects.using(alias).update_or_create(pk=1, defaults={"offline": True})
    hand_back(Job.objects.using(alias))
    Job.objects.using(alias).update(sent_at=None)
    Worker.objects.using(alias).delete()
    epoch.advance(alias)


def _load_sqlite(copy: BaseDatabaseWrapper) -> None:
    connection.ensure_connection()
    copy.connection.backup(connection.connection)


def _load_postgresql(copy: BaseDatabaseWrapper) -> None:
    models = list(apps.get_models(include_auto_created=True))
    tables = [connection.ops.quote_name(model._meta.db_table) for model in models]
    with writing(), connection.cursor() as cursor:
        # Readers go on, and see the old store until the commit. TRUNCATE would stop them.
        cursor.execute(f"LOCK TABLE {','.join(tables)} IN EXCLUSIVE MODE")
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")
        for model in models:
            copy_rows(model._base_manager.using(copy.alias), connection)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
