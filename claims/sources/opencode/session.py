"""Give the turns of one OpenCode session, whose messages are made of parts."""

import re
from collections.abc import Sequence

from claims.sources.fields import Record, as_count, as_name, as_record, as_records, as_text
from claims.sources.opencode.tools import calls_of
from claims.sources.sessions.injected import without_injected
from claims.sources.sessions.transcript import Transcript

_UNTITLED = re.compile(r"(?:New|Child) session - \d{4}-")
_TITLE_NOTE = re.compile(r" \((?:@[\w-]+ subagent|fork #\d+)\)$")
_PLACEHOLDER = re.compile(r"\[(?:Image|PDF) \d+\] ?")
_OWNERS_COMMAND = "The following tool was executed by the user"
_PASSED_OVER = (
    "reasoning", "step-start", "step-finish", "snapshot", "patch", "file", "agent", "retry",
    "compaction", "subtask",
)  # fmt: skip


def take_session(transcript: Transcript, info: Record, messages: Sequence[Record]) -> None:
    transcript.begin(as_name(info.get("id")), parent=as_text(info.get("parentID")))
    transcript.folder = as_text(info.get("directory"))
    if not _UNTITLED.match(title := as_text(info.get("title"))):
        transcript.name(_TITLE_NOTE.sub("", title))
    started = _time(info, "created") or 0
    asked, by_owner = None, False
    for message in messages:
        about, parts = as_record(message.get("info")), as_records(message.get("parts"))
        created = _time(about, "created")
        # A fork starts with copies of its parent's messages, which keep their earlier times.
        if not about or (created and created < started):
            continue
        transcript.at(as_record(about.get("time")).get("created"))
        identity = transcript.fresh(as_name(about.get("id")), created)
        texts = [part for part in parts if part.get("type") == "text"]
        if about.get("role") == "user":
            asked = created
            by_owner = any(part.get("text") == _OWNERS_COMMAND for part in texts)
            transcript.prompt(identity, "\n\n".join(filter(None, map(_typed, texts))))
        elif about.get("role") != "assistant":
            transcript.unknown(about.get("role"))
        elif about.get("summary") is not True:  # a compaction, which only restates the session
            for number, part in enumerate(parts):
                _take_part(transcript, (*identity, number), part, by_owner)
            if about.get("finish") == "stop" and asked and (ended := _time(about, "completed")):
                transcript.at(ended)
                transcript.worked(identity, ended - asked)
                asked = None


def _take_part(
    transcript: Transcript, identity: tuple[object, ...], part: Record, by_owner: bool
) -> None:
    kind = part.get("type")
    if kind == "text" and not part.get("synthetic"):
        transcript.reply(identity, as_text(part.get("text")))
    elif kind == "tool":
        if ended := _time(as_record(part.get("state")), "end"):
            transcript.at(ended)
        transcript.call(identity, *calls_of(part, by_owner))
    elif part and kind != "text" and kind not in _PASSED_OVER:
        transcript.unknown(kind)


def _typed(part: Record) -> str:
    if part.get("synthetic") or part.get("ignored"):
        return ""
    text = as_text(part.get("text")).strip()
    if len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('\\"', ""):
        text = text[1:-1].replace('\\"', '"')  # `opencode run` quotes its argument
    return _PLACEHOLDER.sub("", without_injected(text))


def _time(record: Record, name: str) -> int | None:
    return as_count(as_record(record.get("time")).get(name))
