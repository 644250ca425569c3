"""Builds episodes of a coding session, a turn a second, in the project `orchard`."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from claims.extract.coding import extract_acts
from claims.sources.turns import Outcome, ProjectRef, Role, ToolCall, ToolKind, Turn, Voice

ROOT = "/home/dev/orchard"
START = datetime(2026, 3, 2, 10, tzinfo=UTC)
FAILED, DENIED, INTERRUPTED = Outcome.FAILED, Outcome.DENIED, Outcome.INTERRUPTED


def turn(role, text, tool=None):
    project = ProjectRef(ROOT, "orchard")
    return Turn("", "s", "", role, text, voice=Voice.CODING, project=project, tool=tool)


def owner(text):
    return turn(Role.OWNER, text)


def agent(text):
    return turn(Role.AGENT, text)


def call(name, text="", output="", outcome=Outcome.DONE, **details):
    details = {"cwd": ROOT, "branch": "main"} | details
    stored = {"name": name, "outcome": outcome, "output": output, "details": details}
    return turn(Role.TOOL, text, ToolCall.from_json(stored))


def of_kind(kind, text, output="", outcome=Outcome.DONE, **details):
    return turn(Role.TOOL, text, ToolCall("any name", outcome, output, details, ToolKind(kind)))


def bash(command, output="", outcome=Outcome.DONE, **details):
    return call("Bash", command, output, outcome, **details)


def edit(path="app.py", outcome=Outcome.DONE, **details):
    return call("Edit", path if path[0] == "/" else f"{ROOT}/{path}", "", outcome, **details)


def commit(subject):
    return bash(f'git commit -am "{subject}"', f"[main 1a2b3c4] {subject}\n 1 file changed")


def next_day(one):
    return replace(one, said=START + timedelta(days=1))


def episode(*turns):
    return [
        replace(one, key=f"t{index}", said=one.said or START + timedelta(seconds=index))
        for index, one in enumerate(turns)
    ]


def statements(*turns, time_zone="UTC"):
    """Also checks what must hold of every statement."""
    numbered = episode(*turns)
    found = extract_acts(numbered, time_zone)
    texts = {one.key: one.text for one in numbered}
    for statement in found:
        assert 0 <= statement.start <= statement.end <= len(texts[statement.turn])
        assert statement.text.endswith(".") and statement.text.isprintable()
        assert "orchard" in statement.subjects and "orchard" in statement.text
    return found


def claims(*turns, topic=None):
    return [s.text for s in statements(*turns) if topic in (None, s.topic)]
