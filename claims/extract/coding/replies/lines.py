"""A reply's sentences, each with its place in the Markdown around it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from claims.english.sentences import is_open_checkbox, split_sentences
from claims.extract.coding.quoting import dangles, is_whole, plain, with_its_list
from claims.values import value

MAX_REPLY = 4_000

_HEADING = re.compile(r"(?m)^(?:#{1,6} .*|\*\*[^*\n]{1,80}\*\*:?)[ \t]*$")
_BULLET = re.compile(r"( *)(?:[-*+•]|\d+[.)]) +(?:\[[xX]\] )?")
_PLEASANTRY = re.compile(
    r"(?i)(?:(?:all )?done|good|great|perfect|excellent|ok|okay|pushed|committed)"
    r"(?:[,:]| ?[—–]| -) "
)
_LOOKS_AHEAD = re.compile(
    r"(?i)\b(?:let me|let's|i'll|we'll|i will|i need to|want me|shall i|should i|you can|you'll"
    r"|here's|here is|here are)\b"
)


@value
class Line:
    start: int
    end: int
    text: str  # plain, whole and fit to quote
    heading: str  # the nearest above it, plain; for a list item, also what introduces its list
    depth: int  # 0 in a paragraph, 1 in a list, 2 in a list within a list
    opens: bool  # it is the first sentence under its heading
    introduces: bool = False  # it ends in a colon, and what follows is left out


@lru_cache(maxsize=4)  # a reply is read for findings and for reports
def read_reply(reply: str) -> tuple[Line, ...]:
    """The statements that can be quoted alone: no labels, questions or announcements."""
    return tuple(line for line in _lines(reply[:MAX_REPLY]) if is_whole(line.text))


def _lines(text: str) -> Iterator[Line]:
    headings = list(_HEADING.finditer(text))
    starts = [heading.start() for heading in headings]
    heading, lead, last = "", "", -1
    spans = split_sentences(text)
    for start, end in spans[:-1] if len(text) == MAX_REPLY else spans:
        above = bisect_right(starts, start)
        if above and start < headings[above - 1].end():
            continue
        bullet = _BULLET.match(text, text.rfind("\n", 0, start) + 1)
        depth = 1 + (len(bullet[1]) > 1) if bullet else 0
        sentence = plain(text[start:end])
        if not depth or above != last:
            lead = sentence if sentence.endswith(":") else ""
        opens, last = above != last, above
        if opens and above:
            heading = plain(headings[above - 1][0].lstrip("# "))
        if sentence.endswith("?") or _LOOKS_AHEAD.search(sentence) or is_open_checkbox(text, start):
            continue
        if pleasantry := _PLEASANTRY.match(sentence):
            sentence = sentence[pleasantry.end() :]
        line = Line(
            start, end, sentence, f"{heading} {lead if depth else ''}".strip(), depth, opens
        )
        if not sentence.endswith(":"):
            yield line
        elif not depth and not dangles(sentence):
            yield replace(line, introduces=True)
        elif not depth and (whole := with_its_list(sentence, text, end)):
            yield replace(line, text=whole[0], end=whole[1])
