"""Builds periods out of simple phrases: "the end of next month", "Tuesday last week"."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from claims.dating.anchor import Precision
from claims.dating.conventions import Conventions
from claims.dating.cues.counting import beside, counted, current, offset, only_ahead, rolling
from claims.dating.cues.lengths import OPENERS, read_length
from claims.dating.cues.named import day_of_month
from claims.dating.cues.patterns import Match, match, word_at
from claims.dating.cues.phrases import PHRASES
from claims.dating.cues.prefixes import PREFIXES
from claims.dating.cues.tokens import Token
from claims.dating.days import (
    DAY,
    Days,
    Length,
    unit_around,
)
from claims.dating.lexicon import (
    ABBREVIATIONS,
    CLOCK_UNITS,
    FUNCTION_WORDS,
    Unit,
    is_measure,
    word_set,
)
from claims.dating.periods import (
    Period,
    UnplacedError,
    Viewpoint,
    inside,
    turns_near,
)


class Read(NamedTuple):
    period: Period
    end: int  # the index of the next token


_DEEPEST = 3  # "the day after | the end of | next | March"
COUNTING_OPENERS = OPENERS | word_set(
    "the this these past last previous next coming upcoming in within"
)
_PERIOD_OPENERS = COUNTING_OPENERS | PHRASES.openers | PREFIXES.openers
_FILLS = {Unit.WEEK: Precision.WEEK, Unit.MONTH: Precision.MONTH, Unit.YEAR: Precision.YEAR}


def read_period(tokens: Sequence[Token], at: int, depth: int = 0) -> Read | None:
    """The longest period that starts at a token."""
    if at >= len(tokens) or depth > _DEEPEST:
        return None
    if not (tokens[at].tags or tokens[at].word in _PERIOD_OPENERS):
        return None
    readings = [_simple(tokens, at), _prefixed(tokens, at, depth), _counted(tokens, at, depth)]
    best = max(filter(None, readings), key=lambda read: read.end, default=None)
    return best and _with_neighbour(best, tokens, depth)


def _simple(tokens: Sequence[Token], at: int) -> Read | None:
    for phrase, found in PHRASES.matches(tokens, at):
        if _runs_on(phrase.rule, found, tokens, at):
            continue
        if period := phrase.read(found):
            return Read(replace(period, rule=phrase.rule), found.end)
    return None


def _runs_on(rule: str, found: Match, tokens: Sequence[Token], at: int) -> bool:
    """True if a phrase's last word belongs to what follows: "in March 3 days after"."""
    last = found.end - 1
    if rule == "holiday":  # "in the new year" is not its first day
        return found.end == at + 2 and bool(match("the new year", tokens, at - 1))
    if rule != "calendar-date" or "N" not in tokens[last].tags:
        return False
    if match("N UNITS|minute|hour|am|pm|times|%|percent|thousand|hundred", tokens, last):
        return True
    month = word_at(tokens, last - 1 - found.has("."))
    stopped = found.has(".") and month not in ABBREVIATIONS
    if (stopped or word_at(tokens, at - 1) == "in") and not ends_phrase(tokens, found.end):
        return True  # "in May 20 people left"
    is_year = sum("MONTH" not in t.tags and bool(t.tags) for _, t in found.taken) > 1
    if is_year:
        return not ends_phrase(tokens, found.end) or bool(match("-|to N|CLOCK", tokens, found.end))
    return bool(match("nineteen|twenty N", tokens, last)) and not match("N am|pm", tokens, last + 1)


