"""Reads a window that the owner typed: "last-week", "2026-10-05..2026-10-11", "March 2024"."""

import re
from datetime import date

from claims.dating.conventions import Conventions
from claims.dating.cues.finder import read_cue
from claims.dating.days import DAY
from claims.dating.periods import Lean, UnplacedError, Viewpoint
from claims.dating.relation import Relation
from claims.dating.window import Window
from claims.errors import InputError

_USUAL = Conventions()
_LONGEST = 200
_HINT = "Try 2026-10-14, 2026-10, 2026-W41, last-week, or a range such as 2026-10-05..2026-10-11."
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_WORD_JOINT = re.compile(r"\b(last|this|next|past)[-_](?:(\d+)[-_])?", re.IGNORECASE)


def parse_window(text: str, today: date, conventions: Conventions = _USUAL) -> Window:
    """A name such as "March" or "Friday" means the latest one, since memory looks back."""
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
    if start.first > end.last and _is_weekday(sides[0]):
        # On a Wednesday, the Monday of "monday..friday" is the one before that Friday.
        start = _side(sides[0], view.from_day(end.last, Lean.BACK))
    return Window(start.start, end.end)


def _is_weekday(text: str) -> bool:
    return any(cue.period and cue.period.rule == "weekday" for cue in read_cue(text))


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
        days = period.days(view)
    except UnplacedError as error:
        raise InputError(f"{text!r} cannot be used as a date: {error}.") from None
    first, last = days.start, days.end
    if period.rolling:
        first, last = min(first, view.today), max(last, view.today)
    relation = cues[0].relation
    if relation in (Relation.SINCE, Relation.FROM, Relation.AFTER):
        return Window(last + DAY if relation is Relation.AFTER else first, None)
    if relation in (Relation.UNTIL, Relation.BY, Relation.BEFORE):
        return Window(None, first - DAY if relation is Relation.BEFORE else last)
    return Window(first, last)
