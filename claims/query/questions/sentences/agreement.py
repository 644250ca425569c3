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
from claims.query.questions.sentences.clauses import (
    clause_before,
    has_object,
    in_one_clause,
    is_content,
    is_qualified,
    qualifies,
    refers_back,
    takes_pronoun,
    verb_before,
)
from claims.query.questions.sentences.gist import Gist, Word
from claims.query.questions.sentences.reading import Sentence
from claims.query.questions.vocabulary import (
    ENDS,
    LIGHT_ACTS,
    NOT_DOING,
    STARTS,
    is_among,
)
from claims.sources.turns import Voice

# What a word of the question is worth, by where it stands. In the sentence itself it is worth 1.
_IN_TURN = 0.6
_MEANT = 0.55  # of the rest of the way to 1, for a word that its "it" may mean
_IN_QUESTION_BEFORE = 0.7  # "What pets do you have?", before "Two cats and a dog."
_BESIDE = {-1: 0.45, -2: 0.35, 1: 0.25, 2: 0.2}
_HALF = 0.5
_ENOUGH = 0.7  # of the things, by weight

_DENIALS = word_set("not n't never didnt couldnt")
_SUPPOSING = word_set("if might maybe would 'd could should wish hope hoping perhaps unless")
_INTENDING = word_set("think want need consider wonder dream")
_BEGUN = STARTS | word_set("since first new now")
_SLIGHT = LIGHT_ACTS | STARTS | ENDS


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


Difference = tuple[Fit, str]


def compare(gist: Gist, sentence: Sentence) -> Agreement | None:
    """None if they have no telling word in common."""
    pair = _Pair(gist, sentence)
    credit, act, thing = pair.credit, pair.act, pair.thing
    telling = [*gist.things, *([] if gist.has_light_act else [gist.act])] or gist.words
    if not any(word and pair.says(word) for word in telling):
        return None
    focus = act if act is not None else thing or 0
    pull = sum(word.pull for word in gist.words)
    share = sum(word.pull * credit[word] for word in gist.words) / pull if pull else 1
    if not is_actor(gist, sentence, act, thing):
        return Agreement(Fit.OTHER, share, focus, "is about someone else", by_actor=False)
    fit, differs = (
        pair.other_name() or pair.other_object() or pair.other_act() or pair.gap() or (Fit.SAME, "")
    )
    clause = clause_before(sentence, focus)
    denied = not _DENIALS.isdisjoint(clause[-4:]) and "wait" not in clause  # "can't wait to go"
    intends = any(is_among(word, _INTENDING) for word in clause[-4:])
    supposed = sentence.undone or sentence.asks or intends or not _SUPPOSING.isdisjoint(clause)
    return Agreement(fit, share, focus, differs, denied=denied, supposed=supposed)


