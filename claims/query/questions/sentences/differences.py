"""The ways in which a clause can differ from a question. With none, it tells of the same thing.

For "When did I buy a scooter?", "My scooter is red" is NEAR: it lacks a word. "I bought a camera"
and "I sold the scooter" are OTHER: each has something else in that word's place.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum

from claims.dating.lexicon import ORDINALS, word_set
from claims.english.tagging import can_be
from claims.query.questions.sentences import acts
from claims.query.questions.sentences.clauses import Clause, Parsed
from claims.query.questions.sentences.gist import Gist, Word
from claims.query.questions.sentences.placing import IN_STORY, Placed
from claims.query.questions.vocabulary import REFERS_BACK, is_among, is_content

_HALF = 0.5
_BEGUN = acts.STARTS | word_set("since first new now")
_SLIGHT = acts.EMPTY | acts.GENERAL | acts.STARTS | acts.ENDS
_ARRANGING = word_set("book reschedule")  # gives a trip its day, but is no going
_THERE = word_set("at in to on into with around round through along across inside up down")
_DECIDED = word_set("decided agreed resolved")
_STAYING = word_set("stay keep")
_NOT_THERE = word_set("about for like than before until towards without after since")
# "A yoga class" is yoga, but "a bike helmet" is no bike.
_OCCASIONS = word_set(
    """class lesson session appointment trip visit event party workshop game match course meeting
    show concert competition tournament festival test practice project"""
)


class Fit(IntEnum):
    OTHER = 0
    NEAR = 1
    SAME = 2


Difference = tuple[Fit, str]  # its words follow "it"


@dataclass(frozen=True, slots=True)
class Trial:
    """One clause, tried as the one that tells of what was asked."""

    placed: Placed
    clause: Clause
    act: int | None  # the token of the question's act, or of a verb that stands for it
    thing: int | None  # the token of its object

    @property
    def gist(self) -> Gist:
        return self.placed.gist

    @property
    def parsed(self) -> Parsed:
        return self.placed.sentence.parsed

    @property
    def focus(self) -> int:
        return self.act if self.act is not None else self.thing or 0


def difference(trial: Trial) -> Difference:
    """The greatest, and of those the first."""
    checks = (_name, _object, _noun, _role, _act, _step, _phase, _gap)
    found = filter(None, (check(trial) for check in checks))
    return min(found, key=lambda one: one[0], default=(Fit.SAME, ""))


def _name(trial: Trial) -> Difference | None:
    """ "I read this book" may mean the title that was asked about. "I read Emma" does not."""
    sentence = trial.placed.sentence
    names = (word for word in trial.gist.things if word.term.name or word.term.exact)
    if not (missing := [word for word in names if word not in trial.placed.held]):
        return None
    has_own = any(word[0].isupper() and word != "I" for word in sentence.spelt[1:])
    is_open = not has_own and not {"it", "this"}.isdisjoint(sentence.words)
    return Fit.NEAR if is_open else Fit.OTHER, _lacks(missing)


def _object(trial: Trial) -> Difference | None:
    """A camera for a scooter."""
    placed, parsed, words = trial.placed, trial.parsed, trial.gist.object
    own = parsed.object_of(trial.clause) if trial.act is not None else None
    if own is None or own == trial.act or not parsed.is_noun(own):
        return None
    if not words or any(map(placed.says, words)):
        return None
    is_open = (
        parsed.words[parsed.phrase_start(own)] == "this"
        or trial.gist.preposition == "with"
        or _share(trial.gist.things, placed.places) >= _HALF
        or all(word.term.name and placed.worth[word] for word in words)  # "Her name is Pixel"
    )
    return Fit.NEAR if is_open else Fit.OTHER, _lacks(words)


def _noun(trial: Trial) -> Difference | None:
    """The hall door for the shed door, a bike helmet for a bike, "rents" for the rent."""
    placed, parsed, gist, at = trial.placed, trial.parsed, trial.gist, trial.thing
    if at is None or placed.thing is None or placed.thing not in gist.object:
        return None
    is_verb = at == trial.clause.verb and parsed.words[at] != placed.thing.term.word
    if is_verb and not (gist.when or gist.act):
        return Fit.NEAR, f"says “{parsed.words[at]}”"
    before, after = ["", *parsed.words][at], parsed.words[at + 1 : at + 3]
    if after == ["in", "law"] and at + 2 not in placed.taken:
        return Fit.OTHER, "is about an in-law"
    unsaid = [word for word in gist.object if not placed.says(word)]
    has_own = parsed.phrase_start(at) < at and at - 1 not in placed.taken
    is_qualified = has_own and (is_content(before) or before in ORDINALS)
    if unsaid and gist.object[-1] not in unsaid and is_qualified:
        return Fit.OTHER, _lacks(unsaid)
    qualifies = parsed.tag(at + 1) != "NP0" and parsed.is_noun(at + 1)
    is_asked = not {at + 1, at + 2}.isdisjoint({*placed.taken, trial.act})
    if not qualifies or is_asked or can_be(after[0], "AJ0"):
        return None
    if unsaid or not (placed.thing.term.name or is_among(after[0], _OCCASIONS)):
        return Fit.NEAR, _lacks(unsaid) if unsaid else f"is about a “{after[0]}”"
    return None


def _role(trial: Trial) -> Difference | None:
    """All the words are there, but "fixed the shelf by the window" fixes no window."""
    placed, parsed, gist, thing = trial.placed, trial.parsed, trial.gist, trial.thing
    for word in () if gist.act else gist.object:
        if word in placed.places and parsed.reach(trial.clause).isdisjoint(placed.places[word]):
            return Fit.NEAR, f"says “{word.term.word}” of something else"
    if trial.act is None or thing is None or placed.thing is None:
        return None
    governs, own = parsed.preposition(thing), parsed.object_of(trial.clause)
    has_another = (
        own is not None and own < thing and own not in placed.taken and parsed.is_noun(own)
    )
    is_source = placed.thing.term.name and governs == "from"  # "an offer from Northwind"
    is_aside = gist.is_direct and placed.thing in gist.object and governs and not is_source
    is_said = gist.preposition in parsed.spell(trial.clause.rest)  # "from a trip to Oslo"
    is_reversed = {gist.preposition, governs} == {"to", "from"} and not is_said
    if is_reversed or (is_aside and has_another and trial.act == trial.clause.verb):
        return Fit.NEAR, f"says “{parsed.words[trial.act]}” of something else"
    return None


def _act(trial: Trial) -> Difference | None:
    """ "Sold the desk" for buying it, "cancelled Lisbon" for going there."""
    placed, parsed, gist, verb = trial.placed, trial.parsed, trial.gist, trial.clause.verb
    if verb is None and trial.clause.is_aside and gist.act and trial.act is None:
        return Fit.NEAR, "only refers to it"
    if verb is None or verb in (trial.act, *placed.taken) or not (gist.act or gist.when):
        return None
    is_implied = gist.act and not gist.has_light_act and gist.act.is_implied_by(placed.sentence)
    if is_implied or (trial.act is None and trial.thing is None):
        return None  # its claims may imply the act: who moved to a town lives there
    word, governs = parsed.words[verb], parsed.preposition(trial.focus)
    says = "only describes it" if parsed.tag(verb)[:2] == "VB" else f"says “{word}”"
    is_set = governs in ("at", "in") or (gist.act is None and is_among(word, _ARRANGING))
    if is_among(word, acts.NOT_DOING) and trial.focus > verb and not is_set:
        return Fit.OTHER, says
    if gist.phase and is_among(word, acts.ENDS if gist.phase == "start" else acts.STARTS):
        return Fit.OTHER, says
    if gist.has_light_act:
        if governs == "from" and is_among(word, _STAYING):  # "stayed home from the fair"
            return Fit.OTHER, says
        if governs in _NOT_THERE and not (governs == "for" and is_among(word, acts.GOING)):
            return Fit.OTHER, "only refers to it"
        return None if _entails_it(trial, word, governs) else (Fit.NEAR, says)
    if trial.act is not None and parsed.words[trial.act - 1] in ("than", "about", "without"):
        return Fit.OTHER, "only refers to it"  # "safer than flying"
    if trial.act is not None or is_among(word, _SLIGHT) or not parsed.is_past(trial.clause):
        return None
    is_opposite = placed.acts or (gist.act and is_among(gist.act.term.word, acts.NOT_DOING))
    return Fit.OTHER if is_opposite else Fit.NEAR, says


def _entails_it(trial: Trial, verb: str, governs: str) -> bool:
    """For "go", "have", "do" and their like: who lunched at a café went there."""
    gist, parsed = trial.gist, trial.parsed
    if gist.act is None:
        return True
    if trial.focus in trial.clause.subject:  # "The fair was fun", and not "The fair has grown"
        return {"has", "have"}.isdisjoint(parsed.spell(trial.clause.group))
    if is_among(gist.act.term.word, acts.GENERAL):  # "I have a bike" tells of getting one
        return gist.verb == "get" and not governs and is_among(verb, word_set("have"))
    if not governs and (gist.verb == "do" or (gist.verb == "have" and is_among(verb, acts.HAVING))):
        return True
    if gist.is_being_there and parsed.spell(trial.clause.subject) == ["there"]:
        return False  # "There was a fair" took nobody to it
    start = parsed.phrase_start(trial.focus)
    if gist.is_of_having:
        return parsed.words[start] in ("my", "our")
    is_there = governs in _THERE and (gist.is_being_there or governs in ("at", "on"))
    return (is_there or is_among(verb, acts.GOING | _SLIGHT)) and parsed.words[start - 1] != "of"


def _step(trial: Trial) -> Difference | None:
    """To decide on a sale is not yet to sell, and to come back from Oslo is not to go there."""
    gist, parsed, clause = trial.gist, trial.parsed, trial.clause
    if not gist.when:
        return None
    above = clause.parent.verb if clause.parent and clause.link == "to" else None
    is_decided = above is not None and parsed.words[above] in _DECIDED
    if is_decided and trial.act == clause.verb and above not in trial.placed.taken:
        return Fit.NEAR, "only says that it was decided"
    is_back = trial.thing is not None and parsed.preposition(trial.thing) == "from"
    if is_back and gist.preposition == "to" and "to" not in parsed.spell(clause.rest):
        return Fit.NEAR, "tells of coming from there"
    return None


def _phase(trial: Trial) -> Difference | None:
    """To have read a book is not to have begun it then, or finished it."""
    gist, words = trial.gist, trial.parsed.spell(trial.clause.around)
    ends = trial.act is not None and gist.act and is_among(gist.act.term.word, acts.ENDS)
    if gist.phase == "end" and not (ends or any(is_among(word, acts.ENDS) for word in words)):
        return Fit.NEAR, "does not say that it ended"
    has_been = "been" in words and trial.thing not in trial.clause.subject
    if gist.phase == "start" and not (has_been or any(is_among(word, _BEGUN) for word in words)):
        return Fit.NEAR, "does not say that it began then"
    return None


def _gap(trial: Trial) -> Difference | None:
    """A word that is missing, with nothing in its place."""
    placed, gist, sentence = trial.placed, trial.gist, trial.placed.sentence
    act = None if gist.has_light_act or trial.act is not None else gist.act
    if (
        trial.act is None
        and trial.thing is None
        and gist.act
        and is_among(gist.act.term.word, acts.GENERAL)
    ):
        act = gist.act  # no verb of the sentence bears on the thing
    elif gist.act and gist.things and trial.thing is None and trial.act not in placed.own_acts:
        act = gist.act if gist.has_light_act else act  # a loose verb and a pronoun show nothing
    if act and not (placed.was_asked(act) or act.is_implied_by(sentence)):
        said = [sentence.words[at] for at in act.places_in(sentence)]
        return Fit.NEAR, f"says “{said[0]}” of something else" if said else _lacks([act])
    if missing := [word for word in gist.things if word not in placed.held]:
        return Fit.NEAR, _lacks(missing)
    unsaid = [word for word in gist.things if not placed.says(word)]
    if any(word.term.name and placed.worth[word] < IN_STORY for word in unsaid):
        return Fit.NEAR, _lacks(unsaid)
    lacks_noun = any(word in unsaid for word in gist.object[-1:])
    if unsaid and (lacks_noun or _share(gist.things, unsaid) > _HALF) and not _points_back(trial):
        return Fit.NEAR, _lacks(unsaid)
    return None


def _points_back(trial: Trial) -> bool:
    """Whether a pronoun of the clause may stand for the words that only its story has."""
    gist, clause = trial.gist, trial.clause
    words = trial.parsed.spell([*clause.around, *clause.subject])
    if gist.preposition == "with" and {"with", "we"}.isdisjoint(words):
        return False
    has_pronoun = trial.placed.sentence.refers_back and not REFERS_BACK.isdisjoint(words)
    return has_pronoun and (gist.act is None or trial.act is not None)


def _share(words: Collection[Word], held: Collection[Word]) -> float:
    total = sum(word.weight for word in words)
    return sum(word.weight for word in words if word in held) / total if total else 1


def _lacks(words: Collection[Word]) -> str:
    return "does not mention " + " or ".join(f"“{word.term.word}”" for word in [*words][:3])
