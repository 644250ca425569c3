"""Of the lines that tell an exchange's changes, choose the one or two that a report shows."""

import re
from collections.abc import Collection, Iterator, Sequence

from claims.extract.coding.gist import gist
from claims.work.telling.exchanges import Exchange
from claims.work.telling.part import FOLDED, LEADS, SHOWN, Kind, Line
from claims.work.telling.replies.phrases import telling_words
from claims.work.telling.wording import in_words

# The least weight of a line that alone tells a change, of one that tells a part of a plan or of a
# large change, of any other, and of one among many commits.
_ALONE, _PART, _BESIDE, _AMONG_COMMITS = 1.05, 1.45, 1.85, 2.5
_LARGE = 5  # files
_MOST_DETAILS, _MOST_FINDINGS = 1, 3  # that a part shows
_ADDS_TESTS = re.compile(r"Add|Wr[io]te|Fix")
_OBJECTS = re.compile(r"(?i)\b(?:not|no|instead|wrong|revert|undo|never)\b|n['’]t\b")
_PASTED_FAULT = re.compile(r"(?im)^(?:error|fatal|fail)\b")
_STILL_BROKEN = re.compile(
    r"(?i).{0,25}\bstill (?:\w+ ){0,2}(?:not|no|\w+n['’]?t|fail\w*|broken|the same)\b"
)


def chosen(lines: Sequence[Line], exchange: Exchange, details: Collection[str]) -> Iterator[Line]:
    """Every line that still holds, with a weight that shows it or folds it away.

    The best is shown. Another is, if it answers another part of what was asked, or tells more of a
    change to several files. Where a plan or a commit tells the change already, even the best must
    add to that. `details` are the texts that are about the insides of the code.
    """
    used, shown = set(exchange.told), 0
    for line in sorted(
        lines, key=lambda line: (bool(exchange.plans) and line.text in details, -line.weight)
    ):
        if line.weight <= 0 or _is_undone(line, exchange):
            continue
        if _is_minor(line, exchange):
            shows = False
        elif shown or exchange.told:
            # A plan's heading says what was wanted, so even a detail may say how it was done.
            is_best = line.weight >= _PART and not (shown or exchange.commit_follows)
            may_tell = line.text not in details or is_best
            shows = may_tell and _adds(line, exchange, used, shown)
        else:
            shows = line.weight >= _ALONE and not (exchange.commit_follows and line.text in details)
        if not shows:
            yield line._replace(weight=min(line.weight, FOLDED))
            continue
        size = 0.08 * min(len(exchange.files), _LARGE)
        second = min(max(line.weight, SHOWN), LEADS - 0.1)
        weight = second if shown else max(line.weight, LEADS) + size
        yield line._replace(weight=weight)
        used, shown = used | gist(line.text), shown + 1


def thinned(lines: Sequence[Line], details: Collection[str]) -> list[Line]:
    """A long session has many exchanges. Fold all but its best details and findings."""
    room = {Kind.DEED.value: _MOST_DETAILS, Kind.FINDING.value: _MOST_FINDINGS}
    folded = set()
    for line in sorted(lines, key=lambda line: -line.weight):
        if line.weight >= SHOWN and (line.kind == Kind.FINDING or line.text in details):
            room[line.kind] = room.get(line.kind, 0) - 1
            if room[line.kind] < 0:
                folded.add(line.text)
    return [line._replace(weight=FOLDED) if line.text in folded else line for line in lines]


def _adds(line: Line, exchange: Exchange, used: set[str], shown: int) -> bool:
    own = telling_words(in_words(line.text))
    new, files = own - used, len(exchange.files)
    # A request and its report are one thing in two wordings, which share few words.
    is_request = line.kind in (Kind.TASK, Kind.TODO)
    if shown and is_request and len(own & used) > (len(exchange.episodes) > 1):
        return False
    if exchange.is_committed:
        least, most = _BESIDE, 1
    elif not shown:
        return line.weight >= _PART and len(new) >= 3
    else:
        least, most = _PART if files >= _LARGE else _BESIDE, min(files, 2)
    was_asked = len(new & exchange.topic.terms) >= 2
    return line.weight >= least and (was_asked or (len(new) >= 3 and shown < most))


def _is_minor(line: Line, exchange: Exchange) -> bool:
    """A try that did not help, the upkeep of tests, or a step between many commits."""
    prompt = exchange.following and exchange.following.prompt
    if prompt and _STILL_BROKEN.match(prompt.turn.text):
        return True
    if exchange.mends_tests and not (exchange.wants_tests or _ADDS_TESTS.match(line.text)):
        return True
    return exchange.among_commits and line.weight <= _AMONG_COMMITS


def _is_undone(line: Line, exchange: Exchange) -> bool:
    """The next prompt objects, and quotes it or opens with its words. Files then changed again."""
    following = exchange.following
    said = following.prompt.turn.text if following and following.prompt and following.files else ""
    if len(said) > 400 or _PASTED_FAULT.search(said) or not _OBJECTS.search(said):
        return False
    if line.text.replace("`", "").lower() in said.replace("`", "").lower():
        return True
    shared = gist(said) & gist(line.text)
    return bool(_OBJECTS.search(said[:60])) and 2 * len(shared) >= len(gist(line.text))
