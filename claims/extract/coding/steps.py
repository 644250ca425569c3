"""The programs that a shell call ran, and how far its exit status speaks for each of them."""

import posixpath
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from claims.extract.coding.shell import ASSIGNMENT, UNKNOWN, Command, printed_by, split_commands
from claims.sources.turns import Outcome, ToolCall, Turn
from claims.values import value

MAX_STEPS = 200  # of one call, since each step may search the call's output
MAX_FOLDER = 1000

# Words that only start another program, each with those of its options that take a value.
WRAPPERS = {
    **dict.fromkeys(("{", "!", "if", "then", "elif", "else", "do", "while", "until"), ""),
    **dict.fromkeys(("time", "nohup", "exec", "bunx", "pnpx", "xvfb-run", "coverage run"), ""),
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "hatch run", "pixi run"), ""),
    **dict.fromkeys(("bundle exec", "pnpm exec", "pnpm dlx", "npm exec", "php", "node"), ""),
    **dict.fromkeys(("python", "py", "sh", "bash", "zsh"), "-W -X -o"),
    **dict.fromkeys(("rtk proxy", "rtk"), ""),
    "env": "-u -C",
    "sudo": "-u -g",
    "nice": "-n",
    "timeout": "-s -k",
    "npx": "-p --package",
    "uvx": "--from --with --python",
    "uv run": "--with --python -p --extra --group --project --directory --package --env-file",
    "conda run": "-n -p",
    "docker exec": "-e -w -u",
    "docker compose exec": "-e -w -u",
    "docker compose run": "-e -w -u -v",
}
_TAKES_OPERAND = {"timeout", "docker exec", "docker compose exec", "docker compose run"}
_PYTHON = re.compile(r"python[\d.]*")
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_TROUBLE = re.compile(
    r"(?im)^\W{0,4}(?:error|fatal|npm err|graphql:|http [45]\d\d|conflict|aborting|usage:)"
    r"|\b(?:failed|rejected|refused|denied|not found|could not)\b"
)


@value
class Step:
    program: str  # without its folder and its wrappers: "pytest" for "uv run .venv/bin/pytest"
    args: tuple[str, ...]
    start: int
    end: int
    stdin: str
    writes: tuple[str, ...]
    folder: str  # where it ran, as far as `cd` tells
    then: str
    proven: bool  # the call's exit status shows that it ran and succeeded
    optional: bool  # it stands after `||` or in a branch, so it may never have run


@value
class ShellCall:
    turn: Turn
    tool: ToolCall
    steps: tuple[Step, ...]
    output: str  # without colours; empty if the call was denied

    def went_well(self, step: Step) -> bool:
        """For a program that is silent on success, and complains otherwise."""
        if step.proven:
            return True
        if step.then in ("|", "||") and self.output.strip():
            return False  # a complaint can come in any words
        hidden = step.optional or step.then == "&" or "/dev/null" in step.writes
        return finished(self.tool) and not hidden and not _TROUBLE.search(self.output)


@dataclass(frozen=True, slots=True)
class Options:
    operands: tuple[str, ...]
    given: tuple[tuple[str, str], ...]

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.given)

    def value(self, *names: str) -> str:
        """The first value given under any of these names."""
        return next((value for name, value in self.given if name in names), "")


def read_options(args: Sequence[str], valued: Collection[str] = ()) -> Options:
    """Read arguments as getopt does: `-qam TEXT`, `-mTEXT`, `--message=TEXT`, `--`."""
    operands: list[str] = []
    given: list[tuple[str, str]] = []
    rest = iter(args)
    for arg in rest:
        if arg == "--":
            operands.extend(rest)
        elif arg.startswith("--"):
            name, equals, value = arg.partition("=")
            given.append((name, next(rest, "") if name in valued and not equals else value))
        elif arg.startswith("-") and len(arg) > 1:
            for at, letter in enumerate(arg[1:], 2):
                if f"-{letter}" in valued:
                    given.append((f"-{letter}", arg[at:] or next(rest, "")))
                    break
                given.append((f"-{letter}", ""))
        else:
            operands.append(arg)
    return Options(tuple(operands), tuple(given))


def is_set(tool: ToolCall, detail: str) -> bool:
    return tool.details.get(detail, "").lower() not in ("", "false", "0")


