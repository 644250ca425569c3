"""Turns an extractor's report on a clause into an anchor, or declines."""

from dataclasses import replace
from datetime import date
from functools import lru_cache

from claims.dating.anchor import Anchor, Basis, Kind, Mood
from claims.dating.bounds import Clause, bound
from claims.dating.conventions import Conventions
from claims.dating.cues.finder import Cue, read_cue
from claims.dating.cues.grammar import join_periods
from claims.dating.days import Days, precision_of
from claims.dating.explaining import explain
from claims.dating.expressions import lean_of
from claims.dating.lexicon import CLOCK_UNITS
from claims.dating.periods import UnplacedError, Viewpoint, between
from claims.dating.relation import Relation
from claims.dating.timing import Aspect, Logged, Placement, Tense, Timing

__all__ = ["explain", "place"]

_USUAL = Conventions()
_NOW = (Tense.PRESENT, Tense.PERFECT)
_HARMLESS = (Relation.NOW, Relation.TIME_OF_DAY)
_STARTS = (Relation.SINCE, Relation.FROM, Relation.AT)
# A note for a week was written on any of its days, so "yesterday" in it names no one day.
_FROM_AN_UNKNOWN_DAY = ("today", "yesterday", "tomorrow")


def place(
    timing: Timing,
    reference: date | None,
    conventions: Conventions = _USUAL,
    entry: Days | None = None,
) -> Placement:
    """A past event with the cue "on Monday" is an event on the Monday before `reference`.

    With no cue that names days, only a present state, a session's act or what a journal entry logs
    is dated. `entry` is that entry's period, if it is not just `reference`. Temporary states come
    back open: consolidation applies their lapses.
    """
    entry = entry or (Days(reference, reference) if reference else None)
    if timing.aspect is Aspect.TIMELESS or (timing.aspect is Aspect.RESULT and timing.negated):
        return Placement()
    if timing.logged is Logged.TASK and timing.cues:
        reference = entry = None  # it was ticked off later than its note was written
    phrases = [phrase for phrase in dict.fromkeys(timing.cues) if phrase.strip()]
    found = [_read(phrase, timing) for phrase in phrases]
    cues = [cue for each in found for cue in each]
    dating = [cue for cue in cues if _dates_clause(cue, timing.tense)]
    if any(_counts_from_elsewhere(cue) for cue in cues) and not any(c.absolute for c in dating):
        dating = [cue for cue in dating if cue.period and not cue.period.cycle]
        if not dating:
            return Placement()
    if not dating:
        elsewhen = not all(found) or any(
            cue.relation not in (*_HARMLESS, Relation.MODIFIER, Relation.RECURRING) for cue in cues
        )
        if timing.logged and entry and not elsewhen:
            return Placement(_in_entry(timing, entry, timing.logged.value, timing.verb))
        return Placement(_uncued(timing, reference, elsewhen))
    words = max(
        (p for p, each in zip(phrases, found, strict=True) if set(each) & set(dating)), key=len
    )
    try:
        # Without the verb, which has no say in it, a day's "yesterday" is worked out only once.
        form = Timing(timing.tense, timing.aspect, negated=timing.negated)
        anchor = _cued(form, tuple(dating), reference, conventions)
    except UnplacedError as error:
        return Placement(doubt=error.doubt and f"“{words}” was not dated: {error.doubt}.")
    except OverflowError:
        return Placement()
    if anchor is None:
        return Placement()
    if entry and _is_of_the_whole_entry(anchor, dating, entry):
        done = anchor.mood is Mood.ACTUAL
        return Placement(_in_entry(timing, entry, "entry-day", words) if done else None)
    if timing.negated:
        anchor = replace(anchor, mood=Mood.NEGATED)
    return Placement(replace(anchor, cue=words))


def _is_of_the_whole_entry(anchor: Anchor, cues: list[Cue], entry: Days) -> bool:
    """True of "I swam yesterday" and "I'm ill today" in a note for a week.

    If that runs from Wednesday to Wednesday, "this week" is all of it, and not its last three days.
    """
    if len(entry) == 1:
        return False
    if len(entry) in (7, 8) and [cue.text.lower() for cue in cues] == ["this week"]:
        return anchor.mood is Mood.ACTUAL and (anchor.start or entry.start) > entry.start
    is_today = all(cue.period and cue.period.rule == "today" for cue in cues)
    return anchor.rule in _FROM_AN_UNKNOWN_DAY or (anchor.rule == "current-state" and is_today)


def _in_entry(timing: Timing, entry: Days, rule: str, cue: str) -> Anchor:
    mood = Mood.NEGATED if timing.negated else Mood.ACTUAL
    precision = precision_of(entry.start, entry.end)
    first, last = entry.start, entry.end
    event = Anchor(Basis.ENTRY, Kind.EVENT, mood, first, last, None, None, precision, cue, rule)
    if timing.aspect is Aspect.RESULT:
        return replace(event, kind=Kind.STATE, end=None, sure_from=last)
    return event


