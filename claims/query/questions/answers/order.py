"""Answers "which came first": each event is dated, and the days are compared."""

import re

from claims.query.questions.answers.days import day_and_words
from claims.query.questions.answers.declining import decline
from claims.query.questions.answers.elapsed import elapsed
from claims.query.questions.answers.occasions import occasions
from claims.query.questions.answers.wording import answer_of
from claims.query.questions.case import Case
from claims.query.result import Answer

_WHICH = (
    r"^\W*(?:which|what)\b[^,:]*?\b(?:first|earlier|later|last|more recent(?:ly)?)[,:] "
    r"(?P<one>.+?),? or (?P<other>.+)"
)
_BEFORE_OR_AFTER = (
    r"^\W*(?P<this>(?:did|was|were) .+?) (?:before or after|after or before) (?P<that>.+)"
)
TWO_EVENTS = f"{_WHICH}|{_BEFORE_OR_AFTER}"
_WHO_DID = re.compile(r"\bdid (?P<actor>\w+) (?P<act>\w+) ", re.IGNORECASE)


def which_came_first(case: Case) -> Answer:
    ends = []
    for event in _events(case.intent.text):
        leads = case.about(event)
        times = occasions(leads)
        if len(times) != 1:
            lack = "is one of several times" if times else "is undated"
            return decline(case, times or leads, lack)
        ends += [(lead.dating, lead) for lead in times if lead.dating]
    ends.sort(key=lambda end: end[0].first)
    (earlier, _), (later, _) = ends
    leads = [lead for _, lead in ends]
    if earlier.overlaps(later):
        lines = ["The memory does not know which came first, because their days overlap:"]
        return answer_of(lines + [f"- {day_and_words(one)}" for one in leads], leads, found=False)
    gap = elapsed((earlier.first, earlier.last), (later.first, later.last))
    lines = [f"First, {day_and_words(leads[0])}", f"Then, {gap} later, {day_and_words(leads[1])}"]
    return answer_of(lines, leads)


def _events(question: str) -> list[str]:
    """Each as it would follow "when": of "Which did I buy first, a bike…", "did I buy a bike"."""
    found = re.search(TWO_EVENTS, question, re.IGNORECASE)
    events = [event.rstrip("?. ") for event in found.groups() if event] if found else []
    who = _WHO_DID.search(question) if found and found["one"] else None
    if who is None:
        return events
    act = "" if who["act"].lower() == "do" else f"{who['act']} "
    return [f"did {who['actor']} {act}{event}" for event in events]
