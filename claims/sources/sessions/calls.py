"""A tool call as a reader finds it, before it is redacted and cut, and the usual kinds of one."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from claims.sources.fields import Record, as_text, first_text
from claims.sources.turns import Outcome, ToolKind
from claims.text import one_line

_MAIN_INPUTS = (
    "file_path", "filePath", "absolute_path", "url", "query", "pattern", "path", "dir_path",
    "skill", "title", "description", "message", "prompt", "name",
)  # fmt: skip
_SECRET_INPUT = re.compile(r"(?i)pass(?:word|wd|phrase)|secret|token$|api_?key|authorization")
_MOST_DETAILS = 24
_SCALARS = (str, int, float)
_PATCHED_FILE = re.compile(
    r"^\*\*\* (Add|Update|Delete) File: (.+)(?:\n\*\*\* Move to: (.+))?", re.MULTILINE
)
_ABSOLUTE = re.compile(r"[/\\~]|[A-Za-z]:[/\\]")
_MARKS = {"completed": "[x]", "done": "[x]", "in_progress": "[~]"}
_DROPPED = ("cancelled", "deleted")


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    kind: ToolKind
    text: str
    outcome: Outcome = Outcome.DONE
    output: str = ""
    details: dict[str, str] = field(default_factory=dict)


def flags(**values: object) -> dict[str, str]:
    """Details for those of the values that are true."""
    return {name: "1" for name, value in values.items() if value}


def outcome_of(exit_code: int | None, otherwise: Outcome = Outcome.DONE) -> Outcome:
    if exit_code is None:
        return otherwise
    return Outcome.FAILED if exit_code else Outcome.DONE


def other_call(name: str, kind: ToolKind, inputs: Record, outcome: Outcome, output: str) -> Call:
    """A call that is told by its main input, with its short inputs as details."""
    return Call(name, kind, first_text(inputs, *_MAIN_INPUTS), outcome, output, scalars_of(inputs))


def scalars_of(inputs: Record) -> dict[str, str]:
    """Those that are text, numbers or truth values, and are not named like a secret."""
    return {
        key: str(value).lower() if isinstance(value, bool) else str(value)
        for key, value in islice(inputs.items(), _MOST_DETAILS)
        if isinstance(value, _SCALARS) and not _names_a_secret(key)
    }


@lru_cache(maxsize=1024)
def _names_a_secret(key: str) -> bool:
    return bool(_SECRET_INPUT.search(key))


def service_call(server: str, tool: str, inputs: Record, outcome: Outcome, output: str) -> Call:
    # What our own tools return is already in the store, and would come back as new.
    output = "" if server.lower() == "memoryweb" else output
    return other_call(f"mcp__{server}__{tool}", ToolKind.SERVICE, inputs, outcome, output)


def edit_call(
    name: str, path: str, outcome: Outcome, *, created: bool = False, deleted: bool = False
) -> Call:
    return Call(name, ToolKind.EDIT, path, outcome, "", flags(created=created, deleted=deleted))


def patch_calls(name: str, patch: str, outcome: Outcome) -> list[Call]:
    """An edit for each file of a patch in the `*** Begin Patch` form, which GPT models write."""
    return [
        edit_call(
            name, (moved or path).strip(), outcome, created=verb == "Add", deleted=verb == "Delete"
        )
        for verb, path, moved in _PATCHED_FILE.findall(patch)
    ]


def todo_call(name: str, tasks: Iterable[tuple[object, object]], outcome: Outcome) -> Call:
    """`tasks` gives each one's words and status. A list that was refused is not the list."""
    lines = [
        f"{_MARKS.get(as_text(status), '[ ]')} {as_line(words)}"
        for words, status in tasks
        if as_line(words) and status not in _DROPPED
    ]
    kind = ToolKind.TODO if outcome is Outcome.DONE else ToolKind.OTHER
    return Call(name, kind, "\n".join(lines), outcome)


def question_call(name: str, asked: Iterable[tuple[object, str]], outcome: Outcome) -> Call:
    """`asked` gives each question with its answer, which is empty if there was none."""
    pairs = [(as_line(question), as_line(answer)) for question, answer in asked]
    text = "\n".join(question for question, _ in pairs)
    output = "\n".join(f"{question} -> {answer}" for question, answer in pairs if answer)
    return Call(name, ToolKind.QUESTION, text, outcome, output)


def plan_call(plan: str, *, handed_over: bool = False) -> Call:
    """A plan that the owner accepted. `handed_over` if it takes the place of a prompt."""
    return Call("Plan", ToolKind.PLAN, plan, details=flags(handed_over=handed_over))


def located(path: str, folder: str) -> str:
    """The path, made absolute if the folder that it starts from is known."""
    if not folder or _ABSOLUTE.match(path):
        return path
    return posixpath.normpath(posixpath.join(folder.replace("\\", "/"), path.replace("\\", "/")))


def as_line(value: object) -> str:
    return one_line(as_text(value))
