"""Gemini CLI's row in the table of formats."""

import re
from collections.abc import Collection
from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.fields import Record
from claims.sources.formats import Agent, Format, Opening, configured_folder
from claims.sources.turns import Document

_PROJECT_HASH = re.compile(r"[0-9a-f]{64}")
# A copy with sorted keys has its id only after its messages.
_SESSION = re.compile(r'"(?:sessionId|lastUpdated)"\s*:')
_OWN_FIELD = re.compile(r'"projectHash"\s*:|"type"\s*:\s*"gemini"')


def _owns_record(record: Record) -> bool:
    return record.keys() >= {"sessionId", "projectHash"} or (
        record.get("type") == "gemini" and "id" in record and "content" in record
    )


def _owns_opening(opening: Opening) -> bool:
    text = opening.text
    return text.startswith("{") and bool(_SESSION.search(text) and _OWN_FIELD.search(text))


def _read(path: Path, conventions: Conventions) -> Document:
    from claims.sources.gemini.chat import read_chat

    return read_chat(path)


def _narrow(folder: Path, names: Collection[str]) -> Collection[str] | None:
    """Beside `chats`, a project's folder holds plans, memories and copies of tool output."""
    if folder.name == ".gemini":
        return ("tmp",)
    is_project = folder.parent.name == "tmp" and (
        folder.parent.parent.name == ".gemini"
        or ".project_root" in names
        or _PROJECT_HASH.fullmatch(folder.name)
    )
    return ("chats",) if is_project else None


def _homes() -> list[Path]:
    return [configured_folder("GEMINI_CLI_HOME", "") / ".gemini" / "tmp"]


GEMINI = Format(
    described="Gemini CLI sessions (.json, .jsonl)",
    read=_read,
    owns_record=_owns_record,
    owns_opening=_owns_opening,
    endings=(".json", ".jsonl"),
    narrow=_narrow,
    agents=(
        Agent(
            "gemini",
            "Gemini CLI",
            "gemini --resume {id}",
            _homes,
            deletion_setting="general.sessionRetention.maxAge",
        ),
    ),
)
