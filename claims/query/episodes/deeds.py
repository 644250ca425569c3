"""Tell by how a session ends that work was only proposed, or was left to do."""

import re
from collections.abc import Sequence

from claims.query.episodes.lines import lines_of
from claims.query.episodes.standing import may_change
from claims.query.episodes.terms import Asked
from claims.query.search.passages import Archived
from claims.store.word_index.documents import Part

_MAKE = (
    r"(?:add|implement|buil[dt]|ship|fix|remov|drop|delet|renam|switch|mov|migrat|upgrad|bump"
    r"|refactor|replac|enabl|disabl|set up)"
)
_ASKED = re.compile(rf"(?i)\b(?:i|we|session) (?:first |last |ever |finally )?{_MAKE}(?:e|p?ed)?\b")
_REPORTED = re.compile(rf"(?im)(?:^|\bI(?:['’]ve| have)? ){_MAKE}p?ed\b")
_OFFER = re.compile(
    r"\b(?:want me to|would you like|shall i|should i|if you(?: want|'d like)|which do you)\b",
    re.IGNORECASE,
)
_LAST_WORDS = 400  # characters


def asks_for_a_change(question: str) -> bool:
    """ "When did I add retries?" does, and "When did I ask about retries?" does not."""
    return bool(_ASKED.search(question))


def only_proposed(turns: Sequence[Archived]) -> bool:
    """Whether these turns, up to their session's end, changed nothing and ended in an offer.

    Some transcripts record no calls, so what the replies say counts too.
    """
    replies = [turn.text for turn in turns if turn.part is Part.REPLY]
    offered = bool(replies and _OFFER.search(replies[-1][-_LAST_WORDS:]))
    return offered and not any(map(_REPORTED.search, replies)) and not any(map(may_change, turns))


def left_undone(turns: Sequence[Archived], asked: Asked) -> bool:
    """Whether the last word on the question's act is an open task, or an offer that nobody took up.

    "When did we swap the tables?" is not met by a plan that ends at "[ ] Swap the tables".
    """
    verb = next((n for n, term in enumerate(asked.terms) if term.is_the_act), None)
    changed = False
    for turn in reversed(turns) if verb is not None else ():
        changed = changed or may_change(turn)
        for line in reversed(lines_of(turn)) if turn.part <= Part.ACT else ():
            held = asked.held_in(line.text)
            if held[verb] and held.sum() > 1 and not line.output:
                is_offer = turn.part is Part.REPLY and _OFFER.search(line.text) and not changed
                if is_offer or line.text.startswith("[ ]"):
                    return True
                if turn.part is not Part.REPLY or changed or _REPORTED.search(line.text):
                    return False
    return False
