"""Holds a model's prose to its evidence: what it cites, how it words it, and the days it skips."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from claims.dating.words import describe_days
from claims.english.plurals import counted
from claims.query.plain import plain_hit
from claims.query.result import Hit
from claims.query.written.evidence import known_day
from claims.query.written.standing import standing_of
from claims.text import one_line, storable

REMOVED = "[citation removed]"
_MOST_ADDED_DAYS = 14  # beyond them, skipped days are added by month

_ID = re.compile(r"(?:c_\w{1,40}|p\d{1,3})")  # of a claim, or of a passage
# A list of ids in brackets, or a bare id. `row[c_idx]` is code, and no citation.
_CITATION = re.compile(
    rf"(?<!\w)\[ ?{_ID.pattern}(?:[,; ]{{1,2}}{_ID.pattern}){{0,50}} ?\]"
    r"|\[c_[0-9a-f]{16}\]|\bc_[0-9a-f]{12,20}\b"
)
_HALF_WRITTEN = re.compile(r"(?:\[[\w,; ]{0,400}|\bc_\w{0,40})\Z")
_SENTENCE_END = re.compile(r"\n|[.!?](?=\s+[A-Z])")


@dataclass(frozen=True, slots=True)
class Checked:
    text: str
    citations: tuple[str, ...]
    removed: int
    quotes: bool = False  # it cites a passage


def check(prose: str, evidence: Mapping[str, Hit], today: date, passages: int = 0) -> Checked:
    """Each citation becomes `[id]` or is removed, and a claim's standing is never left unsaid.

    `passages` is how many were shown: `[p1]` is the first.
    """
    prose = storable(prose)
    text, position, removed, quotes = "", 0, 0, False
    cited: dict[str, None] = {}
    for citation in _CITATION.finditer(prose):
        text += prose[position : citation.start()]
        position = citation.end()
        for key in _ID.findall(citation[0]):
            if key.startswith("p") and 1 <= int(key[1:]) <= passages:
                text, quotes = f"{text}[{key}]", True
                continue
            if key not in evidence:
                removed += 1
                text += REMOVED
                continue
            cited[key] = None
            standing = standing_of(evidence[key], today)
            if standing and not standing.words.search(_SENTENCE_END.split(text)[-1]):
                text = f"{text.rstrip(' ')} ({standing.label}) "
            text += f"[{key}]"
    return Checked((text + prose[position:]).strip(), tuple(cited), removed, quotes)


def so_far(prose: str) -> str:
    """Prose that is still being written, without a citation that cannot be checked yet."""
    return _HALF_WRITTEN.sub("", prose)


def uncited_lines(text: str) -> int:
    """Lines that make a statement and cite nothing. A heading has no full stop."""
    lines = (line.strip() for line in text.splitlines())
    return sum(
        (line.startswith("- ") or line.endswith((".", "!"))) and not _CITATION.search(line)
        for line in lines
    )


def skipped_days(began: Iterable[Hit], cited: Collection[str]) -> dict[date, list[Hit]]:
    """The days of which no claim is cited, with their claims."""
    days: dict[date, list[Hit]] = defaultdict(list)
    for hit in began:
        if day := known_day(hit):
            days[day].append(hit)
    return {day: hits for day, hits in days.items() if not any(h.id in cited for h in hits)}


def make_up_for(skipped: Mapping[date, list[Hit]], preferred: Collection[str]) -> str:
    """Lines in the claims' own words, to follow prose that passed over these days."""
    by_month = len(skipped) > _MOST_ADDED_DAYS
    groups: dict[date, list[date]] = defaultdict(list)
    for day in sorted(skipped):
        groups[day.replace(day=1) if by_month else day].append(day)
    lines = ["Also on record:"]
    for days in groups.values():
        hits = [hit for day in days for hit in skipped[day]]
        hit = next((hit for hit in hits if hit.id in preferred), hits[0])
        label = describe_days(known_day(hit), known_day(hit))
        more = f" And {counted(len(hits) - 1, 'more claim')}" if len(hits) > 1 else ""
        if len(days) > 1:
            more += f", on {len(days)} days of {describe_days(days[0], days[-1])}"
        told = one_line(plain_hit(hit))
        lines.append(f"- {label}: {told} [{hit.id}]{more}{'.' * bool(more)}")
    return "\n".join(lines)
