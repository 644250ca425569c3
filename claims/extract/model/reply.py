"""Read the model's reply, and keep the claims whose quotes are in the turns that it was sent."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from claims.extract.model.prompt import Excerpt
from claims.sources.redaction import redact
from claims.store.tombstones import BLANK
from claims.text import one_line, storable

_LONGEST_FIELD = 1000
_MOST_SUBJECTS = 12
_DENIAL = re.compile(r"\b(?:not|never|no|cannot)\b|n['’]t\b", re.IGNORECASE)
_ALIKE = {mark: f"[{marks}]" for marks in ("'‘’", '"“”', "-–—") for mark in marks}


@dataclass(frozen=True, slots=True)
class Reported:
    """One claim as the model gave it. Only its span has been checked."""

    start: int
    end: int
    claim: str
    cue: str = ""
    tense: str = ""
    kind: str = ""
    negated: bool = False
    holder: str = ""
    subjects: Sequence[str] = ()
    slot: str = ""
    slot_value: str = ""
    tool_purpose: str = ""
    ends: str = ""


@dataclass(slots=True)
class Reading:
    claims: dict[int, list[Reported]] = field(default_factory=dict)  # by the excerpt's number
    dropped: int = 0

    @property
    def kept(self) -> int:
        return sum(map(len, self.claims.values()))


def read_reply(text: str, excerpts: Sequence[Excerpt]) -> Reading | None:
    """None if the text holds no list of claims."""
    items = _items(text)
    if items is None:
        return None
    reading = Reading({excerpt.number: [] for excerpt in excerpts})
    for item in items:
        fields = item if isinstance(item, dict) else {}
        claim = text_field(fields.get("claim") or fields.get("text"))
        found = _locate(fields, excerpts) if claim and BLANK not in claim else None
        if found is None:
            reading.dropped += 1
            continue
        number, start, end = found
        if all((c.start, c.end, c.claim) != (start, end, claim) for c in reading.claims[number]):
            reading.claims[number].append(_reported(fields, start, end, claim))
    return reading


def find_words(words: str, text: str, start: int, end: int) -> tuple[int, int] | None:
    """Where whole words stand in `text[start:end]`, in any spacing, case and style of quotes."""
    if not any(character.isalnum() for character in words):
        return None
    spelt = ("".join(_ALIKE.get(c) or re.escape(c) for c in word) for word in words.split())
    pattern = r"\s+".join(spelt)
    # Scripts that put no spaces between words have no boundaries to keep.
    opens, closes = (c.isascii() and c.isalnum() for c in (words[0], words[-1]))
    pattern = "(?<![A-Za-z0-9])" * opens + pattern + "(?![A-Za-z0-9])" * closes
    for flags in (re.NOFLAG, re.IGNORECASE):
        if found := re.compile(pattern, flags).search(text, start, end):
            return found.span()
    return None


def denies(text: str) -> bool:
    return _DENIAL.search(text) is not None


def _items(text: str) -> list[Any] | None:
    """A proxy that ignores the schema may let a fence or a preamble through."""
    opening = re.search(r"[\[{]", text)
    try:
        document = opening and json.JSONDecoder().raw_decode(text, opening.start())[0]
    except (ValueError, RecursionError):
        return None
    items = document.get("claims") if isinstance(document, dict) else document
    return items if isinstance(items, list) else None


def _locate(fields: Mapping[str, Any], excerpts: Sequence[Excerpt]) -> tuple[int, int, int] | None:
    """The quote outranks the turn's number, which only chooses between turns that both have it."""
    quote = fields.get("quote")
    if not isinstance(quote, str) or BLANK in quote:
        return None
    named = sorted(excerpts, key=lambda excerpt: str(excerpt.number) != str(fields.get("turn")))
    for words in dict.fromkeys([quote.strip(), quote.strip(' \n"“”.…')]):
        for excerpt in named:
            if span := find_words(words, excerpt.turn.text, excerpt.start, excerpt.end):
                return excerpt.number, *span
    return None


def _reported(fields: Mapping[str, Any], start: int, end: int, claim: str) -> Reported:
    subjects = fields.get("subjects")
    subjects = subjects[:_MOST_SUBJECTS] if isinstance(subjects, list) else []
    return Reported(
        start,
        end,
        claim,
        cue=text_field(fields.get("cue")),
        tense=text_field(fields.get("tense")).lower(),
        kind=text_field(fields.get("kind")).lower(),
        negated=fields.get("negated") is True,
        holder=text_field(fields.get("holder")),
        subjects=[name for name in map(text_field, subjects) if name],
        slot=text_field(fields.get("slot")).lower(),
        slot_value=text_field(fields.get("slot_value")),
        tool_purpose=text_field(fields.get("tool_purpose")).lower(),
        ends=text_field(fields.get("ends")),
    )


def text_field(value: object) -> str:
    return one_line(redact(storable(value)))[:_LONGEST_FIELD] if isinstance(value, str) else ""
