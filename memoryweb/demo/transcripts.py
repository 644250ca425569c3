"""Writes a scripted coding session as the transcript that Claude Code would have left."""

import json
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from memoryweb.demo.steps import Record, command_of, identifier, timed

_STATUSES = {"[x]": "completed", "[~]": "in_progress", "[ ]": "pending"}


def transcript(
    project: str, steps: list[Record], start: datetime, length: timedelta, branch: str = "main"
) -> tuple[str, str]:
    """The file's name and content."""
    folder = f"/home/demo/{project}"
    session = identifier(f"{project} {start}")
    records = [
        record
        for number, step in enumerate(steps)
        for verb, value in step.items()
        for record in _records(verb, value, folder, branch, identifier(f"{session} {number}"))
    ]
    lines, parent = [], None
    for number, (moment, record) in enumerate(timed(records, start, length)):
        key = identifier(f"{session} record {number}")
        frame = {
            "parentUuid": parent,
            "uuid": key,
            "sessionId": session,
            "timestamp": moment,
            "cwd": folder,
            "gitBranch": branch,
            "isSidechain": False,
        }
        lines.append(json.dumps(frame | record) + "\n")
        parent = key
    return f"projects/{folder.replace('/', '-')}/{session}.jsonl", "".join(lines)


def _records(
    verb: str, value: Any, folder: str, branch: str, key: str
) -> Iterator[Record | timedelta]:
    match verb:
        case "away":
            yield timedelta(minutes=value)
        case "ask":
            yield _message("user", value)
        case "plan":
            opening = f"Implement the following plan:\n\n{value}"
            yield _message("user", opening) | {"planContent": value}
        case "interrupt":
            yield _message("user", [{"type": "text", "text": "[Request interrupted by user]"}])
        case "say":
            yield _message("assistant", [{"type": "text", "text": value}])
        case "todo":
            todos = [{"content": item[4:], "status": _STATUSES[item[:3]]} for item in value]
            yield from _call(key, "TodoWrite", {"todos": todos}, "Todos have been modified.")
        case "read":
            for number, path in enumerate(value):
                given = {"file_path": f"{folder}/{path}"}
                yield from _call(f"{key}-{number}", "Read", given, f"     1\t# {path}")
        case "edit":
            for number, path in enumerate(value):
                change = {"file_path": f"{folder}/{path}", "old_string": "a", "new_string": "b"}
                done = f"The file {folder}/{path} has been updated successfully."
                yield from _call(f"{key}-{number}", "Edit", change, done)
        case _:
            line, output, failed = command_of(verb, value, folder, branch, key)
            yield from _call(key, "Bash", {"command": line}, output, failed)


def _call(
    key: str, tool: str, given: Record, output: str, failed: bool = False
) -> Iterator[Record]:
    yield _message("assistant", [{"type": "tool_use", "id": key, "name": tool, "input": given}])
    content = f"Exit code 1\n{output}" if failed else output
    result = {"type": "tool_result", "tool_use_id": key, "content": content, "is_error": failed}
    yield _message("user", [result])


def _message(role: str, content: str | list[Record]) -> Record:
    return {"type": role, "message": {"role": role, "content": content}}
