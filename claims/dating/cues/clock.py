"""Finds times of day. They place nothing, but belong to the cue beside them."""

from collections.abc import Sequence
from dataclasses import dataclass

from claims.dating.cues.patterns import Table, match
from claims.dating.cues.tokens import Token


@dataclass(frozen=True, slots=True)
class TimeOfDay:
    pattern: str
    example: str
    alone: bool = True  # it is a time even with no day beside it


_AT = "at|around|about|by|before|after|until|from|since|between"
_ZONE = "utc|gmt|est|edt|pst|pdt|cet|cest|ist|bst|et|pt|sharp"
TIMES = Table(
    [
        TimeOfDay(f"{_AT}? around|about? CLOCK am|pm|a.m|p.m? {_ZONE}?", "at 3:30 pm"),
        TimeOfDay(f"{_AT}? around|about? N am|pm|a.m|p.m|o'clock {_ZONE}?", "around 7 pm"),
        TimeOfDay("from|between? N|CLOCK am|pm? -|to|until|and CLOCK", "from 2 to 4pm"),
        TimeOfDay("from|between? N|CLOCK am|pm? -|to|until|and N am|pm", "between 2 and 4 pm"),
        TimeOfDay(f"{_AT} noon|midday|midnight|dawn|dusk|lunchtime|night", "at noon"),
        TimeOfDay("early|late? in|during the early|late? PART", "in the evening"),
        TimeOfDay("early|late? PART", "morning", alone=False),
        TimeOfDay("at half? past? DAY", "at 5", alone=False),
    ]
)


def read_time(tokens: Sequence[Token], at: int, *, alone: bool) -> int | None:
    """The index after the time of day that starts at a token."""
    for time, found in TIMES.matches(tokens, at):
        # "at 12 Baker Street"
        counting = (
            found.get("DAY")
            and tokens[found.end : found.end + 1]
            and not match(".|,|!|;|)|and|with|to|in|for|on|at|so|but", tokens, found.end)
        )
        if (time.alone or not alone) and not counting:
            return found.end
    return None


def skip_time(tokens: Sequence[Token], at: int) -> int:
    """The index after any times that follow a day: "[Friday] evening at 7pm"."""
    for _ in range(3):
        comma = bool(match(",", tokens, at))
        end = read_time(tokens, at + comma, alone=comma)
        if end is None:
            break
        at = end
    return at
