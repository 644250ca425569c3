"""What an import did."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from claims.forget.targets import Loss
from claims.sources.problems import Problems


class Fate(StrEnum):
    """Of one line's claim. The first that any of its mentions meets is the line's."""

    ADDED = "added"
    KNOWN = "known"  # the store had it
    SKIPPED = "skipped"  # forgotten, in an excluded project, or no claim


@dataclass(slots=True)
class Imported:
    format: str = ""
    fates: Counter[Fate] = field(default_factory=Counter)
    bad_lines: int = 0
    problems: Problems = field(default_factory=Problems)
    notes: list[str] = field(default_factory=list)  # worth telling, but no fault
    forgotten_there: Loss | None = None  # what this store still holds of it

    def to_json(self) -> dict[str, Any]:
        return {
            "format": self.format,
            "claims": self.fates.total(),
            **{fate.value: self.fates[fate] for fate in Fate},
            "bad_lines": self.bad_lines,
            "problems": [{"line": p.line, "message": p.message} for p in self.problems.all()],
            "notes": self.notes,
            "forgotten_there": self.forgotten_there and asdict(self.forgotten_there),
        }
