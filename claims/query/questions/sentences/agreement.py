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
from claims.query.questions.sentences.gist import Gist, Word
from claims.query.questions.sentences.reading import Sentence
from claims.query.questions.vocabulary import (
    ENDS,
    LIGHT_ACTS,
    LIGHT_WORDS,
    NOT_DOING,
    STARTS,
    STOP_WORDS,
    is_among,
    is_past_form,
)
from claims.sources.turns import Voice

# What a word of the question is worth, by where it stands. In the sentence itself it is worth 1.
_IN_TURN = 0.6
_MEANT = 0.55  # of the rest of the way to 1, for a word that its "it" may mean
_IN_QUESTION_BEFORE = 0.7  # "What pets do you have?", before "Two cats and a dog."
_BESIDE = {-1: 0.45, -2: 0.35, 1: 0.25, 2: 0.2}
_REACH = 5  # tokens from a verb to its object
_HALF = 0.5
_ENOUGH = 0.7  # of the things, by weight

REFERS_BACK = word_set("it them this that these those one her him they she he there")
_OBJECTS = word_set("it them her him")
_CLAUSE_ENDS = word_set(", ; : - – — ( ! ? . and but so because")
_DENIALS = word_set("not n't never didnt couldnt")
_SUPPOSING = word_set("if might maybe would 'd could should wish hope hoping perhaps unless")
_INTENDING = word_set("think want need consider wonder dream")
_NO_OBJECT = word_set("yesterday today tonight tomorrow back night morning weekend lot bit great")
_BEGUN = word_set("since been first new now")
_PHASES = STARTS | ENDS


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
    denied: bool = False  # it says that this did not happen
    supposed: bool = False  # a wish, a condition, a question or an open task


def compare(gist: Gist, sentence: Sentence) -> Agreement | None:
    """None if they have no telling word in common."""
    places = {word: at for word in gist.words if (at := _place(word, sentence)) is not None}
    if gist.act and gist.act not in places and (at := _place(gist.act, sentence)) is not None:
        places[gist.act] = at
    asked = _question_before(sentence)
    credit = {word: 1 if word in places else _credit(word, sentence, asked) for word in gist.words}
    if _takes_pronoun(sentence, places.get(gist.act) if gist.act else None):
        # In "I made it", the words around the sentence stand for its object.
        credit = {
            word: worth + (1 - worth) * _MEANT * bool(worth) for word, worth in credit.items()
        }
    telling = [*gist.things, *([] if gist.has_light_act else [gist.act])] or gist.words
    if not any(word and credit.get(word, 0) >= _IN_QUESTION_BEFORE for word in telling):
        return None

    act = places.get(gist.act) if gist.act else None
    thing = next(
        (places[word] for word in (*gist.object[::-1], *gist.things) if word in places), None
    )
    if (
        gist.has_light_act
        and act is not None
        and thing is not None
        and not _governs(sentence, act, thing)
    ):
        act = None
    focus = act if act is not None else thing if thing is not None else 0
    pull = sum(word.pull for word in gist.words)
    share = sum(word.pull * credit[word] for word in gist.words) / pull if pull else 1
    if not is_actor(gist, sentence, act, thing):
        return Agreement(Fit.OTHER, share, focus, "is about someone else", by_actor=False)
    fit, differs = _fit(gist, sentence, places, credit, act, thing)
    clause = _clause_before(sentence, focus)
    denied = not _DENIALS.isdisjoint(clause[-4:]) and "wait" not in clause
    intends = any(is_among(word, _INTENDING) for word in clause[-4:])
    supposed = sentence.undone or sentence.asks or intends or not _SUPPOSING.isdisjoint(clause)
    return Agreement(fit, share, focus, differs, denied=denied, supposed=supposed)


