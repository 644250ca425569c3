"""What a run of ingest did."""

from dataclasses import asdict, dataclass, field
from typing import Any

from claims.consolidate.rebuild import Consolidation


@dataclass(frozen=True, slots=True)
class FileProblem:
    path: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.path}{f':{self.line}' if self.line else ''}: {self.message}"


@dataclass(slots=True)
class IngestReport:
    files: int = 0
    read: int = 0
    unchanged: int = 0
    skipped: int = 0
    failed: int = 0
    forgotten: int = 0  # files that the owner had forgotten, and that were left unread
    moved: int = 0  # files that were known under another path
    read_again: int = 0  # other sources, which an earlier release had read
    turns: int = 0  # newly archived
    claims: Consolidation = field(default_factory=Consolidation)
    problems: list[FileProblem] = field(default_factory=list)
    remarks: list[FileProblem] = field(default_factory=list)  # worth telling, but no fault
    missing: list[str] = field(default_factory=list)  # notes that are gone, and await a choice
    undated: list[str] = field(default_factory=list)  # notes and chats that give no date

    def to_json(self) -> dict[str, Any]:
        return asdict(self)
