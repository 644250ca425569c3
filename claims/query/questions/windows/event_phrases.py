"""Finds phrases such as "the week after the move", and works out their days from the event's."""

import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from claims.dating import lexicon
from claims.dating.cues.lengths import read_length
from claims.dating.cues.tokens import tokenise
from claims.dating.days import DAY, Days, Length, shift, unit_around
from claims.dating.lexicon import Unit
from claims.dating.window import Origin, Window


class Side(StrEnum):
    AFTER = "after"
    BEFORE = "before"
    SINCE = "since"
    UNTIL = "until"
    DURING = "during"
    AROUND = "around"


_SIDES = {
    **dict.fromkeys(("after", "following"), Side.AFTER),
    **dict.fromkeys(("before", "prior to", "leading up to", "preceding", "ahead of"), Side.BEFORE),
    **dict.fromkeys(("until", "till"), Side.UNTIL),
    **dict.fromkeys(("during", "while", "when", "of", "as", "that", ""), Side.DURING),
    **dict.fromkeys(("around the time of", "around the time"), Side.AROUND),
    "since": Side.SINCE,
}
_WEEKDAYS = {name: day for name, day in lexicon.WEEKDAYS.items() if name.endswith("day")}
_ORDINALS = {name: nth for name, nth in lexicon.ORDINALS.items() if nth <= 5}
_PARTS_OF_DAY = ("night", "morning", "afternoon", "evening")
_UNIT = "|".join(
    ("weekend", "week", "fortnight", "month", "year", "day", *_PARTS_OF_DAY, *_WEEKDAYS)
)
_AMOUNT = "|".join(
    (r"\d{1,3}", "(?:a )?couple(?: of)?", "(?:a )?few|several|an?", *lexicon.NUMBERS)
)
_MEASURE = (
    r"(?:(?P<within>in|during|within|over|for|on) )?(?:(?P<the>the|that|my|our) )?"
    rf"(?:(?P<ordinal>{'|'.join(_ORDINALS)}|last|next|same) )?(?:(?P<amount>{_AMOUNT}) )?"
    rf"(?P<unit>{_UNIT})(?P<plural>s)?"
)
_JOINT = "|".join(sorted(filter(None, _SIDES), key=len, reverse=True))
_PHRASE = re.compile(
    rf"\b(?:{_MEASURE} )?(?:(?P<soon>right|just|shortly|soon|immediately) )?"
    rf"(?:(?P<side>{_JOINT}) |(?(unit)(?=(?:i|we|the user|(?-i:[A-Z])\w+) )|(?!)))",
    re.IGNORECASE,
)
_END = re.compile(
    r"[,;?!]|\.(?:\s|$)|$| (?:what|who|where|which|how|did(?! not)|(?:and|but) (?:before|after))\b",
    re.IGNORECASE,
)
_ASKS = re.compile(r"(?:did|was|were|is|are|will|do|does|has|have|had|what|when|which)\b", re.I)
_NOT_TIME = re.compile(r"\b(?:look\w*|named?|takes?|the|an?|is|are|am|me|know|remember) $", re.I)
_SOON = 3  # days
_SOME = {Unit.DAY: 5, Unit.WEEK: 4, Unit.MONTH: 4}  # "in the weeks after"


