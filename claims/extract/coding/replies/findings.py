"""What the agent found: the cause of a fault, or the answer that it was asked to check."""

import re

from claims.extract.coding.act import Act, Deed
from claims.extract.coding.gist import gist
from claims.extract.coding.quoting import said
from claims.extract.coding.replies.lines import MAX_REPLY, read_reply
from claims.extract.statement import Topic
from claims.sources.turns import Turn

_FAULT = r"(?:root cause|cause|issue|problem|bug|culprit|failure|error|crash|bottleneck)"
_DIAGNOSIS = re.compile(
    rf"(?i)^(?:found it\W+)?the (?:real |actual |underlying |main |core )?{_FAULT} "
    r"(?:here )?(?:is|was|comes from|came from|happens|happened|occurs|occurred)\b"
    r"(?! (?:now |already |fully )?(?:fixed|resolved|gone|clear|in|on|at)\b)"
    rf"|^(?:the )?(?:{_FAULT}|diagnosis)(?::| ?[—–]| -) "
    r"|^i (?:found|discovered|traced|confirmed) (?:that|the cause|the root cause|why)\b"
)
_CAUSE = re.compile(
    r"\b(?:was|were|is|are) caused by\b"
    r"|\b(?:fail(?:s|ed|ing)|broke(?: \w+){0,2}|crash(?:es|ed)|hangs|hung) because\b"
)
_DIAGNOSIS_HEADING = re.compile(
    rf"(?i)(?:the )?(?:{_FAULT}|diagnosis|what (?:went wrong|the bug was))(?: analysis| found)?:?$"
)
_TELLTALES = (
    *("cause", "issue", "problem", "bug", "culprit", "failure", "error", "crash", "bottleneck"),
    *("diagnosis", "went wrong", "i found", "i discovered", "i traced", "i confirmed"),
)
_VERDICT = re.compile(r"(?i)(?:yes|no|confirmed)(?:[,:]| ?[—–]| -) ")
_GUESS = re.compile(r"(?i)\b(?:might|may|maybe|perhaps|probably|likely|possibly|could be|if)\b")
_POINTING = re.compile(r"(?i)(?:it|this|that|they|these|but|so|and)\b")
_LEAST_WORDS = 3


def find_finding(turn: Turn, was_enquiry: bool) -> Act | None:
    """The first sentence that names a cause. After an enquiry, an opening yes or no will do."""
    opening = turn.text[:MAX_REPLY].lower()
    if not was_enquiry and not any(word in opening for word in _TELLTALES):
        return None  # most replies, which need not even be split into sentences
    for line in read_reply(turn.text):
        text = line.text
        if line.depth > 1 or line.introduces or _POINTING.match(text):
            continue
        is_headed = line.opens and not line.depth and _DIAGNOSIS_HEADING.match(line.heading)
        answers = was_enquiry and line.start == 0 and _VERDICT.match(text)
        is_diagnosis = is_headed or answers or _DIAGNOSIS.match(text) or _gives_cause(text)
        if is_diagnosis and not _GUESS.search(text) and len(gist(text)) > _LEAST_WORDS:
            claim = said("The agent found", turn, text)
            return Act(turn, line.start, line.end, Topic.FINDING, Deed.FOUND, claim, text)
    return None


def _gives_cause(text: str) -> bool:
    return "cause" in text and bool(_CAUSE.search(text))
