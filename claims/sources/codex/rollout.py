"""Walk a Codex session's records and give its turns.

Most things are recorded twice: as an item that the model saw, and as an event that the screen
showed. Prompts are taken from the events, which hold no injected context.
"""

import os
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from claims.dating.said import Said
from claims.sources.codex import messages
from claims.sources.codex.names import name_of
from claims.sources.codex.tools import Tools
from claims.sources.fields import Record, as_count, as_name, as_record, as_text, first_text
from claims.sources.sessions.calls import plan_call
from claims.sources.sessions.transcript import Transcript
from claims.sources.turns import Document

_ID_IN_NAME = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$")
_TIME_ORDERED_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-7")  # UUID version 7
_WORKTREE = re.compile(r"(/[^/].{0,300}?/\.codex/worktrees)/[^/]+(/[^/]+)")
_PAUSE = timedelta(seconds=1)
_HISTORY_MODES = (None, "legacy", "paginated")

# Kinds that are known, and that tell nothing which another record does not.
_PASSED_OVER = re.compile(
    r"(?:agent_)?reasoning.*|token_.*|task_started|turn_(?:started|aborted|diff)|world_state|state"
    r"|compact.*|context_?compact.*|collab.*|sub_?agent.*|inter_agent.*|dynamic_?tool.*|guardian.*"
    r"|thread_.*|web_?search.*|tool_search.*|image_?(?:generation|view).*|view_image.*|error"
    r"|(?:entered|exited)_?review_?mode|ghost_snapshot|undo_completed|hook_?prompt|extension"
    r"|.*_begin|realtime.*|retained_context|configuration_update|security_risk_score",
    re.IGNORECASE,
)


def read_rollout(path: Path) -> Document:
    transcript = Transcript("codex")
    walk = _Walk(path, transcript)
    for record in transcript.records(path):
        walk.take(record)
    return transcript.document(f"Codex {walk.version}".strip())