def _with_neighbour(read: Read, tokens: Sequence[Token], depth: int) -> Read:
    """Join a period to the next, if one lies in the other or they name the same day."""
    period = read.period
    if period.rule == "holiday" and word_at(tokens, read.end) == "weekend":
        weekend = replace(period.narrowed(Precision.DAYS, _long_weekend), rule="holiday")
        return _with_neighbour(Read(weekend, read.end + 1), tokens, depth + 1)
    joint = match(".? ,|-|/|(? of|in|on?", tokens, read.end)
    if not joint or (joint.has(".") and word_at(tokens, read.end - 1) not in ABBREVIATIONS):
        return read
    following = read_period(tokens, joint.end, depth + 1) or _implied(period, tokens, read.end)
    if not following:
        return read
    other, end = following
    is_verb = match("may|march|sat", tokens, joint.end) and word_at(tokens, end).isalpha()
    if is_verb and other.weak and not joint.has("of", "in", "on"):
        return read  # "this year may be better"
    if other.rule == "weekday" and match("first|second|third|fourth WEEKDAY", tokens, read.end - 1):
        return read  # "the first Wednesday" is not Wednesday the 1st
    if joint.has("("):
        if word_at(tokens, end) != ")":
            return read
        end += 1
    joined = join_periods(period, other)
    if not joined or (joint.has("-") and sort_of(period) == sort_of(other)):
        return read
    if other.weak and other.rule == "day-of-month" and not ends_phrase(tokens, end):
        return read
    if other.rule == "year" and is_measure(word_at(tokens, end)):
        return read
    whole = Read(replace(joined, weak=False), end)
    named = joined.rule in _DATES and match(", WEEKDAY", tokens, end)  # "3 March 2025, Monday"
    return _with_neighbour(whole, tokens, depth) if named else whole


def _implied(period: Period, tokens: Sequence[Token], at: int) -> Read | None:
    """The neighbours that are no period by themselves: "[Monday] 21", "[the 3rd] of the month"."""
    if period.rule == "weekday" and (number := match("the? DAY", tokens, at)):
        timed = match("am|pm|o'clock|-|to|or|until", tokens, number.end)
        if not timed and tokens[number.end - 1].word.isdigit():
            return Read(replace(day_of_month(number.get("DAY")), rule="day-of-month"), number.end)
    if period.cycle and (own := match(f"of the {period.cycle}", tokens, at)):
        return Read(current(period.cycle), own.end)
    return None


def _long_weekend(holiday: Days, conventions: Conventions) -> Days:
    weekend = unit_around(holiday.start - DAY, Unit.WEEKEND)
    return Days(min(holiday.start, weekend.start), max(holiday.end, weekend.end))


def sort_of(period: Period) -> tuple[Precision, bool]:
    """Two periods of one sort make a range; a weekday and a date name one day."""
    named = period.rule == "weekday" or period.rule.endswith("-named")
    return period.precision, named and period.precision is Precision.DAY


def ends_phrase(tokens: Sequence[Token], at: int) -> bool:
    """False if the token may be a noun that the words before it describe: "the 3rd attempt"."""
    word = word_at(tokens, at)
    return not word[:1].isalpha() or word in FUNCTION_WORDS or bool(match("N am|pm", tokens, at))


def join_periods(first: Period, second: Period) -> Period | None:
    for inner, outer in ((first, second), (second, first)):
        if not inner.cycle:
            continue
        weekend = inner.rule == "weekday" and outer.rule == "weekend"
        if _FILLS[inner.cycle] is outer.precision or weekend:
            return inside(inner, outer)
    if first.precision is second.precision is Precision.DAY:
        for name, day in ((first, second), (second, first)):
            if name.rule == "weekday" and day.rule == "day-of-month":
                return _agreeing(name, day) if name.turn and day.turn else day
        if second.rule in _DATES and first.rule not in _DATES:
            return second
        if first.rule in (*_DATES, "today", "tomorrow", "yesterday") and second.rule == "weekday":
            return first
    return None


_DATES = ("iso-date", "numeric-date", "calendar-date", "day-of-month")


def _agreeing(weekday: Period, number: Period) -> Period:
    """ "Friday the 13th": the weekday tells which month's."""

    def turn(day: date, conventions: Conventions) -> Days:
        assert number.turn and weekday.turn
        days = number.turn(day, conventions)
        if weekday.turn(days.start, conventions) != days:
            raise ValueError("another weekday")
        return days

    def find(view: Viewpoint) -> Days:
        turns = turns_near(view, Unit.MONTH, turn)
        nearest = min(turns, key=lambda days: days.distance(view.today))
        if nearest.distance(view.today) > 62 and view.careful:
            raise UnplacedError("the weekday and the day of the month disagree", ambiguous=True)
        return nearest

    return replace(number, find=find)


