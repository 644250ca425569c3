"""Open a client's file whole, or its database, within the limits and without changing it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from claims.sources import limits
from claims.sources.decoding import decode_text, parse_json
from claims.sources.fields import Record, as_record
from claims.sources.turns import SourceError

MAX_WHOLE_BYTES = 512 * limits.MB  # a session that is one JSON value or one Markdown file
_LOCK_WAIT = 5  # seconds


def read_whole(path: Path) -> str:
    if path.stat().st_size > MAX_WHOLE_BYTES:
        limit = limits.in_megabytes(MAX_WHOLE_BYTES)
        raise SourceError(f"is over the limit of {limit} for a session that is read whole")
    return decode_text(path.read_bytes())


def parse_object(text: str) -> Record:
    try:
        return as_record(parse_json(text.encode("utf-8", "replace")))
    except ValueError as error:
        raise SourceError(f"is cut short or damaged: {error}") from None


@contextmanager
def reading_database(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of a SQLite file that its program may be writing to."""
    # With no log beside it, nobody has the file open, and SQLite would create a log to read it.
    in_use = any(Path(f"{path}{ending}").exists() for ending in ("-wal", "-journal"))
    address = f"{path.absolute().as_uri()}?mode=ro{'' if in_use else '&immutable=1'}"
    with closing(sqlite3.connect(address, uri=True, timeout=_LOCK_WAIT)) as database:
        database.text_factory = lambda data: data.decode("utf-8", "replace")
        database.row_factory = sqlite3.Row
        database.execute("PRAGMA trusted_schema = OFF")
        database.execute("BEGIN")
        yield database
