"""Walk a GitHub Copilot CLI session's events and give its turns."""

import re
from contextlib import closing, suppress
from pathlib import Path

import yaml

from claims.sources.copilot.tools import Tools
from claims.sources.decoding import HEAD_BYTES, decode_text
from claims.sources.fields import Record, as_name, as_record, as_records, as_text, first_text
from claims.sources.sessions.calls import as_line
from claims.sources.sessions.injected import without_injected
from claims.sources.sessions.transcript import Transcript
from claims.sources.turns import Document

_KNOWN_VERSION = 1
# Families of events that are known, and that tell nothing of the work.
_PASSED_OVER = re.compile(
    r"abort|(?:session|assistant|tool|system|subagent|hook|permission|skill|command|model|mcp"
    r"|user_input|exit_plan_mode|elicitation|external_tool|sampling|workflow|tool_search)\.[\w.]+"
)
_CLIENTS_TAGS = ("current_datetime", "sql_tables", "tagged_files")
_MODE = re.compile(r"^\[\[[A-Z]+\]\] ?")


def read_events(path: Path) -> Document:
    transcript = Transcript("copilot")
    with closing(Tools(transcript)) as tools:
        walk = _Walk(path, transcript, tools)
        for event in transcript.records(path):
            walk.take(event)
    return transcript.document(f"Copilot CLI {walk.version}".strip())


class _Walk:
    def __init__(self, path: Path, transcript: Transcript, tools: Tools) -> None:
        self.version = ""
        self._transcript, self._tools = transcript, tools
        self._workspace = _workspace(path)
        self._started = False
        self._last_reply = ""
        transcript.begin(path.absolute().parent.name if path.stem == "events" else path.stem)

    def take(self, event: Record) -> None:
        transcript, data = self._transcript, as_record(event.get("data"))
        kind = as_text(event.get("type"))
        transcript.at(event.get("timestamp"))
        transcript.delegated = bool(event.get("agentId") or data.get("parentToolCallId"))
        if kind == "session.start" and not self._started:
            self._start(data)
        elif kind in ("session.resume", "session.context_changed"):
            self._move(as_record(data.get("context")) or data)
        elif kind == "session.title_changed":
            transcript.name(data.get("title"))
        elif kind == "user.message":
            self._take_prompt(event, data)
        elif kind == "assistant.message":
            self._reply(event, as_text(data.get("content")))
            for request in as_records(data.get("toolRequests")):
                self._tools.take_call(request)
        elif kind == "session.task_complete":
            self._reply(event, as_text(data.get("summary")))
        elif kind in ("tool.execution_start", "tool.user_requested"):
            self._tools.take_call(data)
        elif kind == "tool.execution_complete":
            self._tools.take_result(data)
        elif not _PASSED_OVER.fullmatch(kind):
            transcript.unknown(kind)

    def _start(self, data: Record) -> None:
        self._started, self.version = True, as_text(data.get("copilotVersion"))
        self._transcript.begin(as_name(data.get("sessionId")) or self._transcript.session)
        self._move(as_record(data.get("context")) or self._workspace)
        if (version := data.get("version", _KNOWN_VERSION)) != _KNOWN_VERSION:
            self._transcript.remarks.append(
                f"The format's version is unknown ({as_name(version)[:40]}), "
                "so some of the session may be missing"
            )

    def _move(self, context: Record) -> None:
        self._transcript.folder = as_text(context.get("cwd")) or self._transcript.folder
        self._transcript.branch = as_text(context.get("branch")) or self._transcript.branch

    def _take_prompt(self, event: Record, data: Record) -> None:
        # A message with a source is a skill's text, another agent's, or the client's.
        if data.get("source") not in (None, "user") or data.get("isAutopilotContinuation"):
            return
        text = _MODE.sub("", without_injected(as_text(data.get("content")), *_CLIENTS_TAGS))
        workspace, self._workspace = self._workspace, {}
        name = as_line(first_text(workspace, "name", "summary"))
        # Until the session is given a name, the start of its first prompt stands in for one.
        if not as_line(text).startswith(name.rstrip(".… ")):
            self._transcript.name(name, by_owner=workspace.get("user_named") == "true")
        self._last_reply = ""
        self._transcript.prompt(self._transcript.fresh(as_name(event.get("id"))), text)

    def _reply(self, event: Record, text: str) -> None:
        if text.strip() and text != self._last_reply:
            self._last_reply = text
            self._transcript.reply(self._transcript.fresh(as_name(event.get("id"))), text)


def _workspace(path: Path) -> Record:
    """What the client keeps about the session beside its events."""
    beside = path.with_name("workspace.yaml")
    with suppress(OSError, yaml.YAMLError, RecursionError):
        if path.stem == "events" and beside.is_file():
            with beside.open("rb") as stream:
                return as_record(yaml.load(decode_text(stream.read(HEAD_BYTES)), yaml.BaseLoader))
    return {}
