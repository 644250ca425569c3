"""Finds decisions and exact values in archived text, by rule."""

import re
from collections import Counter
from functools import lru_cache
from itertools import islice

from claims.text import one_line

_SENTENCE = re.compile(r"(?<=[.!?])\s+(?=\S)|\n")
_DECIDED = re.compile(
    r"""(?ix) \b(?: decid\w+ | decision | agreed | settled\ on | chose | (?:go|going|went)\ with
    | let[’']?s\ (?:use|keep|stick|switch|drop|not) | (?:we|i)(?:[’']ll|\ will)\ (?:use|keep|stick)
    | stick(?:ing)?\ (?:with|to) | from\ now\ on | going\ forward | instead\ of )\b"""
)
# An agent says these of the code all day. From the user they are standing orders.
_ORDERED = re.compile(r"(?i)\b(?:always|never|must|do not|don[’']t|prefer|rule|convention)\b")
_STATED = re.compile(
    r"""\d\d|\w-\d|\d\.\d|https?://|\w@\w|\w=\S|`|\b[A-Z]{2,}_[A-Z]|(?i:\bremember\b)"""
)
_CODE = re.compile(
    r"\b(?:[A-Z]{2,8}-[A-Z0-9-]{0,20}\d|https?://\S|\d{1,3}\.\d{1,3}\.\d|(?=[a-f]{0,9}\d)(?=\d{0,9}[a-f])[0-9a-f]{7})"
)
_VARYING = re.compile(r"\S*\d\S*")
_SHORTEST, _LONGEST = 10, 300  # characters
_SHORT_OUTPUT = 200
_FROM_ONE_OUTPUT = 4
_FROM_ONE_SPEECH = 12
_LISTING = 200  # values; an output with more is read no further


@lru_cache(maxsize=2000)
def facts_in_speech(text: str, by_user: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Its sentences that decide something, and those that state an exact value."""
    decisions, values = [], []
    for sentence in map(str.strip, _SENTENCE.split(text)):
        if sentence.endswith("?") or not _SHORTEST <= len(sentence) <= _LONGEST:
            continue
        if _DECIDED.search(sentence) or (by_user and _ORDERED.search(sentence)):
            decisions.append(sentence)
        elif _STATED.search(sentence):
            values.append(sentence)
    return _unusual(decisions, _FROM_ONE_SPEECH), _unusual(values, _FROM_ONE_SPEECH)


@lru_cache(maxsize=2000)
def facts_in_output(text: str) -> tuple[str, ...]:
    """Lines that hold an id, a hash, a version or an address."""
    if len(text) <= _SHORT_OUTPUT and _CODE.search(text):
        return (one_line(text),)
    lines = []
    for found in islice(_CODE.finditer(text), _LISTING):
        before = text[max(0, found.start() - _LONGEST) : found.start()].rpartition("\n")[2]
        line = before + text[found.start() : found.start() + _LONGEST].partition("\n")[0]
        if len(line) < _LONGEST:
            lines.append(one_line(line))
    return _unusual(list(dict.fromkeys(lines)), _FROM_ONE_OUTPUT)


def _unusual(lines: list[str], most: int) -> tuple[str, ...]:
    """Many lines that differ only in their numbers are a log or a table, and are left to search."""
    shapes = [_VARYING.sub("", line) for line in lines]
    counts = Counter(shapes)
    rare = (line for line, shape in zip(lines, shapes, strict=True) if counts[shape] <= 3)
    return tuple(islice(rare, most))
