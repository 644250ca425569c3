"""How a window reads an anchor. `claims.query.listing.admission` says the same in SQL."""

from datetime import date
from enum import StrEnum

from claims.dating.anchor import Anchor, Kind, Mood
from claims.dating.window import Window


class Reading(StrEnum):
    """In the order of a listing."""

    BEGAN = "began"
    ENDED = "ended"
    PLANNED = "planned"
    HELD = "held"
    POSSIBLE = "possible"


def reach(anchor: Anchor) -> tuple[date, date]:
    """The days on which the anchor can meet a window. With no start, only those that are known."""
    first = anchor.start or anchor.sure_from or anchor.end
    assert first is not None
    is_open = anchor.kind is Kind.STATE and anchor.end is None
    return first, date.max if is_open else anchor.end or first


def begins_by(anchor: Anchor) -> date | None:
    """The latest day on which it can have begun, or None if it is never said to begin."""
    if anchor.start is None or anchor.mood is not Mood.ACTUAL or anchor.only_held:
        return None
    if anchor.kind is Kind.EVENT:
        return anchor.end or anchor.start
    return anchor.sure_from or anchor.end or anchor.start


def read(anchor: Anchor | None, window: Window) -> Reading | None:
    """The first reading that fits, or None if the window does not admit the anchor."""
    if anchor is None:
        return None
    first, last = reach(anchor)
    if first > window.last or last < window.first:
        return None
    if anchor.mood is Mood.PLANNED:
        return Reading.PLANNED
    latest_start = begins_by(anchor)
    if latest_start and window.first <= first and latest_start <= window.last:
        return Reading.BEGAN
    if anchor.kind is Kind.EVENT or (anchor.kind is Kind.SPAN and anchor.mood is Mood.NEGATED):
        return Reading.POSSIBLE
    closed = anchor.end is not None and not anchor.end_assumed
    if closed and window.first <= (anchor.sure_until or first) and last <= window.last:
        return Reading.ENDED
    sure_until = date.max if last == date.max else anchor.sure_until
    if not (anchor.sure_from and sure_until):
        return Reading.POSSIBLE
    certain = max(anchor.sure_from, window.first) <= min(sure_until, window.last)
    return Reading.HELD if certain else Reading.POSSIBLE
