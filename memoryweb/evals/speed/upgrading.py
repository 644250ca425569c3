"""How long a store of the first release takes to migrate, with its backup, as a whole process."""

from collections.abc import Iterator

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from claims.errors import MemorywebError
from claims.models import Turn
from claims.sources.turns import Voice
from claims.store.home import BEFORE_MIGRATION
from memoryweb.evals.scratch import scratch_store
from memoryweb.evals.speed.store import seed_store
from memoryweb.evals.speed.timing import Figure, run_command


def measure_upgrade(claims: int) -> Iterator[Figure]:
    with scratch_store() as home:
        seed_store(claims, 0.6)
        Turn.objects.update(voice=Voice.CODING)  # the worst case: a migration rewrites these
        with connection.cursor() as cursor:
            # They name later tables. The upgrade makes them again.
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'")
            for (name,) in cursor.fetchall():
                cursor.execute(f"DROP TRIGGER {name}")
        MigrationExecutor(connection).migrate([("claims", "0001_initial")])
        connection.close()
        ran = run_command(home, "query", "--on", "2001-01-01", watch_memory=True)
        if not (home / BEFORE_MIGRATION).exists():
            raise MemorywebError("The store was not migrated.")
    yield Figure(f"migration of {claims:,} claims", ran.seconds, "s", f"{ran.peak_mb:,.0f} MB")
