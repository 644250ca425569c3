"""A stored piece of work, as one window shows it."""

from collections.abc import Collection, Sequence
from datetime import date

from claims.dating.window import Window
from claims.models.work import WorkPiece
from claims.work.minutes import minutes_in
from claims.work.pieces import Piece, Point, State
from claims.work.story import Story
from claims.work.telling.part import FOLDED, LEADS, SHOWN, Kind, Line

_LEAST_ROOM, _MOST_ROOM = 60, 130  # words
_MINUTES_A_DETAIL = 10
_FEWEST_POINTS, _MOST_POINTS = 3, 9  # that a short and a long piece may show
_A_SESSIONS_ROOM, _MOST_SESSIONS = 25, 3  # more words for each of so many further sessions
_MOST_FINDINGS = 3
_EVENTS = (Kind.REQUEST, Kind.SHIPPED)  # these are never crowded out by other lines
_WRITTEN = (*_EVENTS, Kind.COMMIT, Kind.MERGE, Kind.PLAN, Kind.REVIEW)
_IN_BRIEF, _MOST_IN_BRIEF = LEADS + 0.55, 3  # the least weight, and how many points
_SAME = 0.6  # a line with this share of another's telling words says the same again
_MOSTLY_NEW, _MUCH = 0.7, 8  # unless this share of its own are new, or so many
_NEW = 0.25  # the share of a point's telling words that the lines before it must not have used


def shown(
    row: WorkPiece, project: str, window: Window, whole: bool, brief: bool = False
) -> Piece | None:
    """None if it has no day in the window.

    With `whole`, no point is folded away. With `brief`, all are but the surest few.
    """
    story = Story.from_json(row.told)
    first, last = window.first.isoformat(), window.last.isoformat()
    spans = {day: its for day, its in sorted(story.spans.items()) if first <= day <= last}
    if not spans:
        return None
    minutes = minutes_in(span for its in spans.values() for span in its)
    heading = _title(story, spans.keys())
    # Under the owner's own title, the line that the rules took for one is a point again.
    title, title_by = (story.owners_title, "owner") if story.owners_title else (heading.text, "")
    named = heading._replace(text=title, session="") if title_by else heading
    lines = _distinct(story, named, [line for line in story.points if line.day in spans])
    lines = lines if title_by else [line for line in lines if not _is_source(line, heading)]
    chosen = lines if whole else _fitting(lines, minutes, len(spans))
    chosen = (
        [line for line in chosen if line.weight >= _IN_BRIEF][:_MOST_IN_BRIEF] if brief else chosen
    )
    points = tuple(point_of(line) for line in sorted(chosen, key=_order))
    if written := row.written:
        if written["title"] and not title_by:
            title, title_by = written["title"], written["by"]
        points = tuple(Point.from_json(p) for p in written["points"] if p["day"] in spans) or points
    left = next((its for day, its in reversed(story.open) if day <= last), [])
    return Piece(
        id=row.key,
        title=title,
        project=project,
        project_id=row.project_id,
        days=tuple(map(date.fromisoformat, spans)),
        state=State(story.state),
        minutes=minutes,
        sessions=tuple(name for name, days in story.sessions.items() if spans.keys() & days),
        links=tuple(story.links),
        points=points,
        open=tuple(map(point_of, left)),
        agents=tuple(story.agents),
        branch=story.branch,
        title_by=title_by,
        written_by=written["by"] if written else "",
        hidden=row.hidden,
        digest=row.digest,
        folded=len(lines) - len(chosen),
        source=point_of(heading),
        spans={date.fromisoformat(day): [(a, b) for a, b in its] for day, its in spans.items()},
    )


def point_of(line: Line) -> Point:
    day = date.fromisoformat(line.day)
    return Point(line.text, day, tuple(line.claims), line.session, line.turn)


def _order(line: Line) -> tuple[int, bool]:
    """In time, and of one reply the cause before the fix."""
    return line.at, line.kind != Kind.FINDING


