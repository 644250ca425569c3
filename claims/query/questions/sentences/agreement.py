"""Whether a sentence tells of the same actor, act and object as a question.

For "When did I buy a scooter?", "I bought a scooter" is the SAME. "My scooter is red" is NEAR: it
lacks a word. "I bought a camera", "I sold the scooter" and "Rohan bought a scooter" are OTHER: each
has something else in that word's place.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum

from claims.dating.lexicon import word_set
from claims.query.questions.sentences.actors import is_actor
from claims.query.questions.sentences.acts import (
    EMPTY,
    ENDS,
    GENERAL,
    NOT_DOING,
    STARTS,
)
from claims.query.questions.sentences.clauses import (
    Stance,
    clause_around,
    has_object,
    in_one_clause,
    is_elsewhere,
    is_mentioned_only,
    is_qualified,
    qualifies,
    refers_back,
    stance_at,
    verb_before,
)
from claims.query.questions.sentences.gist import Gist, Word
from claims.query.questions.sentences.placing import IN_STORY, Placed
from claims.query.questions.sentences.reading import Sentence
from claims.query.questions.vocabulary import is_among

_HALF = 0.5
_ENOUGH = 0.7  # of the things, by weight

_BEGUN = STARTS | word_set("since first new now")
_SLIGHT = EMPTY | GENERAL | STARTS | ENDS


class Fit(IntEnum):
    OTHER = 0
    NEAR = 1
    SAME = 2


@dataclass(frozen=True, slots=True)
class Agreement:
    fit: Fit
    share: float  # of the question's words, by weight and nearness
    focus: int  # the token of the act, or else of the object
    differs: str = ""  # why it is not the same, to follow "it"
    by_actor: bool = True
    has_act: bool = False
    stance: Stance = Stance.TOLD


Difference = tuple[Fit, str]


def compare(gist: Gist, sentence: Sentence) -> Agreement | None:
    """None if they have no telling word in common."""
    placed = Placed(gist, sentence)
    if not any(
        placed.says(word) or (placed.says_it and word in placed.held) for word in gist.telling
    ):
        return None
    credit, act, thing = placed.credit, placed.act, placed.thing
    focus = placed.focus
    pull = sum(word.pull for word in gist.words)
    share = sum(word.pull * credit[word] for word in gist.words) / pull if pull else 1
    if not is_actor(gist, sentence, act, thing):
        return Agreement(Fit.OTHER, share, focus, "is about someone else", by_actor=False)
    checks = (_other_name, _other_object, _other_act, _gap)
    fit, differs = next(filter(None, (check(placed) for check in checks)), (Fit.SAME, ""))
    return Agreement(fit, share, focus, differs, True, act is not None, stance_at(sentence, focus))


def _other_name(placed: Placed) -> Difference | None:
    """ "I read this book" may mean the title that was asked about. "I read Emma" does not."""
    names = (word for word in placed.gist.things if word.term.name or word.term.exact)
    if not (missing := [word for word in names if word not in placed.held]):
        return None
    sentence = placed.sentence
    has_own = any(word[0].isupper() and word != "I" for word in sentence.spelt[1:])
    is_open = not has_own and not {"it", "this"}.isdisjoint(sentence.words)
    return Fit.NEAR if is_open else Fit.OTHER, _lacks(missing)


def _other_object(placed: Placed) -> Difference | None:
    """A camera for a scooter, the hall door for the shed door, a cream cake for a cream tea."""
    words, places, sentence = placed.gist.object, placed.places, placed.sentence
    in_law = any(sentence.words[at + 1 : at + 3] == ["in", "law"] for at in places.values())
    if in_law and "law" not in (word.term.word for word in placed.gist.words):
        return Fit.OTHER, "is about an in-law"
    if not (unsaid := [word for word in words if not placed.says(word)]):
        return None
    if unsaid == [*words] and placed.act is not None and has_object(sentence, placed.act):
        rest_fits = _share(placed.gist.things, places) >= _HALF
        is_named = all(w.term.name and placed.credit[w] for w in unsaid)  # "Her name is Pixel"
        return Fit.NEAR if rest_fits or is_named else Fit.OTHER, _lacks(unsaid)
    noun = words[-1]
    if noun in places and is_qualified(sentence, places[noun], places.values()):
        return Fit.OTHER, _lacks(unsaid)
    if noun in unsaid and any(qualifies(sentence, places[w]) for w in words if w in places):
        return Fit.NEAR, _lacks(unsaid)
    return None


def _other_act(placed: Placed) -> Difference | None:
    """ "Sold the desk" for buying it, "skipped swimming" for swimming."""
    gist, sentence, act = placed.gist, placed.sentence, placed.act
    governed = act if placed.thing is None else placed.thing
    if governed is None:
        return None
    verb = verb_before(sentence, governed)
    if verb in placed.places.values():
        return None
    is_slight = verb is None or is_among(sentence.words[verb], _SLIGHT)
    if is_slight and act is not None and is_elsewhere(sentence, act, governed):
        return Fit.NEAR, f"says “{sentence.words[act]}” of something else"
    if verb is None:
        return None
    word = sentence.words[verb]
    says = f"says “{word}”"
    if gist.phase and is_among(word, ENDS if gist.phase == "start" else STARTS):
        return Fit.OTHER, says
    if gist.act is None or (act is None and gist.act.is_implied_by(sentence)):
        return None  # its claims imply the act: who moved to a town lives there
    if act is not None and act < verb and in_one_clause(sentence, act, verb):
        return None
    if is_among(word, NOT_DOING):
        return Fit.OTHER, says
    leads_to_act = act is not None and act > verb
    is_general = is_among(gist.act.term.word, GENERAL)
    if act is None and gist.has_light_act and is_mentioned_only(sentence, verb, governed):
        return Fit.OTHER, "only refers to it"
    if leads_to_act or (gist.has_light_act and not is_general):
        return None
    if is_slight:
        return (Fit.NEAR, says) if is_general and word not in ("was", "were", "had") else None
    is_paraphrase = act is None and not is_among(gist.act.term.word, NOT_DOING)
    return Fit.NEAR if is_paraphrase else Fit.OTHER, says


def _gap(placed: Placed) -> Difference | None:
    """A word that is missing, with nothing in its place."""
    gist, held = placed.gist, placed.held
    words = clause_around(placed.sentence, placed.focus)
    ends = placed.act is not None and gist.act and is_among(gist.act.term.word, ENDS)
    if gist.phase == "end" and not (ends or any(is_among(word, ENDS) for word in words)):
        return Fit.NEAR, "does not say that it ended"
    if gist.phase == "start" and not any(w == "been" or is_among(w, _BEGUN) for w in words):
        return Fit.NEAR, "does not say that it began then"
    if gist.act and not gist.has_light_act and not placed.says(gist.act):
        return Fit.NEAR, _lacks([gist.act])
    if not held.issuperset(gist.object) or _share(gist.things, held) < _ENOUGH:
        return Fit.NEAR, _lacks([word for word in gist.things if word not in held])
    unsaid = [word for word in gist.things if not placed.says(word)]
    if any(word.term.name and placed.worth[word] < IN_STORY for word in unsaid):
        return Fit.NEAR, _lacks(unsaid)
    stands_for_them = refers_back(placed.sentence) and (gist.act is None or placed.act is not None)
    if unsaid and not stands_for_them and _share(gist.things, unsaid) > _HALF:
        return Fit.NEAR, _lacks(unsaid)
    # The sort of answer ("which flooring") may go unnamed, unless it is most of the question.
    topical = [word for word in gist.words if not word.term.light and word is not gist.act]
    if gist.things and _share(topical, held) < _HALF:
        return Fit.NEAR, _lacks([word for word in topical if word not in held])
    return None


def _share(words: Collection[Word], held: Collection[Word]) -> float:
    total = sum(word.weight for word in words)
    return sum(word.weight for word in words if word in held) / total if total else 1


def _lacks(words: Collection[Word]) -> str:
    return "does not mention " + " or ".join(f"“{word.term.word}”" for word in [*words][:3])