def _fit(
    gist: Gist,
    sentence: Sentence,
    places: dict[Word, int],
    credit: dict[Word, float],
    act: int | None,
    thing: int | None,
) -> tuple[Fit, str]:
    # The turns beside it say what "it" is. Without such a word, they are only its neighbours.
    least = 0.01 if not REFERS_BACK.isdisjoint(sentence.words) else _BESIDE[-1]
    held = {word for word in gist.words if credit[word] >= least}
    missing = [word for word in gist.things if word not in held]
    if unnamed := [word for word in missing if word.term.name or word.term.exact]:
        # "This book" may be the one that the question names. A sentence with its own name is not.
        has_own = any(word[0].isupper() and word != "I" for word in sentence.spelt[1:-2])
        is_open = not has_own and not {"it", "this"}.isdisjoint(sentence.words)
        return Fit.NEAR if is_open else Fit.OTHER, _lacks(unnamed)
    noun = gist.object[-1] if gist.object else None
    unsaid = [word for word in gist.object if credit[word] < _IN_QUESTION_BEFORE]
    if unsaid == [*gist.object] and unsaid and act is not None and _has_object(sentence, act):
        rest_fits = _share(gist.things, dict.fromkeys(places, 1.0)) >= _HALF
        is_named = all(word.term.name and credit[word] for word in unsaid)  # "Her name is Pixel"
        return Fit.NEAR if rest_fits or is_named else Fit.OTHER, _lacks(unsaid)
    if noun in places and unsaid and _is_qualified(sentence, places[noun], places.values()):
        return Fit.OTHER, _lacks(unsaid)

    if noun in unsaid and any(_qualifies(sentence, places[w]) for w in gist.object if w in places):
        return Fit.NEAR, _lacks(unsaid)

    governed = thing if thing is not None else act  # "skipped swimming"
    verb = _verb_before(sentence, governed) if governed is not None else None
    is_implied = gist.act is not None and gist.act not in places and credit.get(gist.act) == 1
    if verb is not None and verb not in places.values() and not is_implied:
        fit = _fit_of_act(gist, sentence, verb, act)
        if fit is not Fit.SAME:
            return fit, f"says “{sentence.words[verb]}”"
    ends = gist.act in places or any(is_among(word, ENDS) for word in sentence.words)
    if gist.phase == "end" and not ends:
        return Fit.NEAR, "does not say that it ended"
    begins = any(is_among(word, STARTS) or word in _BEGUN for word in sentence.words)
    if gist.phase == "start" and not begins:
        return Fit.NEAR, "does not say that it began then"
    if gist.act and not gist.has_light_act and credit.get(gist.act, 0) < _IN_QUESTION_BEFORE:
        return Fit.NEAR, _lacks([gist.act])
    has = dict.fromkeys(held, 1.0)
    if not held.issuperset(gist.object) or _share(gist.things, has) < _ENOUGH:
        return Fit.NEAR, _lacks(missing)
    # The sort of answer ("which flooring") may go unnamed, unless it is most of the question.
    topical = [w for w in gist.words if not w.term.light and w is not gist.act]
    if gist.things and _share(topical, has) < _HALF:
        return Fit.NEAR, _lacks([word for word in topical if word not in held])
    return Fit.SAME, ""


def _fit_of_act(gist: Gist, sentence: Sentence, verb: int, act: int | None) -> Fit:
    """How the verb that the sentence puts with the thing bears on the act that was asked about."""
    word = sentence.words[verb]
    if gist.phase and is_among(word, ENDS if gist.phase == "start" else STARTS):
        return Fit.OTHER
    if gist.act is None:
        return Fit.SAME
    if act is not None and act < verb and _CLAUSE_ENDS.isdisjoint(sentence.words[act:verb]):
        return Fit.SAME
    if is_among(word, NOT_DOING):
        return Fit.OTHER
    if act is not None and act > verb:
        return Fit.SAME
    if gist.has_light_act or is_among(word, LIGHT_ACTS) or is_among(word, _PHASES):
        return Fit.SAME
    # The act is there, but is done to something else; or it may be a paraphrase.
    return Fit.OTHER if act is not None or is_among(gist.act.term.word, NOT_DOING) else Fit.NEAR


def _place(word: Word, sentence: Sentence) -> int | None:
    if not word.is_spelt_out:
        return word.place_in(sentence.stems)
    return (word.place_in(sentence.stems) or 0) if word.is_in(sentence.text) else None


