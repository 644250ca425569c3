"""Reduce a tool call and its result to what tells whether an act was done, and which."""

import re
from functools import lru_cache

from claims.sources import limits
from claims.sources.claude_code.prompts import typed_text
from claims.sources.claude_code.todos import TODO_TOOLS, TodoList
from claims.sources.fields import Record, as_record, as_records, as_text, block_texts, first_text
from claims.sources.output import stored_glimpse, stored_output
from claims.sources.sessions.calls import as_line, scalars_of
from claims.sources.shortening import stored_name, stored_text
from claims.sources.turns import Outcome, ToolCall, ToolKind
from claims.values import value

_KINDS = {
    **dict.fromkeys(("Bash", "PowerShell"), ToolKind.SHELL),
    **dict.fromkeys(("Write", "Edit", "MultiEdit", "NotebookEdit"), ToolKind.EDIT),
    **dict.fromkeys(("Read", "Grep", "Glob", "LS", "WebFetch", "WebSearch"), ToolKind.READ),
    **dict.fromkeys(("Task", "Agent"), ToolKind.DELEGATE),
    "ExitPlanMode": ToolKind.PLAN,
    "exit_plan_mode": ToolKind.PLAN,
    "AskUserQuestion": ToolKind.QUESTION,
}
_TOLD_BY_INPUTS = (ToolKind.PLAN, ToolKind.QUESTION)
# What these return is in the project's files. A log is not, and its errors are searched for.
_SHOW_FILES = ("Read", "Grep", "Glob", "LS")
_LOGS = (".log", ".out", ".output", ".err", ".txt")
_MAIN_INPUTS = (
    "command", "file_path", "notebook_path", "url", "query", "pattern", "path", "skill", "title",
    "description", "subject", "message", "name",
)  # fmt: skip
# These are bulky, or are the turn's text already.
_NO_DETAILS = frozenset({
    "content", "old_string", "new_string", "new_source", "prompt", "plan", "command", "file_path",
    "notebook_path",
})  # fmt: skip

# What our own tools return is already in the store, and would come back as new.
_OWN_TOOL = re.compile(r"mcp__(?:plugin_[\w-]{1,60}_)?memoryweb__", re.IGNORECASE)

_DENIAL = re.compile(
    r"The user doesn't want to (?:proceed|take this action)|User rejected|Permission (?:to use|for)"
    r"|Claude requested permissions|This (?:Bash )?command (?:requires approval|contains multiple)"
)
_INTERRUPTION = ("[Request interrupted", "Interrupted by user", "[Tool call interrupted")
_FEEDBACK = re.compile(r"the user said:\s*|reason for the rejection:\s*")
_CLIENTS_REMARK = re.compile(
    r"\(\w+ completed with no output\)$|Tool ran without output or errors$"
)
_AFTER_FEEDBACK = "\n\nNote: The user's next message may"


@value
class ToolUse:
    name: str
    kind: ToolKind
    text: str
    details: dict[str, str]
    inputs: Record  # as given, for the few tools whose result completes their text


def read_use(block: Record, place: dict[str, str]) -> ToolUse:
    inputs = as_record(block.get("input"))
    short = {name: given for name, given in inputs.items() if name not in _NO_DETAILS}
    details = place | (_scalars(short) if short else {})
    if details.pop("run_in_background", "") == "true":
        details["background"] = "1"
    text = stored_text(first_text(inputs, *_MAIN_INPUTS), limits.MAX_COMMAND_CHARS)
    tool = stored_name(as_text(block.get("name")))
    kind = _kind(tool)
    kept = inputs if tool in TODO_TOOLS or kind in _TOLD_BY_INPUTS else {}
    return ToolUse(tool, kind, text or tool, details, kept)  # a claim needs some words to quote


