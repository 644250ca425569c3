"""Sets an anchor's kind, mood and bounds from a cue's days and its clause's tense and aspect."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from claims.dating.anchor import Anchor, Basis, Kind, Mood, Precision
from claims.dating.cues.finder import Cue
from claims.dating.days import DAY, PRECISION_OF, Days, counted_from, shift
from claims.dating.lexicon import CLOCK_UNITS
from claims.dating.relation import Relation
from claims.dating.timing import Aspect, Tense, Timing


@dataclass(frozen=True, slots=True)
class Clause:
    """All that the bounds depend on. `reference` is the day on which it was said."""

    timing: Timing
    reference: date | None
    cue: Cue | None
    days: Days | None  # those that the cue names
    duration: Cue | None

    @property
    def tense(self) -> Tense:
        return self.timing.tense

    @property
    def is_state(self) -> bool:
        return self.timing.aspect is Aspect.STATE

    @property
    def is_result(self) -> bool:
        return self.timing.aspect is Aspect.RESULT

    @property
    def looks_back(self) -> bool:
        return self.tense in (Tense.PAST, Tense.PERFECT)

    def is_coming(self, day: date) -> bool:
        return self.reference is not None and day > self.reference

    def is_gone(self, day: date) -> bool:
        return self.reference is not None and day < self.reference

    def so_far(self, day: date) -> date:
        """The day, or the reference date if that is earlier."""
        return min(day, self.reference or day)

    def from_now(self, day: date) -> date:
        """The day, or the reference date if that is later."""
        return max(day, self.reference or day)

    def anchor(
        self,
        rule: str,
        kind: Kind,
        start: date | None,
        end: date | None,
        sure: tuple[date | None, date | None] = (None, None),
        mood: Mood = Mood.ACTUAL,
    ) -> Anchor | None:
        if start and end and start > end:
            return None
        if sure[0] and sure[1] and sure[0] > sure[1]:
            sure = (None, None)
        precision = self.cue.period.precision if self.cue and self.cue.period else Precision.DAY
        return Anchor(Basis.STATED, kind, mood, start, end, *sure, precision, rule=rule)


def bound(clause: Clause) -> Anchor | None:
    """None if the tense contradicts the cue, or the two together bound nothing."""
    if clause.cue is None or clause.days is None:
        return _lasting(clause)
    return _BY_RELATION[clause.cue.relation](clause, clause.days)


def _mood(clause: Clause, days: Days) -> Mood | None:
    """ "I fly on Sunday" is planned, "I flew on Sunday" actual, and "I flew tomorrow" None."""
    if clause.looks_back:
        return None if clause.is_coming(days.start) else Mood.ACTUAL
    if clause.tense is Tense.FUTURE:
        return None if clause.is_gone(days.end) else Mood.PLANNED
    if clause.is_coming(days.start):
        return Mood.PLANNED
    if clause.tense is Tense.NONE or clause.timing.aspect is Aspect.ACT:
        return Mood.ACTUAL
    if clause.is_gone(days.end) or clause.reference is None:
        # A log's "3 March 2024: joins Acme" is fine; "I am there yesterday" is a misreading.
        return Mood.ACTUAL if clause.cue and clause.cue.absolute and not clause.is_state else None
    return Mood.ACTUAL if clause.is_state else Mood.PLANNED


def _at(clause: Clause, days: Days) -> Anchor | None:
    """ "I moved this month" is an event from the 1st to today, since the rest is still to come."""
    assert clause.cue and clause.cue.period
    mood, rule = _mood(clause, days), clause.cue.period.rule
    if mood is None:
        return None
    planned = mood is Mood.PLANNED
    first = clause.from_now(days.start) if planned else days.start
    last = days.end if planned else clause.so_far(days.end)
    if clause.is_result:
        return clause.anchor("result-state", Kind.STATE, first, None, (last, None), mood)
    if (spanned := _counted_span(clause, Days(first, last), mood)) is not None:
        return spanned
    if clause.is_state and planned:
        sure = (first, last) if len(days) <= 2 else (None, None)
        return clause.anchor("planned-state", Kind.SPAN, first, last, sure, mood)
    today = clause.reference
    if clause.is_state and clause.tense is Tense.PRESENT and today:
        # "I'm on call this week" is sure until Friday. Of "this year" only today is.
        weekend = 2 if len(days) == 7 else 0
        sure = (today, max(today, days.end - weekend * DAY) if len(days) <= 7 else today)
        return clause.anchor("current-state", Kind.STATE, first, days.end, sure)
    if clause.is_state:
        rule = "past-state"
    return clause.anchor(
        "in-year-event" if rule == "year" else rule, Kind.EVENT, first, last, mood=mood
    )


def _counted_span(clause: Clause, days: Days, mood: Mood) -> Anchor | None:
    """ "For a week in 2019", or "on Monday for three days"."""
    length = clause.duration and clause.duration.length
    if not length or length.unit in CLOCK_UNITS:
        return None
    assert clause.days and clause.cue
    shortest = shift(days.start, length.least, length.unit) - DAY
    if shortest <= clause.days.end and clause.cue.relation is Relation.AT and len(days) > 1:
        return clause.anchor("duration-span", Kind.SPAN, days.start, days.end, mood=mood)
    longest = shift(days.end, length.most, length.unit) - DAY
    if mood is Mood.ACTUAL and clause.looks_back and not clause.is_state:
        longest, shortest = clause.so_far(longest), clause.so_far(shortest)
    return clause.anchor(
        "duration-span", Kind.SPAN, days.start, longest, (days.end, shortest), mood
    )


def _filling(clause: Clause, days: Days) -> Anchor | None:
    """A range, or "all week"."""
    assert clause.cue and clause.cue.period
    if clause.cue.text.lower().startswith(("between", "sometime")) and not clause.is_state:
        return _at(clause, days)
    up_to_now = clause.cue.period.rolling and days.end == clause.reference
    if up_to_now and clause.is_state and clause.tense in (Tense.PERFECT, Tense.PRESENT):
        # People round "the past two weeks", so its first quarter is not certain.
        sure_from = days.start + DAY * (len(days) // 4)
        return clause.anchor("duration-state", Kind.STATE, days.start, None, (sure_from, None))
    mood = _mood(clause, days)
    # "The lease runs from 2025-03-01 to 2026-02-28" is true whenever it is said.
    stated = clause.cue.relation is Relation.RANGE and clause.tense is Tense.PRESENT
    if mood is None and not (stated and clause.cue.absolute):
        return None
    if stated or mood is None:
        mood = Mood.PLANNED if clause.is_coming(days.start) else Mood.ACTUAL
    sure_from, sure_until = days.latest_start or days.start, days.earliest_end or days.end
    last = days.end
    if clause.looks_back and clause.cue.relation is Relation.THROUGHOUT:
        last, sure_until = clause.so_far(last), clause.so_far(sure_until)
    rule = "range-span" if clause.cue.relation is Relation.RANGE else "whole-span"
    return clause.anchor(rule, Kind.SPAN, days.start, last, (sure_from, sure_until), mood)


def _since(clause: Clause, days: Days) -> Anchor | None:
    """ "I've lived here since June" is an open state; "I've moved since June" an event by today."""
    if clause.is_coming(days.start) or clause.tense is Tense.FUTURE:
        return None
    sure_from, today = clause.so_far(days.end), clause.reference
    if clause.is_result:
        return clause.anchor(
            "result-state", Kind.STATE, days.start, None, (today or sure_from, None)
        )
    if not clause.is_state and clause.tense is not Tense.PRESENT:
        # "I haven't run since June" allows a run in June.
        first = clause.so_far(days.end + DAY) if clause.timing.negated else days.start
        return clause.anchor("since-event", Kind.EVENT, first, today) if today else None
    if clause.tense is Tense.PAST:
        sure = (sure_from, sure_from)
        ended = clause.anchor("since-past-state", Kind.STATE, days.start, today or days.end, sure)
        return ended and replace(ended, end_assumed=True)
    return clause.anchor("since-state", Kind.STATE, days.start, None, (sure_from, None))


def _from(clause: Clause, days: Days) -> Anchor | None:
    """ "I'm on leave from Monday" is a planned state. With a past event, "from" dates nothing."""
    if clause.looks_back and clause.is_coming(days.start):
        return None
    planned = clause.tense is Tense.FUTURE or clause.is_coming(days.start)
    if planned and clause.is_gone(days.end):
        return None
    mood = Mood.PLANNED if planned else Mood.ACTUAL
    if spanned := _counted_span(clause, days, mood):
        return spanned
    if planned and (clause.is_state or clause.is_result):
        return clause.anchor("from-state", Kind.STATE, days.start, None, (days.end, None), mood)
    if clause.is_state:
        return _since(clause, days)
    return _at(clause, days) if planned or clause.is_result else None


def _until(clause: Clause, days: Days) -> Anchor | None:
    """ "I was there until March" has no start. "I'm here until Friday" holds as of today."""
    today = clause.reference
    if clause.timing.negated and not clause.is_state:
        return None  # "didn't arrive until Monday" says that it did happen
    if clause.tense is Tense.PAST and not clause.is_state and clause.is_coming(days.start):
        return None
    if (clause.looks_back and not clause.is_coming(days.start)) or today is None:
        sure = (days.start, days.start)
        return clause.anchor("until-past-state", Kind.STATE, None, clause.so_far(days.end), sure)
    if clause.is_gone(days.end) or clause.tense is Tense.PAST:
        return None
    sure_until = clause.from_now(days.start)
    if clause.tense is Tense.FUTURE:
        return clause.anchor(
            "until-state", Kind.STATE, today, days.end, (sure_until, sure_until), Mood.PLANNED
        )
    held = clause.anchor("until-state", Kind.STATE, today, days.end, (today, sure_until))
    return held and replace(held, basis=Basis.AS_OF)


def _by(clause: Clause, days: Days) -> Anchor | None:
    """ "I'll ship by Friday" is planned from today on. "I had shipped by Friday" has no start."""
    if not clause.looks_back:
        if clause.is_gone(days.end):
            return None
        return clause.anchor("deadline", Kind.EVENT, clause.reference, days.end, mood=Mood.PLANNED)
    if clause.is_coming(days.start):
        return None
    last = clause.so_far(days.end)
    if clause.is_result:
        return _held_on(clause, Days(last, last))
    return clause.anchor("by-event", Kind.EVENT, None, last)


def _before(clause: Clause, days: Days) -> Anchor | None:
    eve = days.start - DAY
    return _by(clause, Days(eve, eve))


def _after(clause: Clause, days: Days) -> Anchor | None:
    first, today = days.end + DAY, clause.reference
    if not clause.looks_back or today is None or first > today:
        return None
    if clause.is_result:
        return clause.anchor("result-state", Kind.STATE, first, None, (today, None))
    return clause.anchor("after-event", Kind.EVENT, first, today)


def _as_of(clause: Clause, days: Days) -> Anchor | None:
    """ "As of 7 June, finished the book" happened by then; "…, lives in Pune" held on that day."""
    if clause.is_coming(days.start):
        return _from(clause, days)
    if clause.tense is Tense.FUTURE:
        return None  # the day on which the plan stood, not the day that it is for
    days = Days(days.start, clause.so_far(days.end))
    if clause.is_result and clause.tense is Tense.PRESENT:  # "As of Monday I report to Ana"
        return clause.anchor("result-state", Kind.STATE, days.start, None, (days.end, None))
    if clause.is_state and clause.tense is Tense.PAST:
        held = _held_on(clause, days)
        return held and replace(held, end=days.end, sure_until=days.end, end_assumed=True)
    if clause.is_state or clause.is_result or clause.tense is Tense.PRESENT:
        return _held_on(clause, days)
    return clause.anchor("as-of-event", Kind.EVENT, None, days.end)


def _held_on(clause: Clause, days: Days) -> Anchor | None:
    held = clause.anchor("as-of-state", Kind.STATE, days.start, None, (days.end, None))
    return held and replace(held, basis=Basis.AS_OF)


def _lasting(clause: Clause) -> Anchor | None:
    """A duration with no date: it places only what goes on at the reference date."""
    today, cue = clause.reference, clause.duration
    if today is None or cue is None or cue.length is None:
        return None
    length = cue.length
    up_to_now = cue.text.lower().endswith(("now", "already", "so far"))
    lasting = clause.is_state or up_to_now or clause.timing.negated
    if (clause.tense is Tense.PERFECT and lasting) or (clause.tense is Tense.PRESENT and up_to_now):
        began = counted_from(today, length, -1)
        sure_from = min(began.end, today)
        return Anchor(
            Basis.STATED, Kind.STATE, start=began.start, sure_from=sure_from,
            precision=PRECISION_OF[length.unit], rule="duration-state",
        )  # fmt: skip
    if clause.tense is Tense.PRESENT and clause.is_state and length.unit not in CLOCK_UNITS:
        # "I'm in Goa for two weeks" began by today, so it ends within two weeks.
        last = shift(today, length.most, length.unit)
        return Anchor(
            Basis.AS_OF, Kind.STATE, Mood.ACTUAL, today, last, today, today, rule="limited-state"
        )
    if (clause.is_state and clause.tense is Tense.PRESENT) or (
        clause.is_result and clause.tense is Tense.PERFECT
    ):
        return Anchor(Basis.AS_OF, Kind.STATE, start=today, sure_from=today, rule="present-state")
    return None


_BY_RELATION: dict[Relation, Callable[[Clause, Days], Anchor | None]] = {
    Relation.AT: _at,
    Relation.MODIFIER: _at,
    Relation.THROUGHOUT: _filling,
    Relation.RANGE: _filling,
    Relation.SINCE: _since,
    Relation.FROM: _from,
    Relation.UNTIL: _until,
    Relation.BY: _by,
    Relation.BEFORE: _before,
    Relation.AFTER: _after,
    Relation.AS_OF: _as_of,
}
