"""What is asked of a model, and what comes back, in no one API's words."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any

from claims.models.prices import Usage

_FRAMING = 2200  # tokens that an API may add around the messages and for a schema


def object_schema(**properties: Mapping[str, Any]) -> dict[str, Any]:
    """The JSON Schema of an object with exactly these properties, as strict replies need."""
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


@dataclass(frozen=True, slots=True)
class Request:
    purpose: str  # for the ledger: "extraction", "answer", "titles", "judging", "test"
    model: str
    system: str  # it is cached, so keep what varies out of it
    prompt: str
    max_tokens: int  # thinking counts too
    schema: Mapping[str, Any] | None = None  # the reply is JSON of this shape
    ref: str = ""  # for the ledger: what the call was made for

    def __post_init__(self) -> None:
        for name in ("system", "prompt"):  # a lone surrogate cannot be sent
            object.__setattr__(self, name, getattr(self, name).encode(errors="replace").decode())

    @property
    def most_prompt_tokens(self) -> int:
        """No token is shorter than a byte."""
        sent = json.dumps([self.system, self.prompt, self.schema], ensure_ascii=False)
        return len(sent.encode()) + _FRAMING


class Stop(StrEnum):
    """Why a reply ended. The ledger stores these values."""

    COMPLETE = "end_turn"
    CUT_OFF = "max_tokens"
    OVERFLOW = "model_context_window_exceeded"
    REFUSED = "refusal"
    MALFORMED = "schema_enforcement_failed"


_PROBLEMS: dict[str, str] = {
    Stop.COMPLETE: "",
    Stop.CUT_OFF: "The model's reply was cut off at its length limit.",
    Stop.OVERFLOW: "The request and its reply were too long for the model.",
    Stop.REFUSED: "The model declined to answer.",
    Stop.MALFORMED: "The model's reply did not have the form that was asked for.",
}


@dataclass(frozen=True, slots=True)
class Completion:
    """A provider's whole reply, before it is paid for."""

    text: str
    stop_reason: str  # a `Stop`, or the API's own word for any other ending
    usage: Usage
    surcharge: Decimal = Decimal(1)  # a factor on the model's prices


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    stop_reason: str
    usage: Usage
    cost: int  # millionths of a dollar, with any attempts that failed before it

    @property
    def problem(self) -> str:
        """Why the text is not a whole answer. Empty if it is."""
        early = f"The model stopped early ({self.stop_reason[:40]})."
        return _PROBLEMS.get(self.stop_reason, early)
