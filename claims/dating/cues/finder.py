"""Finds the time phrases in a text, and how each bears on its clause. No reference date needed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from claims.dating import lexicon
from claims.dating.anchor import Precision
from claims.dating.cues.clock import TIMES, read_time, skip_time
from claims.dating.cues.counting import current, lasting
from claims.dating.cues.dateless import DATELESS
from claims.dating.cues.grammar import COUNTING_OPENERS, ends_phrase, read_period
from claims.dating.cues.lengths import read_length
from claims.dating.cues.lookalikes import Candidate, is_date, is_modifier, is_weak_modifier
from claims.dating.cues.patterns import match, word_at
from claims.dating.cues.phrases import PHRASES
from claims.dating.cues.prefixes import PREFIXES
from claims.dating.cues.prepositions import PREPOSITIONS, is_particle
from claims.dating.cues.ranges import read_range
from claims.dating.cues.tokens import Token, tokenise
from claims.dating.days import Length
from claims.dating.periods import Period
from claims.dating.relation import Relation
from claims.dating.yearly import HOLIDAYS

__all__ = ["Cue", "Relation", "find_cues", "read_cue"]


@dataclass(frozen=True, slots=True)
class Cue:
    """`text` is the source's `[start:end]`, with its preposition and any time of day."""

    start: int
    end: int
    text: str
    relation: Relation
    period: Period | None = field(default=None, compare=False, repr=False)
    length: Length | None = None  # of a duration

    @property
    def absolute(self) -> bool:
        return self.period is not None and self.period.absolute


# Every time phrase holds a digit or one of these words.
_TRIGGERS = frozenset().union(
    lexicon.MONTHS,
    lexicon.WEEKDAYS,
    lexicon.SEASONS,
    lexicon.ORDINALS,
    ("nineteen", "twenty"),
    lexicon.DECADES,
    lexicon.UNITS,
    lexicon.PARTS_OF_DAY,
    (f"{word}s" for word in (*lexicon.UNITS, *lexicon.WEEKDAYS, *lexicon.PARTS_OF_DAY)),
    (s for s, word in lexicon.SPELLINGS.items() if word not in lexicon.FUNCTION_WORDS),
    (holiday.example.lower() for holiday in HOLIDAYS),
    lexicon.word_set(
        "today tonight tomorrow yesterday ago now ytd mtd eod century thousand workweek current "
        "hogmanay fool fools recently lately "
        "someday soon eventually while awhile ages forever time point past future then bit "
        "currently nowadays presently atm moment present weekday weekdays weeknight weeknights "
        "summers winters pm clock"
    ),
)
_OPENERS = COUNTING_OPENERS.union(
    lexicon.word_set("between all whole entire"),
    *(table.openers for table in (PHRASES, PREFIXES, PREPOSITIONS, DATELESS, TIMES)),
)
# All that can stand in a phrase before its first word of time.
_LEADING = _OPENERS.union(
    lexicon.FUNCTION_WORDS,
    *(table.words for table in (PHRASES, PREFIXES, PREPOSITIONS, DATELESS, TIMES)),
)
_SHORT = 60  # characters; such cues come again and again
_WORD = re.compile(r"[a-z]+")
_DIGIT = re.compile(r"[0-9]")


class _Found(NamedTuple):
    relation: Relation
    end: int  # the index of the next token
    period: Period | None = None
    length: Length | None = None


def find_cues(text: str) -> list[Cue]:
    """Every time phrase in running text, in order."""
    if not _DIGIT.search(text) and _TRIGGERS.isdisjoint(_WORD.findall(text.lower())):
        return []
    return _scan(text, trusted=False)


def read_cue(text: str) -> list[Cue]:
    """The time phrases in words that are known to be a cue, so that a bare "May" is a month."""
    return list(_read_short(text)) if len(text) <= _SHORT else _scan(text, trusted=True)


@lru_cache(maxsize=4096)
def _read_short(text: str) -> tuple[Cue, ...]:
    return tuple(_scan(text, trusted=True))


