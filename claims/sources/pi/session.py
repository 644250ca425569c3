"""Walk the entries of a pi session and give its turns.

The entries form a tree. A branch that the owner left was still said and done, so it stays.
A turn is known by its time, because pi gives new ids to an early file's entries when it opens it.
"""

import re
from pathlib import Path

from claims.sources.fields import Record, as_name, as_record, as_records, as_text, block_texts
from claims.sources.pi.tools import agents_call, owners_command
from claims.sources.sessions.injected import without_injected
from claims.sources.sessions.transcript import Transcript
from claims.sources.turns import Document

_KNOWN_VERSIONS = (1, 2, 3)
# Entries, and roles of messages, that are the client's or an extension's and tell of no work.
_PASSED_OVER = (
    *("model_change", "thinking_level_change", "compaction", "branch_summary", "label", "usage"),
    *("custom", "custom_message", "context_edit"),
    *("system", "hookMessage", "branchSummary", "compactionSummary"),
)
# The client puts a skill's text, or the files named on its command line, before the prompt.
_ATTACHED = re.compile(r'<(file|skill) name="[^\n]*?>(?:[^\n]*|\n.*?\n)</\1>\s*', re.DOTALL)


def read_session(path: Path) -> Document:
    transcript = Transcript("pi")
    walk = _Walk(transcript)
    transcript.begin(path.stem.rpartition("_")[2])
    for entry in transcript.records(path):
        walk.take(entry)
    return transcript.document()


class _Walk:
    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._forked_at = ""  # ISO 8601 in UTC, like every entry's time, so they compare as text
        self._calls: dict[str, Record] = {}  # by id, those that await their result

    def take(self, entry: Record) -> None:
        kind, stamp = entry.get("type"), as_text(entry.get("timestamp"))
        if stamp and stamp < self._forked_at:
            return  # a fork starts with copies of its parent's entries, which keep their times
        self._transcript.at(entry.get("timestamp"))
        if kind == "session":
            self._take_header(entry)
        elif kind == "session_info":
            self._transcript.name(entry.get("name"))
        elif kind == "message":
            self._take_message(as_record(entry.get("message")))
        elif kind not in _PASSED_OVER:
            self._transcript.unknown(kind)

    def _take_header(self, header: Record) -> None:
        transcript = self._transcript
        transcript.begin(as_name(header.get("id")) or transcript.session)
        transcript.folder = as_text(header.get("cwd"))
        is_fork = header.get("parentSession") or header.get("branchedFrom")
        self._forked_at = as_text(header.get("timestamp")) if is_fork else ""
        if (version := header.get("version", 1)) not in _KNOWN_VERSIONS:
            transcript.remarks.append(
                f"The format's version is unknown ({as_name(version)[:40]}), "
                "so some of the session may be missing"
            )

    def _take_message(self, message: Record) -> None:
        transcript, role = self._transcript, message.get("role")
        text = "\n".join(block_texts(message.get("content")))
        if role == "user":
            transcript.prompt(transcript.timed("prompt"), _typed(text))
        elif role == "assistant":
            transcript.reply(transcript.timed("reply"), text.strip())
            for block in as_records(message.get("content")):
                if block.get("type") == "toolCall":
                    self._calls[as_name(block.get("id"))] = block
        elif role == "toolResult":
            if asked := self._calls.pop(as_name(message.get("toolCallId")), None):
                call = agents_call(asked, text, failed=bool(message.get("isError")))
                transcript.call(transcript.timed("call"), call)
        elif role == "bashExecution":
            transcript.call(transcript.timed("!"), owners_command(message))
        elif role not in _PASSED_OVER:
            transcript.unknown(role)


def _typed(text: str) -> str:
    start = 0
    while attached := _ATTACHED.match(text, start):
        start = attached.end()
    return without_injected(text[start:])
