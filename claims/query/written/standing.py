"""Claims that must not be told as plain facts, and the words that tell them rightly."""

import re
from dataclasses import dataclass
from datetime import date

from claims.dating.anchor import Mood
from claims.query.listing.sections import caveat
from claims.query.result import Hit


@dataclass(frozen=True, slots=True)
class Standing:
    label: str  # shown to the model, and added to a sentence that has none of the `words`
    words: re.Pattern[str]


_PLAN = re.compile(r"(?i)\b(?:plan(?:s|ned|ning)?|intend\w*|scheduled|meant to|going to|due)\b")
PLANNED = Standing("a plan", _PLAN)
UNCONFIRMED = Standing("a plan, not known to have happened", _PLAN)
CANCELLED = Standing("a plan that was cancelled", re.compile(r"(?i)\bcancel|\bcalled (?:\w+ )?off"))
RETIRED = Standing(
    "retired: it no longer holds",
    re.compile(r"(?i)\b(?:no longer|until|retired|ended|used to|former(?:ly)?|previously)\b"),
)

_BY_CAVEAT = {"cancelled": CANCELLED, "retired": RETIRED, "unconfirmed": UNCONFIRMED}


def standing_of(hit: Hit, today: date) -> Standing | None:
    planned = hit.anchor is not None and hit.anchor.mood is Mood.PLANNED
    return _BY_CAVEAT.get(caveat(hit, today), PLANNED if planned else None)
