"""OpenCode's row in the table of formats."""

import re
from collections.abc import Collection
from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.formats import SQLITE_MARK, Agent, Format, Opening, configured_folder
from claims.sources.turns import Document

_DATABASE_NAME = re.compile(r"opencode[\w .()-]*\.db", re.IGNORECASE)  # one for each channel
_EXPORT = re.compile(r'(?:Exporting session: \S+\s*)?\{\s*"(?:info|messages)"\s*:')
_SESSION_ID = re.compile(r'"(?:id|sessionID)"\s*:\s*"ses_')


def _owns(opening: Opening) -> bool:
    path, text = opening.path, opening.text
    if opening.data.startswith(SQLITE_MARK):
        return bool(_DATABASE_NAME.fullmatch(path.name))
    is_stored = path.name.startswith("ses_") and path.parent.parent.name == "session"
    return bool((is_stored or _EXPORT.match(text)) and _SESSION_ID.search(text))


def _read(path: Path, conventions: Conventions) -> Document:
    from claims.sources.opencode.stores import read_sessions

    return read_sessions(path)


def _narrow(folder: Path, names: Collection[str]) -> Collection[str] | None:
    """A session's file stands for its messages and parts, which lie in folders of their own."""
    if folder.name == "storage" and all(name in names for name in ("session", "message", "part")):
        return ("session",)
    if folder.name != "opencode" or not any(sign in names for sign in ("log", "snapshot")):
        return None
    databases = [name for name in names if _DATABASE_NAME.fullmatch(name)]
    return (*databases, "storage") if databases or "storage" in names else None


def _companions(path: Path) -> list[Path]:
    return [Path(f"{path}-wal")] if path.name.endswith(".db") else []


def _homes() -> list[Path]:
    return [configured_folder("XDG_DATA_HOME", ".local/share") / "opencode"]


OPENCODE = Format(
    described="OpenCode sessions (opencode.db, or an export's .json)",
    read=_read,
    owns_opening=_owns,
    endings=(".json",),
    named=_DATABASE_NAME,
    narrow=_narrow,
    companions=_companions,
    agents=(Agent("opencode", "OpenCode", "opencode --session {id}", _homes),),
)