def _credit(word: Word, sentence: Sentence, asked: Sentence | None) -> float:
    turn = sentence.turn
    if word.is_spelt_out:
        if word.term.word == turn.project.casefold():
            return 1
        return _IN_TURN if turn.voice != Voice.CODING and word.is_in(turn.text) else 0
    if not word.stems.isdisjoint(sentence.implied):
        return 1
    if turn.voice == Voice.CODING:
        return 0
    if asked and not word.stems.isdisjoint(asked.stems):
        return _IN_QUESTION_BEFORE
    if not word.stems.isdisjoint(turn.stems):
        return _IN_TURN
    if turn.voice != Voice.CHAT:
        return 0  # the paragraphs of a note are about different things
    near = (
        _BESIDE[at] for at, other in turn.beside.items() if not word.stems.isdisjoint(other.stems)
    )
    return max(near, default=0)


def _question_before(sentence: Sentence) -> Sentence | None:
    """The open question that this is the reply to. "Did you buy one?" may be answered "No"."""
    before = sentence.turn.beside.get(-1)
    if before is None or before.author == sentence.turn.author or sentence.asks:
        return None
    if sentence.number > 2 or sum(map(is_content, sentence.words)) < 3 or "?" not in before.text:
        return None
    questions = [one for one in before.sentences if one.asks]
    opens = {"what", "which", "who", "where", "when", "why", "how"}
    return questions[-1] if questions and opens & set(questions[-1].words) else None


def _clause_before(sentence: Sentence, at: int) -> list[str]:
    words = sentence.words[:at]
    start = max((n + 1 for n, word in enumerate(words) if word in _CLAUSE_ENDS), default=0)
    return words[start:]


def _governs(sentence: Sentence, verb: int, thing: int) -> bool:
    return _CLAUSE_ENDS.isdisjoint(sentence.words[min(verb, thing) : max(verb, thing)])


def _verb_before(sentence: Sentence, thing: int) -> int | None:
    """The past verb of the thing's clause. In "a used bike" there is none."""
    words = sentence.words
    for at in range(thing - 1, thing - 1 - len(_clause_before(sentence, thing)), -1):
        describes = at and words[at - 1] in ("a", "an", "the", "my", "our", "so", "very")
        if is_past_form(words[at]) and not describes:
            leads_on = at + 2 < thing and words[at + 1] == "to" and words[at + 2] not in STOP_WORDS
            return None if leads_on or thing - at > _REACH else at
    return None


def _takes_pronoun(sentence: Sentence, verb: int | None) -> bool:
    return verb is not None and not _OBJECTS.isdisjoint(sentence.words[verb + 1 : verb + 2])


def _has_object(sentence: Sentence, verb: int) -> bool:
    """Whether a noun of its own follows the verb, and not "it" or a time."""
    for word in sentence.words[verb + 1 : verb + 5]:
        if word in _CLAUSE_ENDS or word in ("it", "them", "one", "her", "him", "in", "on", "with"):
            return False
        if is_content(word):
            return True
    return False


def _is_qualified(sentence: Sentence, noun: int, matched: Collection[int]) -> bool:
    """ "Kitchen" in "the kitchen renovation", where the question has the bathroom's."""
    word = sentence.words[noun - 1] if noun else ""
    return is_content(word) and noun - 1 not in matched and not is_past_form(word)


def _qualifies(sentence: Sentence, at: int) -> bool:
    """ "Chocolate" in "chocolate cake", where the question has a chocolate tart."""
    return any(map(is_content, sentence.words[at + 1 : at + 2]))


def is_content(word: str) -> bool:
    is_slight = word in STOP_WORDS or word in LIGHT_WORDS or word in _NO_OBJECT
    return word.isalpha() and not is_slight


def _share(words: Collection[Word], credit: dict[Word, float]) -> float:
    total = sum(word.weight for word in words)
    return sum(word.weight * credit.get(word, 0) for word in words) / total if total else 1


def _lacks(words: Collection[Word]) -> str:
    return "does not mention " + " or ".join(f"“{word.term.word}”" for word in [*words][:3])
