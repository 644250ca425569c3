"""A stored piece of work, as one window shows it."""

from collections.abc import Collection, Sequence
from datetime import date

from claims.dating.window import Window
from claims.extract.coding.gist import gist
from claims.models.work import WorkPiece
from claims.work.minutes import minutes_in
from claims.work.pieces import Piece, Point, Span, State
from claims.work.story import Story
from claims.work.telling.part import Kind, Line

_LEAST_ROOM, _MOST_ROOM = 36, 110  # words
_LEAST, _WORTH_SHOWING = 1.2, 1.45  # the weight of a piece's first point, and of any other
_EVENTS = (Kind.REQUEST, Kind.SHIPPED)
_SAME = 0.7  # a line with this share of another's telling words says the same again
_NEW = 0.25  # the share of a point's telling words that the lines before it must not have used


def shown(row: WorkPiece, project: str, window: Window, whole: bool) -> Piece | None:
    """None if it has no day in the window. With `whole`, no point is folded away."""
    story = Story.from_json(row.told)
    first, last = window.first.isoformat(), window.last.isoformat()
    spans = {day: its for day, its in story.spans.items() if first <= day <= last}
    if not spans:
        return None
    lines = [line for line in story.points if line.day in spans]
    heading = _title(story, spans.keys())
    # Under the owner's own title, the line that the rules took for one is a point again.
    above = heading._replace(text=story.owners_title or heading.text)
    chosen = _chosen(above, lines, None if whole else _room(spans))
    left = next((lines for day, lines in reversed(story.open) if day <= last), [])
    points = tuple(map(point_of, chosen))
    title, title_by, written_by = heading.text, "", ""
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
        open=tuple(point_of(line) for line in left),
        agents=tuple(story.agents),
        branch=story.branch,
        title_by=title_by,
        written_by=written_by,
        hidden=row.hidden,
        digest=row.digest,
        folded=len(_chosen(above, lines, None)) - len(chosen) if not whole else 0,
        source=point_of(heading),
        spans={date.fromisoformat(day): [(a, b) for a, b in spans[day]] for day in sorted(spans)},
    )


def _title(story: Story, days: Collection[str]) -> Line:
    """A pull request names the work on all its days. Any other title names only its own part."""
    lasting = (Kind.REQUEST,)
    fitting = (t for t in story.titles if t.line.kind in lasting or any(d in days for d in t.days))
    return next(fitting, story.titles[0]).line


def _room(spans: dict[str, list[Span]]) -> int:
    """How many words of points a piece gets: more for more time, but far from in proportion."""
    minutes = minutes_in(span for its in spans.values() for span in its)
    return min(round(_LEAST_ROOM + 7 * minutes**0.5 + 10 * (len(spans) - 1)), _MOST_ROOM)


def _chosen(title: Line, lines: Sequence[Line], room: int | None) -> list[Line]:
    """The weightiest lines that each add something, in the order in which they happened."""
    said = [gist(title.text)]
    several = sum(line.kind == Kind.COMMIT for line in lines) > 1
    chosen: list[Line] = []
    for line in sorted(lines, key=lambda line: -line.weight):
        if _is_title(line, title) or not _adds(line, said, several):
            continue
        if room is not None:
            words = line.text.count(" ") + 1
            # A pull request or a release is never crowded out by the length of other lines.
            spare = _MOST_ROOM if line.kind in _EVENTS else 0
            if line.weight < (_WORTH_SHOWING if chosen else _LEAST) or words > room + spare:
                continue
            room -= words
        chosen.append(line)
        said.append(gist(line.text))
    return sorted(chosen, key=lambda line: line.at)


def _is_title(line: Line, title: Line) -> bool:
    """A title may be a point cut short, or a point after its file's name."""
    text, heading = line.text.casefold(), title.text.casefold()
    return text.startswith(heading) or heading.endswith(text.rpartition(": ")[2])


def _adds(line: Line, said: Sequence[frozenset[str]], several: bool) -> bool:
    """Whether it has enough telling words that the lines before it lack.

    One of several commits is a step of its own, however like the title it sounds.
    """
    terms = gist(line.text)
    new = len(terms.difference(*said))
    if line.kind in _EVENTS or (line.kind == Kind.COMMIT and several):
        return new > 0
    repeats = any(len(terms & its) >= _SAME * min(len(terms), len(its)) > 1.5 for its in said)
    return new >= max(
        3 if repeats and line.weight < 2.4 else min(2, len(terms)), _NEW * len(terms), 1
    )


def point_of(line: Line) -> Point:
    day = date.fromisoformat(line.day)
    return Point(line.text, day, tuple(line.claims), line.session, line.turn)
