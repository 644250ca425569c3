"""A question as an actor, an act and things.

"When did my sister sell her old bike?" has the actor "sister", the act "sell", and the things
"old" and "bike", of which "bike" is the object.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from claims.dating.lexicon import word_set
from claims.english import names
from claims.english.stems import stem
from claims.extract.statement import OWNER
from claims.query.questions.terms import Term
from claims.query.questions.vocabulary import (
    LIGHT_ACTS,
    is_among,
)

OF_THINGS = word_set("take last start begin end finish happen")  # what a thing itself does
_UNKNOWN = 0.15
_SHARED_PREFIX = 6  # letters with which "mentor" and "mentorship" count as one word


@dataclass(frozen=True, eq=False)
class Word:
    """A term of the question, and how telling it is."""

    term: Term
    weight: float
    unknown: bool = False  # the store lacks it, or the rest of the title that it is in

    @property
    def pull(self) -> float:
        """Its weight in ranking. What no sentence has cannot tell which of them is the closest."""
        return self.weight * (_UNKNOWN if self.unknown else 1)

    @cached_property
    def stems(self) -> frozenset[str]:
        """Of a phrase or an identifier, the last word. `is_in` checks the rest."""
        spellings = (names.words(form) for form in self.term.forms)
        return frozenset(stem(words[-1].strip("+#")) for words in spellings if words)

    @cached_property
    def is_spelt_out(self) -> bool:
        """An identifier, a quotation, or a script that has no spaces between its words."""
        word = self.term.word
        return self.term.exact or " " in word or max(word) >= "\u0e00"

    def is_in(self, text: str) -> bool:
        word = self.term.word
        if self.term.exact:
            return self.term.is_spelt_in(text)
        return word in " ".join(names.words(text)) or word in text

    def place_in(self, stems: Sequence[str]) -> int | None:
        """Where it first stands among a sentence's stems."""
        own, forms = stem(self.term.word), self.stems
        shared = own[:_SHARED_PREFIX] if len(own) >= _SHARED_PREFIX and not self.term.name else " "
        for at, other in enumerate(stems):
            if other in forms:
                return at
            if other.startswith(shared) and (own.startswith(other) or other.startswith(own)):
                return at
        return None


@dataclass(frozen=True, slots=True)
class Gist:
    words: tuple[Word, ...]  # all but the actor's name
    things: tuple[Word, ...] = ()  # those that an answer should have, besides the act
    object: tuple[Word, ...] = ()  # the first run of things: its last word is the noun
    actor: str = ""  # OWNER, a name, or a word such as "sister"
    aliases: frozenset[str] = frozenset()  # "ines" for "sister"; either of "Jon and Gina"
    owns: bool = False  # the actor is named as an owner: "my cat", "Rohan's thesis"
    passive: bool = False  # a name after "was" may be what something was done to
    act: Word | None = None
    phase: Literal["", "start", "end"] = ""

    @property
    def has_light_act(self) -> bool:
        if self.act is None:
            return True
        word = self.act.term.word
        return self.act.term.light or is_among(word, LIGHT_ACTS) or word in OF_THINGS

    def without(self, people: Collection[str]) -> "Gist":
        """Those who chat name each other in every turn, so there a name tells nothing."""

        def others(words: Sequence[Word]) -> tuple[Word, ...]:
            return tuple(w for w in words if not (w.term.name and w.term.word in people))

        if not (self.actor and others(self.things)) or self.actor == OWNER:
            return self
        things = others(self.things)
        return replace(
            self, words=others(self.words), things=things, object=others(self.object) or things[:1]
        )

    def whatever_the_act(self) -> "Gist":
        """For "How long did it take to read X?", which "Finished X" bears on."""
        if not self.things:
            return replace(self, phase="")
        words = tuple(word for word in self.words if word is not self.act)
        return replace(self, words=words, act=None, phase="")
