"""Matches short patterns of tokens, such as "the? DAY of? MONTH".

A step is a lower-case word or an upper-case tag; `|` joins choices and `?` makes a step optional.
No step repeats, so a match costs the same however long the text is.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from claims.dating.cues.tokens import Token

_Step = tuple[frozenset[str], bool]


class Match(NamedTuple):
    taken: tuple[tuple[frozenset[str], Token], ...]  # each token, with its step's choices
    end: int  # the index of the next token

    def all(self, *tags: str) -> list[Any]:
        return [
            token.tags[tag]
            for choices, token in self.taken
            for tag in tags
            if tag in choices and tag in token.tags
        ]

    def get(self, *tags: str) -> Any:
        return next(iter(self.all(*tags)), None)

    def has(self, *words: str) -> bool:
        return any(token.word in words for _, token in self.taken)


@cache
def _steps(pattern: str) -> tuple[_Step, ...]:
    return tuple(
        (frozenset(step.rstrip("?").split("|")), step.endswith("?")) for step in pattern.split()
    )


def match(pattern: str, tokens: Sequence[Token], at: int) -> Match | None:
    steps, openers = _compiled(pattern)
    if openers:  # most tries fail at their first token
        if not 0 <= at < len(tokens):
            return None
        token = tokens[at]
        if token.word not in openers and (not token.tags or openers.isdisjoint(token.tags)):
            return None
    return _match(steps, 0, tokens, at)


@cache
def _compiled(pattern: str) -> tuple[tuple[_Step, ...], frozenset[str]]:
    """Its steps, and what can open it: nothing, if it needs no token at all."""
    steps = _steps(pattern)
    needed = next((at + 1 for at, (_, optional) in enumerate(steps) if not optional), 0)
    return steps, frozenset().union(*(choices for choices, _ in steps[:needed]))


def _match(steps: tuple[_Step, ...], step: int, tokens: Sequence[Token], at: int) -> Match | None:
    if step == len(steps):
        return Match((), at)
    choices, optional = steps[step]
    if 0 <= at < len(tokens):
        token = tokens[at]
        fits = token.word in choices or not choices.isdisjoint(token.tags)
        if fits and (rest := _match(steps, step + 1, tokens, at + 1)):
            return Match(((choices, token), *rest.taken), rest.end)
    return _match(steps, step + 1, tokens, at) if optional else None


def word_at(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].word if 0 <= at < len(tokens) else ""


class Patterned(Protocol):
    @property
    def pattern(self) -> str: ...


Entry = TypeVar("Entry", bound=Patterned)


class Table(Generic[Entry]):
    """Entries, indexed by the tokens that can open them."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = tuple(entries)
        self._candidates = lru_cache(maxsize=20_000)(self._fitting)
        self._opened_by: dict[str, list[int]] = {}
        for index, entry in enumerate(self.entries):
            for choices, optional in _steps(entry.pattern):
                for choice in choices:
                    self._opened_by.setdefault(choice, []).append(index)
                if not optional:
                    break

    @property
    def openers(self) -> frozenset[str]:
        return frozenset(self._opened_by)

    @property
    def words(self) -> frozenset[str]:
        steps = (step for entry in self.entries for step in _steps(entry.pattern))
        return frozenset().union(*(choices for choices, _ in steps))

    def matches(self, tokens: Sequence[Token], at: int) -> list[tuple[Entry, Match]]:
        """The longest first, and among equals the earliest entry."""
        if at >= len(tokens):
            return []
        word, tags, _, _ = tokens[at]
        if word not in self._opened_by and (not tags or self._opened_by.keys().isdisjoint(tags)):
            return []
        keys = (word, *tags)
        following = (tokens[at + 1].word, *tokens[at + 1].tags) if at + 1 < len(tokens) else ()
        found = [
            (self.entries[index], matched)
            for index in self._candidates(keys, following)
            if (matched := match(self.entries[index].pattern, tokens, at))
        ]
        return sorted(found, key=lambda pair: -pair[1].end) if len(found) > 1 else found

    def _fitting(self, keys: tuple[str, ...], following: tuple[str, ...]) -> list[int]:
        """The entries that can open with two such tokens, or be the first alone."""
        return [
            index
            for index in sorted({i for key in keys for i in self._opened_by.get(key, ())})
            if _can_open(_steps(self.entries[index].pattern), (keys, following))
        ]


def _can_open(steps: tuple[_Step, ...], tokens: tuple[tuple[str, ...], ...]) -> bool:
    if not (steps and tokens):
        return True
    choices, optional = steps[0]
    if not choices.isdisjoint(tokens[0]) and _can_open(steps[1:], tokens[1:]):
        return True
    return optional and _can_open(steps[1:], tokens)