class _Pair:
    """Where a question's words stand in a sentence. Each check gives a difference, or None."""

    def __init__(self, gist: Gist, sentence: Sentence) -> None:
        self.gist, self.sentence = gist, sentence
        sought = (*gist.words, *filter(None, [gist.act]))
        places = {word: at for word in sought if (at := _place(word, sentence)) is not None}
        act = places.get(gist.act) if gist.act else None
        asked = _question_before(sentence)
        credit = {w: 1 if w in places else _credit(w, sentence, asked) for w in gist.words}
        if takes_pronoun(sentence, act):  # in "I made it", the words around stand for the object
            credit = {w: worth and worth + (1 - worth) * _MEANT for w, worth in credit.items()}
        thing = next((places[w] for w in (*gist.object[::-1], *gist.things) if w in places), None)
        if gist.has_light_act and act is not None and thing is not None:
            act = act if in_one_clause(sentence, act, thing) else None
        # The turns beside it say what "it" is. Without such a word, they are only its neighbours.
        least = min(_BESIDE.values()) if refers_back(sentence) else _IN_TURN
        self.held = {word for word in gist.words if credit[word] >= least}
        self.places, self.credit, self.act, self.thing = places, credit, act, thing

    def says(self, word: Word) -> bool:
        return self.credit.get(word, 0) >= _IN_QUESTION_BEFORE

    def other_name(self) -> Difference | None:
        """ "I read this book" may mean the title that was asked about. "I read Emma" does not."""
        names = (word for word in self.gist.things if word.term.name or word.term.exact)
        if not (missing := [word for word in names if word not in self.held]):
            return None
        sentence = self.sentence
        has_own = any(word[0].isupper() and word != "I" for word in sentence.spelt[1:])
        is_open = not has_own and not {"it", "this"}.isdisjoint(sentence.words)
        return Fit.NEAR if is_open else Fit.OTHER, _lacks(missing)

    def other_object(self) -> Difference | None:
        """A camera for a scooter, the hall door for the shed door, a cream cake for a cream tea."""
        words, places, sentence = self.gist.object, self.places, self.sentence
        if not (unsaid := [word for word in words if not self.says(word)]):
            return None
        if unsaid == [*words] and self.act is not None and has_object(sentence, self.act):
            rest_fits = _share(self.gist.things, places) >= _HALF
            is_named = all(w.term.name and self.credit[w] for w in unsaid)  # "Her name is Pixel"
            return Fit.NEAR if rest_fits or is_named else Fit.OTHER, _lacks(unsaid)
        noun = words[-1]
        if noun in places and is_qualified(sentence, places[noun], places.values()):
            return Fit.OTHER, _lacks(unsaid)
        if noun in unsaid and any(qualifies(sentence, places[w]) for w in words if w in places):
            return Fit.NEAR, _lacks(unsaid)
        return None

    def other_act(self) -> Difference | None:
        """ "Sold the desk" for buying it, "skipped swimming" for swimming."""
        gist, sentence, act = self.gist, self.sentence, self.act
        governed = act if self.thing is None else self.thing
        verb = None if governed is None else verb_before(sentence, governed)
        if verb is None or verb in self.places.values():
            return None
        word = sentence.words[verb]
        says = f"says “{word}”"
        if gist.phase and is_among(word, ENDS if gist.phase == "start" else STARTS):
            return Fit.OTHER, says
        if gist.act is None or (gist.act not in self.places and self.credit.get(gist.act) == 1):
            return None  # its claims imply the act: who moved to a town lives there
        if act is not None and act < verb and in_one_clause(sentence, act, verb):
            return None
        if is_among(word, NOT_DOING):
            return Fit.OTHER, says
        leads_to_act = act is not None and act > verb
        if leads_to_act or gist.has_light_act or is_among(word, _SLIGHT):
            return None
        is_paraphrase = act is None and not is_among(gist.act.term.word, NOT_DOING)
        return Fit.NEAR if is_paraphrase else Fit.OTHER, says

    def gap(self) -> Difference | None:
        """A word that is missing, with nothing in its place."""
        gist, words, held = self.gist, self.sentence.words, self.held
        ends = gist.act in self.places or any(is_among(word, ENDS) for word in words)
        if gist.phase == "end" and not ends:
            return Fit.NEAR, "does not say that it ended"
        if gist.phase == "start" and not any(w == "been" or is_among(w, _BEGUN) for w in words):
            return Fit.NEAR, "does not say that it began then"
        if gist.act and not gist.has_light_act and not self.says(gist.act):
            return Fit.NEAR, _lacks([gist.act])
        if not held.issuperset(gist.object) or _share(gist.things, held) < _ENOUGH:
            return Fit.NEAR, _lacks([word for word in gist.things if word not in held])
        unsaid = [word for word in gist.things if not self.says(word)]
        if any(word.term.name and self.credit[word] < _IN_TURN for word in unsaid):
            return Fit.NEAR, _lacks(unsaid)
        if unsaid and not refers_back(self.sentence) and _share(gist.things, unsaid) > _HALF:
            return Fit.NEAR, _lacks(unsaid)
        # The sort of answer ("which flooring") may go unnamed, unless it is most of the question.
        topical = [word for word in gist.words if not word.term.light and word is not gist.act]
        if gist.things and _share(topical, held) < _HALF:
            return Fit.NEAR, _lacks([word for word in topical if word not in held])
        return None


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


def _share(words: Collection[Word], held: Collection[Word]) -> float:
    total = sum(word.weight for word in words)
    return sum(word.weight for word in words if word in held) / total if total else 1


def _lacks(words: Collection[Word]) -> str:
    return "does not mention " + " or ".join(f"“{word.term.word}”" for word in [*words][:3])