def read_result(
    use: ToolUse, block: Record, record: Record, todos: TodoList
) -> tuple[str, ToolCall]:
    """The turn's text and its call. `block` is the `tool_result`, and `record` its line."""
    text = "\n".join(block_texts(block.get("content")))
    result = as_record(record.get("toolUseResult"))
    details = use.details
    if "gitOperation" in result:
        details = details | _git_details(as_record(result["gitOperation"]))
    if result.get("type") == "create" or text.startswith("File created successfully"):
        details["created"] = "1"
    if result.get("backgroundTaskId") or result.get("isAsync"):
        details["background"] = "1"
    outcome, kind, told = _outcome(block, record, text), use.kind, ""
    done = outcome is Outcome.DONE
    if use.name in TODO_TOOLS and done:
        told = todos.after(use.name, use.inputs, result)
        # An empty list that was written whole says that nothing is left.
        kind, text = (ToolKind.TODO, "") if told or use.name == "TodoWrite" else (kind, text)
    elif kind is ToolKind.PLAN:
        told = as_text(result.get("plan")) or as_text(use.inputs.get("plan"))
        kind, text = (kind if told else ToolKind.OTHER), ("" if done else text)
    elif kind is ToolKind.QUESTION:
        questions = as_records(use.inputs.get("questions")) or [use.inputs]
        told = "\n".join(as_line(question.get("question")) for question in questions)
        answers = as_record(result.get("answers")).items()
        text = "\n".join(f"{as_line(q)} -> {as_line(answer)}" for q, answer in answers) or text
    is_receipt = (done and kind is ToolKind.EDIT) or _CLIENTS_REMARK.match(text)
    if is_receipt or _OWN_TOOL.match(use.name):
        text = ""
    if done and use.name in _SHOW_FILES and not use.text.endswith(_LOGS):
        output = stored_glimpse(text)
    else:
        output = stored_output(text, kind is ToolKind.SHELL) if text else ""
    call = ToolCall(use.name, outcome, output, details, kind)
    return (stored_text(told) if told else "") or use.text, call


@lru_cache(maxsize=256)
def _kind(name: str) -> ToolKind:
    return ToolKind.SERVICE if name.startswith("mcp__") else _KINDS.get(name, ToolKind.OTHER)


def typed_reply(call: ToolCall, block: Record, record: Record) -> str:
    """What the person typed into a rejection, or in answer to the agent's question."""
    if call.outcome is Outcome.DENIED:
        text = "\n".join(block_texts(block.get("content")))
        feedback = _FEEDBACK.search(text)
        return typed_text(text[feedback.end() :].split(_AFTER_FEEDBACK)[0]) if feedback else ""
    if call.kind is not ToolKind.QUESTION:
        return ""
    result = as_record(record.get("toolUseResult"))
    # A label that the person picked is in the agent's words.
    offered = {
        as_text(option.get("label"))
        for question in as_records(result.get("questions"))
        for option in as_records(question.get("options"))
    }
    answers = (as_text(answer) for answer in as_record(result.get("answers")).values())
    typed = [a for a in answers if a not in offered and not offered.issuperset(a.split(", "))]
    return typed_text("\n\n".join(typed))


def _outcome(block: Record, record: Record, text: str) -> Outcome:
    result = record.get("toolUseResult")
    failed = block.get("is_error") or as_text(result).startswith("Error")
    if as_record(result).get("interrupted") or text.startswith(_INTERRUPTION):
        return Outcome.INTERRUPTED
    if record.get("toolDenialKind") or text.startswith("The user doesn't want to "):
        return Outcome.DENIED
    if not failed:
        return Outcome.FAILED if text.startswith("<tool_use_error>") else Outcome.DONE
    if _DENIAL.match(text):
        return Outcome.DENIED
    return Outcome.INTERRUPTED if _INTERRUPTION[0] in text[:200] else Outcome.FAILED


def _git_details(operation: Record) -> dict[str, str]:
    """`{"commit": {"sha": …}}` gives `commit_sha`, and `{"pr": {"url": …}}` gives `pr_url`."""
    return _scalars(
        {
            f"{kind}_{name}": value
            for kind, fields in operation.items()
            for name, value in as_record(fields).items()
        }
    )


def _scalars(values: Record) -> dict[str, str]:
    return {stored_name(name): stored_name(text) for name, text in scalars_of(values).items()}
