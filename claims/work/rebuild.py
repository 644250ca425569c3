"""Bring sessions and pieces of work up to date with the archive."""

from django.db.models import Q, QuerySet
from django.db.models.functions import Right

from claims.dating.days import shifted
from claims.dating.window import Window
from claims.jobs.queueing import enqueue
from claims.models import Job, Preferences, Turn
from claims.models.sources import StaleSession
from claims.models.work import WorkBuild, WorkSession
from claims.progress import Progress, unwatched
from claims.store.stale_sessions import mark_sessions
from claims.store.writing import writing
from claims.work.telling.part import GIT

# Raise it when the rules change, and every store tells its work anew. Stored parts are read while
# that goes on, so a change to the fields of `Part` also needs a migration that empties the tables.
RULES = 11
ALL_TIME = Window(None, None)
SESSIONS_AT_ONCE = 16
_LONG_HISTORY = 300  # days of commits that wait to be told
_NEAR = 90  # days around a window whose commits may belong to its pieces, or merge them


def refresh(progress: Progress = unwatched, window: Window | None = None) -> int:
    """Tell the sessions that changed, and return how many there were.

    Of a long history of commits, only the days near today and near `window` are told now. The
    rest wait for a reader that asks for them, or for the job.
    """
    time_zone = settled_time_zone()
    (stale, waiting), done = _due(window), 0
    while waiting:
        # The rules are imported only when there is work for them, so that a report starts quickly.
        from claims.work.building import rebuild_sessions

        with writing():
            sessions = list(stale.values_list("pk", flat=True)[:SESSIONS_AT_ONCE])
            rebuild_sessions(sessions, time_zone)
        waiting, done = stale.count(), done + len(sessions)
        progress(done, done + waiting)
    return done


def due_sessions() -> list[str]:
    """Those that `refresh` would tell."""
    settled_time_zone()
    return list(_due(None)[0].values_list("pk", flat=True))


def settled_time_zone() -> str:
    """The owner's. If the work was told in another, or by other rules, all of it becomes stale."""
    time_zone = Preferences.load().conventions.time_zone
    if not _is_current(time_zone):
        _start_again(time_zone)
    return time_zone


def refresh_job(progress: Progress) -> int:
    return refresh(progress, ALL_TIME)


def wake() -> None:
    """Ask for a job if sessions wait, so that a page seldom has to."""
    waiting = StaleSession.objects.exists()
    if waiting or not _is_current(Preferences.load().conventions.time_zone):
        busy = Job.objects.filter(kind="work", state__in=Job.UNFINISHED)
        if not busy.exists():
            enqueue("work", unique=True)


def _due(window: Window | None) -> tuple[QuerySet[StaleSession], int]:
    """With their number."""
    if (waiting := StaleSession.objects.count()) <= _LONG_HISTORY:
        return StaleSession.objects.all(), waiting
    needed = _needed(Window(Preferences.load().today(), None), window)
    return needed, needed.count()


def _needed(*windows: Window | None) -> QuerySet[StaleSession]:
    """A day of commits is a session named `git-REPOSITORY-DAY`. One that was told never waits."""
    needed = ~Q(session__startswith=f"{GIT}-") | Q(session__in=WorkSession.objects.values("pk"))
    for window in filter(None, windows):
        first, last = shifted(window.first, -_NEAR), shifted(window.last, _NEAR)
        needed |= Q(day__gte=first.isoformat(), day__lte=last.isoformat())
    return StaleSession.objects.annotate(day=Right("session", len("2026-10-14"))).filter(needed)


def _is_current(time_zone: str) -> bool:
    return WorkBuild.objects.filter(made_by=f"{RULES} {time_zone}").exists()


def _start_again(time_zone: str) -> None:
    with writing():
        mark_sessions(Turn.objects.exclude(agent="").values_list("session", flat=True).distinct())
        WorkBuild.objects.update_or_create(pk=1, defaults={"made_by": f"{RULES} {time_zone}"})
