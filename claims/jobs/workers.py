"""Which workers are alive, and what becomes of the jobs of one that is not."""

from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from claims.jobs.running import hand_back
from claims.models import Job, Worker
from claims.store.writing import writing

HEARTBEAT_SECONDS = 3
LEASE = timedelta(seconds=20)
MOST_ATTEMPTS = 3


def workers_alive(queue: str) -> int:
    return living().filter(queue=queue).count()


def living() -> QuerySet[Worker]:
    # By the database's clock, on which all machines agree.
    return Worker.objects.filter(seen_at__gt=Now() - LEASE)


def beat(key: str, queue: str) -> None:
    if not Worker.objects.filter(key=key).update(seen_at=Now()):
        Worker.objects.create(key=key, queue=queue, seen_at=Now())


def sign_off(key: str, crashed: bool = False) -> None:
    """The worker is known to be gone, so its job need not wait for the lease to run out."""
    with writing():
        (abandon if crashed else hand_back)(Job.objects.filter(worker=key))
        Worker.objects.filter(key=key).delete()


def abandon(jobs: QuerySet[Job]) -> None:
    """Queue running jobs again, but for one that seems to be what kills its workers."""
    running = jobs.filter(state=Job.State.RUNNING)
    running.filter(attempts__gte=MOST_ATTEMPTS).update(
        state=Job.State.FAILED,
        lease="",
        finished_at=timezone.now(),
        error=f"The worker died {MOST_ATTEMPTS} times during this job. "
        "It may have been killed, or run out of memory.",
    )
    running.update(state=Job.State.QUEUED, lease="", sent_at=None)
