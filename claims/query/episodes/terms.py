"""A term of a question, and where it stands in the index and in a text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from claims.english.stems import stem
from claims.query.episodes.wants import Want
from claims.store.word_index.index import Rows, WordIndex
from claims.store.word_index.words import composed, folded, words_in

UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # Thai, Lao, kana and Chinese characters
_LONG_STEM = 6  # letters; a word that starts with so long a stem is taken to be of its family
VERSION = re.compile(r"(?i)v?\d+\.\d")
_HUMP = re.compile(r"(?<=[a-z])[A-Z]|(?<=[A-Z])[A-Z](?=[a-z]{2})")  # "getHead", "JSONReader"

Hit = tuple[int, int]  # an offset in a text, and the number of the term that stands there


class Sort(Enum):
    NAME = auto()  # "Sentry", "ENT-221", "trellis.py"
    THING = auto()
    QUALITY = auto()
    QUOTATION = auto()  # words in quotes, each of which is also a term by itself
    UNDOING = auto()  # "remove", "revert"
    ACT = auto()  # a verb of programming: "deploy"
    MANNER = auto()  # any other verb. People seldom recall the one that was used
    FRAME = auto()  # "session", "command"

    @property
    def weight(self) -> float:
        return _WEIGHTS.get(self, 0.6)

    @property
    def is_object(self) -> bool:
        return self in (Sort.NAME, Sort.THING)


_WEIGHTS = {Sort.NAME: 1.5, Sort.THING: 1.0, Sort.QUALITY: 0.8, Sort.MANNER: 0.3, Sort.FRAME: 0.1}


@dataclass(frozen=True, slots=True)
class Term:
    """A word in any of its forms or, if it has no `stems`, a string such as an identifier."""

    typed: str
    sort: Sort
    pattern: re.Pattern[str]  # over folded text
    stems: frozenset[str] = frozenset()
    prefixes: tuple[str, ...] = ()  # with which each of its forms starts
    acted_on: bool = False  # as "hail alerts" are in "When did I add hail alerts to the map?"
    is_the_act: bool = False  # as "add" is there

    def fits(self, word: str) -> bool:
        own = stem(word)
        return own in self.stems or any(
            len(known) >= _LONG_STEM and own.startswith(known) for known in self.stems
        )

    def rows(self, index: WordIndex) -> Rows:
        """The turns that hold it. For a string, those that hold each of its words."""
        if self.stems:
            return index.with_word(self.prefixes, self.fits)
        words = words_in(self.typed)
        whole = [word if re.match(f"[{UNSPACED}]", word) else f"\n{word}\n" for word in words]
        apart = index.holding_all(whole[1:] if VERSION.match(self.typed) else whole)  # 1.4, v1.4
        return np.flatnonzero(apart | index.holding_all([f"\n{''.join(words)}\n"]))

    def offsets(self, text: str, plain: str) -> Iterator[int]:
        """Where it is in a text, which `plain` is folded. "getHeadRef" holds "head"."""
        for found in self.pattern.finditer(plain):
            start, end = found.span()
            joined = start and plain[start - 1].isalnum() and plain[start].isascii()
            if joined and not _HUMP.match(text, start):
                continue
            hump = _HUMP.search(text, start + 1, end) if self.stems else None
            if (
                not self.stems
                or self.fits(re.sub("[ -]", "", found[0]))
                or (hump and self.fits(plain[start : hump.start()]))
            ):
                yield start


@dataclass(frozen=True, slots=True)
class Asked:
    terms: list[Term]
    weights: NDArray[np.float64]  # by each term's sort and rarity. They add up to 1
    rarities: NDArray[np.float64]  # 1 for a term that hardly any episode has, down to 0
    names_project: NDArray[np.bool_]
    want: Want
    denies: bool = False  # the question has a "not" of its own

    def hits(self, text: str) -> list[Hit]:
        """In order."""
        text = composed(text)
        plain = folded(text)
        terms = enumerate(self.terms)
        return sorted((at, number) for number, term in terms for at in term.offsets(text, plain))

    def held_in(self, text: str) -> NDArray[np.bool_]:
        held = np.zeros(len(self.terms), bool)
        held[[number for _, number in self.hits(text)]] = True
        return held

    def telling_apart(self, held: Sequence[NDArray[np.bool_]]) -> NDArray[np.float64]:
        """Weights for choosing among lines that hold these terms. One that most hold tells less."""
        counts = sum(held, np.zeros(len(self.terms)))
        weights = np.sqrt(self.weights) * (counts > 0) / np.log(3 + counts)
        weights[self.names_project] *= 0.2
        return np.asarray(weights / (weights.sum() or 1))
