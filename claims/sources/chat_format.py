"""Plain chat's row in the table of formats."""

from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.fields import Record
from claims.sources.formats import Format, Opening
from claims.sources.turns import Document


def _owns(record: Record) -> bool:
    from claims.sources.chat import is_chat_record

    return is_chat_record(record)


def _owns_opening(opening: Opening) -> bool:
    from claims.sources.chat import is_chat_list

    return opening.text.startswith("[") and is_chat_list(opening.text)


def _read(path: Path, conventions: Conventions) -> Document:
    from claims.sources.chat import read_chat

    return read_chat(path, conventions)


CHAT = Format(
    described='chat as JSON Lines with "speaker" and "text"',
    read=_read,
    owns_record=_owns,
    owns_opening=_owns_opening,
    endings=(".jsonl", ".ndjson"),
)