def _scan(text: str, *, trusted: bool) -> list[Cue]:
    tokens = tokenise(text)
    cues, at, hopeful = [], 0, _may_open(tokens)
    while at < len(tokens):
        found = _longest(text, tokens, at, trusted) if hopeful[at] else None
        if not found:
            at += 1
            continue
        start, end = tokens[at].start, tokens[found.end - 1].end
        cues.append(Cue(start, end, text[start:end], found.relation, found.period, found.length))
        at = found.end
    return cues


def _may_open(tokens: Sequence[Token]) -> list[bool]:
    """For each token, whether a phrase can start at it and reach a word of time."""
    opens, reaches = [], False
    for token in reversed(tokens):
        timely = bool(token.tags) or token.word in _TRIGGERS
        reaches = timely or (reaches and token.word in _LEADING)
        opens.append(reaches and (bool(token.tags) or token.word in _OPENERS))
    return opens[::-1]


def _longest(text: str, tokens: Sequence[Token], at: int, trusted: bool) -> _Found | None:
    readings = [
        _dateless(tokens, at),
        _whole(tokens, at),
        _duration(tokens, at, trusted),
        _dated(text, tokens, at, trusted),
    ]
    if (end := read_time(tokens, at, alone=True)) is not None:
        # "at 3pm on Thursday"
        end = skip_time(tokens, end)
        day = _dated(text, tokens, end, trusted)
        if day and day.relation is Relation.AT:
            own = {"since": Relation.SINCE, "until": Relation.UNTIL, "by": Relation.BY}
            readings.append(day._replace(relation=own.get(tokens[at].word, Relation.AT)))
        readings.append(_Found(Relation.TIME_OF_DAY, end))
    return max(filter(None, readings), key=lambda found: found.end, default=None)


def _dateless(tokens: Sequence[Token], at: int) -> _Found | None:
    for entry, found in DATELESS.matches(tokens, at):
        end = found.end
        plain = tokens[end - 1].word in ("may", "march", "sat", "sun", "second", "fall")
        if plain and not found.has("every"):
            continue  # "that may be", "the same sun"
        if found.get("WEEKDAY") is not None:
            if word_at(tokens, end - 2) in ("a", "the") and _runs_on(tokens, end):
                continue
            end = skip_time(tokens, end)
        if entry.relation is Relation.RELATIVE and found.has("before", "after"):
            end = _skip_event(tokens, end)
        return _Found(entry.relation, end)
    return None


def _runs_on(tokens: Sequence[Token], end: int) -> bool:
    """True of the weekday in "a Friday deploy" and in "the Friday of last week"."""
    named = read_period(tokens, end - 1)
    return not ends_phrase(tokens, skip_time(tokens, end)) or bool(named and named.end > end)


def _skip_event(tokens: Sequence[Token], at: int) -> int:
    """Take in the "the move" of "the week after the move"."""
    if word_at(tokens, at) in lexicon.DETERMINERS and word_at(tokens, at + 1).isalpha():
        return at + 2
    return at + (word_at(tokens, at) in ("that", "this"))


def _whole(tokens: Sequence[Token], at: int) -> _Found | None:
    """ "All week", "for the month", "all morning"."""
    whole = match("for? all|the whole|entire? day|PART|week|month|year long?", tokens, at)
    if not whole or not whole.has("for", "all", "whole", "entire"):
        return None
    if not ends_phrase(tokens, whole.end) or word_at(tokens, whole.end) in ("of", "before", "'s"):
        return None
    if whole.has("day", *lexicon.PARTS_OF_DAY):
        return _Found(Relation.TIME_OF_DAY, whole.end)
    unit = next(token.tags["UNIT"] for _, token in whole.taken if "UNIT" in token.tags)
    return _Found(Relation.THROUGHOUT, whole.end, current(unit))


