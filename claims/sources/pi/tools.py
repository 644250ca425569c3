"""Give pi's tool calls as calls of the common kinds."""

import re

from claims.sources.fields import Record, as_count, as_json, as_text
from claims.sources.sessions import calls
from claims.sources.sessions.calls import Call, flags
from claims.sources.turns import Outcome, ToolKind

_READS = ("read", "grep", "find", "ls")
# The last line that the client adds to the output of a command that did not succeed.
_ENDING = re.compile(r"Command (?:(exited with code -?\d+)|aborted|timed out after .*)")


def agents_call(asked: Record, output: str, *, failed: bool) -> Call:
    name, inputs = as_text(asked.get("name")), as_json(asked.get("arguments"))
    outcome = Outcome.FAILED if failed else Outcome.DONE
    if name in ("bash", "powershell"):
        printed, _, last = output.rpartition("\n")
        if ending := _ENDING.fullmatch(last):
            output, outcome = printed.rstrip(), Outcome.FAILED if ending[1] else Outcome.INTERRUPTED
        return Call(name, ToolKind.SHELL, as_text(inputs.get("command")), outcome, output)
    if name in ("edit", "write"):
        return calls.edit_call(name, as_text(inputs.get("path")), outcome)
    kind = ToolKind.READ if name in _READS else ToolKind.OTHER
    return calls.other_call(name, kind, inputs, outcome, output)


def owners_command(message: Record) -> Call:
    """What the owner ran with `!`."""
    exit_code = as_count(message.get("exitCode"))
    outcome = Outcome.INTERRUPTED if message.get("cancelled") else calls.outcome_of(exit_code)
    command, output = as_text(message.get("command")), as_text(message.get("output"))
    details = flags(by_owner=True, no_status=exit_code is None)
    return Call("!", ToolKind.SHELL, command, outcome, output, details)
