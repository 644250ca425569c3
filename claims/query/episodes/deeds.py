"""Tell work that was done from work that was only proposed."""

import re
from collections.abc import Sequence

from claims.query.episodes.commands import only_looks
from claims.query.search.passages import Archived
from claims.sources.turns import ToolKind
from claims.store.word_index.documents import Part

_MAKING = re.compile(
    r"\b(?:did|have|had) (?:i|we) (?:first |last |ever |finally )?"
    r"(?:add|implement|buil[dt]|ship|fix|remov|drop|delet|renam|switch|mov|migrat|upgrad|bump"
    r"|refactor|replac|enabl|disabl|set up)",
    re.IGNORECASE,
)
_OFFER = re.compile(
    r"\b(?:want me to|would you like|shall i|should i|if you(?: want|'d like)|which do you)\b",
    re.IGNORECASE,
)
_LAST_WORDS = 400  # characters


def asks_for_a_deed(question: str) -> bool:
    """ "When did I add retries?" does, and "When did I ask about retries?" does not."""
    return bool(_MAKING.search(question))


def only_proposed(turns: Sequence[Archived]) -> bool:
    """Whether these turns, up to their session's end, changed nothing and ended in an offer.

    The offer is needed because some transcripts record no calls.
    """
    replies = [turn.text for turn in turns if turn.part is Part.REPLY]
    offered = bool(replies and _OFFER.search(replies[-1][-_LAST_WORDS:]))
    return offered and not any(map(_may_change, turns))


def _may_change(turn: Archived) -> bool:
    if turn.call and turn.call.kind is ToolKind.SHELL:
        return not only_looks(turn.text)
    return bool(turn.call and turn.call.kind in (ToolKind.EDIT, ToolKind.SERVICE))
