"""Reads the same days another way: the state "since 2019" as the event "in 2019". Pure."""

import re
from dataclasses import replace
from datetime import date
from enum import StrEnum

from claims.dating.anchor import Anchor, Basis, Kind, Precision
from claims.dating.days import months_from, precision_of
from claims.dating.lexicon import ANY_MONTH, WEEKDAY_NAMES
from claims.text import one_line


class Recast(StrEnum):
    EVENT = "event"  # at some time in the days named
    DONE_BY = "done-by"  # an event that had happened by then
    SPAN = "span"
    STATE = "state"
    UNDATED = "undated"


_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_PLACEHOLDERS = {
    "date": rf"\d{{4}}-\d\d-\d\d|(?:{_DAY} (?:of )?{ANY_MONTH}|{ANY_MONTH} {_DAY})(?:,? \d{{4}})?",
    "month": rf"\d{{4}}-\d\d|{ANY_MONTH}(?:,? \d{{4}})?",
    "year": r"(?:19|20)\d\d",
    "weekday": "|".join(WEEKDAY_NAMES),
    "number": r"\d{1,9}",
}
_VARIABLE = re.compile(
    r"\b(?:" + "|".join(f"(?P<{name}>{form})" for name, form in _PLACEHOLDERS.items()) + r")\b"
)
_PHRASE = re.compile(
    r"\b(?:in|on|since|as of|by|until|from|during) (?:"
    + "|".join(_PLACEHOLDERS[name] for name in ("date", "month", "year"))
    + r")\b",
    re.IGNORECASE,
)


def cue_of(anchor: Anchor, text: str) -> str:
    """An imported anchor may name no cue: then it is the text's one phrase with its year."""
    if anchor.cue:
        return anchor.cue
    year = str((anchor.start or anchor.end or date.min).year)
    phrases = [phrase for phrase in _PHRASE.findall(text) if year in phrase]
    return phrases[0] if len(phrases) == 1 else ""


def pattern_of(anchor: Anchor, text: str) -> str:
    return cue_pattern(cue_of(anchor, text))


def cue_pattern(cue: str) -> str:
    """The cue without its particulars: "In 2019" and "in 2021" are both "in <year>"."""
    return _VARIABLE.sub(lambda found: f"<{found.lastgroup}>", one_line(cue.lower()))


def recast(anchor: Anchor, becomes: Recast, text: str, said_on: date | None) -> Anchor | None:
    """The basis is left to the caller, except that an as-of date never becomes a start."""
    if becomes is Recast.UNDATED:
        return None
    pattern = pattern_of(anchor, text)
    first, last = _named_days(anchor, pattern)
    if said_on and first <= said_on < last and anchor.kind is Kind.STATE:
        last = said_on
    bare = replace(anchor, sure_from=None, sure_until=None, end_assumed=False)
    if (first, last) != (anchor.start, anchor.end) and anchor.precision is Precision.DAY:
        bare = replace(bare, precision=precision_of(first, last))
    if becomes is Recast.STATE:
        return replace(bare, kind=Kind.STATE, start=first, end=None, sure_from=last)
    if becomes is Recast.SPAN:
        return replace(
            bare, kind=Kind.SPAN, start=first, end=last, sure_from=first, sure_until=last
        )
    if becomes is Recast.DONE_BY or anchor.only_held or pattern.startswith("as of "):
        basis = Basis.STATED if anchor.basis is Basis.AS_OF else anchor.basis
        return replace(bare, basis=basis, kind=Kind.EVENT, start=None, end=last)
    return replace(bare, kind=Kind.EVENT, start=first, end=last)


def _named_days(anchor: Anchor, pattern: str) -> tuple[date, date]:
    """The days that the cue names. Another store may give only the first of them."""
    first = anchor.start or anchor.sure_from or anchor.end
    assert first is not None
    if anchor.end and (anchor.kind is not Kind.STATE or not anchor.end_assumed):
        return first, anchor.end
    last = anchor.sure_from or first
    if last == first and first.day == 1:
        if first.month == 1 and (anchor.precision is Precision.YEAR or pattern.endswith("<year>")):
            return first, date(first.year, 12, 31)
        if anchor.precision is Precision.MONTH or pattern.endswith("<month>"):
            return first, months_from(first.year, first.month).end
    return first, max(first, last)
