"""Restated events merge where their ranges overlap, and a plan can be called off."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from claims.consolidate.assertions import Assertion, Closing, Merged, Reason
from claims.dating.anchor import Basis
from claims.dating.readings import reach


def settle_events(assertions: Iterable[Assertion], endings: Sequence[Assertion]) -> list[Merged]:
    """The claims that a thread's events, plans and past states make."""
    alike: dict[object, list[Assertion]] = defaultdict(list)
    for assertion in assertions:
        anchor = assertion.anchor
        form = (anchor.kind, anchor.mood) if anchor else assertion.is_plan
        alike[assertion.slot, assertion.value, assertion.meaning.retired, form].append(assertion)
    merged_claims = []
    for group in alike.values():
        if group[0].is_plan:
            merged_claims += _settle_plans(group, endings)
        else:
            merged_claims += _merge(group)
    return merged_claims


def _merge(assertions: list[Assertion]) -> list[Merged]:
    """The narrowest range stands for an event. One that meets two events joins neither.

    "I ran last week" joins "I ran on Monday", unless there is also "I ran on Thursday".
    """
    if assertions[0].anchor is None or len(assertions) == 1:
        return [Merged(assertions, assertions[0].anchor)]
    by_range: dict[tuple[date, date], Merged] = {}
    apart: list[tuple[date, date]] = []  # sorted, and no two overlap
    for assertion in sorted(assertions, key=_surest_first):
        assert assertion.anchor is not None
        first, last = days = reach(assertion.anchor)
        low = bisect_left(apart, first, key=lambda other: other[1])
        high = bisect_right(apart, last, key=lambda other: other[0])
        if high - low == 1:
            days = apart[low]
        elif high == low:
            insort(apart, days)
        by_range.setdefault(days, Merged([], assertion.anchor)).assertions.append(assertion)
    return list(by_range.values())


def _surest_first(assertion: Assertion) -> tuple[object, ...]:
    assert assertion.anchor is not None
    first, last = reach(assertion.anchor)
    by_owner = assertion.anchor.basis is Basis.OWNER
    return not by_owner, last - first, assertion.ruled.verdict is None, assertion.order


def _settle_plans(plans: list[Assertion], endings: Sequence[Assertion]) -> list[Merged]:
    """A plan that is made again after it was called off is a new plan."""
    cancellations = sorted(
        (e for e in endings if _cancels(e)),
        key=lambda ending: ending.order,
    )
    by_fate: dict[Assertion | None, list[Assertion]] = defaultdict(list)
    for plan in plans:
        by_fate[next((e for e in cancellations if _calls_off(e, plan)), None)].append(plan)
    merged_claims = []
    for ending, group in by_fate.items():
        for merged in _merge(group):
            if ending and ending.said_on:
                day = ending.anchor.end if ending.anchor else None
                merged.closing = Closing(ending, Reason.CANCELLED, day or ending.said_on)
            merged_claims.append(merged)
    return merged_claims


def _cancels(assertion: Assertion) -> bool:
    ending = assertion.meaning.ending
    return bool(ending and ending.cancels and not (ending.unsure or assertion.is_plan))


def _calls_off(ending: Assertion, plan: Assertion) -> bool:
    if not (ending.said_on and plan.said_on and plan.order[:4] < ending.order[:4]):
        return False  # the words that move a plan call off the old one, not the new
    if ending.key in plan.ruled.spared_from or not plan.is_ended_by(ending):
        return False
    earliest, latest = reach(ending.anchor) if ending.anchor else (ending.said_on, ending.said_on)
    last_chance = reach(plan.anchor)[1] if plan.anchor else date.max
    return plan.said_on <= latest and min(earliest, ending.said_on) <= last_chance
