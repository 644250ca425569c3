"""How each agent is given the MCP server and the digest."""

import json
import os
import shlex
import shutil
from collections.abc import Callable
from pathlib import Path

from claims.sources.formats import configured_folder
from claims.sources.table import agent_name
from memoryweb.connect.entries import SERVER, Hook, Server
from memoryweb.connect.steps import OwnFile, Step

_WAIT = 10  # seconds that a session's start waits for the digest

# OpenCode's own command can add a server but not remove one, and it has no hooks but plugins'.
_OPENCODE_PLUGIN = """\
// Written by `memoryweb connect`; `memoryweb connect --undo` deletes it.
import { execFile } from "node:child_process"

const launcher = LAUNCHER

export const Memoryweb = async ({ directory }) => {
  const digests = new Map()
  const digest = () =>
    new Promise((resolve) =>
      execFile(launcher, ["digest"], { cwd: directory, timeout: WAIT }, (error, text) =>
        resolve(error ? "" : text.trim()),
      ),
    )
  return {
    config: async (config) => {
      config.mcp ??= {}
      config.mcp.memoryweb ??= { type: "local", command: [launcher, "mcp"] }
    },
    // One digest for the whole session, so that its prompt stays cached.
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (!digests.has(sessionID)) digests.set(sessionID, digest())
      const text = await digests.get(sessionID)
      if (text) system.push(text)
    },
  }
}
"""


def _claude_code(launcher: Path) -> list[Step]:
    folder = configured_folder("CLAUDE_CONFIG_DIR", ".claude")
    servers = (folder if os.environ.get("CLAUDE_CONFIG_DIR") else Path.home()) / ".claude.json"
    hook = {"type": "command", "command": _digest(launcher), "timeout": _WAIT}
    return [
        _server("claude-code", "claude", servers, launcher, "--scope", "user"),
        # A resumed session already holds its digest.
        Hook(
            _named("claude-code", "digest"), folder / "settings.json", hook, "startup|clear|compact"
        ),
    ]


def _codex(launcher: Path) -> list[Step]:
    folder = configured_folder("CODEX_HOME", ".codex")
    hook = {"type": "command", "command": _digest(launcher), "timeout": _WAIT}
    advice = "Codex runs it once you trust it under /hooks"
    return [
        _server("codex", "codex", folder / "config.toml", launcher),
        Hook(
            _named("codex", "digest"), folder / "hooks.json", hook, "startup|clear|compact", advice
        ),
    ]


def _gemini(launcher: Path) -> list[Step]:
    path = configured_folder("GEMINI_CLI_HOME", "") / ".gemini" / "settings.json"
    hook = {"type": "command", "command": _digest(launcher, "--hook"), "timeout": _WAIT * 1000}
    add = ("gemini", "mcp", "add", "--scope", "user", SERVER, str(launcher), "mcp")
    remove = ("gemini", "mcp", "remove", "--scope", "user", SERVER)
    return [
        Server(_named("gemini", "MCP server"), path, launcher, add, remove),
        Hook(_named("gemini", "digest"), path, hook),
    ]


def _copilot(launcher: Path) -> list[Step]:
    folder = configured_folder("COPILOT_HOME", ".copilot")
    hook = {"type": "command", "bash": _digest(launcher, "--hook"), "timeoutSec": _WAIT}
    hooks = json.dumps({"version": 1, "hooks": {"sessionStart": [hook]}}, indent=2) + "\n"
    return [
        _server("copilot", "copilot", folder / "mcp-config.json", launcher),
        OwnFile(_named("copilot", "digest"), folder / "hooks" / "memoryweb.json", hooks),
    ]


def _opencode(launcher: Path) -> list[Step]:
    path = configured_folder("XDG_CONFIG_HOME", ".config") / "opencode/plugins/memoryweb.js"
    plugin = _OPENCODE_PLUGIN.replace("WAIT", str(_WAIT * 1000))
    plugin = plugin.replace("LAUNCHER", json.dumps(str(launcher)))
    return [OwnFile(_named("opencode", "MCP server and digest"), path, plugin)]


# By the command that shows the agent to be installed.
CONNECTIONS: dict[str, Callable[[Path], list[Step]]] = {
    "claude": _claude_code,
    "codex": _codex,
    "gemini": _gemini,
    "copilot": _copilot,
    "opencode": _opencode,
}


def installed() -> list[str]:
    return [command for command in CONNECTIONS if shutil.which(command)]


def _server(agent: str, command: str, path: Path, launcher: Path, *scope: str) -> Server:
    add = (command, "mcp", "add", *scope, SERVER, "--", str(launcher), "mcp")
    remove = (command, "mcp", "remove", *scope, SERVER)
    return Server(_named(agent, "MCP server"), path, launcher, add, remove)


def _digest(launcher: Path, *flags: str) -> str:
    return shlex.join([str(launcher), "digest", *flags])


def _named(agent: str, part: str) -> str:
    return f"{agent_name(agent)}: {part}"
