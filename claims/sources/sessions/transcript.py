"""Gather the turns of a file's coding sessions: redacted, keyed, and each in its project.

The archive keeps a turn for good, so a reader must give for the start of a file nothing that it
would not give for the whole. It may add a turn again under the same identity, to complete it.
"""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten

from claims.dating.said import Said
from claims.keys import make_key
from claims.sources import limits
from claims.sources.decoding import iter_json_lines
from claims.sources.fields import Record, as_said
from claims.sources.output import stored_glimpse, stored_output
from claims.sources.problems import Problems
from claims.sources.projects import ProjectFinder
from claims.sources.sessions.calls import Call, as_line, flags, located
from claims.sources.shortening import stored_name, stored_text
from claims.sources.turns import (
    RETOLD,
    Document,
    Outcome,
    Problem,
    Role,
    SourceKind,
    ToolCall,
    ToolKind,
    Turn,
    Voice,
)

Identity = tuple[object, ...]  # names a turn within its session

_CLAUSE_END = re.compile(r"\n|[.,;:](?: |$)")
_LONGEST_TITLE = 80  # of one that is made from a subagent's task
_KEPT_WHOLE = re.compile(r"https?://.*|.*\.(?:log|out|output|err|txt)", re.DOTALL)
_LONGEST_WORK = 10**10  # milliseconds
_UNKNOWN_KINDS_NAMED = 5


