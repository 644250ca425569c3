"""A plain call and a streamed one. The SDK's retries are off, so that each of ours is reserved.

Call neither inside a transaction: a rollback would undo the charge. This module loads the SDK.
"""

import random
import time
from collections.abc import Callable, Generator
from typing import Any

import anthropic

from claims.llm import ledger
from claims.llm.access import require_key
from claims.llm.errors import ClaudeError
from claims.llm.failures import CALL_ERRORS, explain
from claims.llm.request import Reply, Request
from claims.models.ledger import Charge
from claims.models.prices import Usage

ATTEMPTS = 3
TIMEOUT = 300.0  # seconds of silence
FIRST_PAUSE = 1.0
LONGEST_PAUSE = 60.0

Pulse = Callable[[], None]  # called often in pauses and in a stream; it may raise to stop


def connect() -> anthropic.Anthropic:
    """The key is passed, so that the SDK looks for no other credentials on the machine."""
    key = require_key()
    try:
        timeout = anthropic.Timeout(TIMEOUT, connect=10)
        return anthropic.Anthropic(api_key=key, max_retries=0, timeout=timeout)
    except CALL_ERRORS:
        raise ClaudeError("ANTHROPIC_BASE_URL is not a web address.") from None


def call(request: Request, pulse: Pulse = lambda: None) -> Reply:
    """Check `Reply.problem`: a reply that was cut off or declined is returned, and paid for."""
    attempts = _Attempts(request, pulse)
    with connect() as client:
        while True:
            charge = attempts.reserve()
            try:
                return settle(charge, client.messages.create(**request.params()), attempts.lost)
            except CALL_ERRORS as error:
                attempts.failed(charge, error)


def settle(charge: Charge, message: Any, lost: int = 0) -> Reply:
    """Bill one of the SDK's messages. A ValueError if it is none."""
    try:
        usage = Usage.from_api(message.usage.to_dict(warnings=False))
        text = "".join(block.text for block in message.content if block.type == "text")
    except (AttributeError, TypeError):
        raise ValueError("The reply is not a message.") from None
    stop_reason = str(message.stop_reason or "no reason given")
    ledger.bill(charge, usage, stop_reason)
    return Reply(text, stop_reason, usage, lost + charge.cost)


class Stream:
    """`for delta in stream` gives the text as it is written; then `stream.reply` is set.

    A stream that is left early stays charged at its reservation.
    """

    reply: Reply

    def __init__(self, request: Request, pulse: Pulse = lambda: None) -> None:
        self._request = request
        self._pulse = pulse
        self._attempts = _Attempts(request, pulse)
        self._begun = False

    def __iter__(self) -> Generator[str, None, None]:
        with connect() as client:
            while True:
                charge = self._attempts.reserve()
                try:
                    yield from self._read(client, charge)
                    return
                except CALL_ERRORS as error:
                    # Text that was shown cannot be taken back, so there is no second try.
                    self._attempts.failed(charge, error, final=self._begun)
                finally:
                    if charge.state == Charge.State.RESERVED:
                        ledger.forfeit(charge, "stopped")

    def _read(self, client: anthropic.Anthropic, charge: Charge) -> Generator[str, None, None]:
        with client.messages.stream(**self._request.params()) as stream:
            for event in stream:
                self._pulse()
                if event.type == "text":
                    self._begun = True
                    yield event.text
                elif event.type == "message_stop":
                    self.reply = settle(charge, event.message, self._attempts.lost)
                    return
            raise anthropic.APIConnectionError(request=stream.response.request)


class _Attempts:
    def __init__(self, request: Request, pulse: Pulse) -> None:
        self.lost = 0  # what the failed ones cost
        self._request = request
        self._pulse = pulse
        self._count = 0

    def reserve(self) -> Charge:
        require_key()  # the owner may have gone offline during a pause
        self._count += 1
        return ledger.reserve(self._request)

    def failed(self, charge: Charge, error: Exception, *, final: bool = False) -> None:
        """Settle the attempt; then wait for the next one, or raise if there is to be none."""
        failure = explain(error)
        (ledger.release if failure.free else ledger.forfeit)(charge, failure.outcome)
        self.lost += charge.cost
        pause = failure.wait
        if pause is None:
            pause = FIRST_PAUSE * 2 ** (self._count - 1) * random.uniform(0.75, 1.25)
        if final or not failure.passing or self._count >= ATTEMPTS or pause > LONGEST_PAUSE:
            raise failure.error from None  # the SDK's error holds the request, and so the key
        until = time.monotonic() + pause
        while (left := until - time.monotonic()) > 0:
            self._pulse()
            time.sleep(min(left, 0.2))
