"""Answers that quote the sentence which holds the fact: what, who, why, and a slot's value."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from claims.dating.lexicon import NUMBERS, word_set
from claims.dating.timing import Tense
from claims.dating.words import describe_days
from claims.english.stems import stem
from claims.query.listing.pages import day_of
from claims.query.questions.answers.declining import decline
from claims.query.questions.answers.wording import answer_of, bulleted, statement, told
from claims.query.questions.case import Case, Lead
from claims.query.questions.ranking.search import is_outdated
from claims.query.questions.sentences.actors import is_named
from claims.query.questions.sentences.clauses import REFERS_BACK, Stance, is_content, is_qualified
from claims.query.questions.sentences.story import question_before
from claims.query.questions.vocabulary import forms_of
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
_YES_OR_NO = re.compile(r"\W*(?:did|do|does|is|are|am|was|were|have|has|can|will)\b", re.IGNORECASE)
_ASKS_WHAT = re.compile(r"\b(?:what|which|where|how)\b", re.IGNORECASE)
_ASKS_WISH = re.compile(
    r"\b(?:want|wish|hope|think|consider|need|dream|plan|decid|would|might|should)", re.I
)
_ASKS_NAME = re.compile(r"\b(?:called|named?)\b", re.IGNORECASE)
_ASKS_NUMBER = re.compile(r"\bhow (?:much|many|old|far)\b|\b(?:number|price|cost)\b", re.IGNORECASE)
_ASKS_COUNT = re.compile(r"\bhow many (\w+)", re.IGNORECASE)
_ASKS_SORT = re.compile(
    r"\b(?:what|which) (?!d(?:id|o|oes) )(?:(?:kind|sort|type)s? of )?(?:\w+ )??(\w+) "
    r"(?:did|do|does|ha[sd]|have)\b",
    re.IGNORECASE,
)
_ASKS_PLACE = re.compile(r"\W*where\b", re.IGNORECASE)
_PLACING = word_set("in at to from near on along around by inside under behind visited")
_DESCRIBING = word_set("is was are were : - , like called named about of for on")
_NUMBER = re.compile(
    rf"\d|\b(?:{'|'.join(NUMBERS)}|dozen|hundred|thousand|free|both)\b(?<!the one)(?<!only one)"
    r"(?!(?<=one) of)",
    re.IGNORECASE,
)
_NEAR_ITS_NOUN = 3  # tokens, as in "two old red bikes"


def fact(case: Case) -> Answer:
    question = case.intent.text
    if _ASKS_NAME.search(question):
        return _quoting(case, _adds_a_name, "gives no name")
    if counted := _ASKS_COUNT.search(question):
        return _quoting(case, partial(_counts, counted[1]), "does not say how many")
    if _ASKS_NUMBER.search(question):
        return _quoting(case, _has_a_number, "has no number")
    if sort := _ASKS_SORT.search(question):
        return _quoting(case, partial(_says_which, sort[1]), "does not say which")
    if _ASKS_PLACE.match(question):
        return _quoting(case, _adds_a_place, "names no place")
    if _YES_OR_NO.match(question) or not _ASKS_WHAT.search(question):
        return _quoting(case)
    return _quoting(case, _adds_a_word, "says no more than the question")


def who(case: Case) -> Answer:
    def says_who(lead: Lead) -> bool:
        did_it = lead.gist.act is not None and not lead.gist.actor  # so its speaker will do
        return did_it or _adds_a_name(lead)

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
    if not filling:
        return fact(case)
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
        Stance.DENIED: intent.denies or bool(_YES_OR_NO.match(intent.text)),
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


def _quoting(
    case: Case, gives: Callable[[Lead], bool] = lambda lead: True, lack: str = ""
) -> Answer:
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


def _has_a_number(lead: Lead) -> bool:
    return any(_NUMBER.search(one.text) for one in lead.sentences)


def _counts(noun: str, lead: Lead) -> bool:
    """ "I took 40 photos" counts them, and "I took photos for two hours" does not."""
    nouns = {stem(form) for form in forms_of(noun.lower())}
    if (asked := question_before(lead.sentence)) and not nouns.isdisjoint(asked.stems):
        return _has_a_number(lead)
    return any(
        _NUMBER.search(" ".join(one.words[max(0, at - _NEAR_ITS_NOUN) : at + 1]))
        for one in lead.sentences
        for at, word in enumerate(one.stems)
        if word in nouns
    )


def _says_which(noun: str, lead: Lead) -> bool:
    """For "What kind of bread?", "I baked rye bread" and "I baked a bagel" do; "bread" does not."""
    sentence, own = lead.sentence, stem(noun.lower())
    if own not in sentence.stems or lead.continued:
        return _adds_a_word(lead)
    at = sentence.stems.index(own)
    is_described = not _DESCRIBING.isdisjoint(sentence.words[at + 1 : at + 2])
    said = [lead.agreement.focus, *(word.place_in(sentence) or 0 for word in lead.gist.words)]
    return is_described or is_qualified(sentence, at, said) or _adds_a_name(lead)


def _adds_a_place(lead: Lead) -> bool:
    asked = lead.case.intent.text.casefold()
    return _adds_a_name(lead) or any(
        is_content(word) and word not in asked and not _PLACING.isdisjoint(one.words[:at][-3:])
        for one in lead.sentences
        for at, word in enumerate(one.words)
    )


def _adds_a_word(lead: Lead) -> bool:
    asked = lead.case.intent.text.casefold()
    words = [word for one in lead.sentences for word in one.words]
    if lead.gist.actor and lead.agreement.has_act and not lead.gist.things:
        words = words[lead.agreement.focus + 1 :]  # what was baked follows "baked"
    new = [word for word in words if word not in asked]
    return any(is_content(word) or any(map(str.isdigit, word)) for word in new)


def _adds_a_name(lead: Lead) -> bool:
    """Whether it has a name, or a word such as "sister", that the question does not."""
    asked = lead.case.intent.text.casefold()
    return any(
        word not in asked and (word in ("called", "named") or is_named(sentence, at))
        for sentence in lead.sentences
        for at, word in enumerate(sentence.words)
    )
