"""A plain call and a streamed one, to the chosen provider, with their retries.

Call neither inside a transaction: a rollback would undo the charge.
"""

import asyncio
import random
import time
from collections.abc import Callable, Generator
from contextlib import closing

from claims.llm import ledger
from claims.llm.failures import CallError
from claims.llm.provider import Exchange, Provider
from claims.llm.providers import chosen_provider
from claims.llm.request import Completion, Reply, Request
from claims.models.ledger import Charge

ATTEMPTS = 3
TIMEOUT = 300.0  # seconds of silence
FIRST_PAUSE = 1.0
LONGEST_PAUSE = 60.0
_PULSE_EVERY = 0.2  # seconds

Pulse = Callable[[], None]  # called often, even while the API is silent; it may raise to stop


def call(request: Request, pulse: Pulse = lambda: None) -> Reply:
    """Check `Reply.problem`: a reply that was cut off or declined is returned, and paid for."""
    stream = Stream(request, pulse, shown=False)
    for _ in stream:
        pass
    return stream.reply


def try_out(provider: Provider, request: Request, seconds: float) -> Reply:
    """A single attempt that takes at most so long, with settings that may not be saved yet."""
    provider.check()
    deadline, charge = time.monotonic() + seconds, ledger.reserve(request, provider=provider)

    def pulse() -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    try:
        *_, last = _driven(provider.exchange(request, TIMEOUT, streamed=False), pulse)
    except CallError as failure:
        _settle_failed(charge, failure)
        raise failure.error from None
    except TimeoutError:
        ledger.forfeit(charge, "timeout")
        raise
    assert isinstance(last, Completion)
    return ledger.settle(charge, last)


class Stream:
    """`for delta in stream` gives the text as it is written; then `stream.reply` is set.

    A stream that is left early stays charged at its reservation.
    """

    reply: Reply

    def __init__(self, request: Request, pulse: Pulse = lambda: None, shown: bool = True) -> None:
        self._request = request
        self._pulse = pulse
        self._shown = shown  # text that was shown cannot be taken back, so it is not tried again
        self._lost = 0  # what failed attempts cost

    def __iter__(self) -> Generator[str, None, None]:
        provider = chosen_provider()
        for attempt in range(1, ATTEMPTS + 1):
            provider.check()  # the owner may have gone offline during a pause
            charge, begun = ledger.reserve(self._request, provider=provider), False
            try:
                exchange = provider.exchange(self._request, TIMEOUT, streamed=self._shown)
                with closing(_driven(exchange, self._pulse)) as parts:
                    for part in parts:
                        if isinstance(part, Completion):
                            self.reply = ledger.settle(charge, part, self._lost)
                            return
                        begun = self._shown
                        yield part
            except CallError as failure:
                _settle_failed(charge, failure)
                self._lost += charge.cost
                pause = _pause_after(failure, attempt)
                if begun or not failure.passing or attempt == ATTEMPTS or pause > LONGEST_PAUSE:
                    raise failure.error from None
                self._wait(pause)
            finally:
                if charge.state == Charge.State.RESERVED:
                    ledger.forfeit(charge, "stopped")

    def _wait(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._pulse()
            time.sleep(min(left, _PULSE_EVERY))


def _settle_failed(charge: Charge, failure: CallError) -> None:
    (ledger.release if failure.free else ledger.forfeit)(charge, failure.outcome)


def _pause_after(failure: CallError, attempt: int) -> float:
    if failure.wait is not None:
        return failure.wait
    return float(FIRST_PAUSE * 2 ** (attempt - 1) * random.uniform(0.75, 1.25))


def _driven(exchange: Exchange, pulse: Pulse) -> Generator[str | Completion, None, None]:
    """Run an exchange in short slices, with a pulse between them.

    A blocking read could not be stopped until the API spoke. A cancelled task hangs up at once.
    """

    async def following() -> str | Completion | None:
        return await anext(exchange, None)

    with asyncio.Runner() as runner:  # leaving it cancels the task and closes the exchange
        loop, pulsed = runner.get_loop(), time.monotonic()
        while True:
            task = loop.create_task(following())
            while not task.done():
                if time.monotonic() - pulsed >= _PULSE_EVERY:
                    pulse()
                    pulsed = time.monotonic()
                loop.run_until_complete(asyncio.wait([task], timeout=_PULSE_EVERY))
            if (part := task.result()) is None:
                return
            yield part
