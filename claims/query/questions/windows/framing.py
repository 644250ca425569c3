"""Takes the window from a question: from its dates, or from an event that it names."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.db.models import Max

from claims.dating.anchor import Precision
from claims.dating.conventions import Conventions
from claims.dating.cues.finder import find_cues
from claims.dating.expressions import Expression, find_expressions
from claims.dating.relation import Relation
from claims.dating.timing import Tense
from claims.dating.window import Origin, Window
from claims.dating.words import describe_days
from claims.models import Claim, Shape
from claims.query.questions.intent import read_intent, tense_of
from claims.query.questions.windows.event_phrases import EventPhrase, find_event_phrases
from claims.query.questions.windows.events import resolve
from claims.query.result import Event
from claims.text import one_line

_RECENT = timedelta(13)
_RECENTLY = re.compile(r"\b(?:recently|lately|of late)\b", re.IGNORECASE)
_AHEAD = re.compile(
    r"(?i)^(?!.*\b(?:did|was|were|had)\b).*\b(?:plans|planned|coming up|upcoming)\b"
)
_ABOUT = re.compile(r"\b(?:about|regarding|concerning|called|named|titled) (?:the )?$", re.I)
_RELATIVE = re.compile(r"\b(?:this|last|next|past|ago|today|yesterday|tomorrow)\b", re.IGNORECASE)
_PREPOSITION = re.compile(r"^(?:(?:in|on|for|from|since|by|until|during|of|at|the) )+", re.I)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|`[^`]*`')
_BETWEEN = re.compile(r"\bbetween ([^,?]+?) and ([^,?]+)", re.IGNORECASE)
_YEARLY = ("month", "month-day", "day-month", "season", "holiday")


@dataclass(frozen=True, slots=True)
class Frame:
    rest: str  # the question without the words that gave the window
    window: Window | None = None
    event: Event | None = None
    date_words: str = ""  # the date as written, in case it turns out to be the topic
    loose: bool = False  # the phrase may be no limit in time at all: "relax after work"
    warnings: tuple[str, ...] = ()


def frame(question: str, today: date, as_of: date | None, conventions: Conventions) -> Frame:
    # "Between the move and the wedding" is after the one and before the other.
    dates = _dates(question, today, conventions)
    if (between := _BETWEEN.search(question)) and not _overlaps(between.span(), dates):
        reworded = f"{question[: between.start()]}after {between[1]} and before {between[2]}"
        framed = frame(reworded + question[between.end() :], today, as_of, conventions)
        if framed.window and framed.window.start and framed.window.end:
            return framed
    unquoted = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), question)
    phrases = [
        phrase
        for phrase in find_event_phrases(unquoted)
        if not _overlaps((phrase.span[0], phrase.span[1] - len(phrase.event) + 1), dates)
    ]
    phrases = [_restored(phrase, question) for phrase in phrases[:2]]
    dates = [one for one in dates if not any(_overlaps(p.span, [one]) for p in phrases)]
    by_date = _from_dates(question, dates, today, conventions)
    if not phrases:
        return by_date
    resolved = [resolve(phrase, as_of, today, conventions) for phrase in phrases]
    windows = [window for window, _ in resolved if window]
    loose = all(phrase.is_open for phrase in phrases)
    if len(windows) < len(phrases):
        event = next(event for window, event in resolved if not window)
        return replace(by_date, event=event, loose=loose)
    windows += filter(None, [by_date.window])
    if max(w.first for w in windows) > min(w.last for w in windows):
        return replace(by_date, warnings=("The times that the question names do not overlap.",))
    window = _joined(windows, Origin.EVENT)
    rest = _without(question, [one.span for one in phrases] + [one.span for one in dates])
    event = resolved[0][1]
    return Frame(rest, window, event, loose=loose, warnings=_if_coarse(event))


def without_time(question: str, today: date, conventions: Conventions) -> str:
    """For a question whose window is given: its own time words are no topic to search for."""
    return _without(question, _time_spans(question, today, conventions))


def time_words(question: str, today: date, conventions: Conventions) -> str:
    """Those that would give the question a window: "last week", "the day after I moved"."""
    question = one_line(question)
    spans = sorted(_time_spans(question, today, conventions))
    return question[spans[0][0] : max(end for _, end in spans)] if spans else ""


def _time_spans(question: str, today: date, conventions: Conventions) -> list[tuple[int, int]]:
    measured = [
        phrase.span
        for phrase in find_event_phrases(question)
        if not phrase.is_open or read_intent(_without(question, [phrase.span])).is_overview
    ]
    return measured + [one.span for one in _dates(question, today, conventions)]


def _dates(question: str, today: date, conventions: Conventions) -> list[Expression]:
    """The dates that say when, and not what about."""
    tense = tense_of(question)
    # Memory looks back: "What do I know about March?" means the last one, unless it says "will".
    lean = Tense.FUTURE if tense is Tense.FUTURE else Tense.PAST
    if tense is Tense.PRESENT:
        lean = Tense.NONE
    quotes = [quoted.span() for quoted in _QUOTED.finditer(question)]
    return [
        one
        for one in find_expressions(question, today, lean, conventions)
        if one.relation not in (Relation.NOW, Relation.DURATION)
        and not any(_overlaps(span, [one]) for span in quotes)
        and (
            _RELATIVE.search(one.cue)
            or not (one.relation is Relation.MODIFIER or _is_a_title(question, one))
        )
    ]


def _is_a_title(question: str, dates: Expression) -> bool:
    """ "The book called March" names no time, but "Who called in March?" does."""
    says_when = dates.relation is not Relation.AT or _PREPOSITION.match(dates.cue)
    return bool(_ABOUT.search(question[: dates.span[0]]) and not says_when)


def _from_dates(
    question: str, dates: list[Expression], today: date, conventions: Conventions
) -> Frame:
    if not dates:
        rest = _RECENTLY.sub("", question)
        if rest != question and read_intent(rest).is_overview:
            return Frame(rest, Window(today - _RECENT, today, Origin.QUESTION))
        if _AHEAD.search(question) and read_intent(question).is_overview:
            return Frame(question, Window(today, None, Origin.QUESTION))
        unread = [cue for cue in find_cues(question) if cue.period and "/" in cue.text]
        unclear = not find_expressions(question, today, Tense.PAST, conventions)
        warnings = [
            f"“{cue.text}” was not used as the window: write the day as 2026-04-03, or set the "
            "date order."
            for cue in unread[:1]
            if unclear
        ]
        return Frame(question, warnings=tuple(warnings))
    warnings = []
    window = _joined([one.window for one in dates])
    if len(dates) == 1 and not _RELATIVE.search(dates[0].cue) and window.start:
        # "In June", asked of a store that ends years ago, is that store's June.
        newest = _last_said()
        if newest and newest < window.start <= today and dates[0].rule in _YEARLY:
            earlier = _dates(question, newest, conventions)
            if earlier and earlier[0].window != window and today - newest > timedelta(365):
                window = earlier[0].window
                days = describe_days(window.start, window.end)
                warnings.append(
                    f"The store ends in {newest.year}, so the question is read as {days}."
                )
    rest = _without(question, [one.span for one in dates])
    words = _PREPOSITION.sub("", dates[0].cue)
    return Frame(rest, window, date_words=words, warnings=tuple(warnings))


def _joined(windows: list[Window], origin: Origin = Origin.QUESTION) -> Window:
    """ "After March and before June" is what both share; "in March or June" runs over both."""
    first, last = max(w.first for w in windows), min(w.last for w in windows)
    if first > last:
        first, last = min(w.first for w in windows), max(w.last for w in windows)
    return Window(None if first == date.min else first, None if last == date.max else last, origin)


def _if_coarse(event: Event) -> tuple[str, ...]:
    anchor = event.claim and event.claim.anchor
    if not anchor or anchor.precision in (Precision.DAY, Precision.DAYS):
        return ()
    return (f"The event is dated only to the {anchor.precision}, so the window is wider.",)


def _last_said() -> date | None:
    """Shape by shape, because that is how the index is ordered."""
    days = (
        Claim.objects.filter(shape=shape).aggregate(day=Max("said_on"))["day"] for shape in Shape
    )
    return max(filter(None, days), default=None)


def _restored(phrase: EventPhrase, question: str) -> EventPhrase:
    start, end = phrase.span
    return replace(phrase, text=question[start:end], event=question[end - len(phrase.event) : end])


def _overlaps(span: tuple[int, int], dates: list[Expression]) -> bool:
    return any(one.span[0] < span[1] and span[0] < one.span[1] for one in dates)


def _without(question: str, spans: list[tuple[int, int]]) -> str:
    kept = (c for at, c in enumerate(question) if not any(a <= at < b for a, b in spans))
    return one_line("".join(kept)).replace(" ?", "?")
