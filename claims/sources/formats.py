"""What a row of the table of formats (`table.py`) says about a format.

A row is loaded by every command, so its functions import the reader only when they are called.
"""

import os
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.fields import Record
from claims.sources.turns import Document, SourceError

SQLITE_MARK = b"SQLite format 3\x00"


@dataclass(frozen=True, slots=True)
class Opening:
    """The start of a file, by which its format is told."""

    path: Path
    data: bytes
    text: str  # decoded, without the white space before it


@dataclass(frozen=True, slots=True)
class Agent:
    """A coding agent."""

    key: str  # as `Turn.agent` holds it
    name: str
    resume: str = ""  # the command that reopens the session `{id}`, run in the session's folder
    homes: Callable[[], Sequence[Path]] = tuple  # where it would keep this user's sessions
    in_project: str = ""  # or the name under which it keeps them in each repository
    deletion_setting: str = ""  # if it deletes sessions after 30 days, the setting that says so


@dataclass(frozen=True, slots=True)
class Format:
    described: str  # for the list of what can be read: "notes (.md, .txt)"
    read: Callable[[Path, Conventions], Document]

    # A file is in this format if one of its first JSON lines, or else its opening, says so.
    owns_record: Callable[[Record], bool] | None = None
    owns_opening: Callable[[Opening], bool] | None = None

    # Which files of a folder are looked at. Names are in lower case.
    endings: tuple[str, ...] = ()  # of the names of its files
    named: re.Pattern[str] | None = None  # whole names, where an ending would take in too much
    hidden: tuple[str, ...] = ()  # its files and folders whose names start with a dot
    ignored: tuple[str, ...] = ()  # names of folders, and endings of files, that only repeat it
    # Given a folder and the names in it: the only names that count, if it is the client's own.
    narrow: Callable[[Path, Collection[str]], Collection[str] | None] | None = None
    # Given a file: other files whose change is a change to it, such as a database's log.
    companions: Callable[[Path], Sequence[Path]] | None = None

    agents: tuple[Agent, ...] = ()


class UnknownFormatError(SourceError):
    """An error for a file that was named; a folder's ingest passes over such a file."""

    def __init__(self, message: str = "is in no known format", line: int = 0) -> None:
        super().__init__(message, line)


def configured_folder(variable: str, default: str) -> Path:
    """The folder that an environment variable names, or else `default` in the user's home."""
    return Path(os.environ.get(variable) or Path.home() / default).expanduser()
