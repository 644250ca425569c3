"""Read what was typed into the search box. It is text to find, and never a pattern."""

import re
from dataclasses import dataclass

from claims.errors import InputError
from claims.store.word_index.words import composed, folded, words_in

LONGEST_SEARCH = 1000  # characters
_QUOTED_OR_NOT = re.compile(r'(?<!\S)"([^"]+)"(?!\S)|(\S+)')

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Term:
    """Folded text that a passage must hold. A space in it stands for any white space."""

    text: str
    pattern: re.Pattern[str]

    @classmethod
    def of(cls, text: str) -> "Term":
        chunks = text.split()
        return cls(" ".join(chunks), re.compile(r"\s+".join(map(re.escape, chunks))))

    def fragments(self) -> list[str]:
        """What the index is asked for, with a newline wherever a word is sure to start or end.

        In "oo.bar_ba", the first word may be the end of "foo", the last may be the start of
        "baz", and only "bar" is whole.
        """
        found = [f"\n{word}\n" for word in words_in(self.text)]
        if found and self.text[0].isalnum():
            found[0] = found[0][1:]
        if found and self.text[-1].isalnum():
            found[-1] = found[-1][:-1]
        return found


def readings_of(text: str) -> tuple[list[Term], list[Term]]:
    """The text as one phrase, and as words and quoted phrases that may stand anywhere."""
    if len(text) > LONGEST_SEARCH:
        raise InputError(
            f"The search is longer than {LONGEST_SEARCH:,} characters. "
            "To look up an error, give its most telling line."
        )
    if not text.strip():
        raise InputError("The search is empty. Give a word, a part of one, a path or a phrase.")
    if not words_in(text):
        raise InputError("The search has only punctuation or symbols. Add a letter or a digit.")
    plain = folded(composed(text))
    parts = [quoted or bare for quoted, bare in _QUOTED_OR_NOT.findall(plain)]
    apart = [Term.of(part) for part in dict.fromkeys(parts) if part.strip()]
    return apart if len(parts) == 1 else [Term.of(plain)], apart


def spans_of(terms: list[Term], text: str, most: int = 200) -> list[Span]:
    """Where the terms are in a composed text, in order. Empty unless it holds them all."""
    plain, spans = folded(text), []
    for term in terms:
        found = [m.span() for m, _ in zip(term.pattern.finditer(plain), range(most), strict=False)]
        if not found:
            return []
        spans += found
    return sorted(spans)
