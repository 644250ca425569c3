"""What the index keeps of a turn: the text that is searched, and its part in the conversation."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from enum import IntEnum
from functools import lru_cache
from typing import Any

from claims.sources.turns import Role, ToolCall, ToolKind, Voice

# id, session, time, day, project, agent, role, voice, delegated, text and tool, as they are stored
Row = tuple[int, str, str | None, str | None, int | None, str, str, str, int, str, Any]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_BARE_EPOCH = _EPOCH.replace(tzinfo=None)
_SECOND = timedelta(seconds=1)
_UNSEARCHED = ("cwd",)  # the details that would match every call of a project


class Part(IntEnum):
    """In the order in which a session's passages are listed."""

    PROSE = 0  # of a note or a chat
    PROMPT = 1
    REPLY = 2
    OUTLINE = 3  # a plan, a title, a branch, a recap, a list of tasks, a question to the owner
    ACT = 4  # a command or an edit
    ASIDE = 5  # what a subagent was asked, and what it said
    LOOK = 6  # any other call or signal


_OUTLINES = (ToolKind.PLAN, ToolKind.TODO, ToolKind.QUESTION)
_BOOKKEEPING = (ToolKind.FOLDER, ToolKind.DURATION)
_PART_OF_CALL = {
    **dict.fromkeys(_OUTLINES, Part.OUTLINE),
    **dict.fromkeys((ToolKind.SHELL, ToolKind.EDIT), Part.ACT),
    ToolKind.DELEGATE: Part.ASIDE,
}


def searched_text(text: str, call: ToolCall | None) -> str:
    """A call's input, then its output, then such details as its branch."""
    if call is None:
        return text
    if call.kind is ToolKind.DURATION:
        return ""
    details = (
        f"{name}: {value}" for name, value in call.details.items() if name not in _UNSEARCHED
    )
    return "\n".join(filter(None, (text, call.output, *details)))


def part_of(role: str, voice: str, delegated: bool, call: ToolCall | None) -> Part:
    if role == Role.SIGNAL:
        return Part.LOOK if call and call.kind in _BOOKKEEPING else Part.OUTLINE
    if call:
        return _PART_OF_CALL.get(call.kind, Part.LOOK)
    if voice != Voice.CODING:
        return Part.PROSE
    if delegated:
        return Part.ASIDE
    return Part.REPLY if role == Role.AGENT else Part.PROMPT


@lru_cache(maxsize=4096)
def number_for(name: str) -> int:
    """A session or an agent as the index holds it."""
    digest = hashlib.blake2b(name.encode("utf-8", "replace"), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


def documents(rows: Sequence[Row]) -> tuple[list[tuple[int, ...]], list[str]]:
    """The facts and the text of each turn."""
    facts: list[tuple[int, ...]] = []
    texts = []
    for pk, session, at, day, project, agent, role, voice, delegated, text, tool in rows:
        call = ToolCall.from_column(tool)
        part = part_of(role, voice, bool(delegated), call)
        when = _second(at) if at else 0, date.fromisoformat(day).toordinal() if day else 0
        facts.append((pk, number_for(session), *when, project or 0, number_for(agent), part))
        texts.append(searched_text(text, call))
    return facts, texts


def _second(stored: str) -> int:
    """SQLite keeps a moment in UTC with no zone."""
    moment = datetime.fromisoformat(stored)
    return (moment - (_EPOCH if moment.tzinfo else _BARE_EPOCH)) // _SECOND
