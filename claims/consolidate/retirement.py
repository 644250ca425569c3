"""States end: one sweep through world time merges, retires and closes a thread's states."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import groupby
from operator import attrgetter

from claims.consolidate.assertions import Assertion, Closing, Merged, Reason
from claims.consolidate.changes import (
    PLACE,
    Change,
    Step,
    beginning,
    change_of,
    held_on,
    step_at,
    sure_from,
)
from claims.dating.anchor import Anchor, Basis
from claims.dating.timing import Aspect
from claims.extract.statement import SlotName

# A move closes the trip and the lodging; leaving an employer closes the role and the manager.
DEPENDENTS: dict[str, tuple[str, ...]] = {
    SlotName.RESIDENCE: (SlotName.LODGING, SlotName.WHEREABOUTS),
    SlotName.EMPLOYER: (SlotName.ROLE, SlotName.MANAGER, SlotName.TEAM),
}
HEADS = {slot: head for head, dependents in DEPENDENTS.items() for slot in dependents}

_CONFLICT = "Two statements disagree about what held at the same time."
_UNREPORTED = "Nothing says that it changed: another value was only stated later."


def settle_states(states: Iterable[Assertion], endings: Iterable[Sequence[Step]]) -> list[Merged]:
    """Each merged claim is an unbroken run of one value: Delhi, Mumbai, Delhi gives three.

    Only the endings between the first state and the last closing are looked at, so a journal that
    ends something every day costs no more for each day than a short one.
    """
    held = sorted((step_at(held_on(state), state, False) for state in states), key=PLACE)
    later = (
        map(
            steps.__getitem__,
            range(bisect_left(steps, held[0].day, key=attrgetter("day")), len(steps)),
        )
        for steps in endings
    )
    sweep = _Sweep()
    in_order = heapq.merge(held, *later, key=PLACE)
    for (day, _), together in groupby(in_order, key=lambda step: (step.day, step.assertion.turn)):
        if day > held[-1].day and sweep.is_over:
            break
        said = list(together)
        sweep.advance(
            day, [s.assertion for s in said if s.ends], [s.assertion for s in said if not s.ends]
        )
    return [run.finish() for run in sweep.runs]


class _Run:
    """One value's assertions, in the order of the days on which they show that it held."""

    def __init__(self, assertion: Assertion) -> None:
        self.merged = Merged([])
        self.slot, self.value = assertion.slot, assertion.value
        self.own_end: Anchor | None = None
        self.lapse = assertion.meaning.lapse
        self.change: Change | None = None
        self.add(assertion)

    def add(self, assertion: Assertion) -> None:
        self.merged.assertions.append(assertion)
        self.merged.suspect = None  # it was said to hold since
        self.last_held = held_on(assertion)
        self.lapse = (
            self.lapse and assertion.meaning.lapse and max(self.lapse, assertion.meaning.lapse)
        )
        if assertion.anchor and assertion.anchor.end and not _is_owners(self.own_end):
            self.own_end = assertion.anchor
        if _is_owners(assertion.anchor):
            self.lapse = 0

    @property
    def runs_out(self) -> date:
        if self.own_end and self.own_end.end:
            return self.own_end.end
        return self.last_held + timedelta(self.lapse) if self.lapse else date.max

    def close(self, change: Change, reason: Reason) -> bool:
        if self.merged.is_spared_from(change.by) or _is_owners(self.own_end):
            return False
        if not (self.merged.upholds(change.by) or self._is_evidence(change.by, reason)):
            if reason is not Reason.FOLLOWED:
                self.merged.suspect = change.by
            return False
        doubt = ""
        if change.latest < self.last_held:
            doubt = _CONFLICT
        elif change.earliest is None and reason is not Reason.ENDED and not self.lapse:
            doubt = "" if change.by.timing.aspect is Aspect.RESULT else _UNREPORTED
        self.change, self.merged.suspect = change, None
        day = min(max(change.latest, self.last_held), self.runs_out)
        self.merged.closing = Closing(change.by, reason, day, doubt)
        return True

    def _is_evidence(self, closer: Assertion, reason: Reason) -> bool:
        """A line stamped 2062, or one that may be about something else, closes nothing."""
        assertions = self.merged.assertions
        if closer.premature and not all(each.premature for each in assertions):
            return False
        if reason is Reason.ENDED:
            return any(a.is_ended_by(closer) and closer.is_plainly_about(a) for a in assertions)
        return True

    def finish(self) -> Merged:
        anchor = self._start()
        closing = self.merged.closing
        if anchor is None:
            return self.merged
        if closing and self.change:
            sure_until = min(max(self.last_held, self.change.earliest or date.min), closing.day)
            anchor = replace(anchor, end=closing.day, sure_until=sure_until)
        elif self.own_end:
            sure_until = max(self.last_held, self.own_end.sure_until or date.min)
            anchor = replace(anchor, end=self.own_end.end, sure_until=sure_until)
        elif self.lapse:
            anchor = replace(anchor, end=self.runs_out, sure_until=self.runs_out, end_assumed=True)
        self.merged.anchor = self.own_end if _is_owners(self.own_end) else anchor
        return self.merged

    def _start(self) -> Anchor | None:
        """The owner's word, else the earliest start that no other assertion contradicts."""
        dated = [w for w in self.merged.assertions if w.anchor]
        ruled = [w.anchor for w in dated if w.ruled.verdict]
        if ruled:
            return next((anchor for anchor in ruled if _is_owners(anchor)), ruled[0])
        anchors = [w.anchor for w in dated if w.anchor]
        if not anchors:
            return None
        surely = min(map(sure_from, anchors))
        fitting = [anchor for anchor in anchors if anchor.start and anchor.start <= surely]
        best = max(fitting or anchors, key=lambda a: (not a.only_held, a.start))
        return replace(best, sure_from=surely)


