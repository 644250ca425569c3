"""Check the store and its indexes, and rebuild the indexes."""

import shlex
import shutil
from collections import Counter
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import Count, F

from claims.backup.migrating import NewerStoreError, prepare_store
from claims.consolidate.rebuild import add_to_tally
from claims.errors import MemorywebError
from claims.jobs.outages import outage
from claims.models import Claim, Status, Tally
from claims.models.word_index import Segment
from claims.store import fulltext
from claims.store.word_index import building, triggers
from claims.store.writing import writing
from claims.text import one_line
from memoryweb.doctor.findings import Finding, Health

_ROOM = 100e6  # bytes
_INDEXES = (fulltext.CLAIMS, fulltext.TURNS)
_RESTORE = "Run `memoryweb restore FILE` with your latest backup. It keeps the damaged store."
_REINDEX = "Run `memoryweb doctor --reindex`. It loses nothing."


def check_store() -> Finding:
    home, sqlite = settings.MEMORYWEB_HOME, connection.vendor == "sqlite"
    try:
        prepare_store()
        damage = _damage() if sqlite else ""
    except NewerStoreError as error:
        return Finding(Health.FAILED, str(error), "Upgrade, or choose another MEMORYWEB_HOME.")
    except (MemorywebError, OSError) as error:
        return Finding(Health.FAILED, str(error), f"Make sure that you can write to {home}.")
    except DatabaseError as error:
        mend = _RESTORE if sqlite else "Start PostgreSQL, and check MEMORYWEB_DATABASE_URL."
        if sqlite and (cause := outage(error)):
            mend = f"{cause} Mend that, and check again."
        return Finding(Health.FAILED, f"It cannot be used: {one_line(str(error))}", mend)
    if damage:
        return Finding(Health.FAILED, f"It is damaged: {damage}", _RESTORE)
    size = Path(connection.settings_dict["NAME"]).stat().st_size if sqlite else 0
    # Forgetting and migrating each write a copy of the store.
    if (free := shutil.disk_usage(home).free) < 2 * size + _ROOM:
        detail = f"Its disk has only {free / 1e6:,.0f} MB free."
        return Finding(Health.WARNING, detail, "Free some space.")
    if home.stat().st_mode & 0o077:
        mend = shlex.join(["chmod", "700", str(home)])
        return Finding(Health.WARNING, "Other users can open its folder.", mend)
    where = f"SQLite in {home}" if sqlite else "PostgreSQL"
    return Finding(Health.OK, f"{Claim.objects.count():,} claims, on {where}.")


def check_index() -> Finding:
    check = _fts5_fault if connection.vendor == "sqlite" else _gin_fault
    if fault := next(filter(None, map(check, _INDEXES)), ""):
        return Finding(Health.FAILED, fault, _REINDEX)
    if not triggers.installed(connection):
        return Finding(Health.FAILED, "The archive's word index misses changes.", _REINDEX)
    # Counted twice only on a doubt, because an ingest may have come between the two queries.
    if _counts() != _tallies():
        with writing():
            if _counts() != _tallies():
                return Finding(Health.FAILED, "The running counts of claims are off.", _REINDEX)
    return Finding(Health.OK, "The full-text indexes and the counts agree with the claims.")


def reindex() -> None:
    kind = "TABLE" if connection.vendor == "sqlite" else "INDEX"
    with writing(), connection.cursor() as cursor:
        for index in _INDEXES:
            cursor.execute(f"DROP {kind} IF EXISTS {index.name}")
        fulltext.install()
        Tally.objects.all().delete()
        add_to_tally(_counts())
        Segment.objects.all().delete()
    building.build_missing()


def _damage() -> str:
    with connection.cursor() as cursor:
        (verdict,) = cursor.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            return one_line(verdict)
        stray = cursor.execute("PRAGMA foreign_key_check").fetchone()
    return f"a row of {stray[0]} refers to one that is missing." if stray else ""


def _fts5_fault(index: fulltext.Index) -> str:
    name, table = index.name, index.table
    parts = [name, *(f"{name}_{event}" for event in ("add", "remove", "change"))]
    with connection.cursor() as cursor:
        known = {row[0] for row in cursor.execute("SELECT name FROM sqlite_master").fetchall()}
        if missing := [part for part in parts if part not in known]:
            return f"The full-text index lacks its part {missing[0]}."
        try:
            # Its words lead to rows. Those that have a plain word must be just the table's.
            cursor.execute(
                f"CREATE VIRTUAL TABLE temp.words USING fts5vocab(main, {name}, instance)"
            )
            wanted = f"FROM {table} WHERE {index.condition.format(table)}"
            worded = f"{index.text.format(table)} GLOB '*[a-zA-Z0-9]*'"
            cursor.execute(
                "WITH held AS (SELECT DISTINCT doc FROM temp.words) SELECT "
                f"(SELECT count(*) {wanted} AND {worded} AND id NOT IN held), "
                f"(SELECT count(*) FROM held WHERE doc NOT IN (SELECT id {wanted}))"
            )
            lacking, stray = cursor.fetchone()
        except DatabaseError as error:
            return f"The full-text index {name} cannot be read: {error}."
        finally:
            cursor.execute("DROP TABLE IF EXISTS temp.words")
    if lacking or stray:
        return f"The full-text index {name} lacks {lacking:,} rows, and has {stray:,} too many."
    return ""


def _gin_fault(index: fulltext.Index) -> str:
    with connection.cursor() as cursor:
        sql = "SELECT 1 FROM pg_index WHERE indexrelid = to_regclass(%s) AND indisvalid"
        cursor.execute(sql, [index.name])
        return "" if cursor.fetchone() else f"The full-text index {index.name} is missing."


def _tallies() -> Counter[str]:
    return Counter(dict(Tally.objects.values_list("name", "count")))


def _counts() -> Counter[str]:
    active = Claim.objects.filter(status=Status.ACTIVE)
    days = Claim.objects.filter(first=F("begins_by")).values_list("first").annotate(n=Count("pk"))
    counts = Counter({str(day): int(count) for day, count in days})
    counts["retired"] = Claim.objects.filter(status=Status.RETIRED).count()
    counts["dated"] = active.exclude(basis="").count()
    counts["undated"] = active.filter(basis="").count()
    return counts
