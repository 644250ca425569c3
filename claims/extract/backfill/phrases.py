"""A stored claim's tokens, with each time phrase, quotation and aside joined into one."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

from claims.dating.cues.finder import Cue, Relation
from claims.english import word_classes as g
from claims.english.tagging import tag
from claims.english.tokens import Token

_CLOSERS = {'"': '"', "“": "”", "‘": "’", "'": "'", "«": "»", "(": ")", "[": "]"}
_NO_DAYS = (Relation.NOW, Relation.TIME_OF_DAY, Relation.RECURRING)
_OPENS_SENTENCE = g.words(". ! ? : ; - – — ) ]")
ASIDE = "ASIDE"  # the tag of what stands in brackets


@dataclass(slots=True)
class When(Token):
    cue: Cue | None = None

    @property
    def relation(self) -> Relation:
        assert self.cue is not None
        return self.cue.relation


def tokens_of(text: str, cues: Sequence[Cue]) -> list[Token]:
    """The words of a name or a title are all tagged as names, so that none is read as a verb."""
    tokens = _enclosed(_with_times(tag(text), cues))
    shouting = text.isupper() or text.istitle()
    for before, token in itertools.pairwise(tokens):
        opens = before.word in _OPENS_SENTENCE or (before.tag == g.TIME and before is tokens[0])
        if token.text[0].isupper() and token.word != "i" and not (opens or shouting):
            if token.tag != g.TIME:
                token.tag = "NN1" if token.word == "user" else "NP0"
            elif token.word.split()[0] in ("in", "on", "since", "until", "from", "by"):
                token.tag = "NP0" if before.tag == "NP0" else token.tag  # "Love In 1984"
    return tokens


def _with_times(tokens: list[Token], cues: Sequence[Cue]) -> list[Token]:
    joined: list[Token] = []
    at = 0
    for cue in cues:
        while at < len(tokens) and tokens[at].end <= cue.start:
            joined.append(tokens[at])
            at += 1
        end = at
        while end < len(tokens) and tokens[end].start < cue.end:
            end += 1
        inside_a_word = at < end and tokens[at].start < cue.start
        if at < end and not inside_a_word:
            word = " ".join(cue.text.lower().split())
            name = "AV0" if cue.relation in _NO_DAYS else g.TIME
            joined.append(When(cue.text, word, name, cue.start, cue.end, word, cue))
            at = end
    return joined + tokens[at:]


def _enclosed(tokens: list[Token]) -> list[Token]:
    """Brackets around a time alone are dropped: "studied at ETH (2008–2012)"."""
    kept: list[Token] = []
    at = 0
    while at < len(tokens):
        token, close = tokens[at], _closing(tokens, at)
        if close is None:
            kept.append(token)
        elif token.text not in "([":
            kept.append(Token("Title", "title", "NP0", token.start, tokens[close].end, "title"))
        elif close == at + 2 and tokens[at + 1].tag == g.TIME:
            kept.append(tokens[at + 1])
        else:
            kept.append(replace(token, tag=ASIDE, end=tokens[close].end))
        at = (close or at) + 1
    return [token for token in kept if token.tag != ASIDE]


def _closing(tokens: list[Token], at: int) -> int | None:
    closer = _CLOSERS.get(tokens[at].text)
    touches = at and tokens[at - 1].end == tokens[at].start
    if closer is None or (closer == "'" and touches):  # "the twins' room"
        return None
    return next((i for i in range(at + 1, len(tokens)) if tokens[i].text == closer), None)
