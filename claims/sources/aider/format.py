"""aider's row in the table of formats."""

from pathlib import Path

from claims.dating.conventions import Conventions
from claims.sources.formats import Agent, Format, Opening
from claims.sources.turns import Document

_NAME = ".aider.chat.history.md"


def _owns(opening: Opening) -> bool:
    return opening.text.startswith("# aider chat started at ") or opening.path.name == _NAME


def _read(path: Path, conventions: Conventions) -> Document:
    from claims.sources.aider.history import read_history

    return read_history(path)


AIDER = Format(
    described=f"aider's history ({_NAME})",
    read=_read,
    owns_opening=_owns,
    hidden=(_NAME,),
    # It has no way to pick one session: it reloads the folder's history.
    agents=(Agent("aider", "aider", "aider --restore-chat-history", in_project=_NAME),),
)
