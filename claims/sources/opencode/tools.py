"""Give OpenCode's tool calls as calls of the common kinds."""

import re
from itertools import chain, repeat

from claims.sources.fields import Record, as_count, as_record, as_records, as_text, first_text
from claims.sources.sessions import calls
from claims.sources.sessions.calls import Call, flags
from claims.sources.sessions.injected import element
from claims.sources.turns import Outcome, ToolKind

_READS = ("read", "glob", "grep", "list", "webfetch", "websearch", "codesearch", "lsp")
_KINDS = dict.fromkeys(_READS, ToolKind.READ) | {"task": ToolKind.DELEGATE}
_DENIAL = re.compile(r"(?:Error: )?The user (?:rejected|has specified a rule|dismissed)")
_SHELL_NOTE = re.compile(r"<(?:bash|shell)_metadata>")


def calls_of(part: Record, by_owner: bool) -> list[Call]:
    name, state = as_text(part.get("tool")), as_record(part.get("state"))
    if state.get("status") not in ("completed", "error"):
        return []
    inputs, about = as_record(state.get("input")), as_record(state.get("metadata"))
    output = first_text(state, "output", "error")
    outcome = _outcome(state, name, output)
    if name in ("bash", "shell"):
        exit_code = as_count(about.get("exit"))
        output, *stopped = _SHELL_NOTE.split(output, 1)
        outcome = calls.outcome_of(exit_code, Outcome.INTERRUPTED if stopped else outcome)
        details = flags(by_owner=by_owner, no_status=exit_code is None)
        details["cwd"] = as_text(inputs.get("workdir"))
        return [
            Call(name, ToolKind.SHELL, as_text(inputs.get("command")), outcome, output, details)
        ]
    if name in ("edit", "write", "multiedit"):
        created = about.get("exists") is False
        return [calls.edit_call(name, as_text(inputs.get("filePath")), outcome, created=created)]
    if name in ("apply_patch", "patch"):
        return calls.patch_calls(name, as_text(inputs.get("patchText")), outcome)
    if name == "todowrite":
        todos = [
            (todo.get("content"), todo.get("status")) for todo in as_records(inputs.get("todos"))
        ]
        return [calls.todo_call(name, todos, outcome)]
    if name == "question":
        given = about.get("answers")
        answers = chain(map(_answer, given if isinstance(given, list) else ()), repeat(""))
        questions = (question.get("question") for question in as_records(inputs.get("questions")))
        return [calls.question_call(name, zip(questions, answers, strict=False), outcome)]
    server, is_service, tool = name.partition("_")
    if is_service and server != "plan":  # an MCP server's tool is named SERVER_TOOL
        return [calls.service_call(server, tool, inputs, outcome, output)]
    output = (element(output, "task_result") if name == "task" else "") or output
    return [calls.other_call(name, _KINDS.get(name, ToolKind.OTHER), inputs, outcome, output)]


def _outcome(state: Record, name: str, output: str) -> Outcome:
    if state.get("status") == "completed":
        return Outcome.FAILED if name == "invalid" else Outcome.DONE
    if _DENIAL.match(output):
        return Outcome.DENIED
    return Outcome.INTERRUPTED if "aborted" in output[:60] else Outcome.FAILED


def _answer(labels: object) -> str:
    chosen = map(as_text, labels) if isinstance(labels, list) else ()
    return ", ".join(label.removesuffix(" (Recommended)") for label in chosen)
