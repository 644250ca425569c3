"""A failure that passes costs a job nothing, and a run that was replaced writes nothing."""

import errno
import sqlite3
from datetime import timedelta

import pytest
from django.db import IntegrityError, InterfaceError, OperationalError
from django.utils import timezone

from claims.errors import MemorywebError
from claims.jobs import enqueue, retry
from claims.jobs.kinds import KINDS, Kind
from claims.jobs.outages import NotNowError, outage
from claims.jobs.running import run_job
from claims.jobs.tick import prune
from claims.jobs.workers import MOST_ATTEMPTS, abandon, beat, sign_off, workers_alive
from claims.models import Job


def from_driver(cause, **details):
    """Django's error, as it wraps a driver's."""
    vars(cause).update(details)
    error = OperationalError()
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (OSError(errno.ENOSPC, ""), "disk is full"),
        (OSError(errno.EDQUOT, ""), "disk is full"),
        (NotNowError("In a moment."), "In a moment."),
        (InterfaceError(), "not answering"),
        (from_driver(sqlite3.Error(), sqlite_errorcode=sqlite3.SQLITE_FULL), "disk is full"),
        (from_driver(sqlite3.Error(), sqlite_errorcode=sqlite3.SQLITE_BUSY_SNAPSHOT), "holding"),
        (from_driver(sqlite3.Error(), sqlite_errorcode=sqlite3.SQLITE_IOERR_WRITE), "written"),
        (from_driver(Exception(), sqlstate="53100"), "disk is full"),
        (from_driver(Exception(), sqlstate="40P01"), "not answering"),  # a deadlock
        (from_driver(Exception(), sqlstate="57P01"), "not answering"),  # a shutdown
    ],
)
def test_an_outage_is_named_for_the_owner(error, words):
    assert words in outage(error)


@pytest.mark.parametrize(
    "error",
    [
        FileNotFoundError(errno.ENOENT, ""),
        MemorywebError("Wrong."),
        IntegrityError(),
        from_driver(sqlite3.Error(), sqlite_errorcode=sqlite3.SQLITE_ERROR),
        from_driver(sqlite3.Error(), sqlite_errorcode=sqlite3.SQLITE_CORRUPT),
        from_driver(Exception(), sqlstate="54000"),  # a row too large to index
    ],
)
def test_what_trying_again_cannot_mend_is_no_outage(error):
    assert outage(error) == ""


STEPS = []


def scripted(progress):
    return STEPS.pop(0)()


@pytest.fixture
def job(db, monkeypatch):
    """Each of its runs takes the next function from `STEPS`."""
    monkeypatch.setitem(KINDS, "scripted", Kind(f"{__name__}.scripted", "extract"))
    STEPS.clear()
    return enqueue("scripted")


def now(job):
    job.refresh_from_db()
    return job.state, job.attempts, job.result


def fill_the_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_job_waits_out_any_number_of_outages_and_then_forgets_them(job):
    STEPS.extend([*[fill_the_disk] * (MOST_ATTEMPTS + 1), lambda: "stored"])
    for _ in range(MOST_ATTEMPTS + 1):
        assert (run_job(job.pk), run_job(job.pk)) == (True, False)
        assert now(job) == ("queued", 0, None) and "disk is full" in job.error
        Job.objects.update(due_at=timezone.now())
    run_job(job.pk)
    assert (now(job), job.error) == (("done", 1, "stored"), "")


def test_a_worker_that_was_given_up_for_dead_does_not_overwrite_its_successor(job):
    def sleep_through_the_lease():
        abandon(Job.objects.all())
        run_job(job.pk, "second")
        return "first"

    STEPS.extend([sleep_through_the_lease, lambda: "second"])
    run_job(job.pk, "first")
    assert now(job) == ("done", 2, "second")


def test_a_result_that_no_database_holds_fails_the_job_and_a_retry_starts_afresh(job):
    STEPS.extend([lambda: float("nan"), lambda: 1])
    run_job(job.pk)
    assert now(job) == ("failed", 1, None)
    assert (now(retry(job)), job.error, job.finished_at) == (("queued", 0, None), "", None)


@pytest.mark.parametrize(
    ("crashed", "attempts", "expected"),
    [
        (False, MOST_ATTEMPTS, ("queued", MOST_ATTEMPTS - 1)),
        (True, 1, ("queued", 1)),
        (True, MOST_ATTEMPTS, ("failed", MOST_ATTEMPTS)),
    ],
)
def test_only_a_crash_counts_against_the_job_that_was_in_hand(job, crashed, attempts, expected):
    beat("gone", "extract")
    Job.objects.update(state="running", worker="gone", attempts=attempts)
    earlier = Job.objects.create(kind="scripted", state="done", worker="gone", attempts=attempts)
    sign_off("gone", crashed)
    assert (now(job)[:2], now(earlier)[0], workers_alive("extract")) == (expected, "done", 0)


@pytest.mark.django_db
def test_a_forgetting_that_did_not_finish_is_never_pruned():
    for state in ("done", "failed", "cancelled"):
        Job.objects.create(kind="forget", state=state, finished_at=timezone.now() - timedelta(99))
    prune()
    assert sorted(Job.objects.values_list("state", flat=True)) == ["cancelled", "failed"]
