"""Pair Codex's tool calls with their results, and give each as a call of a common kind."""

import re
import shlex
from collections import defaultdict, deque
from dataclasses import dataclass, replace
from urllib.parse import unquote

from claims.sources.codex import scripts
from claims.sources.codex.messages import blocks_of
from claims.sources.codex.results import Result, read_result
from claims.sources.fields import (
    Record,
    as_count,
    as_json,
    as_name,
    as_record,
    as_records,
    as_text,
    first_text,
)
from claims.sources.sessions import calls
from claims.sources.sessions.calls import Call, flags
from claims.sources.sessions.injected import element
from claims.sources.sessions.running import Commands
from claims.sources.sessions.transcript import Identity, Transcript
from claims.sources.turns import Outcome, ToolKind

_SHELLS = ("exec_command", "shell", "shell_command", "container.exec", "local_shell")
_SCRIPT_FLAGS = ("-lc", "-c", "-Command", "/c")
_SHELL_PROGRAM = re.compile(r"(?i)(?:^|[/\\])(?:\w{0,2}sh|powershell|cmd)(?:\.exe)?$")
_KINDS = {
    **dict.fromkeys(("view_image", "read_file", "list_dir", "grep_files"), ToolKind.READ),
    **dict.fromkeys(("spawn_agent", "send_input"), ToolKind.DELEGATE),
}
_STATUSES = {"failed": Outcome.FAILED, "declined": Outcome.DENIED}


@dataclass(frozen=True, slots=True)
class _Use:
    identity: Identity
    name: str
    inputs: Record
    script: str  # the input of a tool that takes free text: a patch, or JavaScript


class Tools:
    def __init__(self, transcript: Transcript) -> None:
        self.logs_commands = False  # whether the commands in a script also come as events
        self._transcript = transcript
        self._commands = Commands(transcript)
        self._open: dict[str, deque[_Use]] = defaultdict(deque)

    def take_call(self, item: Record) -> None:
        call_id = first_text(item, "call_id", "id")
        name = as_text(item.get("name")) or "local_shell"
        if (namespace := as_text(item.get("namespace"))).startswith("mcp__"):
            name = f"{namespace.rstrip('_')}__{name.lstrip('_')}"
        inputs = as_json(item.get("arguments")) or as_record(item.get("action"))
        script = as_text(item.get("input")) or as_text(inputs.get("input"))
        self._open[call_id].append(_Use(self._transcript.fresh(call_id), name, inputs, script))

    def take_result(self, item: Record) -> None:
        waiting = self._open.get(as_text(item.get("call_id")))
        if not waiting:
            return
        use, result = waiting.popleft(), read_result(item.get("output"))
        if use.name == "exec":
            self._take_script(use, result)
        elif use.name == "write_stdin":
            self._poll(f"session {as_name(use.inputs.get('session_id'))}", result)
        elif use.name == "wait" and "cell_id" in use.inputs:
            self._poll(f"cell {as_name(use.inputs['cell_id'])}", result)
        elif use.name in _SHELLS:
            command = _command(use.inputs.get("cmd") or use.inputs.get("command"))
            self._run(use, command, first_text(use.inputs, "workdir", "working_directory"), result)
        else:
            self._transcript.call(use.identity, *_calls(use, result))

    def take_search(self, item: Record) -> None:
        asked = first_text(as_record(item.get("action")), "query", "url")
        if asked:
            identity = self._transcript.timed("search")
            self._transcript.call(identity, Call("web_search", ToolKind.READ, asked))

    def take_owners_command(self, block: str) -> None:
        result = read_result(element(block, "result"))
        command, details = element(block, "command"), flags(by_owner=True)
        call = Call("!", ToolKind.SHELL, command, result.outcome, result.output, details)
        self._transcript.call(self._transcript.timed("!"), call)

    # The events below repeat a call that the model made itself. One that a script made is
    # recorded nowhere else.

    def take_command_event(self, event: Record) -> None:
        output, exit_code = (
            as_text(event.get("aggregated_output")),
            as_count(event.get("exit_code")),
        )
        outcome = _STATUSES.get(as_text(event.get("status")), calls.outcome_of(exit_code))
        if not self._is_from_script(event):
            self._commands.finish(f"session {as_name(event.get('process_id'))}", output, outcome)
        elif event.get("source") not in ("user_shell", "unified_exec_interaction"):
            self.logs_commands = True
            cwd = as_text(event.get("cwd"))
            details = {"cwd": unquote(cwd[7:]) if cwd.startswith("file://") else cwd}
            command = _command(event.get("command"))
            self._add(
                event, Call("exec_command", ToolKind.SHELL, command, outcome, output, details)
            )

    def take_patch_event(self, event: Record) -> None:
        if not self._is_from_script(event):
            return
        failed = Outcome.FAILED if event.get("success") is False else Outcome.DONE
        outcome, edits = _STATUSES.get(as_text(event.get("status")), failed), []
        for path, value in sorted(as_record(event.get("changes")).items()):
            change = as_record(value)
            verb, path = change.get("type"), as_text(change.get("move_path")) or path
            created, deleted = verb == "add", verb == "delete"
            edits.append(
                calls.edit_call("apply_patch", path, outcome, created=created, deleted=deleted)
            )
        self._add(event, *edits)

    def take_service_event(self, event: Record) -> None:
        if not self._is_from_script(event):
            return
        asked, result = as_record(event.get("invocation")) or event, as_record(event.get("result"))
        answer = as_record(result.get("Ok")) or result
        failed = "Err" in result or answer.get("isError") or event.get("status") == "failed"
        server, tool = as_text(asked.get("server")), as_text(asked.get("tool"))
        output = "\n".join(blocks_of(answer.get("content")))
        outcome = Outcome.FAILED if failed else Outcome.DONE
        inputs = as_record(asked.get("arguments"))
        self._add(event, calls.service_call(server, tool, inputs, outcome, output))

    def _is_from_script(self, event: Record) -> bool:
        return first_text(event, "call_id", "id") not in self._open

    def _add(self, event: Record, *found: Call) -> None:
        self._transcript.call(self._transcript.fresh(first_text(event, "call_id", "id")), *found)

    def _take_script(self, use: _Use, result: Result) -> None:
        if steps := scripts.steps_in(use.script):
            todo = calls.todo_call("update_plan", steps, Outcome.DONE)
            self._transcript.call((*use.identity, "plan"), todo)
        if self.logs_commands:
            return
        if commands := scripts.commands_in(use.script):
            folder = next(iter(scripts.literals(use.script, "workdir")), "")
            self._run(use, "\n".join(commands), folder, result)
        else:
            self._poll(scripts.polled_in(use.script), result)

    def _run(self, use: _Use, command: str, folder: str, result: Result) -> None:
        if command.startswith("apply_patch"):  # early models patch through the shell
            self._transcript.call(
                use.identity, *calls.patch_calls("apply_patch", command, result.outcome)
            )
            return
        details = {"cwd": folder} | flags(no_status=result.exit_code is None)
        call = Call(use.name, ToolKind.SHELL, command, result.outcome, result.output, details)
        self._commands.start(use.identity, call, result.handles)

    def _poll(self, handle: str, result: Result) -> None:
        self._commands.poll(handle, result.output, result.exit_code, result.handles)


