"""The messages that were cut, as text that can be searched.

A search scans for each word. That takes about a millisecond a megabyte, and needs no index.
"""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import accumulate, chain, islice, pairwise

from claims.english.stems import stem
from claims.query.questions.vocabulary import STOP_WORDS
from memoryweb.gateway.messages import Json, blocks_of, is_reminder, prompt_of, text_of

_WORD = re.compile(r"[^\W_]+(?:[-_./:#]+[^\W_]+)*")
_TO_SPACES = bytes(c if c > 127 or chr(c).isalnum() else 32 for c in range(256))
_MOST_TERMS = 12
_MOST_PHRASES = 4
_MOST_FOUND = 20
_MOST_CANDIDATES = 300  # lines
_REACH = 200  # characters on each side of a word, in a long line
_TARGETS = ("file_path", "path", "notebook_path", "command", "pattern", "url", "query")


class Kind(StrEnum):
    PROMPT = "user"
    REPLY = "assistant"
    CALL = "tool call"
    OUTPUT = "tool output"
    REMINDER = "client"


@dataclass(frozen=True, slots=True)
class Entry:
    episode: int  # a prompt and all that it led to, from 1
    kind: Kind
    text: str
    tool: str = ""  # its name and what it was used on

    @property
    def origin(self) -> str:
        return f"episode {self.episode}, {self.kind}{f' of {self.tool}' if self.tool else ''}"


@dataclass(frozen=True, slots=True)
class Found:
    entry: Entry
    start: int  # in the entry's text
    end: int
    share: float  # of the query's words, by rarity, among those that the archive holds
    telling: bool  # it holds two of them, or a rare one

    @property
    def line(self) -> str:
        return self.entry.text[self.start : self.end]

    @property
    def passage(self) -> str:
        """With the line before it and the two after."""
        text, start, end = self.entry.text, self.start, self.end
        before = text[max(0, start - _REACH) : start].split("\n")[-2:]
        after = text[end : end + 2 * _REACH].split("\n")[:3]
        return "\n".join(before) + self.line + "\n".join(after)


class Archive:
    def __init__(self, messages: Sequence[Json]) -> None:
        self.entries = [entry for entry in _entries(messages) if entry.text]
        self._starts = list(accumulate((len(e.text) + 1 for e in self.entries), initial=0))
        self._count = lru_cache(maxsize=4096)(lambda *span: self._words.count(*span))

    def search(self, query: str, episode: int = 0) -> list[Found]:
        """The best first, and of equals the latest. `episode` confines it to one."""
        text, (first, last), terms = self._words, self._span(episode), _terms(query)
        counts = {term: count for term in terms if (count := self._count(term, first, last))}
        weights = {term: math.log(1 + self._lines / count) for term, count in counts.items()}
        total, rarest = sum(weights.values()), sorted(counts, key=lambda term: counts[term])
        neighbours = [_phrase(pair) for pair in pairwise(terms)]
        places: Iterable[int] = (at for term in rarest for at in self._places(term, first, last))
        if rarest[1:] and counts[rarest[0]] > _MOST_CANDIDATES:
            # Each word is too common to follow up, but they may seldom stand together.
            runs = [terms[at : at + 3] for at in range(max(len(terms) - 2, 1))][:_MOST_PHRASES]
            together = (m.start() for run in runs for m in _phrase(run).finditer(text, first, last))
            places = chain(together, places)
        ranked = {}
        for index, start, end in map(self._line_at, islice(places, _MOST_CANDIDATES)):
            line = text[self._starts[index] + start : self._starts[index] + end + 1]
            held = [term for term in counts if term in line]
            share = sum(weights[term] for term in held) / total
            telling = len(held) > 1 or any(counts[term] <= 3 for term in held)
            in_order = sum(bool(pair.search(line)) for pair in neighbours) if held[1:] else 0
            ranked[share, in_order, index, start, end] = telling
        found = (
            Found(self.entries[key[2]], *key[3:], key[0], ranked[key])
            for key in sorted(ranked, reverse=True)
        )
        return list(islice(_distinct(found), _MOST_FOUND))

    def _places(self, term: str, first: int, last: int) -> Iterator[int]:
        """Latest first."""
        while (last := self._words.rfind(term, first, last)) >= 0:
            yield last

    def _line_at(self, place: int) -> tuple[int, int, int]:
        """An entry's index, and a span of its text."""
        index = bisect_right(self._starts, place) - 1
        text, at = self.entries[index].text, place - self._starts[index]
        start = max(text.rfind("\n", max(0, at - _REACH), at) + 1, at - _REACH)
        end = text.find("\n", at, at + _REACH)
        return index, start, min(at + _REACH, len(text)) if end < 0 else end

    def _span(self, episode: int) -> tuple[int, int]:
        own = [n for n, entry in enumerate(self.entries) if episode in (0, entry.episode)]
        return (self._starts[own[0]], self._starts[own[-1] + 1]) if own else (0, 0)

    @cached_property
    def _words(self) -> str:
        """All entries as one text. Each starts with a space, so " word" finds any word's start."""
        return "".join(f" {_spaced(entry.text)}" for entry in self.entries)

    @cached_property
    def _lines(self) -> int:
        return sum(entry.text.count("\n") + 1 for entry in self.entries)


