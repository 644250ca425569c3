"""Keeps a vector for every claim, in the background or on demand."""

import time
from collections.abc import Callable, Sequence
from datetime import timedelta

from django.db.models import Q, Sum
from django.utils import timezone

from claims.jobs.queueing import enqueue
from claims.models import Claim, Embedding, Job, Tally
from claims.progress import Progress, unwatched
from claims.query.encoder import Vectors, is_enabled, load_encoder
from claims.store.bulk import among, build, insert
from claims.store.writing import writing

Encode = Callable[[Sequence[str]], Vectors]

_BATCH = 200
_REST_AFTER_FAILURE = timedelta(minutes=15)
_TURN = 5  # seconds that a job keeps the worker, so that new transcripts never wait long


def claim_count() -> int:
    tallies = Tally.objects.filter(name__in=["dated", "undated", "retired"])
    return tallies.aggregate(claims=Sum("count"))["claims"] or 0


def backlog() -> int:
    """How many claims have no vector."""
    return max(0, claim_count() - Embedding.objects.count())


def embed_all(
    progress: Progress = unwatched, *, encode: Encode | None = None, seconds: float | None = None
) -> int:
    """Embed the claims that lack a vector, newest first, and return how many."""
    encode = encode or load_encoder(fetch=True)
    began, done, total = time.monotonic(), 0, backlog()
    waiting = Claim.objects.filter(embedding=None).order_by("-pk").values_list("pk", "text")
    rest = waiting
    while batch := dict(rest[:_BATCH]):
        vectors = dict(zip(batch, encode([*batch.values()]), strict=True))
        with writing():
            # Meanwhile a claim may have been reworded, removed, or embedded by another process.
            insert(
                build(Embedding, claim_id=pk, vector=vectors[pk].tobytes())
                for pk, text in waiting.filter(pk__in=among(batch))
                if text == batch[pk]
            )
        done += len(batch)
        progress(done, max(done, total))
        if seconds is not None and time.monotonic() - began > seconds:
            break
        rest = waiting.filter(pk__lt=min(batch))
    return done


def embed_job(progress: Progress) -> int:
    """One turn of work. It goes to the back of the queue for the next."""
    done = embed_all(progress, seconds=_TURN)
    if done and backlog():
        enqueue("embed", unique=True)
    return done


def wake() -> None:
    """Ask for a job if claims wait, unless one is under way or has just failed."""
    if not is_enabled() or not backlog():
        return
    failed = Q(state=Job.State.FAILED, finished_at__gt=timezone.now() - _REST_AFTER_FAILURE)
    if not Job.objects.filter(Q(state__in=Job.UNFINISHED) | failed, kind="embed").exists():
        enqueue("embed", unique=True)
