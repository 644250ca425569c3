"""The rows of notes, and of journal apps' exports, in the table of formats."""

from collections.abc import Collection
from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.formats import Format, Opening
from claims.sources.turns import Document

_SUFFIXES = (".md", ".markdown", ".txt", ".org", ".jrnl", ".journal")


def _is_note(opening: Opening) -> bool:
    return opening.path.suffix.lower() in _SUFFIXES


def _read_note(path: Path, conventions: Conventions) -> Document:
    from claims.sources.notes.note import read_note

    return read_note(path, conventions)


def _without_logseq_backups(folder: Path, names: Collection[str]) -> Collection[str] | None:
    """Logseq's own folder holds its settings, and an old copy of every page that was changed."""
    is_logseqs = "config.edn" in names or "version-files" in names or "bak" in names
    return () if folder.name == "logseq" and is_logseqs and "journals" not in names else None


def _is_journal_export(opening: Opening) -> bool:
    if not opening.data.startswith(b"PK\x03\x04") and '"entries"' not in opening.text:
        return False
    from claims.sources.notes.journal_apps import is_journal_json, is_journal_zip

    return is_journal_json(opening.text) or is_journal_zip(opening.path)


def _read_journal_export(path: Path, conventions: Conventions) -> Document:
    from claims.sources.notes.journal_apps import read_journal_export

    return read_journal_export(path, conventions)


JOURNAL_APPS = Format(
    described="Day One or jrnl exports (.json, .zip)",
    read=_read_journal_export,
    owns_opening=_is_journal_export,
    endings=(".json", ".zip"),
)
NOTES = Format(
    described=f"notes ({', '.join(_SUFFIXES)})",
    read=_read_note,
    owns_opening=_is_note,
    endings=_SUFFIXES,
    ignored=(".excalidraw.md",),
    narrow=_without_logseq_backups,
)