def _calls(use: _Use, result: Result) -> list[Call]:
    name, outcome = use.name, result.outcome
    if name == "apply_patch":
        return calls.patch_calls(name, use.script, outcome)
    if name == "update_plan":
        steps = [(s.get("step"), s.get("status")) for s in as_records(use.inputs.get("plan"))]
        return [calls.todo_call(name, steps, outcome)]
    if name == "request_user_input":
        answers = as_record(as_json(result.output).get("answers"))
        asked = [
            (question.get("question"), _answer(answers.get(as_text(question.get("id")))))
            for question in as_records(use.inputs.get("questions"))
        ]
        return [calls.question_call(name, asked, outcome)]
    server, is_service, tool = name.removeprefix("mcp__").rpartition("__")
    if is_service:
        return [calls.service_call(server, tool, use.inputs, outcome, result.output)]
    call = calls.other_call(
        name, _KINDS.get(name, ToolKind.OTHER), use.inputs, outcome, result.output
    )
    # It returns only the subagent's id. The subagent's own session holds its report.
    return [replace(call, output="") if call.kind is ToolKind.DELEGATE else call]


def _answer(given: object) -> str:
    answers = as_record(given).get("answers")
    words = map(as_text, answers) if isinstance(answers, list) else ()
    return ", ".join(
        word.removeprefix("user_note: ").removesuffix(" (Recommended)") for word in words
    )


def _command(given: object) -> str:
    """`["bash", "-lc", "git status"]` gives "git status"."""
    if not isinstance(given, list):
        return as_text(given)
    words = [as_text(word) for word in given]
    if len(words) > 2 and words[-2] in _SCRIPT_FLAGS and _SHELL_PROGRAM.search(words[0]):
        return words[-1]
    return "\n".join(words) if words[:1] == ["apply_patch"] else shlex.join(words)
