"""What is asked of Claude, and what comes back."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from claims.models.prices import Usage

_FRAMING = 2000  # tokens that the API may add around the messages and for a schema


@dataclass(frozen=True, slots=True)
class Request:
    purpose: str  # for the ledger: "extraction", "answer", "judging"
    model: str
    system: str  # it is cached, so keep what varies out of it
    prompt: str
    max_tokens: int  # thinking counts too
    schema: Mapping[str, Any] | None = None  # the reply is JSON of this shape
    ref: str = ""  # for the ledger: which piece of work this is

    def params(self) -> dict[str, Any]:
        params: dict[str, Any] = {
            "model": self.model,
            "max_tokens": self.max_tokens,
            "messages": [{"role": "user", "content": _encodable(self.prompt)}],
        }
        if self.system:
            cached = {"cache_control": {"type": "ephemeral"}}
            params["system"] = [{"type": "text", "text": _encodable(self.system), **cached}]
        if self.schema:
            params["output_config"] = {"format": {"type": "json_schema", "schema": self.schema}}
        return params

    @property
    def most_prompt_tokens(self) -> int:
        """No token is shorter than a byte."""
        return len(json.dumps(self.params(), ensure_ascii=False).encode()) + _FRAMING


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    stop_reason: str
    usage: Usage
    cost: int  # millionths of a dollar, with any attempts that failed before it

    @property
    def problem(self) -> str:
        """Why the text is not a whole answer. Empty if it is."""
        if self.stop_reason in ("end_turn", "stop_sequence"):
            return ""
        return _STOPS.get(self.stop_reason, f"Claude stopped early ({self.stop_reason[:40]}).")


_STOPS = {
    "max_tokens": "Claude's reply was cut off at its length limit.",
    "model_context_window_exceeded": "The request and its reply were too long for the model.",
    "refusal": "Claude declined to answer.",
    "schema_enforcement_failed": "Claude's reply did not have the form that was asked for.",
    "tool_use": "Claude asked for a tool, and none was offered.",
    "pause_turn": "Claude paused before it had finished.",
}


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
