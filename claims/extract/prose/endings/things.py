"""Stopping, selling, cancelling, recovering and coming back."""

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.clause import Clause, head, noun_phrase
from claims.english.tokens import Token
from claims.extract.prose.endings.naming import BROAD, CLOCK, activity_terms, ending_for, thing_of
from claims.extract.prose.slots.filling import is_tool
from claims.extract.prose.slots.medicines import medicines_in
from claims.extract.prose.speaker import is_name, is_person
from claims.extract.prose.terms import ending_terms, term
from claims.extract.statement import Ending, SlotName


def stopped(clause: Clause) -> Ending | None:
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
        return (
            ending_for(thing) if any(map(is_name, thing)) or head(thing).lemma in _COURSES else None
        )
    if (clause.passive and not particle) or not is_person(clause.subject):
        return ending_for(clause.subject) if not noun_phrase(own) else ending_for(noun_phrase(own))
    thing = noun_phrase(own)
    # One also stops a car and drops a phone.
    concrete = verb in ("stop", "drop") and bool(thing) and thing[0].tag in g.DETERMINERS
    lasting = head(thing).lemma in _COURSES | _COMMITMENTS or is_tool(thing)
    return (
        None
        if (concrete and not lasting) or clause.says("off") > bool(particle)
        else ending_for(thing)
    )


def _stopped_doing(clause: Clause, doing: list[Token]) -> Ending | None:
    verb, terms = clause.verb.lemma, activity_terms(doing)
    activity = term(doing[0])
    if not terms or not is_person(clause.subject):
        return ending_for(clause.subject) if terms and activity != "work" else None
    if activity in ("work", "live") and not clause.after("on"):
        slot = SlotName.EMPLOYER if activity == "work" else SlotName.RESIDENCE
        where = clause.after("at", "for", "in")
        return Ending(terms, slot) if where and where[0].tag != "CRD" else None
    if verb in ("finish", "complete") and len(doing) == 1:
        return None
    paused = verb == "stop" and CLOCK.search(" ".join(token.word for token in clause.tokens))
    return None if paused else Ending(terms, unsure=len(terms) == 1 and terms[0] in BROAD)


def came_off(clause: Clause) -> Ending | None:
    verb, said = clause.verb.lemma, clause.subject + clause.own
    if verb in ("switch", "swap", "replace", "change"):
        names = medicines_in(said)
        return ending_for(names[:1]) if len(names) > 1 else None
    stopped = verb in ("stop", "discontinue", "finish", "complete", "quit") or clause.says("off")
    names = medicines_in(said) if stopped or clause.says("done with", "last dose") else []
    return ending_for(names[:1])


_COURSES = g.words("course antibiotic treatment therapy physio physiotherapy degree book")
_COMMITMENTS = g.words("class lesson subscription membership diet project habit pill tablet med")


def parted_with(clause: Clause) -> Ending | None:
    if clause.continues("out") or clause.verb.word == "scraped":
        return None  # "the show sold out"; and the tagger takes "scraped" for "scrapped"
    if clause.verb.lemma == "give" and not clause.says("away"):
        return None
    if second := noun_phrase(clause.own[len(clause.object) :]):
        return ending_for(second)  # "sold the baker a bike"
    if clause.verb.lemma == "get":
        return ending_for(clause.after("of")) if clause.continues("rid") else None
    return ending_for(thing_of(clause))


def cancelled(clause: Clause) -> Ending | None:
    verb = clause.verb.lemma
    if verb in ("call", "be") and not (
        clause.own and "off" in (clause.own[0].word, clause.own[-1].word)
    ):
        return None
    if verb == "be" and head(clause.subject).lemma not in lexicon.TRIPS | lexicon.ACTIVITIES:
        return None
    thing = clause.after("from") if verb == "unsubscribe" else thing_of(clause)
    if not thing or thing[0].tag == "PNP":
        return None
    terms = ending_terms(
        noun_phrase(thing), thing[len(noun_phrase(thing)) :] + clause.after("to", "with")
    )
    return Ending(terms, cancels=True) if terms else None


def recovered(clause: Clause) -> Ending | None:
    verb = clause.verb.lemma
    if not is_person(clause.subject):
        over = (
            verb in ("heal", "resolve") or clause.verb.word == "gone" or clause.says("cleared up")
        )
        over = over or clause.says("went away", "is gone", "is over", "fever broke")
        ailment = verb == "heal" or any(t.lemma in lexicon.ILLNESSES for t in clause.subject)
        return ending_for(clause.subject) if over and ailment else None
    if verb == "recover" and not clause.object:
        return ending_for(clause.after("from")) or Ending(("sick",))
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
    return ending_for(illness) if head(illness).lemma in lexicon.ILLNESSES | {"hospital"} else None


def came_back(clause: Clause) -> Ending | None:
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
        return ending_for(origin) if head(origin).lemma == "leave" else None
    return Ending((), SlotName.WHEREABOUTS)


def moved_out(clause: Clause) -> Ending | None:
    if not is_person(clause.subject) or not clause.continues("out", "away"):
        return None
    place = clause.after("of", "from")
    names = [token for token in place if is_name(token)]
    if clause.verb.lemma == "move":
        return Ending(ending_terms(names), SlotName.RESIDENCE)
    return Ending((), SlotName.LODGING) if place or len(clause.own) == 1 else None


def switched_from(clause: Clause) -> Ending | None:
    old = clause.object if clause.verb.lemma in ("replace", "swap") else clause.after("from", "off")
    tool = any(token.word in lexicon.TECHNOLOGY for token in old)
    switched = clause.verb.lemma == "switch" and not clause.continues("off")
    return ending_for(old) if tool or switched else None
