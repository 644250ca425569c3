"""Interjections and discourse markers, which are no part of a clause."""

from claims.english import lexicon
from claims.english import word_classes as g
from claims.english.tokens import Token

_OPENINGS = frozenset(phrase[:2] for phrase in g.FILLER_PHRASES)
_TRAILING = g.words("btw though tbh fyi and but")


def trim(tokens: list[Token]) -> list[Token]:
    """Drop interjections, discourse markers and stray marks from both ends."""
    start, end = 0, len(tokens)
    while start < end and (length := filler_length(tokens, start)):
        start += length
    while end > start and (
        tokens[end - 1].word in _TRAILING
        or (tokens[end - 1].tag in ("PUN", "ITJ") and tokens[end - 1].text not in "$}>")
    ):
        end -= 1
    answered = start < end < len(tokens) and tokens[end - 1].lemma == "say"  # "I said yes"
    return tokens[start : end + (answered and tokens[end].tag == "ITJ")]


def filler_length(tokens: list[Token], index: int) -> int:
    token = tokens[index]
    if token.word in ("though", "however") and tokens[index + 1 : index + 2]:
        return int(tokens[index + 1].tag == "PUN" or token.word == "however")
    if [t.word for t in tokens[index : index + 2]] in (
        ["so", "far"],
        ["so", "much"],
        ["so", "many"],
    ):
        return 0
    if token.word.endswith("ly") and [t.word for t in tokens[index + 1 : index + 2]] == ["for"]:
        return 0  # "Luckily for me"
    if token.tag in ("PUN", "ITJ") or token.word in g.FILLERS:
        return 1
    if token.word == "sorry" and tokens[index + 1 : index + 2] and tokens[index + 1].word == ",":
        return 1
    if token.word in lexicon.GLAD:  # "Glad that I went"
        ahead = [t.word for t in tokens[index + 1 : index + 3]]
        skip = ahead[:1] == ["that"]
        if ahead[skip : skip + 1] in (["i"], ["we"]):
            return 1 + skip
    following = tokens[index + 1].word if index + 1 < len(tokens) else ""
    if (token.word, following) == ("speaking", "of"):  # "Speaking of bees, I bought a hive"
        ahead = [t.word for t in tokens[index : index + 8]]
        return ahead.index(",") if "," in ahead else 0
    for phrase in g.FILLER_PHRASES if (token.word, following) in _OPENINGS else ():
        if phrase == tuple(t.word for t in tokens[index : index + len(phrase)]):
            after = tokens[index + len(phrase) : index + len(phrase) + 1]
            if after and after[0].tag == "PRP" and phrase[-1] == "news":
                break  # "Good news for us"
            return len(phrase) + bool(after and after[0].tag == "CJT")
    return 0
