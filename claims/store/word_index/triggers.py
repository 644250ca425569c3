"""Have the database drop a segment when one of its turns changes.

So no writer has to know of the index, and forgotten words leave it in the same transaction.
"""

from collections.abc import Iterator
from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

from claims.models.word_index import SEGMENT_TURNS

_INDEXED = "text, tool, session, said_at, said_on, project_id, agent, role, voice, delegated"
# By name: the event, and the row that it gives.
_TRIGGERS = {
    "segment_add": ("INSERT", "NEW"),
    "segment_change": (f"UPDATE OF {_INDEXED}", "OLD"),
    "segment_remove": ("DELETE", "OLD"),
}
_DROP = f"DELETE FROM claims_segment WHERE number = {{}}.id / {SEGMENT_TURNS};"


def install(using: str = "default", **_: Any) -> None:
    database = connections[using]
    if "claims_segment" not in database.introspection.table_names() or installed(database):
        return
    with database.cursor() as cursor:
        for statement in _sqlite() if database.vendor == "sqlite" else _postgresql():
            cursor.execute(statement)
        cursor.execute("DELETE FROM claims_segment")  # turns may have changed unwatched


def installed(database: BaseDatabaseWrapper) -> bool:
    on_sqlite = "SELECT name FROM sqlite_master WHERE type = 'trigger'"
    on_postgresql = "SELECT tgname FROM pg_trigger WHERE tgrelid = 'claims_turn'::regclass"
    with database.cursor() as cursor:
        cursor.execute(on_sqlite if database.vendor == "sqlite" else on_postgresql)
        return set(_TRIGGERS) <= {name for (name,) in cursor.fetchall()}


def _sqlite() -> Iterator[str]:
    for name, (event, row) in _TRIGGERS.items():
        yield (
            f"CREATE TRIGGER IF NOT EXISTS {name} AFTER {event} ON claims_turn "
            f"BEGIN {_DROP.format(row)} END"
        )


def _postgresql() -> Iterator[str]:
    for name, (event, row) in _TRIGGERS.items():
        yield (
            f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql "
            f"AS $$ BEGIN {_DROP.format(row)} RETURN NULL; END $$"
        )
        yield f"DROP TRIGGER IF EXISTS {name} ON claims_turn"
        yield (
            f"CREATE TRIGGER {name} AFTER {event} ON claims_turn "
            f"FOR EACH ROW EXECUTE FUNCTION {name}()"
        )
