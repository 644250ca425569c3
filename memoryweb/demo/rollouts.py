"""Writes a scripted coding session as the rollout file that Codex would have left."""

import json
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from memoryweb.demo.steps import Record, command_of, identifier, timed


def rollout(
    project: str, steps: list[Record], start: datetime, length: timedelta, branch: str = "main"
) -> tuple[str, str]:
    """The file's name and content."""
    folder, session = f"/home/demo/{project}", identifier(f"{project} {start}")
    header = {"id": session, "cwd": folder, "originator": "codex_cli_rs", "git": {"branch": branch}}
    records: list[Record] = [{"type": "session_meta", "payload": header | {"cli_version": "0.98"}}]
    for number, step in enumerate(steps):
        for verb, value in step.items():
            records += _records(verb, value, folder, branch, identifier(f"{session} {number}"))
    lines = (json.dumps({"timestamp": at} | each) for at, each in timed(records, start, length))
    name = f"codex/{start:%Y/%m/%d/rollout-%Y-%m-%dT%H-%M-%S}-{session}.jsonl"
    return name, "\n".join(lines) + "\n"


def _records(verb: str, value: Any, folder: str, branch: str, key: str) -> Iterator[Record]:
    if verb in ("ask", "say"):
        kind = "user_message" if verb == "ask" else "agent_message"
        yield {"type": "event_msg", "payload": {"type": kind, "message": value}}
    elif verb == "edit":
        changes = "".join(f"*** Update File: {path}\n@@\n-a\n+b\n" for path in value)
        patch = f"*** Begin Patch\n{changes}*** End Patch"
        done = "Success. Updated the following files:\n" + "".join(f"M {p}\n" for p in value)
        yield _item("custom_tool_call", key, name="apply_patch", input=patch)
        yield _item("custom_tool_call_output", key, output=_output(done))
    else:
        line, output, failed = command_of(verb, value, folder, branch, key)
        arguments = json.dumps({"command": ["bash", "-lc", line], "workdir": folder})
        yield _item("function_call", key, name="shell", arguments=arguments)
        yield _item("function_call_output", key, output=_output(output, failed))


def _item(kind: str, key: str, **fields: str) -> Record:
    return {"type": "response_item", "payload": {"type": kind, "call_id": key, **fields}}


def _output(text: str, failed: bool = False) -> str:
    return json.dumps({"output": text, "metadata": {"exit_code": int(failed)}})
