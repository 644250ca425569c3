"""Note which coding sessions changed. `claims.work` rebuilds those, and no others."""

from collections.abc import Iterable

from claims.models.sources import StaleSession


def mark_sessions(sessions: Iterable[str]) -> None:
    """Call it in the transaction that changes them, so that a crash loses none."""
    rows = [StaleSession(session=session) for session in set(sessions)]
    StaleSession.objects.bulk_create(rows, ignore_conflicts=True)
