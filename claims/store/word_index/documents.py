"""What the index keeps of a turn: the text that is searched, and its part in the conversation."""

import hashlib
import json
from collections.abc import Sequence
from datetime import UTC, date, datetime
from enum import IntEnum
from functools import lru_cache

import orjson
from django.db import connection

from claims.models.word_index import SEGMENT_TURNS
from claims.sources.turns import Role, ToolCall, ToolKind, Voice
from claims.store.bulk import among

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


def documents(segment: int) -> tuple[list[tuple[int, ...]], list[str]]:
    """The facts and the text of each of a segment's turns. Raw SQL is twice as fast here."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT id, session, said_at, said_on, project_id, agent, role, voice, delegated, "
            "text, tool FROM claims_turn WHERE id >= %s AND id < %s ORDER BY id",
            [segment * SEGMENT_TURNS, (segment + 1) * SEGMENT_TURNS],
        )
        rows = cursor.fetchall()
    facts: list[tuple[int, ...]] = []
    texts = []
    for pk, session, at, day, project, agent, role, voice, delegated, text, tool in rows:
        call = _call(tool)
        part = part_of(role, voice, delegated, call)
        when = _second(at), date.toordinal(day) if day else 0
        facts.append((pk, number_for(session), *when, project or 0, number_for(agent), part))
        texts.append(searched_text(text, call))
    return facts, texts


def searched_texts(ids: Sequence[int]) -> dict[int, str]:
    """By id, at a third of the cost of loading the turns."""
    wanted = among(ids)
    with connection.cursor() as cursor:
        sql = f"SELECT id, text, tool FROM claims_turn WHERE id IN ({wanted.sql})"
        cursor.execute(sql, wanted.params)
        return {pk: searched_text(text, _call(tool)) for pk, text, tool in cursor.fetchall()}


def _second(moment: datetime | None) -> int:
    """SQLite gives a moment in UTC with no zone."""
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()) if moment else 0


def _call(stored: str | None) -> ToolCall | None:
    try:
        fields = orjson.loads(stored or "null")
    except orjson.JSONDecodeError:  # a lone surrogate
        fields = json.loads(stored or "null")
    return ToolCall.from_json(fields) if fields else None
