"""Where each word of a question stands: in a sentence, in its story, or only nearby."""

from functools import cached_property

from claims.query.questions.sentences import story
from claims.query.questions.sentences.acts import GENERAL, act_at, stand_ins
from claims.query.questions.sentences.clauses import (
    governs,
    in_one_clause,
    may_be_a_verb,
    refers_back,
    takes_pronoun,
)
from claims.query.questions.sentences.gist import Gist, Word
from claims.query.questions.sentences.reading import Sentence
from claims.query.questions.vocabulary import is_among
from claims.sources.turns import Voice

# What a word of the question is worth, by where it stands. In the sentence itself it is worth 1.
_IN_QUESTION_BEFORE = 0.7  # "What pets do you have?", before "Two cats and a dog."
IN_STORY = 0.6
_NEARBY = 0.35  # elsewhere in its turn, or in a chat's turns beside it
_MEANT = 0.55  # of the rest of the way to 1, for a word that its "it" may mean
_TURNS = 2  # that are beside it; its "it" reaches twice as far
_NEED_AN_OBJECT = GENERAL | {"have", "do", "take"}


class Placed:
    """A question's words, laid over one sentence."""

    def __init__(self, gist: Gist, sentence: Sentence) -> None:
        self.gist, self.sentence = gist, sentence
        sought = (word for word in gist.words if word is not gist.act)
        self.places = {w: at for w in sought if (at := w.place_in(sentence)) is not None}
        things = (*gist.object[::-1], *gist.things)
        self.thing = next((self.places[word] for word in things if word in self.places), None)
        self.act = self._place_of_act()
        self.focus = self.act if self.act is not None else self.thing or 0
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
            _, *particles = gist.verb.split()  # to work is not to work out
            is_whole = set(particles) <= set(sentence.stems[at:])
            if is_whole and not (gist.has_light_act and is_apart):
                return at
        if not others or (thing is None and gist.things and not refers_back(sentence)):
            return None
        for at, word in enumerate(sentence.words):
            act, last = act_at(sentence.words, at)
            if act not in others or at == thing or not may_be_a_verb(sentence, at):
                continue
            if thing is None and gist.things:
                fits = takes_pronoun(sentence, at) or takes_pronoun(sentence, last)
            elif last == at and is_among(word, _NEED_AN_OBJECT):  # "got tired" buys nothing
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
        return {word: worth and worth + (1 - worth) * meant for word, worth in self.worth.items()}

    @cached_property
    def held(self) -> set[Word]:
        """The words that it or its story has. A chat's other turns only say what its "it" is."""
        sentence = self.sentence
        least = _NEARBY if sentence.turn.voice == Voice.CHAT and refers_back(sentence) else IN_STORY
        return {word for word, worth in self.worth.items() if worth >= least}

    @cached_property
    def worth(self) -> dict[Word, float]:
        return {word: self._worth_of(word) for word in self.gist.words}

    def _worth_of(self, word: Word) -> float:
        sentence, turn = self.sentence, self.sentence.turn
        if word in self.places or word.is_implied_by(sentence):
            return 1
        if turn.voice == Voice.CODING:
            return 0
        if self.says(word):
            return _IN_QUESTION_BEFORE
        around = {0: turn, **turn.beside}
        distances = [abs(at) for at, other in around.items() if word.is_in(other)]
        if distances and any(word.place_in(one) is not None for one in self._story):
            return IN_STORY
        return _NEARBY if distances and min(distances) <= _TURNS * (1 + self.says_it) else 0

    @cached_property
    def _story(self) -> list[Sentence]:
        return [*story.leading_up(self.sentence), *story.following(self.sentence)]
