"""Give Gemini CLI's tool calls as calls of the common kinds."""

import posixpath
import re
from dataclasses import replace

from claims.sources.fields import Record, as_json, as_record, as_records, as_text, first_text
from claims.sources.sessions import calls
from claims.sources.sessions.calls import Call, flags
from claims.sources.sessions.transcript import Identity, Transcript
from claims.sources.turns import Outcome, ToolKind

_OUTCOMES = {"success": Outcome.DONE, "error": Outcome.FAILED, "cancelled": Outcome.INTERRUPTED}
_EDITS = ("write_file", "replace", "edit")
_READS = (
    "read_file", "read_many_files", "list_directory", "glob", "grep_search",
    "search_file_content", "web_fetch", "google_web_search",
)  # fmt: skip
_DELEGATIONS = ("invoke_agent", "delegate_to_agent", "codebase_investigator", "generalist")
_KINDS = dict.fromkeys(_READS, ToolKind.READ) | dict.fromkeys(_DELEGATIONS, ToolKind.DELEGATE)
_SERVICE = re.compile(r"(.{1,200}) \((.{1,200}) MCP Server\)")
_DENIAL = re.compile(r"(?i)(?<!permission )(?<!access )denied|did not allow")
_OUTPUT = re.compile(r"^(?:Output|Stdout): (?:\(empty\))?", re.MULTILINE)
_FOOTER = re.compile(r"(Error|Stderr|Exit Code|Signal|Background PIDs|Process Group PGID): (.*)")
_OWNERS_COMMAND = re.compile(
    r"I ran the following shell command:\s*```sh\n(.*?)\n```\s*"
    r"This produced the following result:\s*```\n(.*)\n```",
    re.DOTALL,
)


class Tools:
    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._written: dict[str, str] = {}  # Markdown files by name: one of them may be the plan

    def take(self, identity: Identity, call: Record) -> None:
        outcome = _OUTCOMES.get(as_text(call.get("status")))
        if outcome is None:  # it has not ended yet
            return
        output = output_of(call)
        if outcome is not Outcome.DONE and _DENIAL.search(output[:200]):
            outcome = Outcome.DENIED
        if call.get("timestamp"):
            self._transcript.at(call["timestamp"])
        self._transcript.call(identity, self._call(call, outcome, output))

    def take_owners_command(self, identity: Identity, words: str) -> bool:
        if not (match := _OWNERS_COMMAND.match(words)):
            return False
        details = flags(by_owner=True, no_status=True)
        self._transcript.call(
            identity, Call("!", ToolKind.SHELL, match[1], output=match[2], details=details)
        )
        return True

    def _call(self, call: Record, outcome: Outcome, output: str) -> Call:
        name, inputs = as_text(call.get("name")), as_record(call.get("args"))
        if service := _SERVICE.fullmatch(as_text(call.get("displayName"))):
            return calls.service_call(service[2], service[1], inputs, outcome, output)
        if name == "run_shell_command":
            return _shell(name, inputs, outcome, output)
        if name in _EDITS:
            path = as_text(inputs.get("file_path"))
            if path.endswith(".md") and "content" in inputs:
                self._written[posixpath.basename(path)] = as_text(inputs["content"])
            created = output.startswith(("Successfully created", "Created new file"))
            return calls.edit_call(name, path, outcome, created=created)
        if name == "write_todos":
            todos = as_records(inputs.get("todos"))
            return calls.todo_call(
                name, [(t.get("description"), t.get("status")) for t in todos], outcome
            )
        if name == "ask_user":
            answers = as_record(as_json(output).get("answers"))
            questions = enumerate(as_records(inputs.get("questions")))
            asked = [(q.get("question"), as_text(answers.get(str(n)))) for n, q in questions]
            return calls.question_call(name, asked, outcome)
        plan = self._written.get(
            posixpath.basename(first_text(inputs, "plan_filename", "plan_path"))
        )
        if name == "exit_plan_mode" and plan:
            accepted = output.startswith("Plan approved")
            return replace(calls.plan_call(plan), outcome=outcome if accepted else Outcome.DENIED)
        return calls.other_call(name, _KINDS.get(name, ToolKind.OTHER), inputs, outcome, output)


def text_of(content: object) -> str:
    """Content is a string, a part, or a list of either. Thoughts are left out."""
    parts = content if isinstance(content, list) else [content]
    return "".join(
        as_text(part) or as_text(as_record(part).get("text"))
        for part in parts
        if not as_record(part).get("thought")
    )


def output_of(call: Record) -> str:
    result = call.get("result")
    responses = (
        as_record(as_record(part.get("functionResponse")).get("response"))
        for part in as_records(result if isinstance(result, list) else [result])
    )
    output = "\n".join(first_text(response, "output", "error") for response in responses).strip()
    output = output.removeprefix("<untrusted_context>").removesuffix("</untrusted_context>")
    return output.strip() or as_text(call.get("resultDisplay"))


def _shell(name: str, inputs: Record, outcome: Outcome, framed: str) -> Call:
    """The client reports success for any command that ran. Its footer has the exit status."""
    start = _OUTPUT.search(framed) if framed.startswith(("Command: ", "Output: ")) else None
    lines, footer = framed[start.end() if start else 0 :].split("\n"), {}
    while lines and (field := _FOOTER.fullmatch(lines[-1])) and field[1] not in footer:
        footer[field[1]] = field[2]
        lines.pop()
    lines += [footer[key] for key in ("Stderr", "Error") if footer.get(key, "(")[:1] != "("]
    if outcome is Outcome.DONE and framed.startswith(("Command was cancelled", "Command was auto")):
        outcome = Outcome.INTERRUPTED
    elif outcome is Outcome.DONE and footer.get("Exit Code", "0") != "0":
        outcome = Outcome.FAILED
    details = {"cwd": first_text(inputs, "dir_path", "directory")}
    details |= flags(background=inputs.get("is_background"))
    command = as_text(inputs.get("command"))
    return Call(name, ToolKind.SHELL, command, outcome, "\n".join(lines), details)