def _spaced(text: str) -> str:
    """In lower case, with spaces for marks. Only the dotted capital I would change its length."""
    lowered = text.replace("İ", "i").lower().encode(errors="surrogatepass")
    return lowered.translate(_TO_SPACES).decode(errors="surrogatepass")


def _terms(query: str) -> list[str]:
    """The starts of its words, in order. Of too many, identifiers and long words are kept."""
    words = (word for word in _WORD.findall(query[-4000:].lower()) if word not in STOP_WORDS)
    starts = [*dict.fromkeys(_start(w) if w.isalpha() else w for w in words if w[1:])]
    kept = sorted(starts, key=lambda start: (start.isalpha(), -len(start)))[:_MOST_TERMS]
    # Some scripts put no space between words.
    return [" " * start[0].isascii() + _spaced(start) for start in starts if start in kept]


def _start(word: str) -> str:
    """What the word shares with its stem, since the text is not stemmed: "librar" of "library"."""
    shared = stem(word).removesuffix("i")  # "libraries" is "librari"
    while not word.startswith(shared):
        shared = shared[:-1]
    return shared if len(shared) >= 4 else word


def _phrase(terms: Sequence[str]) -> re.Pattern[str]:
    return re.compile(r"\w{0,9}".join(map(re.escape, terms)))


def _distinct(found: Iterable[Found]) -> Iterator[Found]:
    taken: list[Found] = []
    for new in found:
        if not any(
            new.line == old.line
            or (new.entry is old.entry and new.start < old.end and old.start < new.end)
            for old in taken
        ):
            taken.append(new)
            yield new


def _entries(messages: Sequence[Json]) -> Iterator[Entry]:
    episode, tools = 0, {}
    for message in messages:
        if message["role"] == "system":
            continue  # these are kept
        for block in blocks_of(message):
            if block.get("type") == "tool_use":
                inputs = block["input"] if isinstance(block.get("input"), dict) else {}
                target = next((str(inputs[name]) for name in _TARGETS if name in inputs), "")
                tools[block["id"]] = tool = " ".join([block["name"], *target[:120].split()])
                given = "\n".join(f"{name}: {value}" for name, value in inputs.items())
                yield Entry(episode, Kind.CALL, given or block["name"], tool)
            elif block.get("type") == "tool_result":
                tool = tools.get(block.get("tool_use_id"), "")
                yield Entry(episode, Kind.OUTPUT, text_of(blocks_of(block)), tool)
            elif message["role"] == "assistant":
                yield Entry(episode, Kind.REPLY, text_of([block]))
            elif is_reminder(block):
                yield Entry(max(episode, 1), Kind.REMINDER, block["text"])
        if prompt := prompt_of(message):
            episode += 1
            yield Entry(episode, Kind.PROMPT, prompt)
