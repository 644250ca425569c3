"""Leaving a job, as against leaving the office for the day."""

from dataclasses import replace

from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause, head
from claims.extract.prose.endings.naming import CLOCK, ending_for
from claims.extract.prose.speaker import is_name, is_person
from claims.extract.prose.terms import ending_terms
from claims.extract.statement import Ending, SlotName

_JOBS = g.words("job work company firm position role post employer")
_WHEN_IN_THE_DAY = g.words(
    "early late night tonight evening afternoon noon lunch lunchtime dinner bed home o'clock"
)


def _is_for_the_day(clause: Clause) -> bool:
    """One also leaves the office at six and retires for the night."""
    said = " ".join(token.word for token in clause.tokens)
    timed = CLOCK.search(said) or not _WHEN_IN_THE_DAY.isdisjoint(said.split())
    return bool(timed or clause.says("for the day", "for the weekend")) and not clause.says(
        "for good"
    )


def left_job(clause: Clause) -> Ending | None:
    verb, thing = clause.verb.lemma, clause.object
    if not is_person(clause.subject):
        return None
    employer = clause.after("at", "from", "by", "with")
    named = ending_terms([token for token in employer if is_name(token)]) if employer else ()
    if verb in ("fire", "lay", "sack", "make", "let"):
        dismissed = verb in ("fire", "sack") or clause.continues("off", "redundant", "go")
        dismissed = dismissed and not clause.continues("up")
        return Ending(named, SlotName.EMPLOYER) if clause.passive and dismissed else None
    noun = head(thing).lemma
    vague = noun in ("work", "post", "position") and (verb == "lose" or not clause.continues("my"))
    daily = verb in ("leave", "retire") or (verb == "quit" and noun in ("", "work"))
    if daily and noun != "job" and _is_for_the_day(clause):
        # "Retired early" may be either, unless it was at night.
        either = (
            verb != "leave"
            and clause.says("early")
            and not _is_for_the_day(_without(clause, "early"))
        )
        return Ending(named, SlotName.EMPLOYER, unsure=True) if either else None
    if noun in _JOBS and (verb == "quit" or not (vague or noun == "work")):
        return Ending(named, SlotName.EMPLOYER)
    if verb in ("quit", "resign", "retire") and not thing and not clause.continues("to"):
        gerund = bool(clause.own) and clause.own[0].tag in g.GERUNDS
        if employer and head(employer).lemma in lexicon.GROUPS:
            return ending_for(employer)
        # One also quits in a game, and retires from a race.
        elsewhere = bool(employer and not named) or bool(clause.after("in", "during"))
        return None if gerund else Ending(named, SlotName.EMPLOYER, unsure=elsewhere)
    return None


def _without(clause: Clause, word: str) -> Clause:
    return replace(clause, rest=[token for token in clause.rest if token.word != word])


def left_a_name(clause: Clause) -> Ending | None:
    """Leaving a city may be a trip, so a bare name can only end a job."""
    thing = clause.object
    if clause.shares_subject and not clause.own and any(map(when.is_absolute, clause.cues)):
        return Ending((), SlotName.EMPLOYER)  # "joined Acme in 2019 and left in 2021"
    if not thing or not is_person(clause.subject):
        return None
    noun = head(thing)
    if noun.lemma in lexicon.LODGINGS:
        return Ending((), SlotName.LODGING)
    if noun.lemma in lexicon.GROUPS - {"meeting", "call", "party", "gym", "class", "church"}:
        return ending_for(thing)
    slot = "" if clause.says("for good") else SlotName.EMPLOYER
    ending = ending_for(thing, slot) if is_name(noun) and not _is_for_the_day(clause) else None
    # "Left Acme to catch a train", "left Acme a message", "left Acme with my laptop".
    more = clause.own[len(thing) :]
    plain = (
        not more
        or more[0].word in ("after", "for", "because", ",")
        or clause.says("to join", "to start", "to work")
    )
    return ending and replace(ending, unsure=not plain)


def last_day(clause: Clause) -> Ending | None:
    if not clause.continues("my last day at", "my last day with", "my last shift at"):
        return None
    if clause.says("before", "until", "of the"):
        return None  # "my last day at work before the holidays"
    place = clause.after("at", "with")
    if head(place).lemma in _JOBS:
        return Ending((), SlotName.EMPLOYER, unsure=head(place).lemma == "work")
    return ending_for(place, SlotName.EMPLOYER)
