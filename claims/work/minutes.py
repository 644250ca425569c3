"""Active time: idle gaps are left out, and parallel sessions count once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from claims.work.pieces import Piece, Span

IDLE = 10 * 60  # seconds without a turn, after which the owner is taken to have been away
LEAST = 60  # what a turn counts for when no other is near
METHOD = (
    "Time is an estimate: it runs from each prompt, reply or tool call to the next, leaves out "
    f"gaps of over {IDLE // 60} minutes, and counts sessions that ran side by side once."
)


def active_spans(moments: Iterable[int], busy: Iterable[Span] = ()) -> list[Span]:
    """The stretches in which turns followed each other, or the agent is known to have worked."""
    close = united([*((moment, moment) for moment in moments), *busy], gap=IDLE)
    return [(start, max(end, start + LEAST)) for start, end in close]


def united(spans: Iterable[Sequence[int]], gap: int = 0) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted((span[0], span[1]) for span in spans):
        if joined and start - joined[-1][1] <= gap:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def by_day(spans: Iterable[Span], time_zone: str) -> dict[date, list[Span]]:
    """The spans, cut at the owner's midnights."""
    zone = ZoneInfo(time_zone)
    days: dict[date, list[Span]] = defaultdict(list)
    for start, end in spans:
        while start < end:
            day = datetime.fromtimestamp(start, zone).date()
            midnight = int(datetime.combine(day + timedelta(1), time(), zone).timestamp())
            stop = min(end, midnight) if midnight > start else end
            days[day].append((start, stop))
            start = stop
    return dict(days)


def minutes_in(spans: Iterable[Sequence[int]]) -> int:
    seconds = sum(end - start for start, end in united(spans))
    return max(round(seconds / 60), 1) if seconds else 0


def minutes_of(pieces: Iterable[Piece]) -> int:
    return minutes_in(span for piece in pieces for spans in piece.spans.values() for span in spans)


def minutes_by_day(pieces: Iterable[Piece]) -> dict[date, int]:
    """Each day's minutes over all projects, oldest day first."""
    spans: dict[date, list[Span]] = defaultdict(list)
    for piece in pieces:
        for day, its in piece.spans.items():
            spans[day] += its
    return {day: minutes_in(spans[day]) for day in sorted(spans)}


def describe_minutes(minutes: int) -> str:
    """ "25 min", "2 h", "3 h 10 min"."""
    hours, rest = divmod(minutes, 60)
    if not hours:
        return f"{rest} min"
    return f"{hours} h {rest} min" if rest else f"{hours} h"
