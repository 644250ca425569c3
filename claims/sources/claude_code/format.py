"""Claude Code's row in the table of formats."""

from collections.abc import Collection
from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.fields import Record
from claims.sources.formats import Agent, Format, configured_folder
from claims.sources.turns import Document

_SIGNS_OF_HOME = ("history.jsonl", "shell-snapshots", "statsig", ".claude.json")


def _owns(record: Record) -> bool:
    from claims.sources.claude_code.transcript import is_transcript_record

    return is_transcript_record(record)


def _read(path: Path, conventions: Conventions) -> Document:
    from claims.sources.claude_code.transcript import read_transcript

    return read_transcript(path)


def _narrow(folder: Path, names: Collection[str]) -> Collection[str] | None:
    is_home = folder.name == ".claude" or (
        "projects" in names and any(sign in names for sign in _SIGNS_OF_HOME)
    )
    return ("projects",) if is_home else None


def _homes() -> list[Path]:
    return [configured_folder("CLAUDE_CONFIG_DIR", ".claude") / "projects"]


CLAUDE_CODE = Format(
    described="Claude Code transcripts (.jsonl)",
    read=_read,
    owns_record=_owns,
    endings=(".jsonl",),
    ignored=("tool-results", "session-memory", ".meta.json"),
    narrow=_narrow,
    agents=(
        Agent(
            "claude-code",
            "Claude Code",
            "claude --resume {id}",
            _homes,
            deletion_setting="cleanupPeriodDays",
        ),
    ),
)
