"""Dates a merge, and the first or last commit or release, by the record of those acts.

The session that is most about a pull request is the one that opened it, and a later one merges it.
"""

import re
from dataclasses import replace

from claims.dating.words import describe_days
from claims.query.episodes.wants import Want
from claims.query.hits import to_hits
from claims.query.questions.answers import acts, days
from claims.query.questions.answers.quoting import or_quoted
from claims.query.questions.answers.wording import answer_of, statement
from claims.query.questions.case import Case
from claims.query.result import Answer, When

_OF_A_REQUEST = re.compile(r"(?i)\b(?:pr|pull request)\b|#\d")
_ACTS = {"commit": acts.COMMIT, "release": acts.RELEASE}
ASKS = (
    r"^\W*(?:when|wh\w+ day)\b.*\b(?:(?:i|we|you) (?:first |last )?merge|merged"
    rf"|(?:first|last|latest) (?P<act>{'|'.join(_ACTS)}))\b"
)
_MOST_OTHERS = 3


def when_shipped(case: Case) -> Answer | None:
    asked = re.search(ASKS, case.intent.text.lower())
    merge = acts.REQUEST_MERGE if _OF_A_REQUEST.search(case.intent.text) else acts.MERGE
    act = _ACTS.get(asked["act"] if asked else "", merge)
    if not (case.intent.order or case.window or acts.topic_of(act, case)):
        return None  # "When was it merged?"
    claims = acts.claims_of(act, case)
    order = "said_order" if case.intent.order == "earliest" else "-said_order"
    hits = to_hits(claims.exclude(first=None).order_by(order)[: 1 + _MOST_OTHERS])
    day = hits[0].anchor.start if hits and hits[0].anchor else None
    if day is None:
        return days.when(case) if act is not acts.MERGE else None
    others = [] if case.intent.order else hits[1:]
    case.seen |= {hit.id: hit for hit in hits}
    lines = [f"{describe_days(day, day)}.", statement(hits[0], case.today, day=day)]
    lines += ["Also:"] * bool(others) + [f"- {statement(hit, case.today)}" for hit in others]
    return answer_of(lines, when=When(day, day, "anchor"))


def or_not_on_record(case: Case, own: Answer, want: Want) -> Answer:
    """A session that only speaks of a merge or a release gives it no day."""
    if own.found:
        return own
    quoted = or_quoted(case, own, want)
    if not quoted.found:
        return quoted
    text = f"The memory has no record of that. The closest is o{quoted.text[1:]}"
    return replace(quoted, text=text, found=False, when=None)
