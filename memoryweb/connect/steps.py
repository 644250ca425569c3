"""The kinds of thing that `connect` sets up. Each can tell its state, be done, and be undone."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Protocol

from claims.errors import MemorywebError
from claims.text import one_line

_COMMAND_WAIT = 120  # seconds


class State(StrEnum):
    MISSING = "missing"
    SET = "set"
    STALE = "stale"  # ours, but for another store or installation, or not running
    OWNERS = "owners"  # the owner set it up by hand, so it is neither changed nor removed


class Step(Protocol):
    @property
    def name(self) -> str: ...

    def state(self) -> State: ...

    def describe(self, undo: bool) -> str:
        """What would be run or written."""

    def apply(self) -> None: ...

    def undo(self) -> None: ...


@dataclass(frozen=True)
class OwnFile:
    """A file that is wholly ours."""

    name: str
    path: Path
    content: str
    mode: int = 0o644

    def state(self) -> State:
        if not self.path.exists():
            return State.MISSING
        return State.SET if self.path.read_bytes() == os.fsencode(self.content) else State.STALE

    def describe(self, undo: bool) -> str:
        return f"{'delete' if undo else 'write'} {self.path}"

    def apply(self) -> None:
        write(self.path, self.content, self.mode)

    def undo(self) -> None:
        self.path.unlink(missing_ok=True)


def write(path: Path, content: str, mode: int) -> None:
    """All or nothing, and through a link, since settings are often kept in a repository."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        with open(descriptor, "wb") as stream:
            stream.write(os.fsencode(content))
            stream.flush()
            os.fchmod(descriptor, mode)
            os.fsync(descriptor)
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def run(command: Sequence[str]) -> None:
    """Run another program, away from any project whose settings it might take up."""
    shown = shlex.join(command)
    try:
        ran = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=Path.home(),
            timeout=_COMMAND_WAIT,
            text=True,
            errors="replace",
        )
    except subprocess.TimeoutExpired:
        raise MemorywebError(f"`{shown}` did not end within {_COMMAND_WAIT} seconds.") from None
    except OSError as error:
        raise MemorywebError(f"`{shown}` cannot be run: {error.strerror}.") from None
    if ran.returncode:
        said = one_line(ran.stderr.strip() or ran.stdout)[-400:]
        raise MemorywebError(f"`{shown}` failed: {said or f'status {ran.returncode}'}")