def _read(phrase: str, timing: Timing) -> list[Cue]:
    """ "In three weeks" is a date only in what is to come; elsewhere it is a length."""
    cues = read_cue(phrase)
    if not (len(cues) == 1 and cues[0].text.lower().startswith("in ")):
        return cues
    cue, *_ = lengths = read_cue(f"for {cues[0].text[3:]}") or cues
    if cue.length is None:
        return cues
    if timing.tense is Tense.PERFECT and timing.negated:
        return lengths  # "haven't run in three weeks"
    brief = cue.length.unit in CLOCK_UNITS
    took = timing.tense in (Tense.PAST, Tense.PERFECT) or (
        brief and timing.tense is not Tense.FUTURE
    )
    return [replace(cue, relation=Relation.TIME_OF_DAY, length=None)] if took else cues


def _dates_clause(cue: Cue, tense: Tense) -> bool:
    if cue.relation is Relation.MODIFIER:
        # An extractor that names "for Friday" as the cue of a plan means the plan's day.
        return (
            tense is Tense.FUTURE
            and cue.text.lower().startswith("for ")
            and cue.text[-2:] not in ("'s", "’s")
        )
    return cue.period is not None or cue.length is not None


def _counts_from_elsewhere(cue: Cue) -> bool:
    return cue.relation is Relation.RELATIVE and not cue.text.lower().startswith(("since", "until"))


def _uncued(timing: Timing, reference: date | None, elsewhen: bool) -> Anchor | None:
    """`elsewhen`: the clause has a time phrase, but not one that names days."""
    if reference is None:
        return None
    mood = Mood.NEGATED if timing.negated else Mood.ACTUAL
    if timing.aspect is Aspect.ACT and not elsewhen and timing.tense is not Tense.FUTURE:
        return Anchor(
            Basis.SESSION,
            Kind.EVENT,
            mood,
            reference,
            reference,
            cue=timing.verb,
            rule="session-act",
        )
    if timing.aspect in (Aspect.STATE, Aspect.RESULT) and timing.tense in _NOW:
        if any(word in cue.lower() for cue in timing.cues for word in _NOT_YET):
            return None
        return Anchor(
            Basis.AS_OF, Kind.STATE, mood, reference, sure_from=reference, cue=timing.verb,
            rule="present-state",
        )  # fmt: skip
    return None


_NOT_YET = ("soon", "someday", "some day", "one day", "eventually", "future", "later")


@lru_cache(maxsize=256)  # the extractor asks once to word a claim, and again to place it
def _cued(
    timing: Timing, cues: tuple[Cue, ...], reference: date | None, conventions: Conventions
) -> Anchor | None:
    as_of = next((cue for cue in cues if cue.relation is Relation.AS_OF), None)
    if as_of and as_of.period and len(cues) > 1:
        # "As of 7 June, has lived there for three years" counts from 7 June.
        view = Viewpoint(reference, lean_of(as_of, timing.tense), conventions)
        reference = min(as_of.period.days(view).end, reference or date.max)
        cues = tuple(cue for cue in cues if cue is not as_of)
    duration = next((cue for cue in cues if cue.length), None)
    dated = [cue for cue in cues if cue.period]
    cue = _combine(dated, reference, timing.tense, conventions) if dated else None
    days = None
    if cue and cue.period:
        careful = cue.relation is not Relation.AS_OF
        days = cue.period.days(
            Viewpoint(reference, lean_of(cue, timing.tense), conventions, careful)
        )
        bygone = cue.relation is Relation.SINCE or cue.text.lower().startswith("back in")
        if (
            bygone
            and cue.period.rule == "month"
            and cue.period.cycle
            and reference
            and reference in days
        ):
            raise UnplacedError("it may mean this year or last year", ambiguous=True)
    return bound(Clause(timing, reference, cue, days, duration))


def _combine(
    cues: list[Cue], reference: date | None, tense: Tense, conventions: Conventions
) -> Cue:
    """One cue out of several: "last week" and "on Tuesday", "since May" and "until June"."""
    cue, *others = sorted(cues, key=lambda each: each.relation is Relation.UNTIL)
    for other in others:
        cue = _joined(cue, other, reference, tense, conventions)
    return cue


def _joined(
    cue: Cue, other: Cue, reference: date | None, tense: Tense, conventions: Conventions
) -> Cue:
    assert cue.period and other.period
    if cue.relation in _STARTS and other.relation is Relation.UNTIL:
        return replace(cue, relation=Relation.RANGE, period=between(cue.period, other.period))
    if joined := join_periods(cue.period, other.period):
        relation = other.relation if cue.relation is Relation.AT else cue.relation
        return replace(cue, relation=relation, period=joined)
    own = cue.period.days(Viewpoint(reference, lean_of(cue, tense), conventions))
    new = other.period.days(Viewpoint(reference, lean_of(other, tense), conventions))
    if new.start in own and new.end in own:
        return other
    if own.start in new and own.end in new:
        return cue
    raise UnplacedError("the clause names two different times", ambiguous=True)
