"""Answers "what did we decide, and does it stand": the latest decision leads."""

import re
from collections.abc import Sequence
from dataclasses import replace

from claims.dating.lexicon import word_set
from claims.extract.statement import Topic
from claims.query.hits import to_hits
from claims.query.listing.admission import admitted
from claims.query.questions.answers.facts import answering, fact, said_on
from claims.query.questions.answers.wording import answer_of, statement, told
from claims.query.questions.case import Case, Lead
from claims.query.questions.ranking.scope import Scope
from claims.query.questions.sentences.acts import ENDS
from claims.query.questions.sentences.gist import Word
from claims.query.questions.sentences.stance import Stance
from claims.query.questions.vocabulary import is_among
from claims.query.result import Answer

_DECIDES = re.compile(
    r"\b(?:decid\w+|decision|cho(?:o?se|sen)|agreed|settled on|go(?:ing)? with|went with|picked"
    r"|opted|switch(?:ed|ing)?|migrated|instead|changed (?:my|our) mind|let['’]s|us(?:es?|ing))\b",
    re.IGNORECASE,
)
_OF_DECIDING = re.compile(
    r"decide[ds]?|decisions?|settled?|agreed?|cho(?:o?se|ice)|stands?|holds?|final(?:ly)?|use|using"
)
_GIVING_UP = ENDS | word_set("leave give drop switch replace sell lose cancel remove")
_MOST_EARLIER = 2
_MOST_LISTED = 15


def decision(case: Case) -> Answer:
    gist = case.gist
    topic = [word for word in gist.words if not _OF_DECIDING.fullmatch(word.term.word)]
    if all(word.term.light for word in topic):
        return _all_decisions(case)
    about = gist.without([word for word in (*gist.words, gist.act) if word and word not in topic])
    about = replace(about, things=about.things or tuple(topic))
    leads = [lead for lead in case.find(about, case.matches) if _decides(lead)]
    # One that is over still belongs to the story, so `answering` is not asked to leave it out.
    leads = [lead for lead in leads if answering(case, [lead])]
    # "Which database" is about databases, if any decision names one.
    best = max((lead.agreement.share for lead in leads), default=0)
    leads = [lead for lead in leads if lead.agreement.share >= 0.7 * best]
    return _latest_word(leads) if leads else fact(case)


def still(case: Case) -> Answer:
    """ "Am I still learning Spanish?" is answered by the last word on learning it, or on stopping.

    In "Is my wallet still lost?" the wallet is the topic, and a later word may be "found".
    """
    subject, _, rest = case.intent.text.casefold().partition(" still ")
    about, act = case.gist, case.gist.act
    if any(word.term.word in subject for word in about.things):
        about, act = about.without([w for w in about.words if w.term.word in rest]), None
    found = case.find(about.whatever_the_act(), case.matches) if about.things else []
    leads = [lead for lead in found if _tells_of(lead) and (act is None or _bears_on(lead, act))]
    return _latest_word(leads) if leads else fact(case)


def _tells_of(lead: Lead) -> bool:
    has_all = all(word.places_in(lead.sentence) for word in lead.gist.things)
    is_fact = lead.agreement.stance in (Stance.TOLD, Stance.DENIED)
    return has_all and is_fact and lead.agreement.by_actor and lead.is_in_window


def _bears_on(lead: Lead, act: Word) -> bool:
    """A day out in Leeds says nothing of still living there."""
    sentence = lead.sentence
    has_act = bool(act.places_in(sentence)) or act.is_implied_by(sentence)
    return has_act or any(is_among(word, _GIVING_UP) for word in sentence.words)


def _latest_word(leads: Sequence[Lead]) -> Answer:
    latest, *earlier = sorted(leads, key=lambda lead: (said_on(lead), lead.sentence.turn.pk))[::-1]
    is_over = latest.hit is not None and latest.hit.status == "retired"
    lines = [told(latest)]
    if not is_over:
        lines.append("That is the latest word that names it.")
    if earlier := earlier[:_MOST_EARLIER]:
        lines += ["Before that:", *(f"- {told(lead)}" for lead in earlier)]
    return answer_of(lines, [latest, *earlier])


def _decides(lead: Lead) -> bool:
    is_decision = any(hit.topic == Topic.DECISION for hit in lead.sentence.hits)
    return is_decision or bool(_DECIDES.search(lead.sentence.text))


def _all_decisions(case: Case) -> Answer:
    """For "What did we decide this month?", which has no topic."""
    claims = Scope(case.filters).stored.filter(topic=Topic.DECISION)
    if case.window:
        claims = claims.filter(admitted(case.window))
    hits = to_hits(claims.order_by("-said_order")[: _MOST_LISTED + 1])
    if not hits:
        return fact(case)
    case.seen |= {hit.id: hit for hit in hits}
    lines = [f"- {statement(hit, case.today)}" for hit in hits[:_MOST_LISTED]]
    heading = f"The latest {_MOST_LISTED} decisions:" if hits[_MOST_LISTED:] else "Decisions:"
    return answer_of([heading, *lines])
