"""Answers that quote the sentence which holds the fact: what, who, why, and a slot's value."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from claims.dating.timing import Tense
from claims.dating.words import describe_days
from claims.extract.statement import SlotName
from claims.query.listing.pages import day_of
from claims.query.questions.answers.declining import decline, does_not_know
from claims.query.questions.answers.details import YES_OR_NO, detail_asked
from claims.query.questions.answers.wording import answer_of, bulleted, statement, told
from claims.query.questions.case import Case, Lead
from claims.query.questions.ranking.search import is_outdated
from claims.query.questions.sentences.stance import Stance
from claims.query.questions.vocabulary import REFERS_BACK
from claims.query.result import Answer

_AS_GOOD = 0.8  # of the best score
_BESIDE_THE_POINT = 0.75  # and of it, below which the question is about another sentence
_MOST_DIRECT = 3
_MOST_LISTED = 10
_WHY_NOT = re.compile(r"(?i)\W*why did(?:n['’]t| (?:i|we) not)\b")
_ASKS_WISH = re.compile(
    r"\b(?:want|wish|hope|think|consider|need|dream|plan|decid|would|might|should)", re.I
)


def fact(case: Case) -> Answer:
    return _quoting(case, case.leads)


def slot(case: Case) -> Answer:
    """Where someone lives or works: the claims know which value replaced which."""
    filling = [one for one in case.ranked if one.in_slot and one.answers and one.share > 0.99]
    filling = filling or [one for one in case.ranked if one.in_slot and len(case.intent.terms) == 1]
    is_over = False
    if case.window:
        filling = [one for one in filling if one.hit.reading]
    elif case.intent.formerly:
        filling = [one for one in filling if one.hit.status == "retired"]
    else:
        current = [one for one in filling if not is_outdated(one.hit, case.intent, case.today)]
        filling = current or filling
        is_over = not current and case.intent.tense is Tense.PRESENT
    if not filling:
        return _quoting(case, list(filter(_fills_the_slot, case.leads)))
    hits = [one.hit for one in filling if one.score >= _AS_GOOD * filling[0].score]
    if case.intent.order:
        hits.sort(key=day_of, reverse=case.intent.order == "latest")
    hits = hits[: _MOST_LISTED if case.window else _MOST_DIRECT]
    case.seen |= {hit.id: hit for hit in hits}
    lines = bulleted([statement(hit, case.today) for hit in hits])
    return answer_of([does_not_know(case), *lines] if is_over else lines, found=not is_over)


def _fills_the_slot(lead: Lead) -> bool:
    """ "I work at Kestrel" does, but not "I worked on a sketch", nor a session's "address"."""
    intent, clause, parsed = lead.case.intent, lead.agreement.clause, lead.sentence.parsed
    act = lead.gist.act
    if lead.is_coding or not act or act.term != intent.terms[0] or SlotName.MANAGER in intent.slots:
        return not lead.is_coding
    placing = (
        ("at", "for", "as") if SlotName.EMPLOYER in intent.slots else ("in", "at", "near", "on")
    )
    is_bygone = parsed.is_past(clause) and not clause.group and intent.tense is Tense.PRESENT
    following = next((parsed.words[at] for at in clause.rest if parsed.tags[at] != "AV0"), "")
    is_told = lead.agreement.focus == clause.verb and clause.parent is None
    return is_told and following in placing and not is_bygone


def answering(case: Case, leads: Sequence[Lead] | None = None) -> list[Lead]:
    """The leads that tell of the same thing, best first. What still holds comes before the rest."""
    intent = case.intent
    asks_why_not = bool(_WHY_NOT.match(intent.text))
    asks_for_a_wish = bool(_ASKS_WISH.search(intent.text))
    # "Did I go?" is answered by "I didn't go", and "What do I want?" by a wish.
    stances = {
        Stance.TOLD: not asks_why_not,
        Stance.DENIED: intent.denies
        or "decid" in intent.text
        or bool(YES_OR_NO.match(intent.text)),
        Stance.SUPPOSED: intent.tense is Tense.FUTURE or asks_why_not or asks_for_a_wish,
        Stance.INTENDED: intent.tense is not Tense.PAST or asks_for_a_wish,
    }
    same = [
        lead
        for lead in (case.leads if leads is None else leads)
        if lead.is_same and not lead.sentence.asks and stances[lead.agreement.stance]
    ]
    if intent.tense is Tense.PAST and YES_OR_NO.match(intent.text):
        same = [lead for lead in same if not _is_advice(lead)]
    current = [o for o in same if not (o.hit and is_outdated(o.hit, intent, case.today))]
    return same if case.window or intent.formerly else current or same


def _is_advice(lead: Lead) -> bool:
    """What a chat's assistant says of how things are does not tell how one of them went."""
    is_past = lead.sentence.parsed.is_past(lead.agreement.clause)
    return "assistant" in lead.sentence.turn.author and not is_past


def said_on(lead: Lead) -> date:
    return lead.sentence.turn.said_on or date.min


def _quoting(case: Case, found: Sequence[Lead]) -> Answer:
    detail = detail_asked(case.intent.text)
    least = _BESIDE_THE_POINT * max((lead.score for lead in found if lead.is_same), default=0)
    same = [
        lead
        for lead in answering(case, found)
        if lead.score >= least or lead.agreement.share > 0.99
    ]
    leads = [lead for lead in same if detail.is_in(lead)]
    leads = leads or [lead for lead in map(_run_on, same) if lead.continued and detail.is_in(lead)]
    if not leads:
        return decline(case, same or found, detail.lack if same else "")
    best = [lead for lead in leads if lead.score >= _AS_GOOD * leads[0].score]
    if case.intent.order:
        best.sort(key=_happened_on, reverse=case.intent.order == "latest")
    best = list({lead.sentence.text: lead for lead in best}.values())
    best = best[: _MOST_LISTED if case.intent.many or case.window else _MOST_DIRECT]
    lines = bulleted([told(lead) for lead in best])
    window = case.window
    if window and all(not o.is_dated and window.first <= said_on(o) <= window.last for o in best):
        lines.insert(0, f"Said in {describe_days(window.start, window.end)}, and not dated:")
    return answer_of(lines, best)


def _run_on(lead: Lead) -> Lead:
    """With the next sentence, if that goes on about it: "He proposed to Hanna."."""
    following = lead.sentence.later[:1]
    goes_on = (
        one for one in following if one.is_open and not REFERS_BACK.isdisjoint(one.words[:1])
    )
    return replace(lead, continued=tuple(goes_on))


def _happened_on(lead: Lead) -> date:
    return lead.dating.first if lead.dating else date.min
