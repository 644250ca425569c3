"""pi's row in the table of formats."""

from collections.abc import Collection
from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.fields import Record
from claims.sources.formats import Agent, Format, configured_folder
from claims.sources.turns import Document


def _owns(record: Record) -> bool:
    return record.get("type") == "session" and record.keys() >= {"id", "timestamp", "cwd"}


def _read(path: Path, conventions: Conventions) -> Document:
    from claims.sources.pi.session import read_session

    return read_session(path)


def _narrow(folder: Path, names: Collection[str]) -> Collection[str] | None:
    """Beside its sessions, the client's folder holds credentials, skills and prompt templates."""
    if folder.name == ".pi":
        return ("agent",)
    return ("sessions",) if folder.parts[-2:] == (".pi", "agent") else None


def _homes() -> list[Path]:
    return [configured_folder("PI_CODING_AGENT_DIR", ".pi/agent") / "sessions"]


PI = Format(
    described="pi sessions (.jsonl)",
    read=_read,
    owns_record=_owns,
    endings=(".jsonl",),
    narrow=_narrow,
    agents=(Agent("pi", "pi", "pi --session {id}", _homes),),
)
