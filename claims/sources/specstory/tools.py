"""Read a tool call from the Markdown that SpecStory drew of it.

The drawing is for people: it may lack the file's name, and seldom has an exit status.
"""

import html
import re

from claims.sources.codex.results import read_result
from claims.sources.sessions import calls
from claims.sources.sessions.calls import Call, flags
from claims.sources.turns import Outcome, ToolKind

_TYPE = re.compile(r'data-tool-type="([^"\n]*)"')
_NAME = re.compile(r'data-tool-name="([^"\n]*)"|Tool use: \*\*([^*\n]+)\*\*')
_SUMMARY = re.compile(r"<summary>(.*?)</summary>|^(Tool use: [^\n]*)", re.DOTALL)
_FENCE = re.compile(r"^```(\w*)[ \t]*\n(.*?)^```[ \t]*$", re.DOTALL | re.MULTILINE)
_CODE_LINE = re.compile(r"^ ?`([^`\n].*)`[ \t]*$", re.MULTILINE)
_SUBJECT = re.compile(r"`(.+)`|(?:Run command|Edit file|Read file|patch for):? (.+)", re.DOTALL)
_SHELL = re.compile(r"(?i)bash|shell|execute|.*(?:_command|terminal_c).*")
_EDIT = re.compile(r"(?i)write|(?:multi)?edit|str_?replace|search_replace|.*(?:edit|write)_file.*")
_EXIT = re.compile(r"\A(?:Error: )?Exit code:? (\d{1,9})$|^Exit Code: (\d{1,9})$", re.MULTILINE)
_EDITED = re.compile(
    r"^The file (.+?) has been updated|^File created successfully at: (.+?)(?: \(|$)", re.M
)
_PATCHED = re.compile(r"^\*\*(Add|Modify|Update|Delete): `(.+)`\*\*", re.MULTILINE)
_TASK = re.compile(r"^- \[(.{1,2})\] (?:[^\w\s`]+ )?(.+)$", re.MULTILINE)
_STATUSES = {"x": "completed", "X": "completed", "⚡": "in_progress"}
_TROUBLES = (
    ("The user doesn't want to", Outcome.DENIED),
    ("[Request interrupted", Outcome.INTERRUPTED),
    ("<tool_use_error>", Outcome.FAILED),
)


def calls_in(block: str) -> list[Call]:
    opening = block[:2000]
    named, typed, summary = (
        _NAME.search(opening),
        _TYPE.search(opening),
        _SUMMARY.search(block[:30_000]),
    )
    name, kind = (named[1] or named[2]) if named else "Tool", typed[1] if typed else ""
    heading = html.unescape(summary[1] or summary[2] or "") if summary else ""
    body = block[summary.end() :] if summary else block
    subject = (match[1] or match[2]).strip() if (match := _SUBJECT.search(heading)) else ""
    fences = [(fence[1], fence[2].replace("\\```", "```")) for fence in _FENCE.finditer(body)]
    output = fences[-1][1] if fences else ""
    outcome = next((how for start, how in _TROUBLES if output.startswith(start)), Outcome.DONE)
    if _SHELL.fullmatch(name) or "Run command" in heading:
        return [_shell(name, subject, body, fences, outcome)]
    if patched := _PATCHED.findall(body):
        return [
            calls.edit_call(name, path, outcome, created=verb == "Add", deleted=verb == "Delete")
            for verb, path in patched
        ]
    if kind == "write" or _EDIT.fullmatch(name) or "Edit file:" in heading:
        told = _EDITED.search(output[:1000])
        path = (told[1] or told[2]) if told else subject
        created, deleted = bool(told and told[2]), "delete" in name.lower()
        return [calls.edit_call(name, path, outcome, created=created, deleted=deleted)]
    if kind == "task" or "todo" in name.lower():
        tasks = [(words, _STATUSES.get(mark[0], "")) for mark, words in _TASK.findall(body)]
        return [calls.todo_call(name, tasks, outcome)] if tasks else []
    if "memoryweb" in name.lower():
        return [calls.service_call("memoryweb", name.rpartition("_")[2], {}, outcome, "")]
    if kind in ("read", "search", "grep"):
        return [Call(name, ToolKind.READ, subject, outcome, output)]
    return [Call(name, ToolKind.OTHER, subject, outcome, output)] if named else []


def _shell(
    name: str, subject: str, body: str, fences: list[tuple[str, str]], outcome: Outcome
) -> Call:
    """The command is in the first fence, on a line of code before it, or in the summary."""
    if fences and fences[0][0] in ("bash", "sh", "shell", "powershell"):
        command, fences = fences[0][1], fences[1:]
    else:
        line = _CODE_LINE.search(body.partition("\n```")[0])
        command = line[1] if line else subject
    result = read_result(fences[0][1] if fences else "")
    status = _EXIT.search(result.output)
    exit_code = int(status[1] or status[2]) if status else result.exit_code
    if exit_code is None and name == "Bash" and fences and outcome is Outcome.DONE:
        exit_code = 0  # Claude Code starts the output of a command that failed with its status
    outcome, details = calls.outcome_of(exit_code, outcome), flags(no_status=exit_code is None)
    return Call(name, ToolKind.SHELL, command, outcome, result.output, details)
