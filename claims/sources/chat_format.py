"""Plain chat's row in the table of formats."""

from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.fields import Record
from claims.sources.formats import Format
from claims.sources.turns import Document


def _owns(record: Record) -> bool:
    from claims.sources.chat import is_chat_record

    return is_chat_record(record)


def _read(path: Path, conventions: Conventions) -> Document:
    from claims.sources.chat import read_chat

    return read_chat(path, conventions)


CHAT = Format(
    described='chat as JSON Lines with "speaker" and "text"',
    read=_read,
    owns_record=_owns,
    endings=(".jsonl", ".ndjson"),
)
