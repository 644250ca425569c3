"""The table of endings, and those that are said by negation."""

from collections.abc import Callable
from dataclasses import dataclass

from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause, head, noun_phrase
from claims.extract.prose.endings.jobs import last_day, left_a_name, left_job
from claims.extract.prose.endings.naming import BROAD, activity_terms
from claims.extract.prose.endings.things import (
    came_back,
    came_off,
    cancelled,
    moved_out,
    parted_with,
    recovered,
    stopped,
    switched_from,
)
from claims.extract.prose.slots import STATES, fillings, tools
from claims.extract.prose.slots.medicines import medicines_in, patient_of
from claims.extract.prose.speaker import Speaker, holder_of, is_person, is_speaker
from claims.extract.prose.terms import ending_terms, terms_of
from claims.extract.statement import Ending, SlotName


@dataclass(frozen=True, slots=True)
class EndingRule:
    name: str
    verbs: frozenset[str]
    find: Callable[[Clause], Ending | None]
    example: str


RULES = (
    EndingRule(
        "came off",
        g.words(
            """stop discontinue finish complete quit take come go get be wean taper switch swap
            replace change"""
        ),
        came_off,
        "My doctor took me off lisinopril.",
    ),
    EndingRule(
        "left a job",
        g.words("quit leave resign retire lose fire lay sack make let"),
        left_job,
        "I quit my job.",
    ),
    EndingRule("left", g.words("leave"), left_a_name, "I left Kestrel Freight."),
    EndingRule("last day", g.words("be have"), last_day, "Friday was my last day at Acme."),
    EndingRule(
        "stopped",
        g.words("stop quit give come go take break discontinue finish complete drop ditch abandon"),
        stopped,
        "I stopped taking metformin.",
    ),
    EndingRule(
        "parted with",
        g.words("sell give get donate scrap rehome"),
        parted_with,
        "I sold my kayak.",
    ),
    EndingRule(
        "cancelled",
        g.words("cancel call be unsubscribe postpone"),
        cancelled,
        "We called off the picnic.",
    ),
    EndingRule(
        "recovered",
        g.words("recover heal resolve clear go get be discharge feel break"),
        recovered,
        "I recovered from the flu.",
    ),
    EndingRule(
        "came back",
        g.words("be get come fly return drive arrive"),
        came_back,
        "I'm back from Rome.",
    ),
    EndingRule("moved out", g.words("move check"), moved_out, "I checked out of the hotel."),
    EndingRule(
        "switched from",
        g.words("switch migrate move replace swap"),
        switched_from,
        "I switched from Vim to Helix.",
    ),
)


def called_off(clause: Clause) -> Ending | None:
    """ "I'm not going to Paris after all", "we decided against the trip"."""
    if clause.verb.lemma == "decide" and clause.continues("against"):
        terms = activity_terms(clause.own)
    elif (
        clause.negated and clause.says("after all") and (clause.progressive or clause.says("will"))
    ):
        terms = activity_terms([clause.verb, *clause.own])
    else:
        return None
    return Ending(terms, cancels=True, only_plans=True) if terms else None


def is_no_longer(clause: Clause) -> bool:
    lead = " ".join(token.word for token in clause.verbs + clause.own[:2])
    later = any(t.word == "anymore" for t in clause.rest) or clause.says("any more", "any longer")
    return "no longer" in lead or (clause.negated and later)


def no_longer(clause: Clause, speaker: Speaker) -> Ending | None:
    """The end of the state that the clause, without its negation, would state."""
    idle = ("anymore", "any", "more", "no", "longer")
    own = [token for token in clause.own if token.word not in idle]
    state = Clause(clause.subject, clause.verbs, own)
    if found := fillings(STATES, state, speaker):
        filling = found[-1]
        return Ending(ending_terms(noun_phrase(filling.value)), filling.slot)
    if clause.verb.lemma == "be" and head(state.object).lemma in lexicon.TRIPS:
        return Ending((), SlotName.WHEREABOUTS)
    terms = activity_terms([clause.verb, *own])
    if clause.verb.lemma == "be" and own and own[0].tag in g.ADJECTIVES:
        terms = terms_of(own[:1]) + ending_terms(state.after("to"))
    if not is_person(clause.subject) and clause.subject[0].tag not in ("PNP", "DT0"):
        terms = tuple(dict.fromkeys(terms_of([head(clause.subject)]) + terms))
    unsure = len(terms) == 1 and terms[0] in BROAD
    return Ending(terms, cancels=True, unsure=unsure) if terms else None


def whose(clause: Clause, speaker: Speaker) -> str:
    """The holder of what is ended, where that is not the subject: a doctor stops my medicine."""
    if medicines_in(clause.subject + clause.own) and (patient := patient_of(clause)):
        return holder_of(Clause(patient, [], []), speaker)
    if any(token.word in lexicon.TECHNOLOGY for token in clause.own) and is_speaker(clause.subject):
        return tools.holder_of_choice(clause, speaker)
    mine = clause.verb.lemma in ("cancel", "postpone", "sell") and clause.continues("my", "our")
    return speaker.holder if mine else ""


def ending_of(clause: Clause, speaker: Speaker) -> Ending | None:
    """For a clause that tells of something done, or of how things now stand."""
    verb = clause.verb.lemma
    if clause.verb.word == "used" and clause.continues("to") and not clause.passive:
        return no_longer(Clause(clause.subject, clause.own[1:2], clause.own[2:]), speaker)
    until = any(when.opening(cue) in ("until", "till") for cue in clause.cues)
    if until and clause.finite.tag in g.PAST and (held := fillings(STATES, clause, speaker)):
        return Ending(ending_terms(noun_phrase(held[-1].value)), held[-1].slot)
    for rule in RULES:
        if verb in rule.verbs and (ending := rule.find(clause)):
            return ending
    return None
