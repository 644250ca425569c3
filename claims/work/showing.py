"""A stored piece of work, as one window shows it."""

from datetime import date

from claims.dating.window import Window
from claims.models.work import WorkPiece
from claims.work.minutes import minutes_in
from claims.work.pieces import Piece, Point, State
from claims.work.story import Story
from claims.work.telling.part import Line


def shown(row: WorkPiece, project: str, window: Window, whole: bool) -> Piece | None:
    """None if it has no day in the window. With `whole`, no point is folded away."""
    story = Story.from_json(row.told)
    first, last = window.first.isoformat(), window.last.isoformat()
    spans = {day: its for day, its in story.spans.items() if first <= day <= last}
    if not spans:
        return None
    lines = [line for line in story.points if line.day in spans]
    chosen = lines if whole else lines[:4]
    points = tuple(map(point_of, chosen))
    title, title_by, written_by = story.title.text, "", ""
    if row.written:
        written_by = row.written["by"]
        if row.written["title"]:
            title, title_by = row.written["title"], written_by
        written = [Point.from_json(p) for p in row.written["points"] if p["day"] in spans]
        points = tuple(written) or points
    if story.owners_title:
        title, title_by = story.owners_title, "owner"
    return Piece(
        id=row.key,
        title=title,
        project=project,
        project_id=row.project_id,
        days=tuple(map(date.fromisoformat, sorted(spans))),
        state=State(story.state),
        minutes=minutes_in(span for its in spans.values() for span in its),
        sessions=tuple(name for name, days in story.sessions.items() if spans.keys() & days),
        links=tuple(story.links),
        points=points,
        open=tuple(point_of(line) for line in story.open if line.day <= last),
        agents=tuple(story.agents),
        branch=story.branch,
        title_by=title_by,
        written_by=written_by,
        hidden=row.hidden,
        digest=row.digest,
        folded=len(lines) - len(chosen),
        spans={date.fromisoformat(day): [(a, b) for a, b in spans[day]] for day in sorted(spans)},
    )


def point_of(line: Line) -> Point:
    day = date.fromisoformat(line.day)
    return Point(line.text, day, tuple(line.claims), line.session, line.turn)
