"""Follow the list of things to do, which Copilot's agent keeps by writing SQL to a table.

The statements are run on an empty table in memory, where they may change its rows and no more.
"""

import sqlite3
from contextlib import suppress

_TABLES = """
    CREATE TABLE todos (
        id TEXT PRIMARY KEY, title TEXT, description TEXT, status TEXT DEFAULT 'pending',
        created_at TEXT, updated_at TEXT
    );
    CREATE TABLE todo_deps (todo_id TEXT, depends_on TEXT);
"""
_ALLOWED = (
    sqlite3.SQLITE_INSERT,
    sqlite3.SQLITE_UPDATE,
    sqlite3.SQLITE_DELETE,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_TRANSACTION,
)
_FUNCTIONS = ("datetime", "current_timestamp", "like")
_MOST_STEPS = 100_000  # of SQLite's machine, for one call
_MOST_BYTES = 100_000  # of a value, and of a call's SQL
_MOST_PAGES = 1000
_MOST_TODOS = 200


class Todos:
    def __init__(self) -> None:
        self._list: list[tuple[object, object]] = []
        self._database = database = sqlite3.connect(
            ":memory:", isolation_level=None, cached_statements=0
        )
        database.executescript(f"{_TABLES} PRAGMA max_page_count = {_MOST_PAGES};")
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MOST_BYTES)
        database.setlimit(sqlite3.SQLITE_LIMIT_SQL_LENGTH, _MOST_BYTES)
        database.set_progress_handler(lambda: 1, _MOST_STEPS)
        database.set_authorizer(_authorize)

    def after(self, statements: str) -> list[tuple[object, object]] | None:
        """Each task's title and status, if these statements changed any."""
        with suppress(sqlite3.Error, ValueError):
            self._database.executescript(statements)
        before = self._list
        query = f"SELECT title, status FROM todos ORDER BY rowid LIMIT {_MOST_TODOS}"
        with suppress(sqlite3.Error):
            self._list = self._database.execute(query).fetchall()
        return self._list if self._list != before else None

    def close(self) -> None:
        self._database.close()


def _authorize(action: int, first: str | None, second: str | None, *_: object) -> int:
    is_harmless = action == sqlite3.SQLITE_FUNCTION and (second or "").lower() in _FUNCTIONS
    return sqlite3.SQLITE_OK if action in _ALLOWED or is_harmless else sqlite3.SQLITE_DENY
