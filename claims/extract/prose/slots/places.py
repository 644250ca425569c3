"""Where someone lives, is staying or is travelling."""

from collections.abc import Iterator

from claims.english import lexicon, names
from claims.english import word_classes as g
from claims.english.clause import Clause, head, noun_phrase
from claims.english.tagging import can_be, is_known
from claims.extract.prose.slots.filling import (
    Filling,
    Phrase,
    SlotRule,
    is_named,
    is_tool,
    state_of,
)
from claims.extract.prose.speaker import Speaker, is_person
from claims.extract.statement import SlotName
from claims.sources.turns import Voice

_NO_PLACES = lexicon.GROUPS | lexicon.PROJECTS | g.words("office department desk floor room")
_HOUSEHOLD = lexicon.DWELLINGS - {"place"} | g.words(
    "boxes unpacking unpacked movers van rent lease landlord neighbours neighbors city live living"
)
_COMPUTING = lexicon.TECHNOLOGY - g.words(
    "go done main master swift solid signal medium arch"
) | g.words(
    """build builds code codebase repo compiler config configs tests ci server servers tool tools
    tooling library framework plugin plugins editor app apps version deploy faster slower api"""
)


def _is_place(phrase: Phrase) -> bool:
    if phrase and phrase[0].tag == "CRD" and len(phrase) > 1:
        return is_named(phrase[1:])
    if head(phrase).lemma in lexicon.DWELLINGS:
        return True
    return is_named(phrase) and not is_tool(phrase) and phrase[-1].word not in _NO_PLACES


def _may_be_a_product(clause: Clause, place: Phrase) -> bool:
    """People also move to Signal, to Marketing and to OneNote."""
    name = place[0]
    if len(place) == 1 and is_known(name.word) and not can_be(name.word, "NP0"):
        return True
    camel = not name.text.isupper() and not name.text[1:].islower() and name.text.isalpha()
    if camel and name.text[1:] and not name.text.startswith(("Mc", "Mac", "De", "La")):
        return True
    purpose = clause.after("for", "as")
    return is_tool(clause.after("from")) or any(t.lemma in lexicon.USES for t in purpose)


def is_doubtful_move(clause: Clause, speaker: Speaker) -> bool:
    """A lone name that nobody knows may be a town or a tool. Talk of computing says which."""
    place = clause.after("to")
    if clause.verb.lemma != "move" or len(place) != 1 or is_known(place[0].word):
        return False
    said = set(names.words(speaker.text))
    return said.isdisjoint(_HOUSEHOLD) and not said.isdisjoint(_COMPUTING)


def _with_locality(clause: Clause, phrase: Phrase) -> Phrase:
    """The phrase and the places that narrow it: "a flat in Pali Hill", "Delhi, in Lajpat Nagar"."""
    own = clause.own
    start = next(index for index, token in enumerate(own) if token is phrase[0])
    end = start + len(phrase)
    while True:
        step = end
        while step < len(own) and own[step].word in (",", "in", "near", "on"):
            step += 1
        more = noun_phrase(own[step:])
        if step == end or not is_named(more):
            return own[start:end]
        end = step + len(more)


def _lives(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    place = clause.after("in", "at", "on", "near", "outside")
    if not is_person(clause.subject) or not _is_place(place):
        return
    if clause.verb.lemma != "rent" or head(clause.object).lemma in lexicon.DWELLINGS:
        yield state_of(
            clause, speaker, SlotName.RESIDENCE, "live in", _with_locality(clause, place)
        )


def _moved(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    thing = clause.object
    if not is_person(clause.subject) or (thing and head(thing).lemma not in ("house", "home")):
        return
    place = clause.after("to", "into") or (
        clause.after("in") if clause.verb.lemma == "settle" else []
    )
    if clause.continues("in with") and not place:
        place = clause.after("with")
        if is_person(place):
            yield state_of(clause, speaker, SlotName.RESIDENCE, "live with", place)
        return
    if clause.says(*lexicon.FOR_NOW) or head(place).lemma in lexicon.LODGINGS:
        yield from _lodges(clause, speaker, place)
        return
    at_work = speaker.voice is Voice.CODING and clause.subject[0].word == "we"
    if (
        _is_place(place)
        and (not at_work)
        and not _may_be_a_product(clause, place)
        and (not any(token.word in lexicon.PROJECTS for token in clause.own))
    ):
        place = _with_locality(clause, place)
        yield state_of(clause, speaker, SlotName.RESIDENCE, "live in", place)


def _stays(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    place = clause.after("at", "in", "into", "with")
    if clause.continues("in at", "in to"):
        place = clause.after("at", "to")
    lodging = head(place).lemma in lexicon.LODGINGS | lexicon.DWELLINGS | lexicon.PEOPLE
    arrives = clause.verb.lemma != "check" or clause.continues("into", "in at", "in to")
    if is_person(clause.subject) and (lodging or _is_place(place)) and arrives:
        yield from _lodges(clause, speaker, place)


def _lodges(clause: Clause, speaker: Speaker, place: Phrase) -> Iterator[Filling]:
    if place and head(place).lemma != "home":
        saying = "are staying with" if head(place).lemma in lexicon.PEOPLE else "are staying at"
        yield state_of(clause, speaker, SlotName.LODGING, saying, _with_locality(clause, place))


def _is_away(clause: Clause, speaker: Speaker) -> Iterator[Filling]:
    if not is_person(clause.subject) or clause.continues("back", "from"):
        return
    visiting = (
        clause.verb.lemma == "visit" and clause.progressive and clause.says("trip", "holiday")
    )
    place = clause.object if visiting else clause.after("in", "to")
    travelling = any(token.lemma in lexicon.TRIPS for token in clause.own)
    there = clause.continues("in", "here in", "currently in", "still in", "now in", "over in")
    if is_named(place) and _is_place(place) and (travelling or there):
        yield state_of(clause, speaker, SlotName.WHEREABOUTS, "are in", place)


STATES = (
    SlotRule("lives", g.words("live reside base rent"), _lives, "I live in Delhi."),
    SlotRule("stays", g.words("stay crash"), _stays, "I'm staying at a hotel in Bandra."),
    SlotRule("away", g.words("be visit"), _is_away, "I'm in Mumbai on a work trip."),
)
CHANGES = (
    SlotRule("moved", g.words("move relocate emigrate settle"), _moved, "I moved to Oslo today."),
    SlotRule("checked in", g.words("check"), _stays, "I checked into the Taj today."),
    SlotRule("arrived", g.words("arrive land"), _is_away, "I landed in Lisbon today."),
)
