"""GitHub Copilot CLI's row in the table of formats."""

from collections.abc import Collection
from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.fields import Record
from claims.sources.formats import Agent, Format, configured_folder
from claims.sources.turns import Document

_TELLING_EVENTS = ("session.start", "session.resume", "user.message", "assistant.message")


def _owns(record: Record) -> bool:
    return record.get("type") in _TELLING_EVENTS and isinstance(record.get("data"), dict)


def _read(path: Path, conventions: Conventions) -> Document:
    from claims.sources.copilot.events import read_events

    return read_events(path)


def _narrow(folder: Path, names: Collection[str]) -> Collection[str] | None:
    """Beside its events, a session's folder holds the agent's own plans and summaries."""
    if folder.name == ".copilot":
        return ("session-state",)
    is_session = folder.parent.name == "session-state" or (
        "events.jsonl" in names and "workspace.yaml" in names
    )
    return ("events.jsonl",) if is_session else None


def _homes() -> list[Path]:
    return [configured_folder("COPILOT_HOME", ".copilot") / "session-state"]


COPILOT = Format(
    described="GitHub Copilot CLI sessions (events.jsonl)",
    read=_read,
    owns_record=_owns,
    endings=(".jsonl",),
    narrow=_narrow,
    agents=(Agent("copilot", "Copilot CLI", "copilot --resume={id}", _homes),),
)
