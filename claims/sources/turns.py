"""What every reader gives: redacted turns, and the problems that it met."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cache
from typing import Any

from claims.dating.said import Said
from claims.errors import MemorywebError
from claims.sources.fields import parse_stored_json
from claims.values import value

# Starts the `ref` of a turn that was read from another program's copy of an agent's session.
RETOLD = "retold-"


class SourceKind(StrEnum):
    TRANSCRIPT = "transcript"  # a coding agent's
    MEMORY = "memory"  # a file in a Claude Code memory folder
    NOTE = "note"
    CHAT = "chat"  # plain chat, and the Claude.ai and ChatGPT exports
    GIT = "git"  # a repository's commits
    IMPORT = "import"  # claims that came with no turns of their own


class Role(StrEnum):
    OWNER = "owner"
    PERSON = "person"  # someone else, whose "I" is the turn's speaker
    AGENT = "agent"
    TOOL = "tool"  # one tool call together with its result
    SIGNAL = "signal"  # what a client recorded about its session; `tool.kind` says what


class Voice(StrEnum):
    """How a turn's prose is to be read."""

    CHAT = "chat"
    CODING = "coding"  # a coding session, where an imperative is a task
    JOURNAL = "journal"  # a note, where "Sold the bike" means "I sold the bike"
    MEMORY = "memory"  # an agent's notes about the owner and the project
    VERBATIM = "verbatim"  # a note's code, template or list of names: searched, but no claims
    # A note's lines under a label that is in another turn.
    DONE = "done"  # under "What I did", or in a log that is kept like commits
    TOMORROW = "tomorrow"
    NEXT_WEEK = "next week"
    MINUTES = "minutes"  # under a meeting's title, where "Reviewed the plan" need not be the owner


UNDER_A_LABEL = (Voice.DONE, Voice.TOMORROW, Voice.NEXT_WEEK, Voice.MINUTES)
JOURNAL_VOICES = (Voice.JOURNAL, *UNDER_A_LABEL)
NOTE_VOICES = (*JOURNAL_VOICES, Voice.MEMORY)


class Outcome(StrEnum):
    DONE = "done"  # the client reported no error
    FAILED = "failed"
    DENIED = "denied"
    INTERRUPTED = "interrupted"


class ToolKind(StrEnum):
    """What a call or a signal is, in every agent. Each comment says what the turn's text holds."""

    SHELL = "shell"  # the command. Details: `cwd`, `branch`, `background`, `by_owner`
    EDIT = "edit"  # one path, so a patch gives a turn for each file. Details: `created`, `deleted`
    READ = "read"  # the path, pattern or address that was looked at
    PLAN = "plan"  # a plan, in Markdown. DONE if the owner accepted it or handed it over
    TODO = "todo"  # the whole list as it now stands: "[x] done", "[~] under way", "[ ] to do"
    QUESTION = "question"  # what the agent asked the owner. The output is "question -> answer"s
    DELEGATE = "delegate"  # what a subagent was asked. The output is its report
    SERVICE = "service"  # a call to an MCP server, named `mcp__SERVER__TOOL`
    OTHER = "other"

    # Those of `Role.SIGNAL`. One with no time of its own takes that of the turn before it.
    FOLDER = "folder"  # where the session was started. Details: `parent`, a subagent's session
    BRANCH = "branch"  # the branch from here on
    TITLE = "title"  # the session's title. Details: `by_owner`
    LINK = "link"  # the address of a pull request that the session is tied to
    DURATION = "duration"  # the seconds for which the agent worked, up to this moment
    RECAP = "recap"  # the client's summary of where the work stands
    COMMIT = "commit"  # the message of a commit that was read from a repository


# Stores and exports of format version 1 hold a call's name alone.
_KIND_BY_NAME = {
    **dict.fromkeys(("Bash", "PowerShell"), ToolKind.SHELL),
    **dict.fromkeys(("Write", "Edit", "MultiEdit", "NotebookEdit"), ToolKind.EDIT),
    **dict.fromkeys(("Read", "Grep", "Glob", "LS", "WebFetch", "WebSearch"), ToolKind.READ),
    **dict.fromkeys(("Task", "Agent"), ToolKind.DELEGATE),
}
_kind, _outcome = cache(ToolKind), cache(Outcome)  # an enum is slow to look up its own members


def _kind_by_name(name: str) -> ToolKind:
    return _KIND_BY_NAME.get(name, ToolKind.SERVICE if name.startswith("mcp__") else ToolKind.OTHER)


@value
class ToolCall:
    """The turn's text is the call's main input, as `ToolKind` describes."""

    name: str  # the agent's own, for showing
    outcome: Outcome
    output: str = ""  # its head and tail, if it was long
    details: dict[str, str] = field(default_factory=dict)  # short inputs and results, by name
    kind: ToolKind = ToolKind.OTHER

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "ToolCall":
        name = stored["name"]
        kind = _kind(stored.get("kind") or _kind_by_name(name))
        return cls(name, _outcome(stored["outcome"]), stored["output"], stored["details"], kind)

    @classmethod
    def from_column(cls, stored: str | bytes | None) -> "ToolCall | None":
        fields = parse_stored_json(stored or "null")
        return cls.from_json(fields) if fields else None

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "outcome": str(self.outcome),
            "output": self.output,
            "details": self.details,
            "kind": str(self.kind),
        }


@dataclass(frozen=True, slots=True)
class ProjectRef:
    root: str  # the repository's folder, the same for its worktrees and subfolders
    name: str


@dataclass(frozen=True, slots=True)
class Entry:
    """The period that a journal entry is a record of: a day, a week or a month."""

    first: date
    last: date


@value
class Turn:
    key: str  # `make_key` of its identity: the same in a copy of the file, on any machine
    session: str
    ref: str  # its name within the session, as a result's `source.turn` shows it
    role: Role
    text: str
    said: Said | None = None
    speaker: str = ""  # a person's name
    voice: Voice = Voice.CHAT
    project: ProjectRef | None = None
    tool: ToolCall | None = None
    delegated: bool = False  # from a subagent
    line: int = 0  # where it starts in its file
    agent: str = ""  # the coding agent whose session it is in: "claude-code", "codex"
    entry: Entry | None = None  # set for the paragraphs of a dated journal entry, and no others


@dataclass(frozen=True, slots=True)
class Problem:
    """A part of a file that could not be read. The rest of the file still counts."""

    message: str
    line: int = 0


@dataclass(frozen=True, slots=True)
class Document:
    kind: SourceKind
    turns: tuple[Turn, ...]
    problems: tuple[Problem, ...] = ()
    remarks: tuple[str, ...] = ()  # worth telling, but no fault: records of an unknown kind


class SourceError(MemorywebError):
    """A file that cannot be read at all."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line