def _duration(tokens: Sequence[Token], at: int, trusted: bool) -> _Found | None:
    """What an amount of time does: "for 3 days" lasts, "3 days later" counts, "$9 a day" recurs."""
    opened = tokens[at].word == "for"
    amount = read_length(tokens, at + opened)
    if not amount:
        return None
    length, end = amount
    link = match("later|earlier|before|after|prior|afterwards|previously|into", tokens, end)
    if link and not opened:
        return _Found(Relation.RELATIVE, _skip_event(tokens, link.end))
    onset = match(",? from|starting|beginning from|on?", tokens, end)
    # "Three days from Monday" is Thursday, but "for three days from Monday" begins on Monday.
    if onset and (opened or word_at(tokens, end) != "from"):
        base = read_period(tokens, onset.end)
        if base and base.period.precision is Precision.DAY:
            return _Found(Relation.RANGE, base.end, lasting(base.period, length))
    if word_at(tokens, end) in ("old", "'s", "ago", "back"):
        return None
    tail = match("now|already", tokens, end) or match("so far", tokens, end)
    if opened or tail or (trusted and at == 0):
        return _Found(Relation.DURATION, tail.end if tail else end, length=length)
    priced = any(c.isdigit() for token in tokens[max(at - 2, 0) : at] for c in token.word)
    if priced and tokens[at].word in ("a", "an") and end == at + 2:
        return _Found(Relation.RECURRING, end)
    return None


def _dated(text: str, tokens: Sequence[Token], at: int, trusted: bool) -> _Found | None:
    """The longest period or range here, with its preposition. `trusted` skips the lookalikes."""
    openings = [(entry.relation, found.end) for entry, found in PREPOSITIONS.matches(tokens, at)]
    best = None
    for relation, start in [(Relation.AT, at), *openings]:
        period = read_period(tokens, start)
        for read in (read_range(tokens, start, period), period):
            if not read or (best and read.end <= best.end):
                continue
            if is_particle(tokens, at, start, read.period):
                continue
            candidate = Candidate(text, tokens, at, start, read.end, read.period)
            if trusted or is_date(candidate):
                best = _related(candidate, relation)
            elif is_weak_modifier(candidate):
                best = _Found(Relation.MODIFIER, read.end, read.period)
    return best


def _related(candidate: Candidate, relation: Relation) -> _Found:
    """Settle a period's relation by what follows it, and take in the words that trail it."""
    tokens, period, end = candidate.tokens, candidate.period, candidate.end
    if period.precision in (Precision.DAY, Precision.DAYS):
        end = skip_time(tokens, end)
    if word_at(tokens, end) == "'s":
        return _Found(Relation.MODIFIER, end + 1, period)
    other = _dateless(tokens, end + bool(match("of|in", tokens, end))) if period.cycle else None
    if other and other.relation in (Relation.RELATIVE, Relation.RECURRING):
        return other  # "on Monday of the following week", "on the 1st of every month"
    if _counts_from_elsewhere(period, word_at(tokens, end)):
        return _Found(Relation.RELATIVE, _skip_event(tokens, end + 1))
    if is_modifier(replace(candidate, end=end)):
        return _Found(Relation.MODIFIER, end, period)
    if candidate.preposition == ["for"]:
        whole = match("the weekend|SEASON|rest|month", tokens, candidate.start)
        if whole or period.rolling or period.rule == "range":
            relation = Relation.THROUGHOUT
        elif candidate.before in ("scheduled", "planned", "set", "slated"):
            relation = Relation.AT
    if candidate.preposition == ["through"] and period.rolling:
        relation = Relation.THROUGHOUT
    if period.rule == "range" and relation in (Relation.AT, Relation.FROM, Relation.THROUGHOUT):
        relation = Relation.RANGE
    if relation is Relation.FROM:
        last = word_at(tokens, end + 1) in ("", ".", ",", "!", "i", "we")
        end += bool(match("onwards|onward|forward" + "|on" * last, tokens, end))
    elif period.rule == "last-period" and match("at|around|about this time", tokens, end):
        end += 3
    elif period.rolling and word_at(tokens, end) == "now":
        end += 1
    return _Found(relation, end, period)


_PARTS = ("week-number", "quarter", "weekend", "season", "last-period", "last-named", "yesterday")


def _counts_from_elsewhere(period: Period, following: str) -> bool:
    """ "The last week of term", "the first quarter of the match", "within a week of the move"."""
    if period.rolling:
        return following in ("of", "before", "after")
    return following == "of" and period.rule in _PARTS
