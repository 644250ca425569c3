"""The readings of `claims.dating.readings` as SQL conditions, each on its own index."""

from django.db.models import F, Q

from claims.dating.readings import Reading
from claims.dating.window import Window
from claims.models import Shape
from claims.query.listing.prepared import AnyWindow

OLDEST_FIRST = ("first", "said_order", "id")
NEWEST_FIRST = ("-sure_from", "-first", "-begins_by", "-id")  # for what held


def reading_as(reading: Reading, window: Window | AnyWindow) -> list[Q]:
    """Disjoint conditions that together hold for just the claims with this reading."""
    start, end = window.first, window.last
    began = Q(first__gte=start, first__lte=end, begins_by__lte=end)
    if reading is Reading.BEGAN:
        return [began]
    overlaps = Q(last__gte=start, first__lte=end)
    if reading is Reading.PLANNED:
        return [Q(shape=Shape.PLANNED) & overlaps]

    not_began = Q(begins_by=None) | Q(first__lt=start) | Q(begins_by__gt=end)
    closed = Q(shape=Shape.CLOSED) & overlaps & not_began
    ended = Q(end_assumed=False, end__isnull=False, last__lte=end) & (
        Q(sure_until__gte=start) | Q(sure_until=None, first__gte=start)
    )
    if reading is Reading.ENDED:
        return [closed & ended]
    held = Q(sure_from__lte=end, sure_until__gte=start) & Q(sure_from__lte=F("sure_until"))
    if reading is Reading.HELD:
        return [closed & ~ended & held, Q(shape=Shape.OPEN, sure_from__lte=end) & not_began]
    return [
        closed & ~ended & ~held,
        Q(shape=Shape.OPEN, sure_from__gt=end, first__lte=end) & not_began,
        Q(shape=Shape.COARSE) & overlaps & not_began,
    ]


def admitted(window: Window) -> Q:
    """The claims with any reading."""
    ranged = Q(shape__in=[Shape.OPEN, Shape.CLOSED, Shape.COARSE, Shape.PLANNED])
    one_day = Q(shape=Shape.DAY, last__lte=window.last)
    return (one_day | (ranged & Q(first__lte=window.last))) & Q(last__gte=window.first)
