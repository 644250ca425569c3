"""What a failed attempt means: for the owner, for the ledger, and for trying again."""

from collections.abc import Mapping

import httpx2

from claims.llm.errors import ModelError, RejectedError, UnavailableError

_BUSY = {409: "was busy", 429: "reached its rate limit", 503: "is unavailable"}
_BUSY |= {529: "is overloaded"}
# Something between us and the model gave up waiting, so the model may have gone on.
_GAVE_UP = (408, 499, 502, 504, 524)


class CallError(Exception):
    def __init__(
        self, error: ModelError, outcome: str, *, free: bool, wait: float | None = None
    ) -> None:
        super().__init__(str(error))
        self.error = error
        self.outcome = outcome  # for the ledger
        self.free = free  # nothing is billed for it
        self.wait = wait  # the seconds that the API asked for

    @property
    def passing(self) -> bool:
        return isinstance(self.error, UnavailableError)


def by_status(api: str, status: int, said: str, headers: Mapping[str, str]) -> CallError:
    """For the statuses that mean the same in every API. `api` opens the sentence."""
    outcome, detail = f"HTTP {status}", in_brackets(status, said)
    if status in _BUSY:
        asked = headers.get("retry-after", "")
        wait = float(asked) if asked.replace(".", "", 1).isdecimal() else None
        busy = UnavailableError(f"{api} {_BUSY[status]}{detail}")
        return CallError(busy, outcome, free=True, wait=wait)
    if status >= 500 or status in _GAVE_UP:
        failed = UnavailableError(f"{api} failed{detail}")
        return CallError(failed, outcome, free=status not in _GAVE_UP)
    return CallError(RejectedError(f"{api} turned the request down{detail}"), outcome, free=True)


def by_transport(api: str, cause: BaseException) -> CallError:
    if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
        return CallError(UnavailableError(f"{api} cannot be reached."), "unreachable", free=True)
    if isinstance(cause, httpx2.TimeoutException):
        return CallError(UnavailableError(f"{api} did not answer in time."), "timeout", free=False)
    return broken(api, "the connection was lost")


def broken(api: str, said: str) -> CallError:
    error = UnavailableError(f"{api} broke off its reply ({said or 'no reason given'}).")
    return CallError(error, "broken", free=False)


def in_brackets(status: int, said: str) -> str:
    return f" ({status}: {said})." if said else f" ({status})."


def without_key(message: object, key: str) -> str:
    """A server's words, made safe to store: a proxy may quote the key that it was sent."""
    text = str(message or "")
    text = text.replace(key, "[key]") if key else text
    return "".join(c if c.isprintable() else " " for c in text[:300])
