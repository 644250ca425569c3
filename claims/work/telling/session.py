"""Tell one session: its summary, and its parts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from claims.work.minutes import active_spans, by_day, minutes_in
from claims.work.telling.episodes import Step
from claims.work.telling.part import Kind, Line, Part


@dataclass(frozen=True, slots=True)
class Told:
    summary: dict[str, Any] | None  # the columns of a `WorkSession`
    parts: list[Part]


def tell(
    steps: Sequence[Step], time_zone: str, named: Collection[str], cuts: Collection[str]
) -> Told:
    first, last = steps[0], steps[-1]
    session, agent = first.turn.session, first.turn.agent
    active = active_spans(step.at for step in steps)
    spans = {day.isoformat(): its for day, its in by_day(active, time_zone).items()}
    lines = [
        Line(cited.text, Kind.REPLY, 1, step.day, step.at, session, step.turn.key, [cited.claim])
        for step in steps
        for cited in step.cited
    ]
    if not lines:
        return Told(None, [])
    part = Part(first.turn.key, session, agent, first.project, first.at, last.at, spans, lines[0])
    part.points = lines[1:]
    part.edited = [step.turn.key for step in steps if step.turn.key in named]
    summary = {
        "session": session,
        "agent": agent,
        "project_id": first.project,
        "title": lines[0].text,
        "start": first.at,
        "end": last.at,
        "days": sorted(spans),
        "minutes": minutes_in(active),
        **dict.fromkeys(("branch", "folder"), ""),
        **{name: [] for name in ("files", "commits", "links")},
    }
    return Told(summary, [part])
