"""Answers that quote the sentence which holds the fact: what, who, why, and a slot's value."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

from claims.dating.timing import Tense
from claims.dating.words import describe_days
from claims.query.listing.pages import day_of
from claims.query.questions.answers.declining import decline
from claims.query.questions.answers.details import YES_OR_NO, adds_a_name, detail_asked
from claims.query.questions.answers.wording import answer_of, bulleted, statement, told
from claims.query.questions.case import Case, Lead
from claims.query.questions.ranking.search import is_outdated
from claims.query.questions.sentences.clauses import REFERS_BACK, Stance
from claims.query.result import Answer

_AS_GOOD = 0.8  # of the best score
_BESIDE_THE_POINT = 0.75  # and of it, below which the question is about another sentence
_MOST_WORDS = 0.62  # the share of the question's words that a sentence needs, if it lacks the act
_WITH_REASON = 0.6  # and of it, for a sentence that gives a reason
_MOST_DIRECT = 3
_MOST_LISTED = 10
_BECAUSE = re.compile(
    r"\b(?:because|cause|cos|since|as (?:i|it|we|the)|so that|due to|thanks to|reason|why"
    r"|in order to|led (?:me )?to|inspired|traced)\b",
    re.IGNORECASE,
)
# These give a reason only after the act: "skipped it, too tired", "went out to buy milk".
_AFTERWARDS = re.compile(
    r"\b(?:too \w+|so|after|to (?!the|a|an|my|our|his|her)[a-z]+)\b|[:;–—]| - "
)
_ASKS_WISH = re.compile(
    r"\b(?:want|wish|hope|think|consider|need|dream|plan|decid|would|might|should)", re.I
)


def fact(case: Case) -> Answer:
    return _quoting(case, *detail_asked(case.intent.text))


def who(case: Case) -> Answer:
    def says_who(lead: Lead) -> bool:
        did_it = lead.gist.act is not None and not lead.gist.actor  # so its speaker will do
        return did_it or adds_a_name(lead)

    return _quoting(case, says_who, "names nobody")


def why(case: Case) -> Answer:
    """The reason is in the sentence that tells of the thing, or in the one after it."""
    leads = answering(case)
    for lead in (one for one in leads if one.score >= _WITH_REASON * leads[0].score):
        sentence, focus = lead.sentence, lead.agreement.focus
        after = " ".join(sentence.spelt[focus + 1 :])
        follows = "so" in sentence.words[not sentence.earlier : focus]
        if follows or _BECAUSE.search(sentence.text) or _AFTERWARDS.search(after):
            return answer_of([told(lead)], [lead])
        lead.continued = tuple(one for one in sentence.later[:1] if one.is_open and not one.asks)
        if any(_BECAUSE.search(one.text) for one in lead.continued):
            return answer_of([told(lead)], [lead])
    return decline(case, leads or case.leads, "gives no reason in so many words")


def slot(case: Case) -> Answer:
    """Where someone lives or works: the claims know which value replaced which."""
    filling = [one for one in case.ranked if one.in_slot and one.answers and one.share > 0.99]
    filling = filling or [one for one in case.ranked if one.in_slot and len(case.intent.terms) == 1]
    if case.window:
        filling = [one for one in filling if one.hit.reading]
    elif case.intent.formerly:
        filling = [one for one in filling if one.hit.status == "retired"]
    else:
        current = [one for one in filling if not is_outdated(one.hit, case.intent, case.today)]
        filling = current or filling
    if not filling:  # a coding session's "address" or "work" is seldom the owner's
        gives, lack = detail_asked(case.intent.text)
        return _quoting(case, lambda lead: not lead.is_coding and gives(lead), lack)
    hits = [one.hit for one in filling if one.score >= _AS_GOOD * filling[0].score]
    if case.intent.order:
        hits.sort(key=day_of, reverse=case.intent.order == "latest")
    hits = hits[: _MOST_LISTED if case.window else _MOST_DIRECT]
    case.seen |= {hit.id: hit for hit in hits}
    return answer_of(bulleted([statement(hit, case.today) for hit in hits]))


def answering(case: Case, leads: Sequence[Lead] | None = None) -> list[Lead]:
    """The leads that tell of the same thing, best first. What still holds comes before the rest."""
    intent = case.intent
    # "Did I go?" is answered by "I didn't go", and "What do I want?" by a wish.
    stances = {
        Stance.TOLD: True,
        Stance.DENIED: intent.denies
        or "decid" in intent.text
        or bool(YES_OR_NO.match(intent.text)),
        Stance.SUPPOSED: intent.tense is Tense.FUTURE or bool(_ASKS_WISH.search(intent.text)),
        Stance.INTENDED: intent.tense is not Tense.PAST or bool(_ASKS_WISH.search(intent.text)),
    }
    same = [
        lead
        for lead in (case.leads if leads is None else leads)
        if lead.is_same and not lead.sentence.asks and stances[lead.agreement.stance]
    ]
    current = [o for o in same if not (o.hit and is_outdated(o.hit, intent, case.today))]
    return same if case.window or intent.formerly else current or same


def said_on(lead: Lead) -> date:
    return lead.sentence.turn.said_on or date.min


def _quoting(case: Case, gives: Callable[[Lead], bool], lack: str) -> Answer:
    least = _BESIDE_THE_POINT * max((lead.score for lead in case.leads if lead.is_same), default=0)
    same = [
        lead
        for lead in answering(case)
        if lead.score >= least or lead.agreement.share > 0.99
        if lead.agreement.has_act or lead.agreement.share >= _MOST_WORDS
    ]
    leads = [lead for lead in same if gives(lead)]
    leads = leads or [lead for lead in map(_run_on, same) if lead.continued and gives(lead)]
    if not leads:
        return decline(case, case.leads, lack if same else "has too few of its words")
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
