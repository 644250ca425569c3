"""Read plain chat: JSON Lines, or a list, of `session`, `id`, `said_at`, `speaker` and `text`."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from claims.dating.conventions import Conventions
from claims.dating.said import Said
from claims.keys import make_key
from claims.sources.decoding import HEAD_BYTES, JsonLine, decode_text, iter_json_lines
from claims.sources.exports.splitting import iter_objects
from claims.sources.fields import Record, as_name, as_record, as_said
from claims.sources.problems import Problems
from claims.sources.shortening import stored_name, stored_text
from claims.sources.turns import Document, Problem, Role, SourceKind, Turn
from claims.sources.written_dates import read_written_time

_LIST = re.compile(r"\s*\[\s*(?=\{)")
_ROLES = {"user": Role.OWNER, "assistant": Role.AGENT}
_OTHER_TIME_FIELDS = {"timestamp", "date", "time", "created_at", "saidat", "said at"}


def is_chat_record(value: object) -> bool:
    return {"speaker", "text"} <= _fields(value).keys()


def read_chat(path: Path, conventions: Conventions) -> Document:
    turns: dict[str, Turn] = {}
    problems = Problems()
    counts: Counter[str] = Counter()
    for item in _records(path):
        if isinstance(item, Problem):
            problems.add(item.message, item.line)
            continue
        record = _fields(item.value)
        speaker = stored_name(as_name(record.get("speaker")))
        if not speaker or not isinstance(record.get("text"), str):
            problems.add('a turn needs a "speaker" and a "text", both strings', item.line)
            continue
        session = stored_name(as_name(record.get("session")) or path.stem)
        counts[session] += 1
        text = stored_text(record["text"])
        if not text:
            continue
        try:
            said = read_said(record.get("said_at"), conventions)
        except ValueError as error:
            problems.add(f"said_at {error}, so the turn has no date", item.line)
            said = None
        if "said_at" not in record and (other := _OTHER_TIME_FIELDS & record.keys()):
            problems.add(f'rename "{min(other)}" to "said_at" to give the turn a date', item.line)
        name = stored_name(as_name(record.get("id")))
        role = _ROLES.get(speaker.lower(), Role.PERSON)
        speaker = speaker if role is Role.PERSON else ""
        identity = (session, name, speaker or role, said.isoformat() if said else "")
        # Where the id is absent or used twice, only the words tell two turns apart.
        key = make_key("chat", *identity)
        if not name or (key in turns and turns[key].text != text):
            key = make_key("chat", *identity, text)
        ref = name or str(counts[session])
        turns.setdefault(key, Turn(key, session, ref, role, text, said, speaker, line=item.line))
    return Document(SourceKind.CHAT, tuple(turns.values()), problems.all())


def is_chat_list(opening: str) -> bool:
    """Whether a file that starts so is a chat saved as one JSON list."""
    if not (first := _LIST.match(opening)):
        return False
    try:
        return is_chat_record(json.JSONDecoder(strict=False).raw_decode(opening, first.end())[0])
    except (ValueError, RecursionError):
        return False


def _records(path: Path) -> Iterator[JsonLine | Problem]:
    with path.open("rb") as stream:
        if _LIST.match(decode_text(stream.read(HEAD_BYTES))):
            stream.seek(0)
            yield from iter_objects(stream, noun="turn")
        else:
            yield from iter_json_lines(path)


def has_own_id(turn: Turn) -> bool:
    """False where its `ref` is only its number in the file, as in a chat with no ids."""
    said = turn.said.isoformat() if turn.said else ""
    numbered = (
        make_key("chat", turn.session, "", turn.speaker or turn.role, each, turn.text)
        for each in (said, "")  # its date may have been given for the file
    )
    return turn.key not in numbered and "█" not in turn.text


def _fields(value: object) -> Record:
    return {name.strip().lower(): field for name, field in as_record(value).items()}


def read_said(value: object, conventions: Conventions) -> Said | None:
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    said = as_said(value) or read_written_time(as_name(value), conventions)
    if said is None:
        written = stored_name(as_name(value))[:60]
        raise ValueError(f"{written!r} is not a date or time such as 2026-10-14T09:30")
    return said
