"""Cut a tool's output to its head, its tail and the lines between that report an act."""

import string
from itertools import islice

import re2

from claims.sources import limits
from claims.sources.redaction import redact
from claims.sources.shortening import CUT, cut_points, stored_name

# Lines that are worth keeping from the middle of long output.
_TELLING_LINE = re2.compile(
    rb"(?m)^(?:\[[^\]\n]+ [0-9a-f]{7,40}\] [^\n]*"  # a commit
    rb"|[^\n]*\d (?:passed|failed|passing|failing|(?:tests|examples|runs), \d+ \w+)\b[^\n]*"
    rb"|Ran \d+ tests? in [^\n]*|OK(?: \([^\n]*)?|FAILED \([^\n]*|(?:ok|FAIL) *\t[^\n]*"
    rb"|[^\n]*Tests run: \d+[^\n]*|https://\S+/(?:pull|merge_requests)/\d+)\r?$"
)
_MOST_TELLING_LINES = 20
_MOST_TELLING_SCANNED = 5_000

# Of output far longer than is kept, only this much at each end is searched for secrets. It
# leaves room beyond the cut for a whole private key, the longest secret that there is.
_WINDOW = limits.MAX_OUTPUT_CHARS // 2 + 3_500
_GLIMPSE = 400
_WORD_CHARACTERS = string.ascii_letters + string.digits + string.punctuation


def stored_output(output: str, of_command: bool = True) -> str:
    """Only a command can report an act, so the middle of any other output goes whole."""
    if len(output) <= 2 * _WINDOW:
        output = redact(output)
        if len(output) <= limits.MAX_OUTPUT_CHARS:
            return output
        ends = output
    else:
        # A word that a window's edge splits may be a secret that no pattern would now match.
        start, end = output[:_WINDOW], output[-_WINDOW:]
        ends = redact(f"{start.rstrip(_WORD_CHARACTERS)}\n{end.lstrip(_WORD_CHARACTERS)}")
    head, tail = cut_points(ends, min(limits.MAX_OUTPUT_CHARS, len(ends)))
    lines = _telling_lines(output, head, len(output) - (len(ends) - tail)) if of_command else []
    return "\n".join([ends[:head], CUT, *lines, *([CUT] if lines else []), ends[tail:]])


def stored_glimpse(output: str) -> str:
    """The opening of what is kept elsewhere anyway, such as a source file that was read."""
    if len(output) <= _GLIMPSE:
        return redact(output)
    # As above, a secret that starts within the glimpse may need the words after it to be known.
    opening = output[: 2 * _GLIMPSE]
    opening = redact(opening.rstrip(_WORD_CHARACTERS) if len(opening) < len(output) else opening)
    return f"{opening[: cut_points(opening, 2 * _GLIMPSE)[0]]}\n{CUT}"


def _telling_lines(output: str, start: int, end: int) -> list[str]:
    # Whole lines only: the rest of a line that was cut could pass for a line of its own.
    start, end = output.find("\n", start, end), output.rfind("\n", start, end)
    lines: list[bytes] = []
    while start < end and len(lines) < _MOST_TELLING_SCANNED:
        stop = output.find("\n", min(start + limits.MB, end))  # in slices, to spare memory
        matches = _TELLING_LINE.finditer(output[start:stop].encode("utf-8", "replace"))
        lines += [match.group() for match in islice(matches, _MOST_TELLING_SCANNED)]
        start = stop
    if len(lines) > _MOST_TELLING_LINES:
        del lines[_MOST_TELLING_LINES // 2 : -_MOST_TELLING_LINES // 2]
    return [stored_name(line.decode()) for line in lines]
