"""The row of notes in the table of formats."""

from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.formats import Format, Opening
from claims.sources.turns import Document

_SUFFIXES = (".md", ".markdown", ".txt")


def _owns(opening: Opening) -> bool:
    return opening.path.suffix.lower() in _SUFFIXES


def _read(path: Path, conventions: Conventions) -> Document:
    from claims.sources.notes.note import read_note

    return read_note(path, conventions)


NOTES = Format(
    described=f"notes ({', '.join(_SUFFIXES)})",
    read=_read,
    owns_opening=_owns,
    endings=_SUFFIXES,
)
