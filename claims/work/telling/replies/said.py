"""Words that might become a line of a report, and how they were come by."""

from enum import StrEnum
from typing import NamedTuple

from claims.work.telling.replies.outline import Sentence


class Sort(StrEnum):
    WRITTEN = "written"  # as the name of some work
    ASKED = "asked"
    CHANGE = "change"
    STATEMENT = "statement"


class Form(StrEnum):
    DEED = "deed"  # Added a frost map
    NAMED_DEED = "named deed"  # Frost map: added a legend
    PASSIVE = "passive"  # from "The frost map has been added"
    RESULT = "result"  # The map now shows frost
    EFFECT = "effect"  # from "This prevents blank tiles", or "Skips blank tiles" beneath a file
    HEADING = "heading"  # or a label that tells a change
    LIST = "list"  # Added: frost map; rain log
    CAUSE = "cause"  # The map was blank because no tile loaded
    VERDICT = "verdict"  # what stands under "Root cause" or "Conclusion"
    CHECKED = "checked"  # Traced the tiles through both caches
    STATEMENT = "statement"  # any other sentence that opens a reply or a section
    REMARK = "remark"  # one that follows those, or that has no plain subject
    ENQUIRY = "enquiry"  # Compared the two pumps
    REQUEST = "request"
    OFFER = "offer"  # the agent's, which the owner agreed to
    COMMENT = "comment"  # a reviewer's
    UNDER_WAY = "under way"
    TICKED = "ticked"
    TEST = "test"
    FILE = "file"
    BODY = "body"  # of a commit's message
    REASON = "reason"  # the fault that a plan mends
    DECISION = "decision"
    PLAN = "plan"
    COMMIT = "commit"
    PULL = "pull request"
    REVIEW = "review"
    SHIPPED = "shipped"
    # These can only be titles, since nothing shows that what they name was done.
    PROMPT = "prompt"
    NAME = "name"  # the client's, for the session
    DRAFT = "draft"  # a plan that was not accepted
    BRANCH = "branch"
    DOCUMENT = "document"

    @property
    def sort(self) -> Sort:
        return _SORTS.get(self, Sort.CHANGE)


FINDINGS = frozenset(
    {Form.CAUSE, Form.VERDICT, Form.CHECKED, Form.STATEMENT, Form.REMARK, Form.ENQUIRY, Form.REASON}
)
NAMES = frozenset({Form.PROMPT, Form.NAME, Form.DRAFT, Form.BRANCH, Form.DOCUMENT})
GIVEN = frozenset({Form.PLAN, Form.COMMIT, Form.PULL, Form.REVIEW, Form.SHIPPED})
_SORTS = {
    **dict.fromkeys(NAMES | GIVEN, Sort.WRITTEN),
    **dict.fromkeys(FINDINGS, Sort.STATEMENT),
    **dict.fromkeys((Form.PROMPT, Form.REQUEST, Form.OFFER, Form.UNDER_WAY), Sort.ASKED),
}


class Said(NamedTuple):
    text: str
    form: Form
    span: tuple[int, int]
    sentence: Sentence | None = None  # if it is from a reply
