"""Tell English from other languages, whose text is kept but not analysed."""

import re

from claims.english.word_classes import words

_WORD = re.compile(r"[^\W\d_]+")
_PLAIN_WORD = re.compile(r"[a-z]+")
_ENGLISH = words("the i my we is was and to of at with for it has have from")
_FOREIGN = words(
    """ich wir und der das ist bin habe nicht nach mit ein eine je nous suis les une est dans avec
    el la los las una que por con en de yo fui il di che sono ho het een ik naar eu não uma jag"""
)


def is_english(sentence: str) -> bool:
    """Capitalised words after the first do not count: "Los Angeles" is English enough."""
    if sentence.isascii() and _FOREIGN.isdisjoint(_PLAIN_WORD.findall(sentence.lower())):
        return True
    found = _WORD.findall(sentence)
    said = [
        word.lower() for at, word in enumerate(found) if not (at and word.istitle()) or word == "I"
    ]
    english = sum(word in _ENGLISH for word in said)
    if not english and any(max(word) > "\u024f" for word in said):
        return False
    return sum(word in _FOREIGN for word in said) < max(2, english + 1)
