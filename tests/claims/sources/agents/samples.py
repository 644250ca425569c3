"""One invented session, as each agent writes it (see tests/fixtures/agents/README.md)."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass

from claims.sources.turns import Role
from tests.claims.sources.files import FIXTURES, call, read, record, result, write

AGENTS = FIXTURES / "agents"


@dataclass(frozen=True)
class Sample:
    agent: str
    name: str  # where the client would keep it
    source: str = ""
    is_appended_to: bool = True  # or else written anew, whole

    def text(self, tmp_path):
        if self.source:
            return (AGENTS / self.source).read_text()
        return write(tmp_path / "scratch", _claude_code()).read_text()


SAMPLES = {
    "claude-code": Sample("claude-code", ".claude/projects/-beds/s1.jsonl"),
    "codex": Sample("codex", ".codex/sessions/2026/12/25/rollout.jsonl", "codex/session.jsonl"),
    "codex-script": Sample("codex", ".codex/sessions/rollout.jsonl", "codex/scripted.jsonl"),
    "gemini": Sample("gemini", ".gemini/tmp/beds/chats/session.jsonl", "gemini/session.jsonl"),
    "opencode": Sample("opencode", "exports/session.json", "opencode/export.json", False),
    "copilot": Sample("copilot", ".copilot/session-state/s/events.jsonl", "copilot/events.jsonl"),
    "pi": Sample("pi", ".pi/agent/sessions/--beds--/session.jsonl", "pi/session.jsonl"),
    "specstory": Sample("cursor", "beds/.specstory/history/pump.md", "specstory/session.md"),
    "aider": Sample("aider", "beds/.aider.chat.history.md", "aider/history.md"),
}


def opencode_database(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.executescript((AGENTS / "opencode/database.sql").read_text())
    return path


def told(path, content):
    """Each turn but the signals, as (role or kind, text), and for a call its outcome too."""
    return [
        (turn.tool.kind, turn.text, turn.tool.outcome) if turn.tool else (turn.role, turn.text)
        for turn in read(path, content).turns
        if turn.role is not Role.SIGNAL
    ]


def of_kind(document, kind):
    return [turn for turn in document.turns if turn.tool and turn.tool.kind == kind]


def _claude_code():
    reminder = "<system-reminder>\nI moved to Lisbon yesterday.\n</system-reminder>"
    todos = [
        {"content": "Write the timer", "status": "completed"},
        {"content": "Document the timer", "status": "pending"},
    ]
    records = [
        record("user", "u1", f"{reminder}\nAdd a pump timer"),
        call("a", "Write", file_path="/home/dev/beds/timer.py"),
        result("a", "File created successfully at: /home/dev/beds/timer.py"),
        call("b", "Bash", command="python3 -m unittest -q"),
        result("b", "Ran 1 test in 0.000s\n\nOK"),
        call("c", "Bash", command="cat missing.txt"),
        result("c", "cat: missing.txt: No such file or directory", is_error=True),
        call("d", "Bash", command='git add -A && git commit -m "Add a pump timer"'),
        result("d", "[pump-timer 7592284] Add a pump timer"),
        call("e", "TodoWrite", todos=todos),
        result("e", "Todos have been modified successfully."),
        record("assistant", "r1", "I added a pump timer in timer.py."),
        record("user", "u2", "How long does the pump run?"),
        record("assistant", "r2", "It runs for 30 seconds."),
    ]
    place = {"cwd": "/home/dev/beds", "timestamp": "2026-12-25T13:30:00.000Z"}
    return [line | place for line in records]