class _Sweep:
    def __init__(self) -> None:
        self.runs: list[_Run] = []
        self._open: list[_Run] = []
        self._vacated: dict[str, list[_Run]] = {}  # by slot: ended, with no successor yet

    @property
    def is_over(self) -> bool:
        return not self._open

    def advance(self, day: date, endings: Sequence[Assertion], states: Sequence[Assertion]) -> None:
        """Take in what one turn says of one day. Its values never retire each other."""
        self._open = [run for run in self._open if day <= run.runs_out]
        for ending in endings:
            self._end(ending, states)
        affirmed: list[_Run] = []
        fresh: list[_Run] = []
        for state in states:
            same = (r for r in self._open if (r.slot, r.value) == (state.slot, state.value))
            if run := next(same, None):
                run.add(state)
            else:
                run = _Run(state)
                self._open.append(run)
                fresh.append(run)
            affirmed.append(run)
        self.runs += fresh
        for run in fresh:
            if run.slot:
                self._take_over(run, [other for other in self._open if other not in affirmed])

    def _end(self, ending: Assertion, restated: Sequence[Assertion]) -> None:
        change = change_of(ending)
        assert change is not None
        kept = {(state.slot, state.value) for state in restated}
        for run in [run for run in self._open if (run.slot, run.value) not in kept]:
            named = any(assertion.is_ended_by(ending) for assertion in run.merged.assertions)
            if named and run in self._open and self._close(run, change, Reason.ENDED):
                self._vacated.setdefault(run.slot, []).append(run)
                if run.slot == SlotName.EMPLOYER:
                    self._close_dependents(run.slot, change, list(self._open))
        leaving = ending.meaning.ending
        if leaving and leaving.unsure:
            return
        if leaving and leaving.slot == SlotName.EMPLOYER and not leaving.terms:
            # "I quit my job" ends the role even if the employer was never named.
            others = [run for run in self._open if (run.slot, run.value) not in kept]
            self._close_dependents(leaving.slot, change, others)
        moves = any(state.slot == SlotName.RESIDENCE for state in restated)
        if leaving and leaving.slot == SlotName.WHEREABOUTS and not (leaving.terms or moves):
            # Coming home ends the stay too. A move does that itself, as its successor.
            others = [run for run in self._open if (run.slot, run.value) not in kept]
            self._close_dependents(SlotName.RESIDENCE, change, others)

    def _take_over(self, run: _Run, others: list[_Run]) -> None:
        """ "Lives in Mumbai" closes "lives in Delhi", and with it the hotel and the trip."""
        change = beginning(run.merged.assertions[0])
        rivals = [o for o in others if o.slot == run.slot and _rivals(o, run, change)]
        replaced = [rival for rival in rivals if self._close(rival, change, Reason.REPLACED)]
        for earlier in replaced + self._vacated.pop(run.slot, []):
            earlier.merged.successor = run.merged
        moved = run.slot == SlotName.RESIDENCE and change.earliest is not None
        if replaced or moved:
            for dependent in self._close_dependents(run.slot, change, others):
                dependent.merged.successor = run.merged

    def _close_dependents(self, slot: str, change: Change, among: list[_Run]) -> list[_Run]:
        # What was said to hold after the change belongs to the new home or job.
        dependents = [
            run
            for run in among
            if run.slot in DEPENDENTS.get(slot, ()) and run.last_held <= change.latest
        ]
        return [run for run in dependents if self._close(run, change, Reason.FOLLOWED)]

    def _close(self, run: _Run, change: Change, reason: Reason) -> bool:
        if run not in self._open or not run.close(change, reason):
            return False
        self._open.remove(run)
        return True


def _rivals(old: _Run, new: _Run, change: Change) -> bool:
    """ "Bandra, Mumbai" only says more than "Mumbai". A role that grows is a new role."""
    before, after = set(old.value.split()), set(new.value.split())
    if before < after:
        return new.slot == SlotName.ROLE
    return not (after < before and change.earliest is None)


def _is_owners(anchor: Anchor | None) -> bool:
    return anchor is not None and anchor.basis is Basis.OWNER
