"""Lays an anchor out on a small axis, beside the day on which it was said. Pure."""

from dataclasses import dataclass
from datetime import date

from claims.dating.anchor import Anchor, Kind, Mood
from claims.dating.readings import reach

_MOST_TICKS = 6
_NARROWEST = 0.012  # of the axis, so that one day among years can be seen


@dataclass(frozen=True, slots=True)
class Stretch:
    name: str  # "sure", "maybe" or "unknown"
    x: str
    width: str


@dataclass(frozen=True, slots=True)
class TimeBar:
    stretches: list[Stretch]
    ticks: list[tuple[str, str]]  # place and label
    said: str  # its place, if it is known


def time_bar(anchor: Anchor, said_on: date | None, today: date) -> TimeBar:
    first, last = reach(anchor)
    runs_on = last == date.max and anchor.end is None
    known = [first, anchor.sure_from or first, said_on or first]
    known.append(max(first, said_on or today) if runs_on else last)
    low, high = min(known).toordinal(), max(known).toordinal() + 1
    margin = max(3, (high - low) // 6)
    low, high = max(1, low - margin), min(date.max.toordinal(), high + margin)

    def place(ordinal: float) -> str:
        return f"{(ordinal - low) / (high - low):.2%}"

    def stretch(name: str, left: int, right: int) -> Stretch:
        width = max((min(right, high) - left) / (high - low), _NARROWEST)
        return Stretch(name, place(left), f"{width:.2%}")

    start, end = first.toordinal(), last.toordinal() + 1
    stretches = [stretch("maybe", start, end)]
    if anchor.start is None or anchor.only_held:
        stretches.insert(0, stretch("unknown", low, start))
    sure_until = last if runs_on else anchor.sure_until
    if anchor.mood is Mood.ACTUAL and anchor.sure_from and sure_until:
        stretches.append(stretch("sure", anchor.sure_from.toordinal(), sure_until.toordinal() + 1))
    elif anchor.mood is Mood.ACTUAL and anchor.kind is Kind.EVENT and anchor.start == anchor.end:
        stretches.append(stretch("sure", start, end))
    ticks = [
        (place(day.toordinal()), label)
        for day, label in _ticks(date.fromordinal(low), date.fromordinal(high))
        if 0.02 < (day.toordinal() - low) / (high - low) < 0.86
    ]
    said = place(said_on.toordinal() + 0.5) if said_on else ""
    return TimeBar(stretches, ticks[:: len(ticks) // (_MOST_TICKS + 1) + 1], said)


def _ticks(low: date, high: date) -> list[tuple[date, str]]:
    years, days = range(low.year, high.year + 1), (high - low).days
    if days > 800:
        return [(date(year, 1, 1), str(year)) for year in years]
    if days > 70:
        firsts = (date(year, month, 1) for year in years for month in range(1, 13))
        return [(day, f"{day:%b} ’{day:%y}") for day in firsts]
    every_day = map(date.fromordinal, range(low.toordinal(), high.toordinal()))
    return [(day, f"{day.day} {day:%b}") for day in every_day]
