"""Read what a Codex tool returned, in each of the frames that its versions put around it."""

import re
from dataclasses import dataclass

from claims.sources.codex.messages import blocks_of
from claims.sources.fields import as_count, as_json, as_name, as_record, as_text
from claims.sources.sessions.calls import outcome_of
from claims.sources.turns import Outcome

_FRAME = re.compile(
    r"Command: |Chunk ID: |Exit code: |Wall time|Script (?:completed|failed|running)"
)
_EXIT = re.compile(r"^(?:Exit code:|Process exited with code) (-?\d{1,10})$", re.MULTILINE)
_RUNNING = re.compile(r"^(?:Process|Script) running with (session|cell) ID (\w+)$", re.MULTILINE)
_DENIAL = re.compile(r"rejected by (?:the )?user|Rejected\(|rejected: |user cancelled MCP")
_ABORTION = re.compile(r"(?:Wall time: [^\n]*\n)?aborted(?: by user|$)")
_FAILURE = re.compile(r"(?:[\w ]{0,40} )?(?:failed|error)\b|unsupported |Script failed")


@dataclass(frozen=True, slots=True)
class Result:
    output: str
    exit_code: int | None = None
    handles: tuple[str, ...] = ()  # "session 7" or "cell 3": how a later call asks for the rest
    trouble: Outcome = Outcome.DONE  # what the text says, where there is no exit code

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.exit_code, self.trouble)


def read_result(returned: object) -> Result:
    """The output without its frame, and the exit status that the frame gives."""
    first, *rest = blocks_of(as_record(returned).get("content", returned)) or [""]
    if '"exit_code"' in first and "metadata" in (early := as_json(first)):
        exit_code = as_count(as_record(early["metadata"]).get("exit_code"))
        return Result(as_text(early.get("output")), exit_code)
    frame, framed, output = first.partition("\nOutput:")
    if not framed or not _FRAME.match(frame):
        return Result("\n".join([first, *rest]), trouble=_trouble(first))
    status, running = _EXIT.search(frame), _RUNNING.search(frame)
    printed = [_printed(block) for block in (output.removeprefix("\n"), *rest) if block]
    codes = [result.exit_code for result in printed if result.exit_code is not None]
    handles = [handle for result in printed for handle in result.handles]
    return Result(
        "\n".join(result.output for result in printed),
        int(status[1]) if status else max(codes, key=abs, default=None),
        (f"{running[1]} {running[2]}",) if running else tuple(handles),
        _trouble(frame),
    )


def _printed(block: str) -> Result:
    """A script may print a command's whole result, as JSON."""
    result = as_json(block) if '"wall_time_seconds"' in block[:200] else {}
    if "output" not in result:
        return Result(block)
    process = as_name(result.get("session_id"))
    handles = (f"session {process}",) if process else ()
    return Result(as_text(result["output"]), as_count(result.get("exit_code")), handles)


def _trouble(text: str) -> Outcome:
    if _DENIAL.search(text[:300]):
        return Outcome.DENIED
    if _ABORTION.match(text):
        return Outcome.INTERRUPTED
    return Outcome.FAILED if _FAILURE.match(text) else Outcome.DONE
