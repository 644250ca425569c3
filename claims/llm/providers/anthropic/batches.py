"""The Message Batches API. Its caller reserves and settles each request. It loads the SDK."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import anthropic

from claims.llm.failures import CallError
from claims.llm.providers.anthropic.failures import SDK_ERRORS, explain, is_about_money, without_key
from claims.llm.providers.anthropic.key import require_key
from claims.llm.providers.anthropic.messages import client_options, completion_of, parameters
from claims.llm.request import Completion, Request

_TIMEOUT = 300.0  # seconds of silence
_PASSING = ("api_error", "overloaded_error", "rate_limit_error", "timeout_error")
_COUNTS = ("processing", "succeeded", "errored", "canceled", "expired")


class BatchError(Exception):
    def __init__(self, failure: CallError, missing: bool) -> None:
        super().__init__(str(failure.error))
        self.failure = failure
        self.missing = missing  # the API knows no such batch, or no batches at all


@dataclass(frozen=True, slots=True)
class Remote:
    """A batch as the API describes it."""

    id: str
    ended: bool
    size: int
    has_results: bool


@dataclass(frozen=True, slots=True)
class Result:
    ref: str
    outcome: str  # "succeeded", "errored", "canceled" or "expired"
    completion: Completion | None = None  # if it succeeded, and can be read
    error: str = ""
    passing: bool = False  # the same request may succeed later
    unpaid: bool = False  # the account is out of money, so no request would succeed


def create(requests: Sequence[Request]) -> str:
    """Returns the batch's id. Each request's `ref` names its result."""
    lines: list[Any] = [{"custom_id": each.ref, "params": parameters(each)} for each in requests]
    with _batches() as api:
        return _remote(api.create(requests=lines)).id


def retrieve(batch_id: str) -> Remote:
    with _batches() as api:
        return _remote(api.retrieve(batch_id))


def created_since(moment: datetime) -> list[Remote]:
    found = []
    with _batches() as api:
        for batch in api.list(limit=100):  # newest first
            if batch.created_at < moment:
                break
            found.append(_remote(batch))
    return found


def results(batch_id: str) -> list[Result]:
    with _batches() as api:
        return [_result(line.custom_id, line.result) for line in api.results(batch_id)]


@contextmanager
def _batches() -> Iterator[anthropic.resources.messages.Batches]:
    require_key()
    try:
        with anthropic.Anthropic(**client_options(_TIMEOUT)) as client:
            yield client.messages.batches
    except (*SDK_ERRORS, AttributeError, TypeError) as error:  # the last two: not a batch
        failure = explain(error)
        # The error itself is not billed, but the batch may have been made before it.
        failure.free &= failure.outcome != "HTTP 500"
        raise BatchError(failure, isinstance(error, anthropic.NotFoundError)) from None


def _remote(batch: Any) -> Remote:
    if not (isinstance(batch.id, str) and 0 < len(batch.id) <= 100):
        raise ValueError("The reply is not a batch.")
    size = sum(getattr(batch.request_counts, name, 0) or 0 for name in _COUNTS)
    return Remote(batch.id, batch.processing_status == "ended", size, bool(batch.results_url))


def _result(ref: str, result: Any) -> Result:
    if result.type == "succeeded":
        with suppress(ValueError):
            return Result(ref, "succeeded", completion_of(result.message))
        return Result(ref, "succeeded")
    error = getattr(result, "error", None)
    error = getattr(error, "error", None) or error
    kind, said = getattr(error, "type", ""), getattr(error, "message", "")
    passing = result.type == "expired" or kind in _PASSING
    cause = without_key(said or kind)
    unpaid = kind == "billing_error" or is_about_money(cause)
    return Result(ref, without_key(result.type), None, cause, passing, unpaid)
