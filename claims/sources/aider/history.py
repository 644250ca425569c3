"""Read aider's chat history: one file for a repository, with a session for each start."""

import re
import shlex
from bisect import bisect_left
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from claims.sources.aider.blocks import Block, Writer, split_blocks
from claims.sources.fields import as_said
from claims.sources.sessions.calls import Call, edit_call, flags
from claims.sources.sessions.files import read_whole
from claims.sources.sessions.transcript import Identity, Transcript
from claims.sources.turns import Document, Outcome, SourceError, ToolKind

_COMMAND = re.compile(r"(!|/[a-z][\w-]*(?=\s|$))\s*(.*)", re.DOTALL)
_REQUESTS = ("/ask", "/code", "/architect", "/context")
_SHELLS = {"!": "", "/run": "", "/test": "", "/git": "git "}
_COMMIT = re.compile(r"Commit ([0-9a-f]{7,40}) (?:aider: )?(.+)")
_UNDONE = re.compile(r"Removed: ([0-9a-f]{7,40})|Commit `([0-9a-f]{7,40})` was reset")
_CREATION = re.compile(r"Allow creation of new file (.+)\? y|Creating empty file (.+)")
_NEVER = "9999"
_TYPED_AT = re.compile(r"^# (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)\S*\n\+(.*)", re.MULTILINE)


def read_history(path: Path) -> Document:
    transcript = Transcript("aider")
    lines = read_whole(path).replace("\xa0", " ").split("\n")
    blocks = [block for block in split_blocks(lines) if block.text]
    walk = _Walk(path, transcript, [b.text for b in blocks if b.writer is Writer.START])
    for block in blocks:
        walk.take(block)
    return transcript.document()


class _Walk:
    def __init__(self, path: Path, transcript: Transcript, starts: list[str]) -> None:
        self._transcript = transcript
        self._later_starts = iter(starts[1:])
        # aider writes the file at the repository's root. One of another name was moved.
        self._folder = str(path.absolute().parent) if path.name.startswith(".aider") else ""
        self._typed_at = _times_typed(path.with_name(".aider.input.history"))
        self._stamp = self._next_start = ""
        self._unanswered = ""
        self._created: set[str] = set()
        self._commits: dict[str, tuple[Identity, Call]] = {}
        self._command: tuple[Identity, Call] | None = None  # the owner's, if it came last
        self._begin("")

    def take(self, block: Block) -> None:
        transcript, command = self._transcript, self._command
        transcript.line, self._command = block.line, None
        if block.writer is Writer.START:
            self._begin(block.text)
            self._next_start = next(self._later_starts, _NEVER)
        elif block.writer is Writer.OWNER:
            self._take_input(block.text)
        elif block.writer is Writer.MODEL:
            self._unanswered = ""
            transcript.reply(transcript.fresh("reply"), block.text)
        elif command and command[1].name == "/git":  # the one command whose output is kept
            transcript.call(command[0], replace(command[1], output=block.text))
        else:
            for before, line in zip(["", *block.lines], block.lines, strict=False):
                self._take_report(line, before)

    def _begin(self, stamp: str) -> None:
        self._stamp, self._unanswered = stamp, ""
        self._commits.clear()
        self._transcript.begin("-".join(["aider", *re.findall(r"\d+", stamp)]))
        self._transcript.folder = self._folder
        self._transcript.at(stamp)

    def _take_input(self, text: str) -> None:
        transcript = self._transcript
        times = self._typed_at.get(text.partition("\n")[0].strip(), [])
        index = bisect_left(times, self._stamp)
        if index < len(times) and times[index] < self._next_start:
            self._stamp = times.pop(index)
            transcript.said = as_said(self._stamp) or transcript.said
        if command := _COMMAND.match(text):
            name, text = command[1], command[2]
            if name in _SHELLS and text:
                details = flags(by_owner=True, no_status=True)
                call = Call(name, ToolKind.SHELL, _SHELLS[name] + text, details=details)
                self._command = transcript.fresh("command"), call
                transcript.call(*self._command)
            if name not in _REQUESTS:
                return
        if text not in ("<blank>", self._unanswered):  # `/ask` writes its words a second time
            self._unanswered = text
            transcript.prompt(transcript.fresh("prompt"), text)

    def _take_report(self, line: str, before: str) -> None:
        transcript = self._transcript
        if line.startswith("Create new file?") and line.endswith(": y"):
            self._created.add(before)
        elif creation := _CREATION.fullmatch(line):
            self._created.add(creation[1] or creation[2])
        elif line.startswith("Applied edit to "):
            path = line.removeprefix("Applied edit to ")
            edit = edit_call("edit", path, Outcome.DONE, created=path in self._created)
            self._created.discard(path)
            transcript.call(transcript.fresh("edit"), edit)
        elif commit := _COMMIT.fullmatch(line):
            command = f"git commit -m {shlex.quote(commit[2])}"
            call = Call("commit", ToolKind.SHELL, command, output=f"[{commit[1]}] {commit[2]}")
            self._commits[commit[1]] = transcript.fresh("commit"), call
            transcript.call(*self._commits[commit[1]])
        elif (undone := _UNDONE.match(line)) and (undone[1] or undone[2]) in self._commits:
            identity, call = self._commits.pop(undone[1] or undone[2])
            transcript.call(identity, replace(call, outcome=Outcome.DENIED, output=""))


def _times_typed(path: Path) -> dict[str, list[str]]:
    """The chat history dates only a session's start. The input history dates each first line."""
    times: dict[str, list[str]] = defaultdict(list)
    with suppress(OSError, SourceError):
        for stamp, words in _TYPED_AT.findall(read_whole(path) if path.is_file() else ""):
            times[words.strip()].append(stamp)
    return {words: sorted(stamps) for words, stamps in times.items()}
