"""Walk a Claude Code transcript's records and give its turns."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from claims.dating.said import Said
from claims.keys import make_key
from claims.sources.claude_code.handovers import read_command, read_command_result, read_plan
from claims.sources.claude_code.prompts import typed_text
from claims.sources.claude_code.queueing import PromptQueue, QueuedPrompt
from claims.sources.claude_code.signals import Signal, Signals
from claims.sources.claude_code.todos import TodoList
from claims.sources.claude_code.tools import ToolUse, read_result, read_use, typed_reply
from claims.sources.decoding import iter_json_lines
from claims.sources.fields import Record, as_record, as_said, as_text, block_texts
from claims.sources.problems import Problems
from claims.sources.projects import ProjectFinder
from claims.sources.shortening import stored_name, stored_text
from claims.sources.turns import (
    Document,
    Problem,
    ProjectRef,
    Role,
    SourceKind,
    ToolCall,
    Turn,
    Voice,
)
from claims.values import value

# Types that tell a transcript even when they carry no session id.
_BOOKKEEPING = ("summary", "file-history-snapshot", "file-history-delta", "queue-operation")
_PROGRESS = b',"type":"progress","data":{'  # a third of all bytes, and all said elsewhere too
_NOT_SAID = ("isMeta", "isCompactSummary", "isVisibleInTranscriptOnly", "isSynthetic")
# Subagents that the client runs for itself, to restate the session or to guess the next prompt.
_HOUSEKEEPING_AGENTS = ("acompact", "aprompt_suggestion")

_Blocks = dict[str, list[Record]]  # a message's, by type


def is_transcript_record(value: object) -> bool:
    record = as_record(value)
    kind = record.get("type")
    return isinstance(kind, str) and (
        "sessionId" in record
        or kind in _BOOKKEEPING
        or (kind in ("user", "assistant") and isinstance(record.get("message"), dict))
    )


def read_transcript(path: Path) -> Document:
    walk = _Walk(path.stem)
    for item in iter_json_lines(path, _PROGRESS):
        if isinstance(item, Problem):
            walk.problems.add(item.message, item.line)
        elif isinstance(item.value, dict):
            walk.take(item.value, item.line)
        else:
            walk.problems.add("the line is not a JSON object", item.line)
        del item  # a record can be very large, so it goes before the next is parsed
    return Document(SourceKind.TRANSCRIPT, tuple(walk.turns.values()), walk.problems.all())


@value
class _OpenCall:
    use: ToolUse
    uuid: str
    said: Said | None


class _Walk:
    """What must be remembered from one record to the next."""

    def __init__(self, stem: str) -> None:
        self.turns: dict[str, Turn] = {}
        self.problems = Problems()
        self._projects = ProjectFinder()
        self._queue = PromptQueue()
        self._todos = TodoList()
        self._signals = Signals()
        self._signalled: tuple[object, ...] = ()
        self._early: list[Signal] = []  # those that stand before the first turn
        self._last: Turn | None = None
        self._command = ("", "")  # the uuid and text of a `!` command that awaits its output
        self._open_calls: dict[str, _OpenCall] = {}
        self._session = stored_name(stem)
        self._cwd = ""
        self._branch = ""
        self._project: ProjectRef | None = None
        self._where: tuple[object, ...] = ()  # the three above, as the latest record gave them
        self._uuid = ""  # of the latest user or assistant record
        self._delegated = False
        self._line = 0

    def take(self, record: Record, line: int) -> None:
        self._line = line
        if record.get("type") in ("user", "assistant", "attachment", "queue-operation"):
            self._take_conversation(record)
        if record.get("isSidechain") is not True:
            signal = self._signals.of_record(self._session, record)
            if signal and self._last:
                self._add_signal(signal, self._last)
            elif signal:
                self._early.append(signal)

    def _take_conversation(self, record: Record) -> None:
        kind = record["type"]
        where = record.get("sessionId"), record.get("cwd"), record.get("gitBranch")
        if where != self._where:
            self._where = where
            session, cwd, self._branch = map(as_text, where)
            self._session, self._cwd = stored_name(session) or self._session, cwd or self._cwd
            self._project = self._projects.project_of(self._cwd)
        self._delegated = record.get("isSidechain") is True
        if kind == "queue-operation":
            self._add_queued(self._queue.take_operation(record))
        elif kind == "attachment":
            self._take_attachment(record)
        elif not as_text(record.get("agentId")).startswith(_HOUSEKEEPING_AGENTS):
            self._take_message(record)

    def _take_message(self, record: Record) -> None:
        message = record.get("message")
        content = message.get("content") if isinstance(message, dict) else message
        if not isinstance(content, (str, list)):
            self.problems.add("the message has no content", self._line)
            return
        stamp = record.get("timestamp")
        said = as_said(stamp)
        if stamp and said is None:
            self.problems.add("the timestamp is unreadable, so the turn has no date", self._line)
        self._uuid = stored_name(as_text(record.get("uuid"))) or make_key(
            self._session, said, self._line
        )
        blocks = _by_type(content)
        if record["type"] == "assistant":
            self._take_reply(record, blocks, said)
            return
        for block in blocks.get("tool_result", ()):
            self._take_result(block, record, said)
        if self._delegated or "text" not in blocks:
            return
        if written := "\n".join(block_texts(content)).lstrip():
            self._take_handover(record, written, said)
        if written and _is_from_person(record):
            text = typed_text(content)
            if text and not self._queue.was_just_given(text):
                self._add((self._uuid,), self._uuid, Role.OWNER, text, said)

    def _take_handover(self, record: Record, written: str, said: Said | None) -> None:
        uuid = self._uuid
        if (plan := read_plan(record, written)) and plan.text:
            self._add((uuid, "plan"), uuid, Role.TOOL, plan.text, said, plan.tool)
            if plan.feedback:
                self._add((uuid, "plan", "typed"), uuid, Role.OWNER, plan.feedback, said)
        if command := read_command(written):
            self._command = uuid, command
        if self._command[1] and (
            tool := read_command_result(written, _place(self._cwd, self._branch))
        ):
            (uuid, command), self._command = self._command, ("", "")
            self._add((uuid, "command"), uuid, Role.TOOL, command, said, tool)

    def _take_reply(self, record: Record, blocks: _Blocks, said: Said | None) -> None:
        self._queue.note_reply()
        if "text" not in blocks and "tool_use" not in blocks:
            return
        model = as_record(record["message"]).get("model")
        if model == "<synthetic>" or record.get("isApiErrorMessage") or _is_unsaid(record):
            return
        if "text" in blocks:
            text = stored_text("\n\n".join(block_texts(blocks["text"])))
            if text and text != "(no content)":
                self._add((self._uuid,), self._uuid, Role.AGENT, text, said)
        for block in blocks.get("tool_use", ()):
            # The result's record has the folder that the command ended in.
            use = read_use(block, _place(self._cwd, self._branch))
            self._open_calls[as_text(block.get("id"))] = _OpenCall(use, self._uuid, said)

    def _take_result(self, block: Record, record: Record, said: Said | None) -> None:
        call_id = as_text(block.get("tool_use_id"))
        call = self._open_calls.pop(call_id, None)
        if call is None:
            return
        (text, tool), said = read_result(call.use, block, record, self._todos), said or call.said
        self._add((call.uuid, call_id), call.uuid, Role.TOOL, text, said, tool)
        if text := typed_reply(tool, block, record):
            self._add((self._uuid, call_id, "typed"), self._uuid, Role.OWNER, text, said)

    def _take_attachment(self, record: Record) -> None:
        attachment = as_record(record.get("attachment"))
        if (
            attachment.get("type") == "queued_command"
            and attachment.get("commandMode") in (None, "prompt")
            and not self._delegated
            and _is_from_person(attachment)
        ):
            said = as_said(attachment.get("timestamp")) or as_said(record.get("timestamp"))
            self._add_queued(self._queue.take_attachment(attachment, said))

    def _add_queued(self, prompt: QueuedPrompt | None) -> None:
        # Named by the record that it follows, since a queue operation has no uuid: the key is
        # then the same before and after the attachment is written, and in a fork.
        if prompt:
            identity = (self._uuid or self._session, "queued", prompt.text)
            self._add(identity, make_key(*identity), Role.OWNER, prompt.text, prompt.said)

    def _add(
        self,
        identity: tuple[str, ...],
        ref: str,
        role: Role,
        text: str,
        said: Said | None,
        tool: ToolCall | None = None,
    ) -> None:
        turn = Turn(
            key=make_key(*identity),
            session=self._session,
            ref=ref,
            role=role,
            text=text,
            said=said,
            voice=Voice.CODING,
            project=self._project,
            tool=tool,
            delegated=self._delegated and role is not Role.OWNER,
            line=self._line,
            agent="claude-code",
        )
        if not turn.delegated and self._signalled != self._where:
            self._signalled = self._where
            for signal in self._signals.of_place(self._session, ref, self._cwd, self._branch):
                self._add_signal(signal, turn)
        self._last = self.turns.setdefault(turn.key, turn)
        while self._early:
            self._add_signal(self._early.pop(0), turn)

    def _add_signal(self, signal: Signal, beside: Turn) -> None:
        key = make_key(*signal.identity)
        if signal.text and key not in self.turns:
            self.turns[key] = replace(
                beside,
                key=key,
                ref=key,
                role=Role.SIGNAL,
                text=signal.text,
                said=signal.said or beside.said,
                tool=signal.tool,
                delegated=False,
                line=self._line,
            )


def _by_type(content: str | list[object]) -> _Blocks:
    if isinstance(content, str):
        return {"text": [{"type": "text", "text": content}]}
    blocks: _Blocks = {}
    for block in content:
        if isinstance(block, dict):
            blocks.setdefault(as_text(block.get("type")), []).append(block)
    return blocks


@lru_cache(maxsize=64)
def _place(cwd: str, branch: str) -> dict[str, str]:
    place = {"cwd": cwd, "branch": branch}
    return {name: stored_name(value) for name, value in place.items() if value}


def _is_unsaid(record: Record) -> bool:
    return any(map(record.get, _NOT_SAID))


def _is_from_person(record: Record) -> bool:
    """Older records say nothing of their origin, so only a stated other origin rules one out."""
    origin = as_record(record.get("origin")).get("kind")
    return (
        not _is_unsaid(record)
        and origin in (None, "human")
        and record.get("promptSource") != "system"
    )
