"""What a question wants from an episode, and the words that mark a line as giving it."""

import re
from enum import StrEnum


class Want(StrEnum):
    WHEN = "when"
    FIRST = "first"
    LAST = "last"
    WHY = "why"
    WHICH = "which"  # session or file
    COMMAND = "command"
    SEEN = "seen"  # this error, and what fixed it
    DECIDED = "decided"
    WHAT = "what"


DATED = (Want.WHEN, Want.FIRST, Want.LAST)
# For these the day or the session is the answer, and a quotation only shows that it is right.
BRIEF = (*DATED, Want.WHICH)

_CAUSE = (
    r"because|since|root cause|caus(?:e|ed|es|ing)|reason|rationale|why|due to|so that|otherwise"
    r"|(?:problem|issue|bug|culprit)(?: is| was|:)|which means|instead of|rather than|avoid\w*"
)
_FIX = r"fix(?:ed|es)?|solution|resolved|workaround|replaced|changed|now"
_CHOICE = r"decid\w+|decision|go(?:ing)? with|went with|chose|agreed|recommend\w*|settled|i'd"

CUES = {
    want: re.compile(rf"\b(?:{words})(?!\w)", re.IGNORECASE)
    for want, words in {
        Want.WHY: _CAUSE,
        Want.SEEN: f"{_CAUSE}|{_FIX}",
        Want.DECIDED: _CHOICE,
    }.items()
}
