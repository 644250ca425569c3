"""Find what a clause ends: "quit", "sold", "cancelled", "no longer" and their like."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from claims.english import lexicon
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import Clause, head, noun_phrase
from claims.english.tokens import Token
from claims.extract.prose.slots import STATES, fillings, tools
from claims.extract.prose.slots.filling import is_tool
from claims.extract.prose.slots.medicines import medicines_in, patient_of
from claims.extract.prose.speaker import Speaker, holder_of, is_name, is_person, is_speaker
from claims.extract.prose.terms import ending_terms, term, terms_of
from claims.extract.statement import Ending, SlotName

_JOBS = g.words("job work company firm position role post employer")
_IDLE_MANNER = g.words("again now there here altogether completely finally too much entirely")
_WHEN_IN_THE_DAY = g.words(
    "early late night tonight evening afternoon noon lunch lunchtime dinner bed home o'clock"
)
_CLOCK = re.compile(r"\d\d?(?:[:.]\d\d|(?:[:.]\d\d)? ?[ap]\.?m\b)|\b(?:at|around|by) \d\d?\b")


@dataclass(frozen=True, slots=True)
class EndingRule:
    name: str
    verbs: frozenset[str]
    find: Callable[[Clause], Ending | None]
    example: str


def _thing(clause: Clause) -> list[Token]:
    return clause.subject if clause.passive or not is_person(clause.subject) else clause.object


def _of(phrase: list[Token], slot: str = "") -> Ending | None:
    terms = ending_terms(phrase) if phrase and phrase[0].tag != "PNP" else ()
    return Ending(terms, slot) if terms else None


def _activity(tokens: list[Token]) -> tuple[str, ...]:
    """For "taking metformin" the thing; for "smoking" the verb."""
    if not tokens:
        return ()
    start = next((i for i, token in enumerate(tokens[1:3], 1) if token.tag != "PRP"), len(tokens))
    thing = noun_phrase(tokens[start:])
    if thing and thing[0].tag == "PNP":
        return ()
    # "Work late" is not all work.
    manner = [t.word for t in tokens[1:2] if t.tag in ("AV0", "AJ0") and t.word not in _IDLE_MANNER]
    return ending_terms(thing) or (*terms_of(tokens[:1]), *manner)


def _is_for_the_day(clause: Clause) -> bool:
    """One also leaves the office at six and retires for the night."""
    said = " ".join(token.word for token in clause.tokens)
    timed = _CLOCK.search(said) or not _WHEN_IN_THE_DAY.isdisjoint(said.split())
    return bool(timed or clause.says("for the day", "for the weekend")) and not clause.says(
        "for good"
    )


def _left_job(clause: Clause) -> Ending | None:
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
            return _of(employer)
        # One also quits in a game, and retires from a race.
        elsewhere = bool(employer and not named) or bool(clause.after("in", "during"))
        return None if gerund else Ending(named, SlotName.EMPLOYER, unsure=elsewhere)
    return None


def _without(clause: Clause, word: str) -> Clause:
    return replace(clause, rest=[token for token in clause.rest if token.word != word])


def _left(clause: Clause) -> Ending | None:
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
        return _of(thing)
    slot = "" if clause.says("for good") else SlotName.EMPLOYER
    ending = _of(thing, slot) if is_name(noun) and not _is_for_the_day(clause) else None
    # "Left Acme to catch a train", "left Acme a message", "left Acme with my laptop".
    more = clause.own[len(thing) :]
    plain = (
        not more
        or more[0].word in ("after", "for", "because", ",")
        or clause.says("to join", "to start", "to work")
    )
    return ending and replace(ending, unsure=not plain)


def _last_day(clause: Clause) -> Ending | None:
    if not clause.continues("my last day at", "my last day with", "my last shift at"):
        return None
    if clause.says("before", "until", "of the"):
        return None  # "my last day at work before the holidays"
    place = clause.after("at", "with")
    if head(place).lemma in _JOBS:
        return Ending((), SlotName.EMPLOYER, unsure=head(place).lemma == "work")
    return _of(place, SlotName.EMPLOYER)


def _stopped(clause: Clause) -> Ending | None:
    verb, own = clause.verb.lemma, clause.own
    particle = {"give": "up", "come": "off", "go": "off", "take": "off", "break": "up"}.get(verb)
    if particle:
        if not clause.continues(particle) or (verb == "take" and not clause.passive):
            return None
        own = own[2:] if own[1:2] and own[1].word in ("on", "with") else own[1:]
    if own and (own[0].tag in g.GERUNDS or own[0].word.endswith("ing")):
        return _stopped_doing(clause, own)
    if verb in ("finish", "complete"):
        thing = noun_phrase(own)
        return _of(thing) if any(map(is_name, thing)) or head(thing).lemma in _COURSES else None
    if (clause.passive and not particle) or not is_person(clause.subject):
        return _of(clause.subject) if not noun_phrase(own) else _of(noun_phrase(own))
    thing = noun_phrase(own)
    # One also stops a car and drops a phone.
    concrete = verb in ("stop", "drop") and bool(thing) and thing[0].tag in g.DETERMINERS
    lasting = head(thing).lemma in _COURSES | _COMMITMENTS or is_tool(thing)
    return None if (concrete and not lasting) or clause.says("off") > bool(particle) else _of(thing)


def _stopped_doing(clause: Clause, doing: list[Token]) -> Ending | None:
    verb, terms = clause.verb.lemma, _activity(doing)
    activity = term(doing[0])
    if not terms or not is_person(clause.subject):
        return _of(clause.subject) if terms and activity != "work" else None
    if activity in ("work", "live") and not clause.after("on"):
        slot = SlotName.EMPLOYER if activity == "work" else SlotName.RESIDENCE
        where = clause.after("at", "for", "in")
        return Ending(terms, slot) if where and where[0].tag != "CRD" else None
    if verb in ("finish", "complete") and len(doing) == 1:
        return None
    paused = verb == "stop" and _CLOCK.search(" ".join(token.word for token in clause.tokens))
    return None if paused else Ending(terms, unsure=len(terms) == 1 and terms[0] in _BROAD)


# Alone, these name too much to end any one thing.
_BROAD = g.words("work read write look try think talk project course book app")


def _came_off(clause: Clause) -> Ending | None:
    verb, said = clause.verb.lemma, clause.subject + clause.own
    if verb in ("switch", "swap", "replace", "change"):
        names = medicines_in(said)
        return _of(names[:1]) if len(names) > 1 else None
    stopped = verb in ("stop", "discontinue", "finish", "complete", "quit") or clause.says("off")
    names = medicines_in(said) if stopped or clause.says("done with", "last dose") else []
    return _of(names[:1])


_COURSES = g.words("course antibiotic treatment therapy physio physiotherapy degree book")
_COMMITMENTS = g.words("class lesson subscription membership diet project habit pill tablet med")


def _parted_with(clause: Clause) -> Ending | None:
    if clause.continues("out") or clause.verb.word == "scraped":
        return None  # "the show sold out"; and the tagger takes "scraped" for "scrapped"
    if clause.verb.lemma == "give" and not clause.says("away"):
        return None
    if second := noun_phrase(clause.own[len(clause.object) :]):
        return _of(second)  # "sold the baker a bike"
    if clause.verb.lemma == "get":
        return _of(clause.after("of")) if clause.continues("rid") else None
    return _of(_thing(clause))


def _cancelled(clause: Clause) -> Ending | None:
    verb = clause.verb.lemma
    if verb in ("call", "be") and not (
        clause.own and "off" in (clause.own[0].word, clause.own[-1].word)
    ):
        return None
    if verb == "be" and head(clause.subject).lemma not in lexicon.TRIPS | lexicon.ACTIVITIES:
        return None
    thing = clause.after("from") if verb == "unsubscribe" else _thing(clause)
    if not thing or thing[0].tag == "PNP":
        return None
    terms = ending_terms(
        noun_phrase(thing), thing[len(noun_phrase(thing)) :] + clause.after("to", "with")
    )
    return Ending(terms, cancels=True) if terms else None


def _recovered(clause: Clause) -> Ending | None:
    verb = clause.verb.lemma
    if not is_person(clause.subject):
        over = (
            verb in ("heal", "resolve") or clause.verb.word == "gone" or clause.says("cleared up")
        )
        over = over or clause.says("went away", "is gone", "is over", "fever broke")
        ailment = verb == "heal" or any(t.lemma in lexicon.ILLNESSES for t in clause.subject)
        return _of(clause.subject) if over and ailment else None
    if verb == "recover" and not clause.object:
        return _of(clause.after("from")) or Ending(("sick",))
    if clause.says(
        "back to normal",
        "all better",
        "fully recovered",
        "completely better",
        "fine now",
        "fine again",
    ):
        return Ending(("sick",))
    if verb == "discharge":
        return Ending(("hospital",))
    rid = clause.continues("over", "finally over", "off", "finally off", "out of")
    illness = (
        clause.after("over", "off", "of") if rid and not clause.says("off sick", "off ill") else []
    )
    return _of(illness) if head(illness).lemma in lexicon.ILLNESSES | {"hospital"} else None


def _came_back(clause: Clause) -> Ending | None:
    if not is_person(clause.subject):
        return None
    back = clause.continues("back from", "back home", "home from", "back in", "home")
    if clause.verb.lemma == "return":
        back = back or clause.continues("from")
    origin = clause.after("from")
    if not back or (
        clause.verb.lemma == "be" and not origin and not clause.continues("back", "home again")
    ):
        return None
    if origin and not any(map(is_name, origin)) and head(origin).lemma not in lexicon.TRIPS:
        return _of(origin) if head(origin).lemma == "leave" else None
    return Ending((), SlotName.WHEREABOUTS)


def _moved_out(clause: Clause) -> Ending | None:
    if not is_person(clause.subject) or not clause.continues("out", "away"):
        return None
    place = clause.after("of", "from")
    names = [token for token in place if is_name(token)]
    if clause.verb.lemma == "move":
        return Ending(ending_terms(names), SlotName.RESIDENCE)
    return Ending((), SlotName.LODGING) if place or len(clause.own) == 1 else None


def _switched_from(clause: Clause) -> Ending | None:
    old = clause.object if clause.verb.lemma in ("replace", "swap") else clause.after("from", "off")
    tool = any(token.word in lexicon.TECHNOLOGY for token in old)
    switched = clause.verb.lemma == "switch" and not clause.continues("off")
    return _of(old) if tool or switched else None


RULES = (
    EndingRule(
        "came off",
        g.words(
            """stop discontinue finish complete quit take come go get be wean taper switch swap
            replace change"""
        ),
        _came_off,
        "My doctor took me off lisinopril.",
    ),
    EndingRule(
        "left a job",
        g.words("quit leave resign retire lose fire lay sack make let"),
        _left_job,
        "I quit my job.",
    ),
    EndingRule("left", g.words("leave"), _left, "I left Kestrel Freight."),
    EndingRule("last day", g.words("be have"), _last_day, "Friday was my last day at Acme."),
    EndingRule(
        "stopped",
        g.words("stop quit give come go take break discontinue finish complete drop ditch abandon"),
        _stopped,
        "I stopped taking metformin.",
    ),
    EndingRule(
        "parted with",
        g.words("sell give get donate scrap rehome"),
        _parted_with,
        "I sold my kayak.",
    ),
    EndingRule(
        "cancelled",
        g.words("cancel call be unsubscribe postpone"),
        _cancelled,
        "We called off the picnic.",
    ),
    EndingRule(
        "recovered",
        g.words("recover heal resolve clear go get be discharge feel break"),
        _recovered,
        "I recovered from the flu.",
    ),
    EndingRule(
        "came back",
        g.words("be get come fly return drive arrive"),
        _came_back,
        "I'm back from Rome.",
    ),
    EndingRule("moved out", g.words("move check"), _moved_out, "I checked out of the hotel."),
    EndingRule(
        "switched from",
        g.words("switch migrate move replace swap"),
        _switched_from,
        "I switched from Vim to Helix.",
    ),
)


def called_off(clause: Clause) -> Ending | None:
    """ "I'm not going to Paris after all", "we decided against the trip"."""
    if clause.verb.lemma == "decide" and clause.continues("against"):
        terms = _activity(clause.own)
    elif (
        clause.negated and clause.says("after all") and (clause.progressive or clause.says("will"))
    ):
        terms = _activity([clause.verb, *clause.own])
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
    terms = _activity([clause.verb, *own])
    if clause.verb.lemma == "be" and own and own[0].tag in g.ADJECTIVES:
        terms = terms_of(own[:1]) + ending_terms(state.after("to"))
    if not is_person(clause.subject) and clause.subject[0].tag not in ("PNP", "DT0"):
        terms = tuple(dict.fromkeys(terms_of([head(clause.subject)]) + terms))
    unsure = len(terms) == 1 and terms[0] in _BROAD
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
