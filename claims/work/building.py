"""Tell some sessions anew, and store their parts, summaries and pieces."""

from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime, timedelta

from claims.keys import make_key
from claims.models.sources import StaleSession
from claims.models.work import WorkEdit, WorkPart, WorkPiece, WorkSession, WorkTie
from claims.store.bulk import among, build, insert
from claims.store.stale_sessions import mark_sessions
from claims.work.grouping import Group, grouped
from claims.work.joining import story_of
from claims.work.loading import materials_of
from claims.work.material import Telling, tell_each
from claims.work.minutes import minutes_in
from claims.work.pieces import State
from claims.work.showing import point_of
from claims.work.telling.part import GIT, Part

_DAY = timedelta(1)


def rebuild_sessions(sessions: Collection[str], time_zone: str) -> None:
    """Call it inside `writing`, so that nothing forgotten meanwhile comes back."""
    store_tellings(sessions, tell_each(materials_of(sessions, time_zone)))


def store_tellings(sessions: Collection[str], tellings: Sequence[Telling]) -> None:
    """Replace what was stored of these sessions. One that has no telling is gone."""
    edits = list(WorkEdit.objects.order_by("made_at", "key"))
    StaleSession.objects.filter(pk__in=sessions).delete()
    old = WorkPart.objects.filter(session__in=sessions)
    pieces = set(old.values_list("piece", flat=True))
    WorkTie.objects.filter(part__in=old).delete()
    old._raw_delete(old.db)
    before = WorkSession.objects.filter(pk__in=sessions)
    changed = list(before.exclude(agent=GIT).only("project", "first", "last"))
    before.delete()
    summaries = [_summary(telling) for telling in tellings]
    WorkSession.objects.bulk_create(summaries)
    parts = [part for telling in tellings for part in telling.told.parts]
    insert(build(WorkTie, part_id=p.key, tie=tie) for p in parts for tie in _ties(p, edits))
    _regroup(parts, pieces, edits)
    # A day's commits were matched with these sessions as they stood, so they must be told again.
    mark_sessions(_commit_days([*changed, *(its for its in summaries if its.agent != GIT)]))


def _commit_days(sessions: Sequence[WorkSession]) -> list[str]:
    """The days of commits that these sessions may have made."""
    if not sessions:
        return []
    first, last = min(its.first for its in sessions), max(its.last for its in sessions)
    days = WorkSession.objects.filter(agent=GIT, last__gte=first, first__lte=last + _DAY)
    return [
        name
        for name, project, began, ended in days.values_list("pk", "project", "first", "last")
        for its in sessions
        if project == its.project_id and ended >= its.first and began <= its.last + _DAY
    ]


def _summary(telling: Telling) -> WorkSession:
    told, days = telling.told, sorted(telling.told.spans)
    parts = [part for part in told.parts if part.agent != GIT]
    return WorkSession(
        session=telling.session,
        agent=telling.agent,
        project_id=telling.project,
        title=told.title,
        start=datetime.fromtimestamp(telling.start, UTC),
        end=datetime.fromtimestamp(telling.end, UTC),
        first=date.fromisoformat(days[0]),
        last=date.fromisoformat(days[-1]),
        days=days,
        minutes=minutes_in(span for spans in told.spans.values() for span in spans),
        branch=told.branch,
        folder=told.folder,
        files=list(dict.fromkeys(file for part in parts for file in part.files)),
        commits=[point_of(commit.line).to_json() for part in parts for commit in part.commits],
        links=list(dict.fromkeys(link for part in parts for link in part.links)),
    )


def _ties(part: Part, edits: Sequence[WorkEdit]) -> set[str]:
    """The keys by which the parts that may belong with this one are looked up."""
    merges = (edit.key for edit in edits if edit.other and {edit.turn, edit.other} & {*part.edited})
    return {make_key(part.project, tie) for tie in part.ties} | {*merges}


def _regroup(new: Sequence[Part], pieces: set[str], edits: Sequence[WorkEdit]) -> None:
    """Group the new parts with all that they can reach, and with the rest of their old pieces."""
    parts = {part.key: part for part in new}
    stored = _reach(parts, pieces)
    groups = grouped(parts.values(), edits)
    piece_of = {part.key: group.id for group in groups for part in group.parts}
    for key, piece in stored.items():
        if piece != piece_of[key]:
            WorkPart.objects.filter(pk=key).update(piece=piece_of[key])
    WorkPart.objects.bulk_create(
        build(
            WorkPart,
            key=part.key,
            session=part.session,
            project_id=part.project,
            piece=piece_of[part.key],
            told=part.to_json(),
        )
        for part in new
    )
    before = WorkPiece.objects.filter(pk__in=among(pieces))
    written = dict(before.filter(written__isnull=False).values_list("digest", "written"))
    before.delete()
    rows = [row for group in groups if (row := _piece(group))]
    for row in rows:
        row.written = written.get(row.digest)
    WorkPiece.objects.bulk_create(rows)


def _reach(parts: dict[str, Part], pieces: set[str]) -> dict[str, str]:
    """Add to both what shares a tie or a piece with them. Return each added part's old piece."""
    stored: dict[str, str] = {}
    reached: Collection[str] = [*parts]
    unread = set(pieces)
    while reached or unread:
        ties = WorkTie.objects.filter(part__in=among(reached)).values("tie")
        tied = set(WorkTie.objects.filter(tie__in=ties).values_list("part", flat=True))
        tied |= set(WorkPart.objects.filter(piece__in=among(unread)).values_list("pk", flat=True))
        rows = WorkPart.objects.filter(pk__in=among(tied - parts.keys()))
        reached, unread = [], set()
        for key, piece, told in rows.values_list("pk", "piece", "told"):
            parts[key], stored[key] = Part.from_json(told), piece
            reached.append(key)
            unread |= {piece} - pieces
        pieces |= unread
    return stored


def _piece(group: Group) -> WorkPiece | None:
    """None for a lone commit of upkeep, such as a merge from main."""
    story = story_of(group.parts, group.title)
    title = story.titles[0].line
    if not title.weight and story.agents == [GIT]:
        return None
    lines = [(line.text, line.day) for line in (title, *story.points, *story.still_open)]
    return build(
        WorkPiece,
        key=group.id,
        project_id=group.parts[0].project,
        first=date.fromisoformat(min(story.spans)),
        last=date.fromisoformat(max(story.spans)),
        pending=bool(story.still_open) or story.state in (State.OPEN, State.UNFINISHED),
        hidden=group.hidden,
        told=story.to_json(),
        digest=make_key(group.id, story.state, lines, *(part.digest for part in group.parts)),
    )
