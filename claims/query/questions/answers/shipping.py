"""Answers "when was it merged" from the record of merges.

The session that is most about a pull request is the one that opened it, and a later one merges it.
"""

import re
from dataclasses import replace

from claims.dating.words import describe_days
from claims.extract.statement import Topic
from claims.query.episodes.wants import Want
from claims.query.hits import to_hits
from claims.query.questions.answers import days
from claims.query.questions.answers.acts import acts_with_its_words
from claims.query.questions.answers.quoting import or_quoted
from claims.query.questions.answers.wording import answer_of, statement
from claims.query.questions.case import Case
from claims.query.result import Answer, When

ASKS = r"^\W*(?:when|wh\w+ day)\b.*(?:\b(?:i|we|you) (?:first |last )?merge\b|\bmerged\b)"
_OF_A_REQUEST = re.compile(r"(?i)\b(?:pr|pull request)\b|#\d")
_WORDS_THE_ASKING = re.compile(r"merged?|pull|request|pr|branch|main|master|day")
_MOST_OTHERS = 3


def when_merged(case: Case) -> Answer:
    topics = [Topic.PULL_REQUEST] + [Topic.COMMIT] * (not _OF_A_REQUEST.search(case.intent.text))
    merges = acts_with_its_words(case, topics, _WORDS_THE_ASKING)
    hits = to_hits(merges.filter(text__regex=r"^The \w+ merged ").order_by("said_order"))
    dated = [(hit, hit.anchor.start) for hit in hits if hit.anchor and hit.anchor.start]
    if not dated:
        return days.when(case)
    (hit, day), *others = dated if case.intent.order == "earliest" else dated[::-1]
    also = [one for one, _ in others[:_MOST_OTHERS]]
    case.seen |= {one.id: one for one in (hit, *also)}
    lines = [f"{describe_days(day, day)}.", statement(hit, case.today, day=day)]
    lines += ["Also:"] * bool(also) + [f"- {statement(one, case.today)}" for one in also]
    return answer_of(lines, when=When(day, day, "anchor"))


def or_not_on_record(case: Case, own: Answer, want: Want) -> Answer:
    """A session that only speaks of a pull request gives its merge no day."""
    if own.found:
        return own
    quoted = or_quoted(case, own, want)
    if not (quoted.found and _OF_A_REQUEST.search(case.intent.text)):
        return quoted
    text = f"The memory has no record of that merge. The closest is o{quoted.text[1:]}"
    return replace(quoted, text=text, found=False, when=None)