@dataclass(frozen=True, slots=True)
class EventPhrase:
    span: tuple[int, int]
    text: str
    event: str  # "the move", "I started at Kestrel"
    side: Side
    unit: Unit | None = None
    count: float = 1
    most: float = 1  # above `count` for "a few"
    nth: int = 1  # "the second week after"
    weekday: int | None = None
    lands: bool = False  # "two days after" is one day; "in the two days after" is both
    is_soon: bool = False  # "right after"

    @property
    def is_open(self) -> bool:
        """With no measure, the phrase may be the question's topic: "relax after work"."""
        return self.unit is None or self.is_soon

    def window(self, event: Days, today: date, week_start: int = 0) -> Window:
        """`event` is the range in which it happened, so the window fits any day of that."""
        start, end = self._bounds(event, today, week_start)
        return Window(start, end, Origin.EVENT)

    def _bounds(self, event: Days, today: date, week_start: int) -> tuple[date | None, date | None]:
        side, unit = self.side, self.unit
        if side is Side.AROUND:
            return event.start - _SOON * DAY, event.end + _SOON * DAY
        if side is Side.DURING and unit and self.weekday is None:
            first, last = (unit_around(day, unit, week_start) for day in (event.start, event.end))
            return first.start, last.end
        if side is Side.DURING:
            return event.start, event.end
        if side is Side.SINCE:
            return event.start, today if today >= event.start else None
        if side is Side.UNTIL:
            return None, event.end
        if unit is None:
            return (event.start + DAY, None) if side is Side.AFTER else (None, event.end - DAY)
        sign = 1 if side is Side.AFTER else -1
        days = [*self._beside(event.start, sign, unit), *self._beside(event.end, sign, unit)]
        return min(days), max(days)

    def _beside(self, day: date, sign: int, unit: Unit) -> tuple[date, date]:
        if self.weekday is not None or unit is Unit.WEEKEND:
            # The edge of the weekend that faces the event: its Saturday after, its Sunday before.
            weekday = (5 if sign > 0 else 6) if self.weekday is None else self.weekday
            gap = (sign * (weekday - day.weekday()) - 1) % 7 + 1
            near = day + sign * DAY * (gap + 7 * (self.nth - 1))
            if self.weekday is not None:
                return near, near
            if self.lands:
                near += sign * DAY * 7 * round(self.count - 1)
                return near, near + sign * DAY
            return near, near + sign * DAY * (7 * round(self.most) - 6)
        if self.lands:
            slack = DAY * {Unit.DAY: 0, Unit.MONTH: 15, Unit.YEAR: 90}.get(unit, 3)
            near, far = (shift(day, sign * count, unit) for count in (self.count, self.most))
            return near - sign * slack, far + sign * slack
        near = shift(day, sign * (self.nth - 1) * self.most, unit) + sign * DAY
        return near, shift(day, sign * self.nth * self.most, unit)


def find_event_phrases(question: str) -> list[EventPhrase]:
    """The question's white space must be single spaces."""
    phrases: list[EventPhrase] = []
    for found in _PHRASE.finditer(question):
        if phrases and found.start() < phrases[-1].span[1]:
            continue
        joint, before = (found["side"] or "").lower(), question[: found.start()]
        stop = _END.search(question, found.end())
        end = stop.start() if stop else len(question)
        event = question[found.end() : end].strip()
        if not event or _ASKS.match(event):
            continue
        if not (before + question[end:]).strip("?!. ") and not found["unit"]:
            continue  # a clause that is the whole question limits nothing
        if found["unit"]:
            if _SIDES[joint] is Side.DURING and not found["the"]:
                continue  # "which day of the trip", "two weeks of leave"
        elif joint in ("of", "as", "that") or _NOT_TIME.search(before):
            continue
        span = (found.start(), end)
        phrases.append(_measured(found, span, question[slice(*span)], event, _SIDES[joint]))
    return phrases


def _measured(
    found: re.Match[str], span: tuple[int, int], text: str, event: str, side: Side
) -> EventPhrase:
    word, ordinal = (found["unit"] or "").lower(), (found["ordinal"] or "").lower()
    if not word:
        soon = bool(found["soon"]) and side in (Side.AFTER, Side.BEFORE)
        return EventPhrase(
            span, text, event, side, Unit.DAY if soon else None, most=_SOON, is_soon=soon
        )
    weekday = _WEEKDAYS.get(word)
    unit = Unit.DAY if weekday is not None or word in _PARTS_OF_DAY else Unit(word)
    length = Length(unit, 1, _SOME.get(unit, 2) if found["plural"] else 1)
    if found["amount"]:
        noun = "day" if found["amount"].lower() in ("a", "an") else "days"
        if read := read_length(tokenise(f"{found['amount']} {noun}"), 0):
            length = Length(unit, max(read[0].least, 1), max(read[0].most, 1))
    fills = found["the"] or ordinal or (found["within"] or "on").lower() != "on"
    nth = _ORDINALS.get(ordinal, 1)
    lands = bool(found["amount"]) and not fills
    return EventPhrase(
        span, text, event, side, unit, length.least, length.most, nth, weekday, lands
    )