def _counted(tokens: Sequence[Token], at: int, depth: int) -> Read | None:
    """Periods that are an amount of time away from the reference, or from another period."""
    if not (tokens[at].tags or tokens[at].word in COUNTING_OPENERS):
        return None
    if swapped := match("the? N past|last|previous|next|coming|upcoming UNITS", tokens, at):
        length = Length(swapped.get("UNITS"), swapped.get("N"), swapped.get("N"))
        back = swapped.has("past", "last", "previous")
        return Read(rolling(length, -1 if back else 1), swapped.end)
    if opening := match("the|this|these? past|last|previous|next|coming|upcoming", tokens, at):
        sign = -1 if opening.has("past", "last", "previous") else 1
        if amount := read_length(tokens, opening.end):
            return Read(rolling(amount[0], sign), amount[1])
        unit = match("UNIT", tokens, opening.end)
        if unit and (opening.has("past") or match("the last|next", tokens, at)):
            # "At the last minute" and "on the last day" are the end of something else.
            ends = unit.has("second", "minute", "day") and not opening.has("past")
            if ends or unit.has("weekend", "night"):
                return None
            half = match("and a half", tokens, unit.end)
            count = 1.5 if half else 1
            return Read(rolling(Length(unit.get("UNIT"), count, count), sign), (half or unit).end)
        return None
    if word_at(tokens, at) in ("in", "within") and (amount := read_length(tokens, at + 1)):
        length, end = amount
        if tail := match("'s? time", tokens, end) or match("from now|today", tokens, end):
            return Read(counted(length, 1), tail.end)
        period = rolling(length, 1) if tokens[at].word == "within" else counted(length, 1)
        return Read(only_ahead(period), end)
    if single := match("the? day|night|week|weekend", tokens, at):
        length, end = Length(tokens[single.end - 1].tags["UNIT"], 1, 1), single.end
    elif amount := read_length(tokens, at):
        length, end = amount
    else:
        return None
    if not single and word_at(tokens, end) in ("ago", "back"):
        if exact := match("ago today", tokens, end):
            return Read(offset(current(Unit.DAY), length, -1), exact.end)
        return Read(counted(length, -1), end + 1)
    if not single and (tail := match("from now", tokens, end)):
        return Read(counted(length, 1), tail.end)
    weeks = length.unit in (Unit.WEEK, Unit.FORTNIGHT) and not single
    rate = word_at(tokens, at - 1) in ("for", "once", "twice", "times", "days", "hours")
    named = weeks and not rate and match("on WEEKDAY", tokens, end)
    if named and tokens[at].word == "a" and (day := read_period(tokens, end + 1, _DEEPEST)):
        return Read(only_ahead(offset(day.period, length, 1)), day.end)  # "a week on Friday"
    link = match("before|after|from", tokens, end)
    base = link and read_period(tokens, link.end, depth + 1)
    if not link or not base or base.period.precision is not Precision.DAY:
        return None
    if (base.period.weak and not ends_phrase(tokens, base.end)) or length.unit in CLOCK_UNITS:
        return None
    if link.has("from") and (single or word_at(tokens, at - 1) == "for"):
        return None
    sign = -1 if link.has("before") else 1
    if single and length.unit is not Unit.DAY:
        return Read(beside(base.period, length.unit, sign), base.end)
    return Read(offset(base.period, length, sign), base.end)


def _prefixed(tokens: Sequence[Token], at: int, depth: int) -> Read | None:
    for prefix, found in PREFIXES.matches(tokens, at):
        base = read_period(tokens, found.end, depth + 1)
        own = match("the? week|month|quarter|year", tokens, found.end)
        if own and (found.has("of", "in") or found.has("mid")) and (not base or base.end < own.end):
            unit = tokens[own.end - 1].tags["UNIT"]
            if word_at(tokens, own.end) != "of":
                base = Read(current(unit), own.end)
        if base and (period := prefix.read(found, base.period)):
            return Read(replace(period, rule=prefix.rule or base.period.rule), base.end)
    return None
