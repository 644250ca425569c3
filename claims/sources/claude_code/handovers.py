"""User records that are not prompts: a plan handed to a fresh session, and `!` commands."""

import re
from dataclasses import dataclass

from claims.sources import limits
from claims.sources.claude_code.prompts import PLAN_OPENING, typed_text
from claims.sources.fields import Record, as_text
from claims.sources.output import stored_output
from claims.sources.sessions.injected import element
from claims.sources.shortening import stored_text
from claims.sources.turns import Outcome, ToolCall, ToolKind

_AFTER_PLAN = "\nIf you need specific details from before exiting plan mode"
_FEEDBACK = "\nUser feedback on this plan:"
_EARLIER_SESSION = re.compile(r"([0-9a-f-]{36})\.jsonl")
_ESCAPES = (("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&"))


@dataclass(frozen=True, slots=True)
class HandedPlan:
    text: str
    tool: ToolCall
    feedback: str  # what the owner typed on accepting it


def read_plan(record: Record, text: str) -> HandedPlan | None:
    """`text` is the message, which has the plan between an opening and a closing sentence."""
    plan = as_text(record.get("planContent"))
    if not plan and not text.startswith(PLAN_OPENING):
        return None
    text, _, feedback = text.removeprefix(PLAN_OPENING).partition(_FEEDBACK)
    written, _, closing = text.partition(_AFTER_PLAN)
    details = {"handed_over": "1"}
    if earlier := _EARLIER_SESSION.search(closing[:2000]):
        details["planned_in"] = earlier[1]
    tool = ToolCall("Plan", Outcome.DONE, "", details, ToolKind.PLAN)
    return HandedPlan(stored_text(plan or written), tool, typed_text(feedback))


def read_command(text: str) -> str:
    """The command that the owner ran with `!`, if the message is one."""
    if not text.startswith("<bash-input>"):
        return ""
    return stored_text(element(text, "bash-input"), limits.MAX_COMMAND_CHARS)


def read_command_result(text: str, place: dict[str, str]) -> ToolCall | None:
    """The client keeps what such a command printed, but not its exit status."""
    if not text.startswith(("<bash-stdout>", "<bash-stderr>", "<bash-input>")):
        return None
    if "<bash-stdout>" not in text and "<bash-stderr>" not in text:
        return None
    output = "\n".join(filter(None, (element(text, "bash-stdout"), element(text, "bash-stderr"))))
    for escape, character in _ESCAPES:
        output = output.replace(escape, character)
    details = place | {"by_owner": "1", "no_status": "1"}
    return ToolCall("!", Outcome.DONE, stored_output(output), details, ToolKind.SHELL)
