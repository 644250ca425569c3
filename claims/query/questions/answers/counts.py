"""Answers "how many times" by counting, and lists what was counted."""

import re
from collections.abc import Sequence
from itertools import accumulate

from claims.english.plurals import counted
from claims.query.hits import to_hits
from claims.query.questions.answers import acts
from claims.query.questions.answers.days import day_and_words
from claims.query.questions.answers.declining import decline
from claims.query.questions.answers.occasions import occasions
from claims.query.questions.answers.wording import answer_of, statement, told
from claims.query.questions.case import Case, Lead
from claims.query.result import Answer

MOST_READ = 1000  # turns
_MOST_LISTED = 12
_LONGEST_LIST = 1000  # characters
_DEEDS = {
    acts.REQUEST: ("pull request", re.compile(r"\bmany (?:pull requests|prs)\b", re.I)),
    acts.COMMIT: ("commit", re.compile(r"\bmany commits\b", re.I)),
    acts.RELEASE: ("release", re.compile(r"\bmany releases\b", re.I)),
}
_NAMES = {
    acts.REQUEST: re.compile(r"request \S*([#!]\d+)"),
    acts.RELEASE: re.compile(r"\bv?(\d+(?:\.\d+)+(?:-[\w.]*\w)?)"),
}
_SAYS_HOW_OFTEN = re.compile(
    r"\b(?:twice|\w+ times|(?:every|each) \w+|once a \w+|daily|weekly|monthly)\b", re.IGNORECASE
)


def how_many(case: Case) -> Answer:
    for act, (noun, pattern) in _DEEDS.items():
        if pattern.search(case.intent.text):
            return _deeds(case, act, noun)
    leads = case.find(case.gist, case.matches, MOST_READ, acts=True)
    times = occasions(leads)
    same = [lead for lead in leads if lead.is_same and lead.happened]
    stated = [lead for lead in same if _SAYS_HOW_OFTEN.search(lead.sentence.text)][:3]
    if not (times or stated):
        return decline(case, leads, "is undated, and so cannot be counted")
    lines = []
    if times:
        at_least = "At least " if len(leads) >= MOST_READ or stated else ""
        lines = [f"{at_least}{counted(len(times), 'time')} on record, one for each separate date:"]
        lines += _latest([day_and_words(lead) for lead in times])
    if stated:
        lines += ["On how often, in so many words:", *(f"- {told(lead)}" for lead in stated)]
    if undated := sum(not (o.is_dated or o in stated or _is_counted(o, times)) for o in same):
        lines.append(f"Not counted: {counted(undated, 'mention')} with no date.")
    return answer_of(lines, [*times[-_MOST_LISTED:], *stated])


def _deeds(case: Case, act: acts.Act, noun: str) -> Answer:
    """Of coding sessions and repositories."""
    claims = acts.claims_of(act, case)
    rows = claims.order_by("said_order").values_list("pk", "project", "text")
    # A pull request that was opened and then merged has two claims, and so has a tagged release.
    name = _NAMES.get(act)
    distinct = {
        (project, found[1] if name and (found := name.search(text)) else pk): pk
        for pk, project, text in rows
    }
    if not distinct:
        return decline(case, case.leads)
    listed = sorted(distinct.values())[-_MOST_LISTED:]
    hits = to_hits(claims.filter(pk__in=listed).order_by("said_order"))
    case.seen |= {hit.id: hit for hit in hits}
    lines = [f"{counted(len(distinct), noun)} on record:"]
    return answer_of(lines + _latest([statement(hit, case.today) for hit in hits], len(distinct)))


def _latest(lines: Sequence[str], total: int = 0) -> list[str]:
    lengths = accumulate(map(len, lines[::-1][:_MOST_LISTED]))
    listed = lines[-max(1, sum(length <= _LONGEST_LIST for length in lengths)) :]
    earlier = (total or len(lines)) - len(listed)
    before = [f"{earlier:,} earlier, and then:"] if earlier > 0 else []
    return before + [f"- {line}" for line in listed]


def _is_counted(lead: Lead, times: Sequence[Lead]) -> bool:
    return any(lead.sentence.turn.said_on == one.sentence.turn.said_on for one in times)
