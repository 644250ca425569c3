"""Load OpenCode's sessions from any of the three places that hold them, in the export's shape."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from claims.sources.decoding import parse_json
from claims.sources.fields import Record, as_record, as_records, as_text
from claims.sources.formats import SQLITE_MARK
from claims.sources.opencode.session import take_session
from claims.sources.sessions.files import parse_object, read_whole, reading_database
from claims.sources.sessions.transcript import Transcript
from claims.sources.turns import Document, SourceError

_TABLES = {"session", "message", "part"}


def read_sessions(path: Path) -> Document:
    transcript = Transcript("opencode")
    with path.open("rb") as stream:
        is_database = stream.read(len(SQLITE_MARK)) == SQLITE_MARK
    version = ""
    try:
        for session in (_in_database if is_database else _in_file)(path, transcript):
            info = as_record(session.get("info"))
            version = as_text(info.get("version")) or version
            take_session(transcript, info, as_records(session.get("messages")))
    except sqlite3.Error as error:
        raise SourceError(f"is a database that cannot be read: {error}") from None
    return transcript.document(f"OpenCode {version}".strip())


def _in_database(path: Path, transcript: Transcript) -> Iterator[Record]:
    """The file also holds the owner's credentials. No table but those of sessions is read."""
    with reading_database(path) as database:
        listed = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        tables = {row["name"] for row in listed}
        if missing := _TABLES - tables:
            raise SourceError(
                f"is from an unknown version of OpenCode: it has no table {min(missing)!r}. "
                "`opencode export` writes a session as a file that may be read"
            )
        sessions = database.execute(
            "SELECT id, parent_id, directory, title, version, time_created FROM session "
            "ORDER BY time_created, id"
        )
        for row in sessions.fetchall():
            info = dict(row) | {
                "parentID": row["parent_id"],
                "time": {"created": row["time_created"]},
            }
            yield {"info": info, "messages": _messages(database, row["id"], transcript)}
        if "session_message" in tables:
            [(unread,)] = database.execute(
                "SELECT count(DISTINCT session_id) FROM session_message AS newer "
                "WHERE type = 'user' "
                "AND NOT EXISTS (SELECT 1 FROM message WHERE session_id = newer.session_id)"
            )
            if unread:
                transcript.remarks.append(
                    f"Sessions in an unknown version of the format were passed over: {unread:,}"
                )


def _messages(database: sqlite3.Connection, session: str, transcript: Transcript) -> list[Record]:
    parts: dict[str, list[Record]] = defaultdict(list)
    for name, message, data in database.execute(
        "SELECT id, message_id, CAST(data AS BLOB) FROM part WHERE session_id = ? ORDER BY id",
        [session],
    ):
        parts[message].append(_parsed(data, name, transcript))
    messages = database.execute(
        "SELECT id, CAST(data AS BLOB) FROM message WHERE session_id = ? ORDER BY time_created, id",
        [session],
    )
    return [
        {"info": _parsed(data, name, transcript), "parts": parts[name]} for name, data in messages
    ]


def _in_file(path: Path, transcript: Transcript) -> Iterator[Record]:
    text = read_whole(path)
    session = parse_object(text[max(text.find("{"), 0) :])  # some versions print a line first
    if "info" in session or "messages" in session:
        yield session
        return
    storage = path.absolute().parent.parent.parent
    messages = [
        {
            "info": _loaded(message, transcript),
            "parts": [
                _loaded(part, transcript) for part in _files(storage / "part" / message.stem)
            ],
        }
        for message in _files(storage / "message" / path.stem)
    ]
    yield {"info": session, "messages": messages}


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.json") if path.is_file())


def _loaded(path: Path, transcript: Transcript) -> Record:
    return _parsed(read_whole(path).encode("utf-8", "replace"), path.stem, transcript)


def _parsed(data: bytes | None, name: object, transcript: Transcript) -> Record:
    try:
        return as_record(parse_json(data or b"")) | {"id": name}
    except ValueError as error:
        transcript.problems.add(f"{str(name)[:60]} is {error}")
        return {}
