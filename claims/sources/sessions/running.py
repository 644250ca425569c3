"""Follow a command that outlasts its call, so that it is one turn with all of its output."""

from collections.abc import Sequence
from dataclasses import replace

from claims.sources.sessions.calls import Call, flags, outcome_of
from claims.sources.sessions.transcript import Identity, Transcript
from claims.sources.turns import Outcome

# A server that is polled for hours is not redacted anew, whole, at each poll.
_MOST_KEPT = 60_000  # characters


class Commands:
    """A handle is the client's name for a running command, by which the agent asks for more."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._running: dict[str, tuple[Identity, Call]] = {}

    def start(self, identity: Identity, call: Call, handles: Sequence[str]) -> None:
        for handle in handles:
            self._running[handle] = identity, call
        details = call.details | flags(background=handles)
        self._transcript.call(identity, replace(call, details=details))

    def poll(self, handle: str, output: str, exit_code: int | None, handles: Sequence[str]) -> None:
        """More output. `handles` is empty once the command has ended."""
        if handle not in self._running:
            return
        identity, call = self._running.pop(handle)
        if len(call.output) <= _MOST_KEPT or not handles:
            call = replace(call, output=call.output + output)
        details = call.details | {"no_status": "1" if exit_code is None else ""}
        self.start(identity, replace(call, outcome=outcome_of(exit_code), details=details), handles)

    def finish(self, handle: str, output: str, outcome: Outcome) -> None:
        """The client's own record of the end. Its output, if it has any, is the whole."""
        if handle not in self._running:
            return
        identity, call = self._running.pop(handle) if output else self._running[handle]
        details = call.details | {"no_status": ""}
        ended = replace(call, outcome=outcome, output=output or call.output, details=details)
        self._transcript.call(identity, ended)
