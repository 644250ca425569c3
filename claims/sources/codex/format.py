"""Codex's row in the table of formats."""

from collections.abc import Collection
from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.fields import Record
from claims.sources.formats import Agent, Format, configured_folder
from claims.sources.turns import Document

_WRAPPED = ("session_meta", "response_item", "event_msg", "turn_context")
_SESSION_FOLDERS = ("sessions", "archived_sessions")
_SIGNS_OF_HOME = ("session_index.jsonl", "installation_id", "models_cache.json", "version.json")


def _owns(record: Record) -> bool:
    is_early_header = "type" not in record and record.keys() >= {"id", "timestamp", "instructions"}
    return is_early_header or (record.get("type") in _WRAPPED and "payload" in record)


def _read(path: Path, conventions: Conventions) -> Document:
    from claims.sources.codex.rollout import read_rollout

    return read_rollout(path)


def _narrow(folder: Path, names: Collection[str]) -> Collection[str] | None:
    is_home = folder.name == ".codex" or (
        "sessions" in names and "config.toml" in names and any(s in names for s in _SIGNS_OF_HOME)
    )
    return _SESSION_FOLDERS if is_home else None


def _homes() -> list[Path]:
    return [configured_folder("CODEX_HOME", ".codex")]


CODEX = Format(
    described="Codex sessions (.jsonl)",
    read=_read,
    owns_record=_owns,
    endings=(".jsonl",),
    narrow=_narrow,
    agents=(Agent("codex", "Codex", "codex resume {id}", _homes),),
)
