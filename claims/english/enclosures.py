"""Join a quotation, or an aside in brackets, into one token that no clause rule looks into."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from claims.english import word_classes as g
from claims.english.tokens import Token

_CLOSERS = {'"': '"', "“": "”", "‘": "’", "'": "'", "«": "»", "(": ")", "[": "]"}


@dataclass(slots=True)
class Enclosure(Token):
    """A quotation is tagged as a name, and an aside as `ASIDE`. `inner` includes the marks."""

    inner: list[Token] = field(default_factory=list)


def join_enclosures(sentence: str, tokens: list[Token]) -> list[Token]:
    """Brackets around a time alone are left out: "studied at ETH (2008–2012)"."""
    joined: list[Token] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        close = _closing(tokens, at) if token.text in _CLOSERS else None
        if close is None:
            joined.append(token)
        elif token.text not in "([":
            joined.append(enclose(sentence, tokens[at : close + 1], "NP0"))
        elif close == at + 2 and tokens[at + 1].tag == g.TIME != tokens[at - 1].tag:
            joined.append(tokens[at + 1])
        elif not at and all(t.tag == "PUN" for t in tokens[close + 1 :]):
            return join_enclosures(sentence, tokens[1:close])
        else:
            joined.append(enclose(sentence, tokens[at : close + 1], g.ASIDE))
        at = (close or at) + 1
    return joined


def join_titles(
    sentence: str, tokens: list[Token], titles: Sequence[tuple[int, int]]
) -> list[Token]:
    """The title of a linked page is one name, whatever verbs and pronouns it holds."""
    for start, end in titles:
        inside = [at for at, token in enumerate(tokens) if start <= token.start < token.end <= end]
        if len(inside) > 1:
            first, last = inside[0], inside[-1] + 1
            tokens = [*tokens[:first], enclose(sentence, tokens[first:last], "NP0"), *tokens[last:]]
    return tokens


def enclose(sentence: str, tokens: list[Token], tag: str) -> Enclosure:
    start, end = tokens[0].start, tokens[-1].end
    word = "-".join(token.word for token in tokens if token.word[0].isalnum()) or tokens[0].word
    return Enclosure(sentence[start:end], word, tag, start, end, word, tokens)


def opened(tokens: list[Token]) -> list[Token]:
    """With each quotation and aside as its own words again."""
    return [
        t for token in tokens for t in (token.inner if isinstance(token, Enclosure) else [token])
    ]


def _closing(tokens: list[Token], at: int) -> int | None:
    closer = _CLOSERS[tokens[at].text]
    if closer in "'\"" and at and tokens[at - 1].end == tokens[at].start:
        return None  # "the twins' room", 'a 27" screen'
    return next((i for i in range(at + 1, len(tokens)) if tokens[i].text == closer), None)
