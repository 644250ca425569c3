"""Rebuild the sessions that changed, and the pieces of work that they are part of."""

from collections.abc import Sequence

from claims.jobs.queueing import enqueue
from claims.models import Job, Preferences, Turn
from claims.models.sources import StaleSession
from claims.models.work import WorkBuild
from claims.progress import Progress, unwatched
from claims.store.stale_sessions import mark_sessions
from claims.store.writing import writing

RULES = 3  # raise it when the rules change, and every store tells its work anew
_SESSIONS_AT_ONCE = 20


def refresh(progress: Progress = unwatched) -> int:
    """Bring sessions and pieces up to date, and return how many sessions were rebuilt."""
    time_zone = Preferences.load().conventions.time_zone
    if not _is_current(time_zone):
        _start_again(time_zone)
    waiting, done = StaleSession.objects.count(), 0
    while waiting:
        # Read and written in one transaction, so that nothing forgotten meanwhile comes back.
        with writing():
            stale = list(StaleSession.objects.values_list("pk", flat=True)[:_SESSIONS_AT_ONCE])
            StaleSession.objects.filter(pk__in=stale).delete()
            _rebuild(stale, time_zone)
        waiting, done = StaleSession.objects.count(), done + len(stale)
        progress(done, done + waiting)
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
    # The rules are imported only when there is work for them, so that a report starts quickly.
    from claims.work.building import rebuild_sessions

    rebuild_sessions(sessions, time_zone)
