"""One clause, taken apart into front, subject, verb group and the rest."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from claims.dating.timing import Logged
from claims.english import word_classes as g
from claims.english.tokens import Token

_BEFORE_A_MODIFIER = g.DETERMINERS | g.ADJECTIVES
_APART = (g.TIME, g.ASIDE)


@dataclass(slots=True)
class Clause:
    subject: list[Token]
    verbs: list[Token]  # auxiliaries, adverbs and the main verb; empty in a fragment
    rest: list[Token]
    front: list[Token] = field(default_factory=list)
    link: str = ""  # the word or mark that joins it to the clause before
    shares_subject: bool = False
    comment: list[Token] = field(default_factory=list)  # "and it was packed"
    cues: list[Token] = field(default_factory=list)  # the time phrases that date it
    span: tuple[int, int] = (0, 0)
    joiner: list[Token] = field(default_factory=list)  # `link`, as it was written
    written: list[Token] | None = None  # its claim's words, if words were supplied to read it
    label: str = ""  # what its claim opens with: "Done"
    jotted: bool = False  # it names an activity with no tense: "Lunch with Sam"
    logged: Logged | None = None  # how its journal entry dates it
    # What the rules ask for again and again, each beside what it was worked out from.
    _own: tuple[object, list[Token]] = field(
        default=(None, []), init=False, repr=False, compare=False
    )
    _said: tuple[object, frozenset[str], str] = field(
        default=(None, frozenset(), ""), init=False, repr=False, compare=False
    )

    @property
    def tokens(self) -> list[Token]:
        return self.front + self.subject + self.verbs + self.rest

    @property
    def verb(self) -> Token:
        """The main verb."""
        for token in reversed(self.verbs):
            if token.tag in g.VERBS:
                return token
        return NOTHING

    @property
    def finite(self) -> Token:
        """The verb that carries the tense."""
        for token in self.verbs:
            if token.tag in g.VERBS:
                return token
        return NOTHING

    @property
    def negated(self) -> bool:
        for token in self.verbs:
            if token.word in g.NEGATIONS:
                return True
        noted = self.verbs and self.verbs[0].tag == g.NOTED
        lead = self.rest if noted else self.subject
        return bool(lead) and lead[0].word in ("no", "nobody", "nothing", "none")

    @property
    def passive(self) -> bool:
        return self.verb.tag in g.PARTICIPLES and self._has_auxiliary("be", "get")

    @property
    def progressive(self) -> bool:
        return self.verb.tag in g.GERUNDS and self._has_auxiliary("be")

    @property
    def own(self) -> list[Token]:
        """The rest, up to any clause inside it, without its time phrases."""
        if self._own[0] is not self.rest:
            own = [t for t in self.rest[: inner_clause_start(self.rest)] if t.tag not in _APART]
            self._own = self.rest, own
        return self._own[1]

    @property
    def object(self) -> list[Token]:
        own = self.own
        return noun_phrase(own[1:] if own and own[0].tag == "AVP" else own)

    def after(self, *prepositions: str) -> list[Token]:
        """The noun phrase that follows the first of these prepositions."""
        own = self.own
        for index, token in enumerate(own):
            if token.word in prepositions:
                return noun_phrase(own[index + 1 :])
            if token.tag == "TO0":
                break
        return []

    def continues(self, *phrases: str) -> bool:
        """Whether one of these phrases comes straight after the verb."""
        opening = " ".join([token.word for token in self.own[:4]]) + " "
        return opening.startswith(phrases) and any(opening.startswith(p + " ") for p in phrases)

    def says(self, *phrases: str) -> bool:
        """Whether one of these phrases stands anywhere in it."""
        known, words, text = self._said
        if known != (parts := (self.front, self.subject, self.verbs, self.rest)):
            text = f" {' '.join([token.word for token in self.tokens])} "
            words = frozenset(text.split())
            self._said = parts, words, text
        return not words.isdisjoint(_last_words(phrases)) and any(f" {p} " in text for p in phrases)

    def _has_auxiliary(self, *lemmas: str) -> bool:
        main = self.verb
        return any(token.lemma in lemmas and token is not main for token in self.verbs)


@cache
def _last_words(phrases: tuple[str, ...]) -> frozenset[str]:
    return frozenset(phrase.rpartition(" ")[2] for phrase in phrases)


NOTHING = Token("", "", "", 0, 0)


def made(text: str, tag: str, lemma: str = "") -> Token:
    """A word that the speaker left unsaid."""
    return Token(text, lemma or text.lower(), tag, -1, -1, text.lower())


def names_any(tokens: Iterable[Token], nouns: frozenset[str]) -> bool:
    return any(token.lemma in nouns or token.word.removesuffix("s") in nouns for token in tokens)


def noun_phrase(tokens: list[Token]) -> list[Token]:
    """The noun phrase with which these tokens begin."""
    if tokens and tokens[0].tag == "PNP":
        return tokens[:1]
    end = 0
    for index, token in enumerate(tokens):
        before = tokens[index - 1] if index else NOTHING
        modifier = token.tag in ("VVG", "VVN") and before.tag in _BEFORE_A_MODIFIER
        joins = token.text == "&" or (token.word == "of" and before.tag in g.NOUNS)
        if token.tag in g.DETERMINERS and before.tag in g.NOUNS:
            break
        if token.tag in g.NOUN_PHRASE or modifier:
            end = index + 1
        elif not joins:
            break
    return tokens[:end]


def head(phrase: list[Token]) -> Token:
    """The noun that a phrase is about: "sister" in "my sister Meera"."""
    last = noun = common = NOTHING
    for token in phrase:
        if token.word == "of" or token.tag in g.PREPOSITIONS:
            break
        if token.tag == "POS":
            last = noun = common = NOTHING
            continue
        last = token
        if token.tag in g.NOUNS or token.tag == "PNP":
            noun, common = token, common if token.tag == "NP0" else token
    return common if common is not NOTHING else noun if noun is not NOTHING else last


def inner_clause_start(tokens: list[Token]) -> int:
    """Where the first finite clause among these tokens begins, or their length."""
    finite = [index for index, token in enumerate(tokens) if token.tag in g.FINITE]
    if not finite:
        return len(tokens)
    start = finite[0]
    while start and tokens[start - 1].tag in g.ADVERBS:
        start -= 1
    if start > 1 and tokens[start - 1].tag == g.TIME and tokens[start - 2].word in ("who", "which"):
        return start - 2  # "…, who recently moved"
    if start and tokens[start - 1].tag in ("PNP", "EX0"):
        start -= 1
    else:
        while start and tokens[start - 1].tag in g.NOUN_PHRASE:
            start -= 1
            if tokens[start].tag in ("AT0", "DPS") or tokens[start].word == "that":
                break
    return start - 1 if start and opens_clause(tokens[start - 1]) else start


_OPENERS = g.RELATIVES | g.CONDITIONS | g.TIME_CONJUNCTIONS | g.REASONS | {"that"}


def opens_clause(token: Token) -> bool:
    return token.word in _OPENERS
