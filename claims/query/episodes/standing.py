"""Tell the lines of an episode that show work done from those that only speak of it.

"Use PNG for now, unless we add a HEIC step" has every word of "When did we add the HEIC step?".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from claims.english.given_names import is_given_name
from claims.english.tagging import is_known
from claims.extract.coding.places import is_a_plan
from claims.query.episodes.commands import only_looks
from claims.query.episodes.lines import Line, is_message, lines_of
from claims.query.episodes.terms import Asked, Sort
from claims.query.search.passages import Archived
from claims.sources.turns import Outcome, ToolKind
from claims.store.word_index.documents import Part

# A word from which on, to the end of its sentence, things are supposed or put off.
_SUPPOSES = re.compile(
    r"(?i)\b(?:would|could|might|may|unless|if|consider\w*|recommend\w*|suggest\w*|propos\w+|maybe"
    r"|optional\w*|either|want me|shall i|should i|still|need to|needs|waiting|defer\w*)\b"
    r"|['’](?:d|ll need)\b"
)
DENIES = re.compile(
    r"(?i)\b(?:not|no|never|without|instead of|rather than|omit\w*|skip\w*)\b|n['’]t\b"
)
_NOT_DONE = re.compile(r"(?i)\b(?:I|we)(?: have| had| did|['’]ve)(?:n['’]t| not)\b")
# And one that makes its whole sentence so.
_PUT_OFF = re.compile(
    r"(?i)\b(?:later|future|follow-?ups?|deferred|out of scope|yet|option \w|todo)\b|^\W*\[[ ~]\]"
)
_OF_IDEAS = re.compile(
    r"(?i)\b(?:next|remaining|to.?do|follow.?ups?|options?|ways|propos\w+|suggest\w*|recommend\w*"
    r"|not|would|could|future|scope|alternatives?|defer\w*|later|if|open|approaches|gaps?|missing"
    r"|non-goals?|limitations?)\b"
)
_REPORTS = re.compile(r"\W*I(?:['’]ve| have)? (?:\w+ly )?(?!need)(?:\w+ed|wrote|built|made|set)\b")
_POLITE = re.compile(r"(?i).{0,20}?\b(?:[cw]ould (?:you|we)|i['’]d like|need to|maybe|if)\b")
_NAME = re.compile(r"(?<![\w/.])@\w+|\b[A-Z][a-z]{2,}\b")
_SHORT_LEAD = 30  # characters
_OF_PLANS = re.compile(r"(?i)plan|research|spec|design|wr[io]te")
_WHETHER = re.compile(r"(?i)(?:is|are|does|do we|has|have we|should)\b.*\?\W*$")
_ONLY_FILES = re.compile(r"\bgh issue (?:create|comment)\b")


class Held(NamedTuple):
    """A line, and which of the question's terms it has."""

    line: Line
    terms: NDArray[np.bool_]
    real: NDArray[np.bool_]  # those that it does not suppose, deny or put off
    shows_work: bool  # it is a commit, a change, or the words around one


def held_lines(turns: Sequence[Archived], asked: Asked, changed: bool) -> Iterator[Held]:
    """`changed` says whether their episode, or the one after it, changed anything."""
    # What was removed is spoken of as gone: "a timer instead of the frost mode".
    undoes = any(term.sort is Sort.UNDOING for term in asked.terms)
    cues = (_SUPPOSES,) if asked.denies else (_SUPPOSES, _NOT_DONE if undoes else DENIES)
    for turn in (turn for turn in turns if turn.part <= Part.ACT):
        shows_work, is_idea = may_change(turn) if turn.part is Part.ACT else changed, False
        for line in _with_their_leads(lines_of(turn)):
            is_idea = bool(_OF_IDEAS.search(line.text)) if line.heading else is_idea
            if (line.output and not shows_work) or not (hits := asked.hits(line.text)):
                continue
            terms, real = np.zeros((2, len(asked.terms)), bool)
            until = 0 if is_idea and not line.heading else _real_until(line, cues)
            terms[[number for _, number in hits]] = True
            real[[number for at, number in hits if at < until]] = True
            yield Held(line, terms, real, shows_work or _is_a_report(line))


def names_someone(turns: Sequence[Archived], asked: Asked, question: str) -> bool:
    """Whether a line with the question's words has a name, or a handle, that the question lacks."""
    lines = (held.line for held in held_lines(turns, asked, changed=True) if not held.line.code)
    return any(
        name not in question
        and (name[0] == "@" or is_given_name(name) or not is_known(name.lower()))
        for line in lines
        for name in _NAME.findall(line.text)
    )


def may_change(turn: Archived) -> bool:
    if turn.call is None or turn.call.outcome in (Outcome.DENIED, Outcome.FAILED):
        return False
    if turn.call.kind is ToolKind.SHELL:
        return not (only_looks(turn.text) or _ONLY_FILES.search(turn.text))
    return turn.call.kind in (ToolKind.EDIT, ToolKind.SERVICE)


def only_plans(turns: Sequence[Archived], question: str) -> bool:
    """Whether all that they edit is plans and notes, though the question is about the work."""
    edits = (turn for turn in turns if turn.call and turn.call.kind is ToolKind.EDIT)
    are_plans = [is_a_plan(turn.text) for turn in edits if may_change(turn)]
    return bool(are_plans) and all(are_plans) and not _OF_PLANS.search(question)


def _with_their_leads(lines: Sequence[Line]) -> Iterator[Line]:
    """ "Removed:" above "- the frost mode" is one statement."""
    lead = ""
    for line in lines:
        is_item = line.text.startswith(("- ", "* "))
        yield replace(line, text=f"{lead} {line.text}") if lead and is_item else line
        if not (is_item or line.runs_on):
            lead = line.text if line.text.endswith(":") and len(line.text) < _SHORT_LEAD else ""


def _is_a_report(line: Line) -> bool:
    """Some transcripts record no calls, so what a reply says was done counts too."""
    return line.turn.part is Part.REPLY and bool(_REPORTS.match(line.text))


def _real_until(line: Line, cues: Sequence[re.Pattern[str]]) -> int:
    """A request is put as a question or a wish, and a commit's subject may mend what is "not"."""
    text, turn = line.text, line.turn
    if not line.code and (_PUT_OFF.search(text) or (turn.part is Part.REPLY and text[-1] == "?")):
        return 0
    if turn.part is Part.PROMPT and _WHETHER.match(text):
        return 0
    if line.code or is_message(turn):
        return len(text)
    opening = _POLITE.match(text) if turn.part is Part.PROMPT else None
    found = (cue.search(text, opening.end() if opening else 0) for cue in cues)
    return min((cue.start() for cue in found if cue), default=len(text))
