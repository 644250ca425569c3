"""Pair Copilot's tool calls with their results, and give each as a call of a common kind."""

import re
from dataclasses import replace

from claims.sources.copilot.todos import Todos
from claims.sources.fields import Record, as_count, as_json, as_name, as_record, as_text, first_text
from claims.sources.sessions import calls
from claims.sources.sessions.calls import Call, flags
from claims.sources.sessions.running import Commands
from claims.sources.sessions.transcript import Identity, Transcript
from claims.sources.turns import Outcome, ToolKind

_SHELLS = ("bash", "powershell", "local_shell")
_POLLS = ("read_bash", "write_bash", "read_powershell", "write_powershell")
_EDITS = ("create", "edit", "str_replace", "insert")
_READS = ("view", "grep", "rg", "glob", "web_fetch", "web_search", "show_file")
_KINDS = dict.fromkeys(_READS, ToolKind.READ) | {"task": ToolKind.DELEGATE}
_NO_WORK = ("report_intent", "task_complete")
_SHELL_FOOTER = re.compile(r"\n?<((?:exited|shellId|command) [^\n]*|shellId:[^\n]*)>\s*$")
_EXIT = re.compile(r"with exit code (-?\d{1,10})")
_SHELL_ID = re.compile(r"(?:shell|session)Id: ([\w-]+)")
_CHECKBOX = re.compile(r"^[ \t]*[-*] \[([ xX])\] (.+)$", re.MULTILINE)
_PLAN_FILE = re.compile(r"session-state[/\\][^/\\]+[/\\]plan\.md$")
_ANSWER = re.compile(r"^User (?:selected|responded): ")
_BUILT_IN_SERVER = "github-mcp-server"


class Tools:
    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._commands = Commands(transcript)
        self._todos = Todos()
        self._open: dict[str, Record] = {}
        self._plan = ""

    def close(self) -> None:
        self._todos.close()

    def take_call(self, data: Record) -> None:
        """A call is named in the message that asks for it, and again as it starts."""
        self._open[as_text(data.get("toolCallId"))] = data

    def take_result(self, data: Record) -> None:
        call_id = as_text(data.get("toolCallId"))
        if (use := self._open.pop(call_id, None)) is None:
            return
        identity, name = self._transcript.fresh(call_id), first_text(use, "toolName", "name")
        inputs, error = as_json(use.get("arguments")), as_record(data.get("error"))
        output = as_text(as_record(data.get("result")).get("content")) or as_text(
            error.get("message")
        )
        outcome = Outcome.DONE if data.get("success") else Outcome.FAILED
        if error.get("code") in ("denied", "rejected"):
            outcome = Outcome.DENIED
        if name in _SHELLS or name in _POLLS:
            self._take_shell(
                identity, Call(name, ToolKind.SHELL, "", outcome, output), inputs, data
            )
        elif name == "apply_patch":
            patch = first_text(inputs, "input", "patch") or as_text(use.get("arguments"))
            edits = calls.patch_calls(name, patch, outcome)
            work = [edit for edit in edits if not _PLAN_FILE.search(edit.text)]
            if len(edits) == 1 and not work and "created" in edits[0].details:
                self._plan = "\n".join(line[1:] for line in patch.split("\n") if line[:1] == "+")
            self._transcript.call(identity, *work)
        elif server := _server(use, name):
            tool = as_text(use.get("mcpToolName")) or name.removeprefix(f"{server}-")
            self._transcript.call(
                identity, calls.service_call(server, tool, inputs, outcome, output)
            )
        elif name not in _NO_WORK:
            self._transcript.call(identity, self._call(name, inputs, outcome, output))

    def _take_shell(self, identity: Identity, call: Call, inputs: Record, data: Record) -> None:
        """The client reports success for any command that ran. Its footer has the exit status."""
        last = call.output.rstrip().rfind("\n")
        footer = _SHELL_FOOTER.match(call.output, max(last, 0))
        output, told = (call.output[: footer.start()], footer[1]) if footer else (call.output, "")
        exit_code = as_count(as_record(data.get("shellExecution")).get("exitCode"))
        if exit_code is None and (status := _EXIT.search(told)):
            exit_code = int(status[1])
        handles = _SHELL_ID.findall(told)[:1] if exit_code is None else []
        if call.name in _POLLS:
            polled = as_name(inputs.get("shellId") or inputs.get("sessionId"))
            self._commands.poll(polled, output, exit_code, handles)
            return
        details = flags(by_owner=data.get("isUserRequested"), no_status=exit_code is None)
        outcome = calls.outcome_of(exit_code, call.outcome)
        command = as_text(inputs.get("command"))
        call = replace(call, text=command, outcome=outcome, output=output, details=details)
        self._commands.start(identity, call, handles)

    def _call(self, name: str, inputs: Record, outcome: Outcome, output: str) -> Call:
        if name == "str_replace_editor":
            name = as_text(inputs.get("command"))
        path = as_text(inputs.get("path"))
        if name in _EDITS and _PLAN_FILE.search(path):
            self._plan = as_text(inputs.get("file_text")) or self._plan
        elif name in _EDITS:
            return calls.edit_call(name, path, outcome, created=name == "create")
        elif name == "sql" and outcome is Outcome.DONE:
            if (todos := self._todos.after(as_text(inputs.get("query")))) is not None:
                return calls.todo_call(name, todos, outcome)
        elif name == "update_todo":
            boxes = _CHECKBOX.findall(as_text(inputs.get("todos")))
            return calls.todo_call(
                name, [(words, box.strip() and "done") for box, words in boxes], outcome
            )
        elif name == "ask_user":
            answer = _ANSWER.sub("", output) if _ANSWER.match(output) else ""
            answer = answer.removesuffix(" (Recommended)")
            return calls.question_call(
                name, [(first_text(inputs, "question", "message"), answer)], outcome
            )
        elif name == "exit_plan_mode":
            plan = calls.plan_call(self._plan or as_text(inputs.get("summary")))
            return replace(
                plan, outcome=outcome if output.startswith("Plan approved") else Outcome.DENIED
            )
        return calls.other_call(name, _KINDS.get(name, ToolKind.OTHER), inputs, outcome, output)


def _server(use: Record, name: str) -> str:
    """Earlier versions give only the tool's name, which is SERVER-TOOL."""
    named = _BUILT_IN_SERVER if name.startswith(_BUILT_IN_SERVER) else name.rpartition("-")[0]
    return as_text(use.get("mcpServerName")) or named