class Transcript:
    def __init__(self, agent: str, *, retold: bool = False) -> None:
        self.problems = Problems()
        self.remarks: list[str] = []
        self.line = 0
        self.said: Said | None = None  # the time of the turns that are added next
        self._agent, self._mark = agent, RETOLD if retold else ""
        self._turns: dict[str, Turn] = {}
        self._unknown: Counter[str] = Counter()
        self.begin("")

    def begin(self, session: str, parent: str = "") -> None:
        """Start a session. `parent` names the session whose subagent this is."""
        self.session = stored_name(session)
        self.delegated = bool(parent)
        self.folder = self.branch = ""
        self.repository = ""  # stands for the folder in telling the project, if it is set
        self._parent = stored_name(parent)
        self._projects = ProjectFinder()
        self._uses: Counter[Identity] = Counter()
        self._told_folder = self._told_branch = self._title = ""
        self._is_titled = self._titled_by_owner = False

    def records(self, path: Path) -> Iterator[Record]:
        """The objects of a JSON Lines file, with `line` kept up and bad lines reported."""
        for item in iter_json_lines(path):
            self.line = item.line
            if isinstance(item, Problem):
                self.problems.add(item.message, item.line)
            elif isinstance(item.value, dict):
                yield item.value
            else:
                self.problems.add("the line is not a JSON object", item.line)

    def at(self, stamp: object) -> None:
        """Set the time from a record's timestamp."""
        self.said = as_said(stamp)
        if stamp and self.said is None:
            self.problems.add("the timestamp is unreadable, so the turn has no date", self.line)

    def fresh(self, *identity: object) -> Identity:
        """An identity that is new even where a file repeats an id, as a redacted copy does."""
        self._uses[identity] += 1
        return (*identity, self._uses[identity])

    def timed(self, *identity: object) -> Identity:
        """For a record with no id. Its number would not do: a session may go on in another file."""
        return self.fresh(*identity, self.said)

    def prompt(self, identity: Identity, text: str) -> None:
        """What the agent was asked: by the owner, or for a subagent by the agent above it."""
        if not text.strip():
            return
        if not self.delegated:
            self._add(identity, Role.OWNER, stored_text(text))
            return
        if self._parent and not self._is_titled and not self._title:
            opening = _CLAUSE_END.split(stored_text(text)[:1000], 1)[0]
            self.name(shorten(opening, _LONGEST_TITLE, placeholder="…"))
        self.call(identity, Call("Task", ToolKind.DELEGATE, text))

    def reply(self, identity: Identity, text: str) -> None:
        self._add(identity, Role.AGENT, stored_text(text))

    def call(self, identity: Identity, *calls: Call) -> None:
        for number, call in enumerate(calls):
            text, details = call.text, call.details
            if call.kind is ToolKind.EDIT and text:
                text = located(text, self.folder)
            elif call.kind is ToolKind.SHELL:
                cwd = located(details["cwd"], self.folder) if details.get("cwd") else self.folder
                details = details | {"cwd": cwd, "branch": self.branch}
            kept = {stored_name(key): stored_name(value) for key, value in details.items() if value}
            name = stored_name(call.name)
            kind = ToolKind.OTHER if call.kind is ToolKind.EDIT and not text else call.kind
            tool = ToolCall(name, call.outcome, _kept_output(call), kept, kind)
            most = limits.MAX_TURN_CHARS if kind is ToolKind.PLAN else limits.MAX_COMMAND_CHARS
            # A claim needs some words to quote.
            self._add((*identity, number), Role.TOOL, stored_text(text, most) or name, tool)

    def name(self, title: object, *, by_owner: bool = False) -> None:
        """Give the session its title, or another one. It is told with the session's first turn."""
        self._title, self._titled_by_owner = stored_name(as_line(title)), by_owner
        if self._has_turns():
            self._tell_title()

    def worked(self, identity: Identity, milliseconds: int | None) -> None:
        if milliseconds and 0 < milliseconds < _LONGEST_WORK and self._has_turns():
            self._signal(identity, ToolKind.DURATION, str(round(milliseconds / 1000)))

    def unknown(self, kind: object) -> None:
        self._unknown[stored_name(as_line(kind))[:60] or "with no type"] += 1

    def document(self, written_by: str = "") -> Document:
        """`written_by` names the client and its version, for a remark on unknown records."""
        remarks = [stored_name(remark) for remark in self.remarks]
        if total := self._unknown.total():
            kinds = ", ".join(kind for kind, _ in self._unknown.most_common(_UNKNOWN_KINDS_NAMED))
            counted = (
                "1 record of an unknown kind was"
                if total == 1
                else f"{total:,} records of unknown kinds were"
            )
            writer = f". The file is from {stored_name(written_by)}" if written_by else ""
            remarks.append(f"{counted} passed over ({kinds}){writer}")
        turns = tuple(self._turns.values())
        return Document(SourceKind.TRANSCRIPT, turns, self.problems.all(), tuple(remarks))

    def _has_turns(self) -> bool:
        return bool(self._turns) and next(reversed(self._turns.values())).session == self.session

    def _add(self, identity: Identity, role: Role, text: str, tool: ToolCall | None = None) -> None:
        if not text:
            return
        if not self.delegated or self._parent:
            self._tell_place(identity)
        self._put(identity, role, text, tool)

    def _tell_place(self, before: Identity) -> None:
        if self.folder and not self._told_folder:
            self._told_folder = self.folder
            details = {"parent": self._parent} if self._parent else {}
            self._signal((), ToolKind.FOLDER, stored_name(self.folder), details)
        if self.branch not in ("", "HEAD", self._told_branch):
            self._told_branch = self.branch
            self._signal(before, ToolKind.BRANCH, stored_name(self.branch))
        self._tell_title()

    def _tell_title(self) -> None:
        if self._title:
            self._signal((), ToolKind.TITLE, self._title, flags(by_owner=self._titled_by_owner))
            self._title, self._is_titled = "", True

    def _signal(
        self, identity: Identity, kind: ToolKind, text: str, details: dict[str, str] | None = None
    ) -> None:
        tool = ToolCall(kind.value, Outcome.DONE, "", details or {}, kind)
        self._put((kind.value, *identity), Role.SIGNAL, text, tool)

    def _put(self, identity: Identity, role: Role, text: str, tool: ToolCall | None) -> None:
        key = make_key(self._mark + self._agent, self.session, *identity)
        self._turns[key] = Turn(
            key=key,
            session=self.session,
            ref=self._mark + key,
            role=role,
            text=text,
            said=self.said,
            voice=Voice.CODING,
            project=self._projects.project_of(self.repository or self.folder),
            tool=tool,
            delegated=self.delegated and role is not Role.SIGNAL,
            line=self.line,
            agent=self._agent,
        )


def _kept_output(call: Call) -> str:
    """A source file that was read is still in its repository. A log or a web page may not be."""
    was_read = call.kind is ToolKind.READ and call.outcome is Outcome.DONE
    if was_read and not _KEPT_WHOLE.fullmatch(call.text):
        return stored_glimpse(call.output)
    return stored_output(call.output, of_command=call.kind is ToolKind.SHELL)
