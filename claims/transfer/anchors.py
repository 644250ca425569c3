"""Fill in an anchor that a file gives in part. No day is worked out that the file did not give."""

import re
from dataclasses import replace
from datetime import date
from enum import StrEnum
from typing import Any, TypeVar

from claims.dating.anchor import Anchor, Basis, Kind, Mood, Precision
from claims.dating.days import months_from, precision_of
from claims.sources.redaction import redact

E = TypeVar("E", bound=StrEnum)

IMPORTED = "imported"  # the rule of an anchor that names none

_DAY = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?)(?:[T ].*)?)?)?", re.ASCII | re.IGNORECASE)
_MONTHS = {Precision.MONTH: 1, Precision.QUARTER: 3, Precision.YEAR: 12}


def complete_anchor(given: object) -> Anchor:
    """A start of "2019", or of 1 January with the precision "year", stands for the whole year."""
    if not isinstance(given, dict):
        raise ValueError('"anchor" must be an object with "basis", "kind" and "start"')
    basis, kind = _choice(given, "basis", Basis), _choice(given, "kind", Kind)
    starts, ends = _days(given, "start"), _days(given, "end")
    named = starts or ends
    if named is None:
        raise ValueError('the anchor needs a "start" or an "end"')
    whole = (named[0], ends[1]) if ends and kind is Kind.EVENT else named
    precision = _choice(given, "precision", Precision, precision_of(min(whole), max(whole)))
    if starts and precision in _MONTHS and starts[0] == starts[1] and starts[0].day == 1:
        starts = starts[0], months_from(starts[0].year, starts[0].month, _MONTHS[precision]).end
    start, latest_start = starts or (None, None)
    earliest_end, end = ends or (None, None)
    if kind is not Kind.STATE:
        earliest_end, end = earliest_end or latest_start, end or latest_start
    anchor = Anchor(
        basis,
        kind,
        _choice(given, "mood", Mood, Mood.ACTUAL),
        start,
        end,
        precision=precision,
        cue=_words(given, "cue"),
        rule=_words(given, "rule") or IMPORTED,
        end_assumed=given.get("end_assumed") is True,
    )
    if kind is Kind.EVENT:
        return anchor
    if kind is Kind.SPAN and not ends:  # it filled the one period that is named
        return _with_sure_days(anchor, given, start, end)
    return _with_sure_days(anchor, given, latest_start or earliest_end, earliest_end)


def _with_sure_days(
    anchor: Anchor, given: dict[str, Any], first: date | None, last: date | None
) -> Anchor:
    if first and last and first > last:
        first = last = None
    # An explicit null says that no day is certain.
    if "sure_from" in given:
        first = (_days(given, "sure_from") or (None, None))[1]
    if "sure_until" in given:
        last = (_days(given, "sure_until") or (None, None))[0]
    for day in filter(None, (first, last)):
        if not (anchor.start or date.min) <= day <= (anchor.end or date.max):
            raise ValueError(f"the anchor is sure of {day}, which is outside its start and end")
    return replace(anchor, sure_from=first, sure_until=last)


def _choice(given: dict[str, Any], name: str, choices: type[E], default: E | None = None) -> E:
    value = given.get(name)
    if value in (None, "") and default is not None:
        return default
    try:
        return choices(str(value).strip().lower().replace("_", "-"))
    except ValueError:
        raise ValueError(f'the anchor\'s "{name}" must be one of {", ".join(choices)}') from None


def _words(given: dict[str, Any], name: str) -> str:
    value = given.get(name)
    return redact(value) if isinstance(value, str) else ""


def _days(given: dict[str, Any], name: str) -> tuple[date, date] | None:
    """The first and last day of "2019", "2019-03" or "2019-03-07"."""
    value = given.get(name)
    if value in (None, ""):
        return None
    wrong = ValueError(f'the anchor\'s "{name}" is not a day such as 2026-10-14')
    found = _DAY.fullmatch(str(value).strip())
    if not found or int(found[1]) > 9000:
        raise wrong
    year, month, day = found.groups()
    try:
        first = date(int(year), int(month or 1), int(day or 1))
    except ValueError:
        raise wrong from None
    return first, first if day else months_from(first.year, first.month, 1 if month else 12).end