def finished(tool: ToolCall) -> bool:
    """A call sent to the background reports no error, but has only been started."""
    return tool.outcome is Outcome.DONE and not is_set(tool, "background")


def read_call(turn: Turn, tool: ToolCall) -> ShellCall:
    commands = _open_scripts(split_commands(turn.text)[-MAX_STEPS:], turn.text)[-MAX_STEPS:]
    has_status = finished(tool) and not is_set(tool, "no_status")
    proven = _proven(commands, turn.text) if has_status else set()
    steps: list[Step] = []
    folder, branches = tool.details.get("cwd", ""), 0
    for index, command in enumerate(commands):
        first = command.words[0] if command.words else ""
        branches += (first in ("then", "case")) - (first in ("fi", "esac"))
        program, *args = _unwrap(command.words) or [""]
        if program in ("cd", "pushd") and args:
            folder = enter(folder, args[-1])
        before = commands[index - 1] if index else Command(0)
        optional = before.then == "||" or branches > 0
        steps.append(
            Step(
                program,
                tuple(args),
                command.start,
                command.end,
                stdin=command.stdin or (printed_by(before) if before.then == "|" else ""),
                writes=tuple(command.writes),
                folder=folder,
                then=command.then,
                proven=index in proven and not optional and first not in ("if", "!"),
                optional=optional,
            )
        )
    output = "" if tool.outcome is Outcome.DENIED else _COLOUR.sub("", tool.output)
    return ShellCall(turn, tool, tuple(steps), output.replace("\r\n", "\n"))


def enter(folder: str, path: str) -> str:
    """The path as seen from a folder."""
    if path.startswith(("~", UNKNOWN)) or path[1:2] == ":":
        return path[:MAX_FOLDER]
    return posixpath.normpath(posixpath.join(folder, path))[:MAX_FOLDER]


def _open_scripts(commands: list[Command], text: str) -> list[Command]:
    """Put the commands of `bash -c SCRIPT` in its place."""
    opened: list[Command] = []
    for outer in commands:
        match outer.words:
            case ["bash" | "sh" | "zsh", "-c" | "-lc" | "-ec", script]:
                inner = split_commands(script)
                at = text.find(script, outer.start, outer.end)  # absent if it held escapes
                for command in inner:
                    span = at + command.start, at + command.end
                    command.start, command.end = (outer.start, outer.end) if at < 0 else span
                if inner:
                    inner[-1].then = outer.then
                opened += inner
            case _:
                opened.append(outer)
    return opened


def _proven(commands: Sequence[Command], script: str) -> set[int]:
    """The commands that must have succeeded, given that the script did."""
    strict = any(c.words[:1] == ["set"] and "".join(c.words[1:]).startswith("-e") for c in commands)
    proven: set[int] = set()
    reaches = True  # whether a failure of the pipeline in hand would have been the script's
    for index in reversed(range(len(commands))):
        then = commands[index].then
        if then == ";":
            reaches = strict or index == len(commands) - 1
        elif then in ("||", "&"):
            reaches = False
        if reaches and (then != "|" or "pipefail" in script):
            proven.add(index)
    return proven


def _unwrap(words: Sequence[str]) -> list[str]:
    at = 0
    while at < len(words):
        if ASSIGNMENT.match(words[at]):
            at += 1
            continue
        name = words[at].replace("\\", "/").rpartition("/")[2].removesuffix(".exe")
        name = "python" if _PYTHON.fullmatch(name) else name.replace("docker-", "docker ")
        phrases = (" ".join([name, *words[at + 1 : at + size]]) for size in (3, 2, 1))
        wrapper = next((phrase for phrase in phrases if phrase in WRAPPERS), None)
        if wrapper is None or words[at : at + 2] == ["node", "--test"]:
            return [name, *words[at + 1 :]]
        at += 1 + wrapper.count(" ") - name.count(" ")
        while at < len(words) and words[at].startswith("-"):
            if words[at] in ("-c", "-n") and name in ("python", "sh", "bash", "zsh"):
                return []  # code given inline, or only checked
            at += 2 if words[at] in WRAPPERS[wrapper].split() else 1
        at += wrapper in _TAKES_OPERAND
    return []