def _title(story: Story, days: Collection[str]) -> Line:
    """A pull request names the work on all its days. Any other title names only its own part."""
    for line, its_days in story.titles:
        if line.kind == Kind.REQUEST or any(day in days for day in its_days):
            return line
    return story.titles[0].line


def _distinct(story: Story, title: Line, lines: Sequence[Line]) -> list[Line]:
    """The lines that add something to the title and to weightier lines, the weightiest first.

    What a session chose to show was weighed against its other lines already.
    """
    terms = {its.text: frozenset(story.terms[its.text].split()) for its in (title, *lines)}
    several = sum(line.kind == Kind.COMMIT for line in lines) > 1
    kept = [title]
    for line in sorted(lines, key=lambda line: (-line.weight, -len(terms[line.text]))):
        was_weighed = line.kind not in _WRITTEN and line.weight >= SHOWN
        said = [
            terms[its.text] for its in kept if not (was_weighed and its.session == line.session)
        ]
        own = terms[line.text]
        new = len(own.difference(*said))
        if line.kind in _EVENTS:
            adds = new > 0
        elif line.kind == Kind.COMMIT and several:  # a step of its own, unless the title is it
            adds = new > 0 and len(own - terms[title.text]) >= _NEW * len(own)
        elif said and new < max(min(2, len(own)), _NEW * len(own), 1):
            adds = False
        else:
            is_new = new >= min(_MOSTLY_NEW * len(own), _MUCH)
            adds = is_new or (line.kind == Kind.MERGE and new > 2) or not _repeats(own, said)
        if adds and not _is_title(line.text, title.text):
            kept.append(line)
    return kept[1:]


def _repeats(own: frozenset[str], said: Sequence[frozenset[str]]) -> bool:
    return any(len(own & its) >= _SAME * min(len(own), len(its)) > 1.5 for its in said)


def _is_source(line: Line, title: Line) -> bool:
    """A title may be its line without a bracket, which `_is_title` would not see."""
    opening = " ".join(title.text.split()[:4])
    return (line.turn, line.kind) == (title.turn, title.kind) and line.text.startswith(opening)


def _is_title(text: str, title: str) -> bool:
    """A title may be a point cut short, or a point after its file's name."""
    text, title = text.casefold(), title.casefold()
    return text.startswith(title) or title.endswith(text.rpartition(": ")[2])


def _fitting(lines: Sequence[Line], minutes: int, days: int) -> list[Line]:
    """A piece gets a point for each of its steps, and more words for more time.

    Long work with too few such points is filled up with details that would be folded away.
    """
    more = len({line.session for line in lines if line.weight >= SHOWN}) - 1  # sessions
    room = min(_LEAST_ROOM + 8 * minutes**0.5 + 10 * (days - 1), _MOST_ROOM)
    room += _A_SESSIONS_ROOM * min(max(more, 0), _MOST_SESSIONS)
    steps = len({line.turn for line in lines if line.weight >= SHOWN})
    most = min(max(_FEWEST_POINTS, steps + 2), _MOST_POINTS + 2 * min(more, _MOST_SESSIONS))
    # Each session has its best line before any has two.
    best = {line.session: line for line in reversed(lines) if line.weight >= LEADS}
    lines = sorted(lines, key=lambda line: best.get(line.session) is not line)
    least = min(minutes // _MINUTES_A_DETAIL, _FEWEST_POINTS)
    chosen: list[Line] = []
    for line in lines:
        fills = len(chosen) < least and line.weight >= FOLDED and line.kind != Kind.FILES
        words = line.text.count(" ") + 1
        findings = sum(its.kind == Kind.FINDING for its in (*chosen, line))
        fits = words <= room and len(chosen) < most and findings <= _MOST_FINDINGS
        if (fits and fills) or (line.weight >= SHOWN and (fits or line.kind in _EVENTS)):
            chosen.append(line)
            room -= words
    return chosen