class _Walk:
    def __init__(self, path: Path, transcript: Transcript) -> None:
        self.version = ""
        self._path, self._transcript = path, transcript
        self._tools = tools = Tools(transcript)
        self._id = ""
        self._copying = False  # within the parent's records, with which a fork starts
        self._housekeeping = False  # the client ran this session for itself
        self._has_prompt_events = False
        self._unconfirmed = ""  # a prompt that no event has repeated
        self._replies: set[str] = set()  # since the last prompt
        self._plan = ""
        named = _ID_IN_NAME.search(path.stem)
        transcript.begin(named[0] if named else path.stem)
        self._takers: dict[str, Callable[[Record], None]] = {
            "turn_context": self._take_context,
            "message": self._take_message,
            "item_completed": lambda event: self._dispatch(as_record(event.get("item"))),
            "thread_name_updated": lambda event: transcript.name(event.get("thread_name")),
            "Plan": lambda item: self._propose(as_text(item.get("text"))),
            "web_search_call": tools.take_search,
        }
        for kinds, taker in (
            (("user_message", "UserMessage"), self._take_prompt),
            (("agent_message", "AgentMessage"), self._take_reply),
            (("task_complete", "turn_complete"), self._take_end),
            (("function_call", "custom_tool_call", "local_shell_call"), self._take_call),
            (("function_call_output", "custom_tool_call_output"), tools.take_result),
            (("exec_command_end", "CommandExecution"), tools.take_command_event),
            (("patch_apply_end", "FileChange"), tools.take_patch_event),
            (("mcp_tool_call_end", "McpToolCall"), tools.take_service_event),
        ):
            self._takers |= dict.fromkeys(kinds, taker)

    def take(self, record: Record) -> None:
        # Until September 2025 a line was a bare item, and only the first had a time.
        payload = as_record(record.get("payload")) if "payload" in record else record
        kind, before = as_text(record.get("type")), self._transcript.said
        if "timestamp" in record:
            self._transcript.at(record["timestamp"])
        if kind == "session_meta" or (not kind and "id" in record):
            self._take_header(payload)
            return
        self._copying = self._copying and not self._ends_copy(payload, before)
        if self._copying or self._housekeeping:
            return
        if kind not in ("response_item", "event_msg"):
            self._dispatch(payload, kind or as_text(record.get("record_type")))
        elif (kind, payload.get("type")) != ("response_item", "agent_message"):  # between agents
            self._dispatch(payload)

    def _dispatch(self, payload: Record, kind: str = "") -> None:
        kind = kind or as_text(payload.get("type"))
        if taker := self._takers.get(kind):
            taker(payload)
        elif not _PASSED_OVER.fullmatch(kind):
            self._transcript.unknown(kind)

    def _take_header(self, header: Record) -> None:
        transcript, session = self._transcript, as_name(header.get("id"))
        if not self._id:
            self._begin(session or transcript.session, header)
        elif session != self._id:
            self._copying = True
            return
        self._take_context(header)
        transcript.branch = as_text(as_record(header.get("git")).get("branch")) or transcript.branch

    def _begin(self, session: str, header: Record) -> None:
        source = as_record(header.get("source"))
        helper = source.get("subagent")
        spawn = as_record(as_record(helper).get("thread_spawn"))
        # A review is the owner's request. Other helpers approve commands or tidy memories.
        self._housekeeping = "internal" in source or not (spawn or helper in (None, "review"))
        self._id, self.version = session, as_text(header.get("cli_version"))
        self._transcript.begin(session, parent=as_text(spawn.get("parent_thread_id")))
        self._transcript.name(name_of(self._path, session))
        mode = header.get("history_mode")
        self._tools.logs_commands = mode == "paginated"
        if mode not in _HISTORY_MODES:
            self._transcript.remarks.append(
                f"The format's version is unknown (history mode {as_name(mode)[:40]!r}), "
                "so some of the session may be missing"
            )

    def _ends_copy(self, payload: Record, before: Said | None) -> bool:
        """The copied records bear the time of the fork, so they would be dated wrongly.

        They are written at once, and their turns' ids are older than the fork's own.
        """
        turn, now = as_text(payload.get("turn_id")), self._transcript.said
        if _TIME_ORDERED_ID.match(turn) and _TIME_ORDERED_ID.match(self._id):
            return turn >= self._id
        if not (isinstance(now, datetime) and isinstance(before, datetime)):
            return False
        return now.replace(tzinfo=None) - before.replace(tzinfo=None) > _PAUSE

    def _take_context(self, context: Record) -> None:
        folder = as_text(context.get("cwd"))
        if folder and folder != self._transcript.folder:
            self._transcript.folder = folder
            # The app gives each session a worktree, `.codex/worktrees/ID/REPOSITORY`, and later
            # deletes it. Those that are gone cannot be traced, but are still one project.
            worktree = _WORKTREE.match(folder)
            is_gone = worktree and not os.path.isdir(folder)
            self._transcript.repository = worktree[1] + worktree[2] if worktree and is_gone else ""

    def _take_message(self, item: Record) -> None:
        blocks = messages.blocks_of(item.get("content"))
        if item.get("role") == "assistant":
            self._reply("".join(blocks))
        elif item.get("role") == "user":
            for block in blocks:
                if block.startswith("<user_shell_command>"):
                    self._tools.take_owners_command(block)
                elif not self._transcript.folder:
                    self._transcript.folder = messages.folder_in(block)
            if not self._has_prompt_events:
                self._unconfirmed = messages.typed_among(blocks) or self._unconfirmed

    def _take_prompt(self, event: Record) -> None:
        self._has_prompt_events, self._unconfirmed = True, ""
        if event.get("kind") in (None, "plain"):
            self._prompt(_words(event))

    def _take_reply(self, event: Record) -> None:
        self._reply(_words(event))

    def _take_call(self, item: Record) -> None:
        self._confirm()
        self._tools.take_call(item)

    def _take_end(self, event: Record) -> None:
        self._reply(as_text(event.get("last_agent_message")))
        self._transcript.worked(self._transcript.timed("end"), as_count(event.get("duration_ms")))

    def _confirm(self) -> None:
        """The agent answers, so the message before was a prompt, in a file that has no events."""
        prompt, self._unconfirmed = self._unconfirmed, ""
        self._prompt(prompt)

    def _prompt(self, words: str) -> None:
        if not (text := messages.typed(words)):
            return
        identity = self._transcript.timed("prompt")
        self._replies.clear()
        if plan := messages.accepted_plan(text, self._plan):
            self._transcript.call(identity, plan_call(plan, handed_over=True))
        else:
            self._transcript.prompt(identity, text)

    def _reply(self, words: str) -> None:
        self._confirm()
        prose, plan = messages.split_reply(words)
        self._say(prose)
        self._propose(plan)

    def _propose(self, plan: str) -> None:
        self._plan = plan.strip() or self._plan
        self._say(plan.strip())

    def _say(self, text: str) -> None:
        if text and text not in self._replies:
            self._replies.add(text)
            self._transcript.reply(self._transcript.timed("reply"), text)


def _words(event: Record) -> str:
    return first_text(event, "message") or "".join(messages.blocks_of(event.get("content")))
