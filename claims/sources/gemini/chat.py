"""Read a Gemini CLI session: one JSON object, or JSON Lines in which a message is written again
each time that it changes.

What the owner rewound, or the client compressed, was still said and done, and so it stays.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

from claims.sources.decoding import HEAD_BYTES, decode_text
from claims.sources.fields import Record, as_name, as_record, as_records, as_text
from claims.sources.gemini.folders import folder_of
from claims.sources.gemini.tools import Tools, text_of
from claims.sources.sessions.files import parse_object, read_whole
from claims.sources.sessions.injected import without_injected
from claims.sources.sessions.transcript import Transcript
from claims.sources.turns import Document

_ONE_OBJECT = re.compile(r"\s*\{[ \t]*\n")
_NOTICES = ("info", "error", "warning")
_ATTACHMENTS = "--- Content from referenced files ---"
_COMMAND = re.compile(r"[/?][\w:-]*(?:\s+|$)")
_CLIENTS_NUDGE = "Please continue."
# How a message starts when the client wrote it in the owner's name.
_CLIENTS_OPENINGS = (
    "System: ",
    "This is the Gemini CLI. We are setting up",
    "Here is the user's editor context",
    "Here is a summary of changes in the user's editor context",
    "[Function Response",
)


@dataclass(slots=True)
class _Chat:
    header: Record = field(default_factory=dict)
    messages: dict[object, tuple[int, Record]] = field(default_factory=dict)  # with their lines

    def take_header(self, header: Record, line: int) -> None:
        """An update may list the whole history again, shortened for the model."""
        told = (
            {
                (m.get("type") == "user", text_of(m.get("content")))
                for _, m in self.messages.values()
            }
            if "messages" in header
            else set()
        )
        for number, message in enumerate(as_records(header.get("messages"))):
            name = _name(message) or number
            if (message.get("type") == "user", text_of(message.get("content"))) not in told:
                self.messages.setdefault(name, (line, message))
        self.header |= header | {
            "sessionId": self.header.get("sessionId") or header.get("sessionId")
        }


def read_chat(path: Path) -> Document:
    transcript = Transcript("gemini")
    chat = _load(path, transcript)
    messages = [message for _, message in chat.messages.values()]
    # A subagent's file lies in a folder that is named for its parent's session.
    is_subagent = chat.header.get("kind") == "subagent"
    own = as_name(chat.header.get("sessionId")) or path.stem
    transcript.begin(
        path.parent.name if is_subagent and path.parent.parent.name == "chats" else own
    )
    transcript.delegated = is_subagent
    transcript.folder = folder_of(path, as_text(chat.header.get("projectHash")), messages)
    tools = Tools(transcript)
    if not is_subagent:
        transcript.name(chat.header.get("summary"))
    for name, (transcript.line, message) in chat.messages.items():
        transcript.at(message.get("timestamp"))
        kind = message.get("type")
        if kind == "user":
            words = text_of(message.get("displayContent")) or text_of(message.get("content"))
            if not tools.take_owners_command((name,), words):
                transcript.prompt((name,), _typed(words))
        elif kind == "gemini":
            # A list of parts with no model is a copy that the client made for its own history.
            if "model" in message or not isinstance(message.get("content"), list):
                transcript.reply((name,), text_of(message.get("content")))
            for number, call in enumerate(as_records(message.get("toolCalls"))):
                tools.take((name, number), call)
        elif kind not in _NOTICES:
            transcript.unknown(kind)
    return transcript.document()


def _load(path: Path, transcript: Transcript) -> _Chat:
    chat = _Chat()
    with path.open("rb") as stream:
        start = decode_text(stream.read(HEAD_BYTES))
    if _ONE_OBJECT.match(start) or (path.suffix.lower() == ".json" and "\n" not in start.strip()):
        chat.take_header(parse_object(read_whole(path)), 0)
        return chat
    for record in transcript.records(path):
        if "id" in record:
            line, _ = chat.messages.get(_name(record), (transcript.line, None))
            chat.messages[_name(record)] = line, record
        elif "sessionId" in record or "$set" in record:
            chat.take_header(as_record(record.get("$set")) or record, transcript.line)
        elif "$rewindTo" not in record and "$patch" not in record:
            transcript.unknown(next(iter(record), ""))
    return chat


def _name(message: Record) -> str:
    """A copy that was cleaned of secrets may have lost its ids, and then the time tells."""
    name = as_name(message.get("id"))
    return name if "-" in name else f"{name} {as_text(message.get('timestamp'))}".strip()


def _typed(words: str) -> str:
    text = without_injected(words.partition(_ATTACHMENTS)[0])
    if command := _COMMAND.match(text):  # its arguments are a request if they are a sentence
        text = text[command.end() :] if len(text.split()) > 3 else ""
    return "" if text == _CLIENTS_NUDGE or text.startswith(_CLIENTS_OPENINGS) else text
