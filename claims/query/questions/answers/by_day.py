"""The answer for a wide window: what began on each day, or in each part if the days are many."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from claims.dating.readings import Reading, begins_by
from claims.dating.words import describe_days
from claims.english.plurals import counted
from claims.query.listing.pages import day_of
from claims.query.questions.answers.wording import statement
from claims.query.questions.ranking.selection import Began
from claims.query.result import Hit

_MOST_PROJECTS = 8
_MOST_OF_A_READING = 5
_OTHER_READINGS = {
    Reading.ENDED: "Ended",
    Reading.PLANNED: "Plans",
    Reading.HELD: "Held at the time",
    Reading.POSSIBLE: "May fall in this time",
}


def days_of(hits: Sequence[Hit], began: Sequence[Began], today: date) -> list[str]:
    """Every day of `began` falls under some heading, whether or not a hit stands for it."""
    shown: dict[date, list[Hit]] = defaultdict(list)
    for hit in hits:
        if hit.reading is Reading.BEGAN:
            shown[day_of(hit)].append(hit)
    counts: dict[date, Counter[str]] = defaultdict(Counter)
    for claim in began:
        counts[claim.day][claim.project] += claim.claims
    runs: list[list[date]] = []
    for day in sorted(counts.keys() | shown.keys()):
        if not runs or (day in shown and any(earlier in shown for earlier in runs[-1])):
            runs.append([])
        runs[-1].append(day)

    lines = []
    for run in runs:
        own = sorted((h for day in run for h in shown.get(day, ())), key=lambda h: h.said_order)
        projects = sum((counts[day] for day in run), Counter[str]())
        # A claim that is dated only to a month is filed under its first day, but is not of it.
        last = max([run[-1], *(begins_by(h.anchor) or run[-1] for h in own if h.anchor)])
        exact = [hit for hit in own if hit.anchor and begins_by(hit.anchor) == day_of(hit)]
        heading = describe_days(run[0], run[-1] if len(exact) == len(own) else last)
        if projects.total() > len(own):
            heading += f" ({counted(projects.total(), 'claim')}{_by_project(projects)})"
        known = run[0] if len(run) == 1 and len(exact) == len(own) else None
        lines += [f"{heading}:", *(f"- {statement(hit, today, day=known)}" for hit in own)]
    return lines


def other_readings(hits: Sequence[Hit], today: date, readings: Sequence[Reading]) -> list[str]:
    lines = []
    for reading in readings:
        own = [hit for hit in hits if hit.reading is reading]
        most = len(own) if reading is Reading.PLANNED else _MOST_OF_A_READING
        if own:
            lines.append(f"{_OTHER_READINGS[reading]}:")
            lines += [f"- {statement(hit, today)}" for hit in own[:most]]
    return lines


def _by_project(projects: Counter[str]) -> str:
    named = [(name, count) for name, count in projects.most_common() if name]
    listed = ", ".join(f"{name} {count:,}" for name, count in named[:_MOST_PROJECTS])
    more = len(named) - _MOST_PROJECTS
    return (f": {listed}" if named else "") + (f" and {more} more projects" if more > 0 else "")
