"""Our entries in an agent's own settings: the MCP server, and the hook that prints the digest."""

import json
import re
import shlex
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from claims.errors import MemorywebError
from claims.sources.fields import Record, as_record, as_records, as_text
from memoryweb.connect.launcher import IN_A_COMMAND
from memoryweb.connect.steps import State, run, write

SERVER = "memoryweb"
_EVENT = "SessionStart"
_OWNERS_DIGEST = re.compile(r"""(?:memoryweb|manage\.py)["']? digest\b""")
_INDENT = re.compile(r"\n([ \t]+)\S")
_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*+")|//[^\n]*|/\*.*?\*/', re.DOTALL)


@dataclass(frozen=True)
class Server:
    """It is added and removed by the client's own command. Its file is only read."""

    name: str
    path: Path
    launcher: Path
    add: tuple[str, ...]
    remove: tuple[str, ...]

    def state(self) -> State:
        settings = _read(self.path, tomllib.loads if self.path.suffix == ".toml" else _lenient)
        entry = as_record(settings.get("mcpServers") or settings.get("mcp_servers")).get(SERVER)
        if entry is None:
            return State.MISSING
        command = as_text(as_record(entry).get("command"))
        if command == str(self.launcher):
            return State.SET
        return State.STALE if IN_A_COMMAND.search(command) else State.OWNERS

    def describe(self, undo: bool) -> str:
        return f"run {shlex.join(self.remove if undo else self.add)}"

    def apply(self) -> None:
        if self.state() is State.STALE:
            self.undo()
        run(self.add)

    def undo(self) -> None:
        run(self.remove)


@dataclass(frozen=True)
class Hook:
    """One command among the hooks that start a session. The rest of the file is kept."""

    name: str
    path: Path
    hook: Record
    matcher: str = ""
    advice: str = ""

    def state(self) -> State:
        groups = as_records(as_record(_read(self.path, _lenient).get("hooks")).get(_EVENT))
        hooks = [hook for group in groups for hook in as_records(group.get("hooks"))]
        if ours := [hook["command"] for hook in hooks if _is_ours(hook)]:
            return State.SET if ours == [self.hook["command"]] else State.STALE
        by_hand = any(_OWNERS_DIGEST.search(as_text(hook.get("command"))) for hook in hooks)
        return State.OWNERS if by_hand else State.MISSING

    def describe(self, undo: bool) -> str:
        if undo:
            return f"take its {_EVENT} hook out of {self.path}"
        return f"add a {_EVENT} hook to {self.path}{f' ({self.advice})' if self.advice else ''}"

    def apply(self) -> None:
        self._rewrite(
            [({"matcher": self.matcher} if self.matcher else {}) | {"hooks": [self.hook]}]
        )

    def undo(self) -> None:
        self._rewrite([])

    def _rewrite(self, ours: list[Record]) -> None:
        text = self.path.read_text("utf-8-sig") if self.path.exists() else ""
        try:
            settings = json.loads(text) if text.strip() else {}
        except ValueError:
            by_hand = f"Add this to hooks.{_EVENT}: {json.dumps(ours[0])}" if ours else "Edit it."
            raise MemorywebError(
                f"{self.path} has comments, which would be lost. {by_hand}"
            ) from None
        hooks = settings.setdefault("hooks", {})
        if not isinstance(hooks, dict) or not isinstance(hooks.get(_EVENT, []), list):
            raise MemorywebError(f"The hooks in {self.path} are not in the form that was expected.")
        theirs = map(_without_ours, hooks.get(_EVENT, []))
        hooks[_EVENT] = [*(group for group in theirs if group is not None), *ours]
        if not hooks[_EVENT]:
            del hooks[_EVENT]
        if not hooks:
            del settings["hooks"]
        if not settings and not self.path.is_symlink():
            self.path.unlink(missing_ok=True)
            return
        indent = match[1] if (match := _INDENT.search(text)) else "  "
        mode = self.path.stat().st_mode & 0o777 if self.path.exists() else 0o600
        write(self.path, json.dumps(settings, indent=indent, ensure_ascii=False) + "\n", mode)


def _is_ours(hook: object) -> bool:
    return bool(IN_A_COMMAND.search(as_text(as_record(hook).get("command"))))


def _without_ours(group: object) -> object:
    """The owner may have put hooks of their own into our group."""
    hooks = as_record(group).get("hooks")
    if not isinstance(hooks, list) or not any(map(_is_ours, hooks)):
        return group
    others = [hook for hook in hooks if not _is_ours(hook)]
    return as_record(group) | {"hooks": others} if others else None


def _lenient(text: str) -> object:
    """Some clients allow comments in their JSON."""
    return json.loads(_STRING_OR_COMMENT.sub(lambda found: found[1] or "", text))


def _read(path: Path, parse: Callable[[str], object]) -> Record:
    try:
        text = path.read_text("utf-8-sig") if path.exists() else ""
        settings = parse(text) if text.strip() else {}
    except (ValueError, RecursionError) as error:
        raise MemorywebError(f"{path} cannot be read, so it is left as it is: {error}") from None
    if not isinstance(settings, dict):
        raise MemorywebError(f"{path} holds no settings, so it is left as it is.")
    return settings
