"""Reads a window that the owner typed: "last-week", "2026-10-05..2026-10-11", "March 2024"."""

import re
from datetime import date

from claims.dating.conventions import Conventions
from claims.dating.cues.finder import read_cue
from claims.dating.days import DAY, Days
from claims.dating.periods import Lean, Period, UnplacedError, Viewpoint
from claims.dating.relation import Relation
from claims.dating.window import Window
from claims.errors import InputError

_USUAL = Conventions()
_LONGEST = 200
_SLIP = 300  # days
_RECURRING = ("weekday", "calendar-date", "day-of-month", "month", "quarter", "holiday")
_HINT = "Try 2026-10-14, 2026-10, 2026-W41, last-week, or a range such as 2026-10-05..2026-10-11."
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_WORD_JOINT = re.compile(r"\b(last|this|next|past)[-_](?:(\d+)[-_])?", re.IGNORECASE)


def parse_window(text: str, today: date, conventions: Conventions = _USUAL) -> Window:
    """A name such as "March" or "Friday" means the latest that has begun: memory looks back."""
    if len(text) > _LONGEST:
        raise InputError(f"The window is longer than {_LONGEST} characters. {_HINT}")
    sides = [side.strip() for side in text.split("..")]
    if not any(sides):
        raise InputError(f"The window is empty. {_HINT}")
    if len(sides) > 2:
        raise InputError(f"The window {text!r} has more than two ends. {_HINT}")
    view = Viewpoint(today, Lean.BACK, conventions, counting=True)
    if len(sides) == 1:
        return _side(sides[0], view)
    start, end = (_side(side, view) if side else Window(None, None) for side in sides)
    if start.first > end.last:
        start, end = _in_order(sides, start, end, view)
    return Window(start.start, end.end)


def _in_order(
    sides: list[str], start: Window, end: Window, view: Viewpoint
) -> tuple[Window, Window]:
    """Each side was read as its latest. On 25 December, "1 Dec..31 Dec" needs the coming 31st."""
    opening, closing = map(_recurring_rule, sides)
    if closing and not opening == closing == "weekday":
        coming = _side(sides[1], view.from_day(start.first, Lean.AHEAD))
        # "10 Oct..5 Oct" is a slip, not a year less five days.
        if coming.last.year == start.first.year or (coming.last - start.first).days < _SLIP:
            return start, coming
    elif opening:
        # On a Wednesday, the Monday of "monday..friday" is the one before that Friday.
        earlier = _side(sides[0], view.from_day(end.last, Lean.BACK))
        if earlier.first.year == end.last.year or (end.last - earlier.first).days < _SLIP:
            return earlier, end
    return start, end


def _recurring_rule(text: str) -> str:
    """The rule of a name that comes round again, such as "Friday" or "1 Dec". Else empty."""
    period = next((cue.period for cue in read_cue(text)), None)
    recurs = period and period.rule in _RECURRING and not period.absolute
    return period.rule if period and recurs else ""


def _under_way(period: Period, days: Days, view: Viewpoint) -> Days:
    """On 25 December, "21 to 27 Dec" is the one that has begun, not the last that has ended."""
    if period.rule != "range" or period.absolute or not date.min.year < days.end.year < 9998:
        return days
    try:
        later = period.days(view.from_day(view.today + (days.end - days.start) + DAY, Lean.BACK))
    except (UnplacedError, InputError, OverflowError):
        return days
    # A relative range, such as "last week to yesterday", would name other days of the month.
    same = later.start.day == days.start.day and abs(later.end.day - days.end.day) <= 1
    return later if same and days.end < later.start <= view.today <= later.end else days


def _side(text: str, view: Viewpoint) -> Window:
    if _ISO_DAY.fullmatch(text):
        try:
            return Window(date.fromisoformat(text), date.fromisoformat(text))
        except ValueError:
            raise InputError(f"{text!r} is not a date: the calendar has no such day.") from None
    words = _WORD_JOINT.sub(lambda m: f"{m[1]} {m[2] + ' ' if m[2] else ''}", text)
    words = "today" if words.lower() == "now" else words
    cues = read_cue(words)
    whole = len(cues) == 1 and cues[0].text == words and cues[0].relation is not Relation.MODIFIER
    if not whole or not (period := cues[0].period):
        raise InputError(f"{text!r} cannot be read as a date or a range. {_HINT}")
    # "This Friday" and "this weekend" keep to this week, even when they are still to come.
    if words.lower().startswith("this "):
        view = Viewpoint(view.today, Lean.NEAREST, view.conventions)
    try:
        days = _under_way(period, period.days(view), view)
    except UnplacedError as error:
        raise InputError(f"{text!r} cannot be used as a date: {error}.") from None
    first, last = days.start, days.end
    if period.rolling:
        first, last = min(first, view.today), max(last, view.today)
    relation = cues[0].relation
    if (relation, last) == (Relation.AFTER, date.max) or (relation, first) == (
        Relation.BEFORE,
        date.min,
    ):
        raise InputError(f"{text!r} cannot be used as a date: the calendar has no such day.")
    if relation in (Relation.SINCE, Relation.FROM, Relation.AFTER):
        return Window(last + DAY if relation is Relation.AFTER else first, None)
    if relation in (Relation.UNTIL, Relation.BY, Relation.BEFORE):
        return Window(None, first - DAY if relation is Relation.BEFORE else last)
    return Window(first, last)
