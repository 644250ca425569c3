"""When a state held, began or was ended, and the order of those days in world time."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from claims.consolidate.assertions import Assertion
from claims.dating.anchor import Anchor, Kind
from claims.dating.timing import Tense

PLACE = attrgetter("place")


@dataclass(frozen=True, slots=True)
class Change:
    """When something changed. `earliest` is None if all that is known is "by then"."""

    by: Assertion
    earliest: date | None
    latest: date


class Step(NamedTuple):
    """A state or an ending, at its place in world time."""

    place: tuple[object, ...]
    day: date
    assertion: Assertion
    ends: bool


def step_at(day: date, assertion: Assertion, ends: bool) -> Step:
    return Step(
        (day, assertion.order[:3], assertion.turn, assertion.order, ends), day, assertion, ends
    )


def ending_steps(endings: Iterable[Assertion]) -> list[Step]:
    """In order. Many threads share them, so they are sorted once."""
    steps = (step_at(change.latest, each, True) for each in endings if (change := change_of(each)))
    return sorted(steps, key=PLACE)


def held_on(state: Assertion) -> date:
    """The latest day on which this assertion shows that its state held."""
    anchor = state.anchor
    if anchor is None:
        assert state.said_on is not None
        return state.said_on
    # "As of 7 June, lives in Pune" says nothing of the later day on which it was said.
    if not (state.said_on and state.speaks_of_now) or anchor.only_held:
        return sure_from(anchor)
    if anchor.end is None:
        return max(state.said_on, sure_from(anchor))
    return min(max(state.said_on, anchor.start or date.min), anchor.end)


def beginning(state: Assertion) -> Change:
    anchor = state.anchor
    if anchor is None or anchor.only_held:
        return Change(state, None, held_on(state))
    return Change(state, anchor.start, sure_from(anchor))


def change_of(ending: Assertion) -> Change | None:
    """An undated ending still happened by the day on which it was said."""
    anchor = ending.anchor
    if ending.is_plan:
        return None
    if anchor is None:
        return Change(ending, None, ending.said_on) if ending.said_on else None
    if anchor.kind is Kind.EVENT:
        return Change(ending, anchor.start, anchor.end or sure_from(anchor))
    if anchor.end and ending.timing.tense is Tense.PAST and not ending.timing.negated:
        return Change(ending, anchor.sure_until, anchor.end)  # "worked there until March"
    earliest = None if anchor.only_held else anchor.start
    return Change(ending, earliest, sure_from(anchor))


def sure_from(anchor: Anchor) -> date:
    day = anchor.sure_from or anchor.start or anchor.end
    assert day is not None
    return day
