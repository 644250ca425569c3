"""Whether a sentence tells of the same actor, act and object as a question.

For "When did I buy a scooter?", "I bought a scooter" is the SAME. "My scooter is red" is NEAR: it
lacks a word. "I bought a camera", "I sold the scooter" and "Rohan bought a scooter" are OTHER: each
has something else in that word's place.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from claims.dating.lexicon import word_set
from claims.query.questions.sentences import story
from claims.query.questions.sentences.actors import is_actor
from claims.query.questions.sentences.acts import (
    EMPTY,
    ENDS,
    GENERAL,
    NOT_DOING,
    STARTS,
    act_at,
    stand_ins,
)
from claims.query.questions.sentences.clauses import (
    Stance,
    governs,
    has_object,
    in_one_clause,
    is_mentioned_only,
    is_qualified,
    qualifies,
    refers_back,
    stance_at,
    takes_pronoun,
    verb_before,
)
from claims.query.questions.sentences.gist import Gist, Word
from claims.query.questions.sentences.reading import Sentence
from claims.query.questions.vocabulary import is_among
from claims.sources.turns import Voice

# What a word of the question is worth, by where it stands. In the sentence itself it is worth 1.
_IN_QUESTION_BEFORE = 0.7  # "What pets do you have?", before "Two cats and a dog."
_IN_STORY = 0.6
_NEARBY = 0.35  # elsewhere in its turn, or in a chat's turns beside it
_MEANT = 0.55  # of the rest of the way to 1, for a word that its "it" may mean
_TURNS = 2  # that are beside it; its "it" reaches twice as far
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
    pair = _Pair(gist, sentence)
    if not any(pair.says(word) or (pair.says_it and word in pair.held) for word in gist.telling):
        return None
    credit, act, thing = pair.credit, pair.act, pair.thing
    focus = act if act is not None else thing or 0
    pull = sum(word.pull for word in gist.words)
    share = sum(word.pull * credit[word] for word in gist.words) / pull if pull else 1
    if not is_actor(gist, sentence, act, thing):
        return Agreement(Fit.OTHER, share, focus, "is about someone else", by_actor=False)
    fit, differs = (
        pair.other_name() or pair.other_object() or pair.other_act() or pair.gap() or (Fit.SAME, "")
    )
    return Agreement(fit, share, focus, differs, True, act is not None, stance_at(sentence, focus))


class _Pair:
    """Where a question's words stand in a sentence. Each check gives a difference, or None."""

    def __init__(self, gist: Gist, sentence: Sentence) -> None:
        self.gist, self.sentence = gist, sentence
        sought = (word for word in gist.words if word is not gist.act)
        self.places = {w: at for w in sought if (at := w.place_in(sentence)) is not None}
        things = (*gist.object[::-1], *gist.things)
        self.thing = next((self.places[word] for word in things if word in self.places), None)
        self.act = self._place_of_act()
        if gist.act and self.act is not None:
            self.places[gist.act] = self.act

    def _place_of_act(self) -> int | None:
        """Of its own verb, or of one that stands for it and has the same object."""
        gist, sentence, thing = self.gist, self.sentence, self.thing
        if gist.act is None:
            return None
        at, others = gist.act.place_in(sentence), stand_ins(gist.verb)
        if at is not None and at != thing:
            is_apart = thing is not None and not in_one_clause(sentence, at, thing)
            is_whole = set(gist.verb.split()[1:]) <= set(
                sentence.stems[at:]
            )  # to work, or work out
            if is_whole and not (gist.has_light_act and is_apart):
                return at
        if not others or (thing is None and gist.things and not refers_back(sentence)):
            return None
        for at, word in enumerate(sentence.words):
            act, last = act_at(sentence.words, at)
            if act not in others or at == thing:
                continue
            if thing is None and gist.things:
                fits = takes_pronoun(sentence, at) or takes_pronoun(sentence, last)
            elif last == at and is_among(word, EMPTY | GENERAL):  # "got tired" buys nothing
                fits = thing is not None and governs(sentence, at, thing)
            else:
                fits = thing is None or in_one_clause(sentence, last, thing)
            if fits:
                return at
        return None

    @cached_property
    def says_it(self) -> bool:
        """In "I made it", the words around stand for the object."""
        if self.act is None:
            return False
        _, last = act_at(self.sentence.words, self.act)
        return takes_pronoun(self.sentence, self.act) or takes_pronoun(self.sentence, last)

    def says(self, word: Word) -> bool:
        if word in self.places or word.is_implied_by(self.sentence):
            return True
        asked = story.question_before(self.sentence)
        return asked is not None and word.place_in(asked) is not None

    @cached_property
    def credit(self) -> dict[Word, float]:
        meant = _MEANT if self.says_it else 0
        return {word: worth and worth + (1 - worth) * meant for word, worth in self._worth.items()}

    @cached_property
    def held(self) -> set[Word]:
        """The words that it or its story has. A chat's other turns only say what its "it" is."""
        sentence = self.sentence
        least = (
            _NEARBY if sentence.turn.voice == Voice.CHAT and refers_back(sentence) else _IN_STORY
        )
        return {word for word, worth in self._worth.items() if worth >= least}

    @cached_property
    def _worth(self) -> dict[Word, float]:
        return {word: self._worth_of(word) for word in self.gist.words}

    def _worth_of(self, word: Word) -> float:
        sentence, turn = self.sentence, self.sentence.turn
        if word in self.places or word.is_implied_by(sentence):
            return 1
        if turn.voice == Voice.CODING:
            return 0
        if self.says(word):
            return _IN_QUESTION_BEFORE
        # The paragraphs of a note are about different things, so only a chat's turns lend words.
        around = {0: turn, **(turn.beside if turn.voice == Voice.CHAT else {})}
        distances = [abs(at) for at, other in around.items() if word.is_in(other)]
        if distances and any(word.place_in(one) is not None for one in self._story):
            return _IN_STORY
        return _NEARBY if distances and min(distances) <= _TURNS * (1 + self.says_it) else 0

    @cached_property
    def _story(self) -> list[Sentence]:
        return [*story.leading_up(self.sentence), *story.following(self.sentence)]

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
        if gist.act is None or (act is None and gist.act.is_implied_by(sentence)):
            return None  # its claims imply the act: who moved to a town lives there
        if act is not None and act < verb and in_one_clause(sentence, act, verb):
            return None
        if is_among(word, NOT_DOING):
            return Fit.OTHER, says
        leads_to_act = act is not None and act > verb
        is_general = is_among(gist.act.term.word, GENERAL)
        if (
            act is None
            and self.thing
            and gist.has_light_act
            and is_mentioned_only(sentence, verb, self.thing)
        ):
            return Fit.OTHER, "only refers to it"
        if leads_to_act or (gist.has_light_act and not is_general):
            return None
        if is_among(word, _SLIGHT):
            return (Fit.NEAR, says) if is_general and word not in ("was", "were", "had") else None
        is_paraphrase = act is None and not is_among(gist.act.term.word, NOT_DOING)
        return Fit.NEAR if is_paraphrase else Fit.OTHER, says

    def gap(self) -> Difference | None:
        """A word that is missing, with nothing in its place."""
        gist, words, held = self.gist, self.sentence.words, self.held
        ends = self.act is not None and gist.act and is_among(gist.act.term.word, ENDS)
        if gist.phase == "end" and not (ends or any(is_among(word, ENDS) for word in words)):
            return Fit.NEAR, "does not say that it ended"
        if gist.phase == "start" and not any(w == "been" or is_among(w, _BEGUN) for w in words):
            return Fit.NEAR, "does not say that it began then"
        if gist.act and not gist.has_light_act and not self.says(gist.act):
            return Fit.NEAR, _lacks([gist.act])
        if not held.issuperset(gist.object) or _share(gist.things, held) < _ENOUGH:
            return Fit.NEAR, _lacks([word for word in gist.things if word not in held])
        unsaid = [word for word in gist.things if not self.says(word)]
        if any(word.term.name and self._worth[word] < _IN_STORY for word in unsaid):
            return Fit.NEAR, _lacks(unsaid)
        if unsaid and not refers_back(self.sentence) and _share(gist.things, unsaid) > _HALF:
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
