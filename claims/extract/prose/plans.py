"""Plans that are told by way of their arranging: "booked for Friday", "moved to 3 May"."""

from dataclasses import replace

from claims.dating.timing import Aspect, Tense, Timing
from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause, made, noun_phrase
from claims.english.tokens import Token
from claims.extract.prose.speaker import Speaker, holder_of, is_speaker
from claims.extract.prose.terms import ending_terms, state_terms
from claims.extract.prose.wording import write
from claims.extract.statement import Ending, Lapse, Statement


def appointed_time(clause: Clause) -> Token | None:
    """The time for which something is arranged, which is not the time of arranging it."""
    verb = clause.verb.lemma
    if verb in lexicon.RESCHEDULING:
        openings: tuple[str, ...] = ("to", "until", "till", "for") if _only_moves(verb) else ("to",)
    elif (verb in lexicon.PLANNING and (verb != "set" or clause.passive or clause.says("up"))) or (
        verb == "have" and clause.says("scheduled", "booked", "planned")
    ):
        openings = ("for",)
    else:
        return None
    for token in clause.rest:
        if token.tag in g.FINITE and token.lemma not in lexicon.PLANNING:
            break
        if token.tag == g.TIME and when.names_days(token) and not when.is_duration(token):
            ranged = "to" in openings and token.word.startswith("from ") and " to " in token.word
            if ranged or when.opening(token) in openings:
                return token
    return None


def _only_moves(verb: str) -> bool:
    return verb in ("reschedule", "postpone", "delay", "rebook", "defer", "push")


def with_plan(fact: Statement, clause: Clause, speaker: Speaker) -> list[Statement]:
    """The arranging and its plan. Empty if the clause arranges nothing."""
    time = appointed_time(clause)
    thing = _arranged(clause)
    if not time or not thing or clause.negated or when.is_behind(time):
        return []
    moved = clause.verb.lemma in lexicon.RESCHEDULING
    day = _day_in(time)
    owner = Clause([made("the", "AT0")] if len(thing) == 1 else thing, [], [])
    holder = speaker.holder if is_speaker(clause.subject) else holder_of(owner, speaker)
    terms = state_terms(Clause([made("it", "PNP")], [], thing))
    timing = Timing(Tense.FUTURE, Aspect.EVENT, (day,), fact.timing.verb)
    fact = replace(fact, holder=holder, lapse=Lapse.NEVER)
    plan = replace(fact, timing=timing, terms=terms)
    if not moved and clause.finite.tag not in g.PAST and not clause.cues:
        return [plan]  # "is booked for Friday" tells of nothing else
    if clause.finite.tag == "VBD" and not moved and not clause.cues:
        return []  # "was planned for Friday" seldom still is
    copula = "are" if noun_phrase(thing)[-1:] and noun_phrase(thing)[-1].tag == "NN2" else "is"
    wording = [*thing, made(f"{copula} planned for {day}", "PRP")]
    tense = Tense.PERFECT if fact.timing.tense is not Tense.PAST else Tense.PAST
    fact = replace(fact, timing=replace(fact.timing, tense=tense, aspect=Aspect.EVENT))
    if moved and (old := ending_terms(noun_phrase(thing), thing)):
        fact = replace(fact, ending=Ending(old, cancels=True, only_plans=True))
    return [fact, replace(plan, text=write(wording, speaker))]


def planned_timing(clause: Clause) -> Timing | None:
    """For a clause that tells only of a plan: "The launch is scheduled for 3 May"."""
    time = appointed_time(clause)
    present = clause.finite.tag not in g.PAST and clause.finite.lemma != "have"
    booked = clause.verb.lemma == "have" and clause.finite.tag not in g.PAST
    if not time or clause.verb.lemma in lexicon.RESCHEDULING or not (present or booked):
        return None
    return Timing(Tense.FUTURE, Aspect.EVENT, (_day_in(time),), negated=clause.negated)


def _day_in(time: Token) -> str:
    """ "Friday" in "for Friday" and in "from Monday to Friday"."""
    if when.opening(time) == "from":
        return time.text.rpartition(" to ")[2]
    return time.text.partition(" ")[2]


def _arranged(clause: Clause) -> list[Token]:
    if clause.passive or not clause.object:
        return [] if is_speaker(clause.subject) and not clause.passive else clause.subject
    thing = [token for token in clause.own if token.tag not in ("AVP", "AV0")]
    if not thing or thing[0].tag == "PNP":
        return []
    stop = next((i for i, t in enumerate(thing) if t.tag in ("PUN", "CJS", "CJC")), len(thing))
    return thing[:stop]
