"""Reads amounts of time: "three years", "a couple of days", "a year and a half"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from claims.dating.cues.patterns import Table, match
from claims.dating.cues.tokens import Token
from claims.dating.days import Length
from claims.dating.lexicon import Unit


@dataclass(frozen=True, slots=True)
class Amount:
    pattern: str
    example: str
    least: float = 0  # added to the number, if the pattern has one
    most: float = 0


AMOUNTS = Table(
    [
        Amount("N|DECIMAL full|whole|more|straight? UNIT|UNITS", "3 days"),
        Amount("N -|to|or N UNITS", "two or three weeks"),
        Amount("a|an full|whole? UNIT", "a month", 1, 1),
        Amount("a|an UNIT or two", "a day or two", 1, 2),
        Amount("a|an UNIT and a half", "a year and a half", 1.5, 1.5),
        Amount("N and a half UNITS", "two and a half years", 0.5, 0.5),
        Amount("half a|an UNIT", "half a year", 0.5, 0.5),
        Amount("a? couple of? more? UNITS", "a couple of days", 2, 3),
        Amount("a? few more? UNITS", "a few weeks", 2, 5),
        Amount("several UNITS", "several months", 3, 7),
    ]
)
_HEDGE = (
    "just|only|a? little|bit? about|around|almost|nearly|over|under"
    "|exactly|like|maybe|some|another|~?"
)
# How many of the smaller unit make the larger: "a year and two months".
_PARTS = {(Unit.YEAR, Unit.MONTH): 12, (Unit.WEEK, Unit.DAY): 7, (Unit.MONTH, Unit.DAY): 30.4}


OPENERS = AMOUNTS.openers | {"more", "less", *re.findall("[a-z~]+", _HEDGE)}


def read_length(tokens: Sequence[Token], at: int) -> tuple[Length, int] | None:
    """The amount that starts at a token, and the index after it."""
    if at >= len(tokens) or not (tokens[at].tags or tokens[at].word in OPENERS):
        return None
    found = _amount(tokens, at)
    if not found:
        hedge = match("more|less than", tokens, at) or match(_HEDGE, tokens, at)
        found = _amount(tokens, hedge.end) if hedge and hedge.end > at else None
        if found and hedge and hedge.has("over", "more") and found[0].least == found[0].most:
            found = replace(found[0], most=found[0].most + 1), found[1]
        elif (
            found
            and hedge
            and hedge.has("less", "under")
            and not hedge.has("just", "little", "bit")
        ):
            found = replace(found[0], least=0), found[1]
    if not found:
        return None
    length, end = found
    joint = match(",? and?", tokens, end)
    if joint and (rest := _amount(tokens, joint.end)):
        smaller = rest[0]
        if parts := _PARTS.get((length.unit, smaller.unit)):
            total = round(length.least * parts + smaller.least)
            length, end = Length(smaller.unit, total, total), rest[1]
    loose = match("or so", tokens, end)
    return length, loose.end if loose else end


def _amount(tokens: Sequence[Token], at: int) -> tuple[Length, int] | None:
    for amount, found in AMOUNTS.matches(tokens, at):
        numbers = found.all("N", "DECIMAL") or [0]
        least, most = min(numbers) + amount.least, max(numbers) + amount.most
        return Length(found.get("UNIT", "UNITS"), least, most), found.end
    return None
