"""Says days and anchors in the owner's words. Names are English whatever the locale."""

from datetime import date

from claims.dating.anchor import Anchor, Kind, Mood
from claims.dating.days import months_from
from claims.dating.lexicon import MONTH_NAMES, WEEKDAY_NAMES


def describe_days(start: date | None, end: date | None) -> str:
    """ "Wed 14 Oct 2026", "5–11 Oct 2026", "March 2024", "2019". None is an open end."""
    if start is None:
        return f"up to {describe_days(end, end)}" if end else "all time"
    if end is None:
        return f"from {describe_days(start, start)}"
    first, last = (MONTH_NAMES[day.month - 1].title() for day in (start, end))
    if start == end:
        return f"{WEEKDAY_NAMES[start.weekday()][:3].title()} {start.day} {first[:3]} {start.year}"
    same_year = start.year == end.year
    if start.day == 1 and _ends_month(end):
        if (start.month, end.month) == (1, 12):
            return str(start.year) if same_year else f"{start.year}–{end.year}"
        if not same_year:
            return f"{first} {start.year} – {last} {end.year}"
        return f"{first} {start.year}" if first == last else f"{first}–{last} {start.year}"
    closing = f"{end.day} {last[:3]} {end.year}"
    if not same_year:
        return f"{start.day} {first[:3]} {start.year} – {closing}"
    return f"{start.day}–{closing}" if first == last else f"{start.day} {first[:3]} – {closing}"


def _ends_month(day: date) -> bool:
    return day.day == 31 or (day.month < 12 and day == months_from(day.year, day.month).end)


def describe(anchor: Anchor | None) -> str:
    """A phrase to follow a claim: "has held since March 2024", or "undated"."""
    if anchor is None:
        return "undated"
    if anchor.kind is Kind.EVENT:
        return _event(anchor)
    start, end = anchor.start, anchor.end
    opening = start and describe_days(start, anchor.sure_from or start)
    # An assumed or unsure end is only a bound, not the range in which it ended.
    exact = anchor.sure_until and not anchor.end_assumed and anchor.sure_until != anchor.sure_from
    closing = end and describe_days(
        anchor.sure_until if exact or (not start and anchor.sure_until) else end, end
    )
    if start and end and anchor.kind is Kind.SPAN and not anchor.sure_from:
        when = f"for a time {_within(start, end)}"
    elif start and end:
        when = _within(start, end) if start == end else f"from {opening} until {closing}"
    elif end:
        when = f"until {closing}"
    elif anchor.mood is Mood.PLANNED:
        when = f"from {opening}"
    elif anchor.only_held:
        when = f"as of {opening}"
    else:
        return f"has {'not ' * (anchor.mood is Mood.NEGATED)}held since {opening}"
    usual = "lasted" if anchor.kind is Kind.SPAN else "held"
    verb = {Mood.ACTUAL: usual, Mood.PLANNED: "planned", Mood.NEGATED: "did not hold"}[anchor.mood]
    return f"{verb} {when}" + " (end assumed)" * anchor.end_assumed


def _within(start: date, end: date) -> str:
    return f"{'on' if start == end else 'in'} {describe_days(start, end)}"


def _event(anchor: Anchor) -> str:
    start, end = anchor.start, anchor.end
    if anchor.mood is Mood.PLANNED and start and end:
        return f"planned for {'some time in ' * (start != end)}{describe_days(start, end)}"
    if start and end:
        loose = start != end and anchor.mood is Mood.ACTUAL
        when = "some time " * loose + _within(start, end)
    else:
        when = (
            f"by {describe_days(end, end)}" if end else f"on or after {describe_days(start, start)}"
        )
    verbs = {Mood.ACTUAL: "happened", Mood.PLANNED: "planned", Mood.NEGATED: "did not happen"}
    return f"{verbs[anchor.mood]} {when}"
