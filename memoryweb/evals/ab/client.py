"""Drives one Claude Code session, in a folder and a HOME of its own."""

import json
import os
import re
import shlex
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from claims.errors import InputError, MemorywebError
from memoryweb.evals.ab.registration import Terms
from memoryweb.gateway.briefing import SEARCH_TOOL
from memoryweb.workers import own_command

Json = dict[str, Any]

SEARCH = f"mcp__recall__{SEARCH_TOOL}"
_FILE_TOOLS = ("Read", "Write", "Edit")
_MOST_REQUESTS = 12  # for one turn, which bounds what a turn can cost
_PATIENCE = 900  # seconds


@dataclass(slots=True)
class Played:
    """What the client reported of one turn."""

    events: list[Json] = field(default_factory=list)
    wall_ms: float = 0
    first_token_ms: float = 0

    def of(self, subtype: str) -> list[Json]:
        return [event for event in self.events if event.get("subtype") == subtype]

    def calls(self) -> list[tuple[str, bool]]:
        """Each tool that was called, and whether it ran."""
        contents = (event.get("message", {}).get("content") for event in self.events)
        blocks = [block for content in contents if isinstance(content, list) for block in content]
        ran = {b["tool_use_id"] for b in blocks if "tool_use_id" in b and not b.get("is_error")}
        return [(b["name"], b["id"] in ran) for b in blocks if b["type"] == "tool_use"]


class Session:
    def __init__(self, process: subprocess.Popen[str], home: Path) -> None:
        self._process, self._home = process, home

    def play(self, prompt: str, *, files: bool, search: bool) -> Played:
        """The tool list stays the same. A hook denies the calls that this turn does not allow."""
        for name, allowed in (("files", files), ("search", search)):
            (self._home / name).write_text("open" if allowed else "")
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        played, began = Played(), time.perf_counter()
        watchdog = threading.Timer(_PATIENCE, self._process.kill)
        watchdog.start()
        try:
            with suppress(BrokenPipeError):
                turn = {"type": "user", "message": {"role": "user", "content": prompt}}
                print(json.dumps(turn), file=stdin, flush=True)
            for line in stdout:
                event, played.wall_ms = json.loads(line), 1000 * (time.perf_counter() - began)
                if event["type"] != "stream_event":
                    played.events.append(event)
                elif event["event"]["type"] == "content_block_delta":
                    played.first_token_ms = played.first_token_ms or played.wall_ms
                if event["type"] == "result":
                    return played
        finally:
            watchdog.cancel()
        said = (self._home / "errors").read_text(errors="replace")[-500:]
        raise MemorywebError(f"The client stopped in the middle of a turn. {said}")


def version_of(client: Path, home: Path) -> str:
    try:
        ran = subprocess.run(
            [client, "--version"],
            env=_environment(home),
            capture_output=True,
            text=True,
            timeout=60,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(f"{client} cannot be run: {error}") from None
    if not (found := re.search(r"\d+\.\d+\.\d+", ran.stdout)):
        raise InputError(f"{client} does not print a version. Give the path of Claude Code.")
    return found[0]


@contextmanager
def session(
    client: Path, terms: Terms, work: Path, home: Path, url: str, key: str
) -> Iterator[Session]:
    program, *arguments = own_command("mcp", "--recall")
    store = {"MEMORYWEB_HOME": str(home / "store")}
    server = {"command": program, "args": arguments, "env": store, "alwaysLoad": True}
    hooks = [_gate("|".join(_FILE_TOOLS), home / "files"), _gate(SEARCH, home / "search")]
    command = [
        *(str(client), "--print", "--verbose", "--include-partial-messages"),
        *("--input-format", "stream-json", "--output-format", "stream-json"),
        *("--model", terms.model, "--autocompact", str(terms.window)),
        *("--max-turns", str(_MOST_REQUESTS), "--max-budget-usd", str(terms.arm_cap)),
        *("--tools", ",".join(_FILE_TOOLS), "--allowedTools", SEARCH),
        *("--permission-mode", "acceptEdits", "--strict-mcp-config"),
        *("--mcp-config", json.dumps({"mcpServers": {"recall": server}})),
        *("--settings", json.dumps({"hooks": {"PreToolUse": hooks}})),
    ]
    environment = {**_environment(home), "ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": key}
    pipes: Json = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with (
        (home / "errors").open("w") as errors,
        subprocess.Popen(command, cwd=work, env=environment, stderr=errors, **pipes) as process,
    ):
        try:
            yield Session(process, home)
        finally:
            process.terminate()


def _gate(tools: str, flag: Path) -> Json:
    refusal = "echo 'This tool is not available for this question.' >&2; exit 2"
    command = f"test -s {shlex.quote(str(flag))} || {{ {refusal}; }}"
    return {"matcher": tools, "hooks": [{"type": "command", "command": command}]}


def _environment(home: Path) -> dict[str, str]:
    return {
        "PATH": os.environ.get("PATH", os.defpath),
        "HOME": str(home),
        "TMPDIR": str(home),
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    }
