"""Rebuild the sessions that changed, and the pieces of work that they are part of."""

from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime

from claims.jobs.queueing import enqueue
from claims.keys import make_key
from claims.models import Job, Preferences, Turn
from claims.models.sources import StaleSession
from claims.models.work import WorkBuild, WorkEdit, WorkPart, WorkPiece, WorkSession, WorkTie
from claims.progress import Progress, unwatched
from claims.store.bulk import among, build, insert
from claims.store.stale_sessions import mark_sessions
from claims.store.writing import writing
from claims.work.grouping import Group, grouped
from claims.work.pieces import State
from claims.work.story import story_of
from claims.work.telling.part import Part

RULES = 1  # raise it when the rules change, and every store tells its work anew
_SESSIONS_AT_ONCE = 20


def refresh(progress: Progress = unwatched) -> int:
    """Bring sessions and pieces up to date, and return how many sessions were rebuilt."""
    time_zone = Preferences.load().conventions.time_zone
    if not _is_current(time_zone):
        _start_again(time_zone)
    total, done = StaleSession.objects.count(), 0
    while done < total:
        # Read and written in one transaction, so that nothing forgotten meanwhile comes back.
        with writing():
            stale = list(StaleSession.objects.values_list("pk", flat=True)[:_SESSIONS_AT_ONCE])
            if not stale:
                break
            _rebuild(stale, time_zone)
            StaleSession.objects.filter(pk__in=stale).delete()
        done += len(stale)
        progress(min(done, total), total)
    return done


def refresh_job(progress: Progress) -> int:
    return refresh(progress)


def wake() -> None:
    """Ask for a job if sessions wait, so that a page seldom has to."""
    waiting = StaleSession.objects.exists()
    if waiting or not _is_current(Preferences.load().conventions.time_zone):
        busy = Job.objects.filter(kind="work", state__in=Job.UNFINISHED)
        if not busy.exists():
            enqueue("work", unique=True)


def _is_current(time_zone: str) -> bool:
    return WorkBuild.objects.filter(made_by=f"{RULES} {time_zone}").exists()


def _start_again(time_zone: str) -> None:
    with writing():
        mark_sessions(Turn.objects.exclude(agent="").values_list("session", flat=True).distinct())
        WorkBuild.objects.update_or_create(pk=1, defaults={"made_by": f"{RULES} {time_zone}"})


def _rebuild(sessions: Sequence[str], time_zone: str) -> None:
    from claims.work.loading import steps_of
    from claims.work.telling.session import tell

    edits = list(WorkEdit.objects.order_by("made_at", "key"))
    named = {key for edit in edits for key in (edit.turn, edit.other) if key}
    cuts = {edit.turn for edit in edits if edit.kind == WorkEdit.Kind.SPLIT}
    old = WorkPart.objects.filter(session__in=sessions)
    pieces = set(old.values_list("piece", flat=True))
    WorkTie.objects.filter(part__in=old).delete()
    old.delete()
    WorkSession.objects.filter(pk__in=sessions).delete()
    parts, summaries = [], []
    for steps in steps_of(sessions).values():
        told = tell(steps, time_zone, named, cuts)
        parts += told.parts
        if told.summary:
            summary = told.summary
            times = {name: datetime.fromtimestamp(summary[name], UTC) for name in ("start", "end")}
            first, last = (date.fromisoformat(summary["days"][at]) for at in (0, -1))
            summaries.append(WorkSession(**summary | times, first=first, last=last))
    WorkSession.objects.bulk_create(summaries)
    insert(build(WorkTie, part_id=p.key, tie=tie) for p in parts for tie in _ties(p, edits))
    _regroup(parts, pieces, edits)


def _ties(part: Part, edits: Sequence[WorkEdit]) -> set[str]:
    merges = (e.key for e in edits if e.other and {e.turn, e.other} & {*part.edited})
    return {make_key(part.project, tie) for tie in part.ties} | {*merges}


def _regroup(new: Sequence[Part], pieces: set[str], edits: Sequence[WorkEdit]) -> None:
    """Group the new parts with all that they can reach, and with the rest of their old pieces."""
    parts = {part.key: part for part in new}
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
    groups = grouped(parts.values(), edits)
    piece_of = {part.key: f"w_{group.parts[0].key}" for group in groups for part in group.parts}
    for key, piece in stored.items():
        if piece != piece_of[key]:
            WorkPart.objects.filter(pk=key).update(piece=piece_of[key])
    WorkPart.objects.bulk_create(
        WorkPart(
            key=part.key,
            session=part.session,
            project_id=part.project,
            piece=piece_of[part.key],
            told=part.to_json(),
        )
        for part in new
    )
    before = WorkPiece.objects.filter(pk__in=among(pieces))
    written = dict(before.exclude(written=None).values_list("digest", "written"))
    before.delete()
    rows_made = [_piece(group) for group in groups]
    for row in rows_made:
        row.written = written.get(row.digest)
    WorkPiece.objects.bulk_create(rows_made)


def _piece(group: Group) -> WorkPiece:
    story = story_of(group.parts)
    lines = [(line.text, line.day) for line in (story.title, *story.points, *story.open)]
    digest = make_key(group.parts[0].key, story.state, lines)
    story.owners_title = group.title
    return WorkPiece(
        key=f"w_{group.parts[0].key}",
        project_id=group.parts[0].project,
        first=date.fromisoformat(min(story.spans)),
        last=date.fromisoformat(max(story.spans)),
        pending=bool(story.open) or story.state in (State.OPEN, State.UNFINISHED),
        hidden=group.hidden,
        told=story.to_json(),
        digest=digest,
    )
