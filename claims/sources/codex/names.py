"""Look up a session's name, which most versions of Codex keep outside its file."""

import sqlite3
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from claims.sources.decoding import JsonLine, iter_json_lines
from claims.sources.fields import as_record, as_text
from claims.sources.sessions.files import reading_database


def name_of(path: Path, session: str) -> str:
    """`path` is HOME/sessions/YEAR/MONTH/DAY/FILE or HOME/archived_sessions/FILE."""
    folders = path.absolute().parents[:4]
    home = next((f.parent for f in folders if f.name in ("sessions", "archived_sessions")), None)
    if home is None:
        return ""
    states = sorted(home.glob("state_*.sqlite"), key=lambda state: (len(state.name), state.name))
    for state in reversed(states):  # the latest version first
        with suppress(sqlite3.Error, UnicodeError), reading_database(state) as database:
            row = database.execute("SELECT name FROM threads WHERE id = ?", [session]).fetchone()
            if row and as_text(row["name"]):
                return as_text(row["name"])
    index = home / "session_index.jsonl"
    with suppress(OSError):
        if index.is_file():
            return _indexed(index, index.stat().st_mtime_ns).get(session, "")
    return ""


@lru_cache(maxsize=1)
def _indexed(index: Path, mtime_ns: int) -> dict[str, str]:
    lines = (as_record(item.value) for item in iter_json_lines(index) if isinstance(item, JsonLine))
    return {as_text(line.get("id")): as_text(line.get("thread_name")) for line in lines}
