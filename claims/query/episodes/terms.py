"""Turn a question into the terms that an episode must hold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from claims.english.coding_verbs import COMMON_VERBS, WORK_VERBS
from claims.english.stems import stem
from claims.english.tagging import can_be, is_known, tag
from claims.query.episodes.vocabulary import (
    ABBREVIATIONS,
    ALIKE,
    ANY_CHANGE,
    FRAMING,
    GLOSSES,
    PARTICLES,
    TIMES,
    UNDOING,
    UNTELLING,
)
from claims.query.episodes.wants import Want
from claims.query.questions.vocabulary import forms_of
from claims.store.word_index.index import Rows, WordIndex
from claims.store.word_index.words import composed, folded, words_in

_LONGEST_COMPOUND = 16  # letters
_OPENING_WORDS = 5
_MOST_TERMS = 24
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # Thai, Lao, kana and Chinese characters
_LETTERS = rf"[^\W_{_UNSPACED}]+"
_NAME_OF_WORDS = r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)+\b(?![-_./@]\w)"  # "at Kestrel Freight"
_TOKEN = re.compile(
    rf"[{_UNSPACED}]+|{_NAME_OF_WORDS}|-{{0,2}}{_LETTERS}(?:[-_./:@]+{_LETTERS})*(?:'\w+)?"
)
_QUOTED = re.compile(r'["“`]([^"“”`]{3,120})["”`]')
_ACTED_ON = re.compile(
    r"(?i)\b(?:add|implement|introduc|creat|buil[dt]|set up)\w* "
    r"((?:[\w.-]+ ){1,4}?)(?:to|in|for|on) "
)
_SPELLINGS = ((r"is(e[ds]?|ing|ation)$", r"iz\1"), (r"(?<=\w{3})our(s|ed|ing)?$", r"or\1"))
_LONG_STEM = 6  # letters; a word that starts with so long a stem is taken to be of its family
_UNDOING = frozenset(map(stem, UNDOING))
_WORK = frozenset(map(stem, WORK_VERBS - COMMON_VERBS - ANY_CHANGE))
_LIKENESS = re.compile(r"(?<=\w)-(?:style|like|based)$")  # "Vim-style" is about Vim
_VERSION = re.compile(r"(?i)v?\d+\.\d")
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
        whole = [word if re.match(f"[{_UNSPACED}]", word) else f"\n{word}\n" for word in words]
        apart = index.holding_all(whole[_VERSION.match(self.typed) is not None :])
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


def terms_of(question: str) -> list[Term]:
    """In "When did I add MIDI to the recorder?" they are a verb, a name and a thing."""
    question = composed(question).replace("’", "'")
    if question.isupper() or question.istitle():
        question = question.lower()
    question = re.sub(r"(?i)\bhow long\b", "how", question)
    tags = {token.start: token.tag for token in tag(question)}
    terms: dict[object, Term] = {}
    acted_on = range(*acted.span(1)) if (acted := _ACTED_ON.search(question)) else ()
    for found in _TOKEN.finditer(question):
        for term in _terms(found, tags.get(found.start(), "")):
            placed = _as_object(term) if found.start() in acted_on else term
            terms.setdefault(stem(folded(term.typed)), placed)
    for quoted in _QUOTED.findall(question):
        if len(words_in(quoted)) > 1:
            terms[quoted] = _string(quoted, Sort.QUOTATION)
    kept = sorted(terms.values(), key=lambda term: -term.sort.weight)[:_MOST_TERMS]
    return [term for term in terms.values() if term in kept]


def _terms(found: re.Match[str], tag: str) -> Iterator[Term]:
    typed, question = found[0].partition("'")[0], found.string
    typed = _LIKENESS.sub("", typed)
    words, before = words_in(typed), question[: found.start()].rstrip()
    opens = before[-1:] in ("", ".", "?", "!", ":", '"', "“")
    capital = typed[1:] != typed[1:].lower() or (typed[:1].isupper() and not opens)
    if re.match(f"[{_UNSPACED}]", typed):
        pairs = (typed[at : at + 2] for at in range(max(1, len(typed) - 1)))
        yield from (_string(pair, Sort.QUALITY) for pair in pairs if words_in(pair))
    elif len(words) > 1 or (words and typed.startswith("-")):
        # "post-commit" may be written as two words or as one, unlike "ENT-221" and "a.py".
        in_prose = typed.replace("-", "").isalpha() and not (capital or typed.startswith("-"))
        yield _string(typed, Sort.THING if in_prose else Sort.NAME)
    elif words and (word := words[0]) not in UNTELLING:
        following = "".join(words_in(question[found.end() : found.end() + 20])[:1])
        preceding = "".join(words_in(before[-20:])[-1:])
        if word in TIMES or (word in FRAMING and _is_framing(before, tag)):
            sort = Sort.FRAME
        elif word in GLOSSES and not (capital and word != "claude"):
            sort = Sort.MANNER
        elif word.removesuffix("s") in ABBREVIATIONS:
            sort = Sort.THING
        elif capital or not word.isalpha():
            sort = Sort.NAME
        elif tag == "VVG" and before.endswith((" about", " on")):  # "decide about caching"
            sort = Sort.THING
        else:
            sort = Sort.QUALITY if word in FRAMING else _sort(word, tag, following)
        pairs = ((preceding, word), (word, following))
        compounds = ["".join(pair) for pair in pairs if all(pair) and UNTELLING.isdisjoint(pair)]
        yield _word(typed, word, sort, compounds)


def _as_object(term: Term) -> Term:
    """What is added is a thing, though it looks like a verb: "paging", "undo"."""
    verbal = term.sort in (Sort.MANNER, Sort.ACT, Sort.UNDOING) and term.typed not in GLOSSES
    return replace(term, acted_on=True, sort=Sort.THING if verbal else term.sort)


def _is_framing(before: str, tag: str) -> bool:
    """In "Which session fixed the session hook?" only the first "session" words the asking."""
    return len(before.split()) < _OPENING_WORDS or not tag.startswith("N")


def _sort(word: str, tag: str, following: str) -> Sort:
    """The tagger guesses at words that it has never met, such as "cosign". Those are things."""
    verb = stem(word)
    if not (is_known(word) or verb in _WORK or word.endswith(("ed", "ing"))):
        return Sort.THING
    loose = following in PARTICLES and can_be(word, "VVI")
    if tag.startswith("V") and not loose:
        return Sort.UNDOING if verb in _UNDOING else Sort.ACT if verb in _WORK else Sort.MANNER
    if loose or tag.startswith("AV"):
        return Sort.MANNER
    return Sort.QUALITY if tag.startswith(("AJ", "CRD", "ORD")) else Sort.THING


def _string(typed: str, sort: Sort) -> Term:
    words = words_in(typed)
    pattern = r"[\W_]{0,3}".join(map(re.escape, words))
    if typed.startswith("-"):
        pattern = re.escape(folded(typed))
    elif _VERSION.match(typed):
        pattern = "v?" + pattern.removeprefix("v")
    return Term(typed, sort, re.compile(pattern + r"(?!\d)" * words[-1].isdigit()))


def _word(typed: str, word: str, sort: Sort, compounds: list[str]) -> Term:
    """`compounds` are its spellings as one word with a neighbour: "metric store", metricstore."""
    forms = {word, *(re.sub(british, american, word) for british, american in _SPELLINGS)}
    # "To build" may be "to write", but "the build" is only that.
    if sort is not Sort.NAME and not (sort is Sort.THING and word in ANY_CHANGE):
        forms.update(forms_of(word))
        own = set(map(stem, forms))
        forms.update(*(group for known, group in ALIKE.items() if stem(known) in own))
    if can_be(word, "AJ0") and len(word) > 3:
        forms.update(word.removesuffix("e") + ending for ending in ("er", "est"))
        forms.add(f"{word}ly")
    if word.isdigit() or word.removesuffix("s") in ABBREVIATIONS:
        forms.add(f"v{word}" if word.isdigit() else word.removesuffix("s"))
    forms.update(compounds)
    starts = {_shared_start(stem(form)) for form in forms}
    prefixes = sorted(one for one in starts if not one.startswith(tuple(starts - {one})))
    # "homepage" is also written "home page".
    cuts = range(3, len(word) - 2) if len(word) <= _LONGEST_COMPOUND else ()
    halves = (f"{word[:at]}[ -]{word[at:].removesuffix('s')}" for at in cuts)
    pattern = re.compile(rf"(?:{'|'.join([*halves, *prefixes])})[^\W_]*")
    return Term(typed, sort, pattern, frozenset(map(stem, forms)), tuple(prefixes))


def _shared_start(stemmed: str) -> str:
    """What all words of a stem start with: "copi" is of "copy", and "make" is of "making"."""
    return stemmed[:-1] if len(stemmed) > 3 and stemmed[-1] in "eiy" else stemmed
