"""Jobs in one process: enqueueing, running, cancelling, and the tick's repairs."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from claims.errors import ConflictError
from claims.jobs import cancel, enqueue, retry, workers_alive
from claims.jobs.broker import celery_app, send
from claims.jobs.kinds import KINDS
from claims.jobs.running import run_job
from claims.jobs.tick import prune, repeat, tick
from claims.jobs.workers import MOST_ATTEMPTS, beat
from claims.models import Job, Worker
from tests.claims.jobs import handlers

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def test_kinds(monkeypatch, settings):
    settings.CELERY_BROKER_URL = ""
    for name, kind in handlers.kinds().items():
        monkeypatch.setitem(KINDS, name, kind)


def ago(**span):
    return timezone.now() - timedelta(**span)


def delivered():
    """Takes the job ids that wait in the broker."""
    with celery_app().connection_for_read() as broker:
        messages = iter(lambda: broker.default_channel.basic_get("extract", no_ack=True), None)
        return [message.decode()[0][0] for message in messages]


def test_a_job_keeps_its_result_and_last_progress(run_jobs):
    enqueue("add", a=2, b=3)
    [job] = run_jobs()
    assert (job.state, job.result, job.done, job.total) == ("done", 5, 2, 2)


def test_the_message_goes_out_only_once_the_row_is_committed(django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        job = enqueue("add", a=1, b=1)
        assert delivered() == []
    assert delivered() == [job.pk]


def test_an_unknown_kind_is_refused():
    with pytest.raises(KeyError, match="nonsense"):
        enqueue("nonsense")


def test_unique_means_one_waiting_job_for_the_same_arguments():
    first = enqueue("add", unique=True, a=1, b=2)
    assert enqueue("add", unique=True, b=2, a=1) == first
    assert enqueue("add", unique=True, a=1, b=3) != first
    Job.objects.update(state="running")
    assert enqueue("add", unique=True, a=1, b=2) != first


def test_a_delayed_job_waits_unless_it_is_asked_for_sooner(run_jobs):
    job = enqueue("add", delay=3600, a=1, b=2)
    tick("extract", "me", idle=True)
    assert delivered() == []
    assert not run_job(job.pk)
    enqueue("add", unique=True, a=1, b=2)
    assert run_jobs() == [job]


@pytest.mark.parametrize(
    ("kind", "error"),
    [
        ("refuse", "The budget is spent."),
        ("crash", "ValueError: bad  ?"),
        ("unstorable", "TypeError: Object of type object is not JSON serializable"),
    ],
)
def test_a_failure_names_its_cause(run_jobs, caplog, kind, error):
    caplog.set_level("CRITICAL", "claims.jobs")  # xdist cannot carry a log with a lone surrogate
    enqueue(kind)
    assert [(job.state, job.error) for job in run_jobs()] == [("failed", error)]


def test_a_cancelled_job_runs_only_if_it_is_retried(run_jobs):
    job = enqueue("add", a=1, b=1)
    assert cancel(job)
    assert not run_job(job.pk)
    retry(job)
    assert [ran.result for ran in run_jobs()] == [2]
    assert not cancel(job)
    with pytest.raises(ConflictError, match="done"):
        retry(job)


def test_cancelling_stops_even_a_handler_that_catches_every_exception(run_jobs):
    enqueue("cancel_self")
    run_jobs()
    assert list(Job.objects.values_list("kind", "state")) == [("cancel_self", "cancelled")]


def test_an_orderly_stop_hands_the_job_back_and_costs_no_attempt():
    job = enqueue("add", a=1, b=1)
    run_job(job.pk, stopping=lambda: True)
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("queued", 0)


@pytest.mark.django_db(transaction=True)
def test_of_many_workers_exactly_one_takes_a_job():
    job = enqueue("add", a=1, b=1)
    together = threading.Barrier(6)

    def take(worker):
        together.wait()
        try:
            return run_job(job.pk, worker)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(take, "abcdef")) == 1


def test_enqueueing_succeeds_without_a_broker(settings, django_capture_on_commit_callbacks):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.CELERY_BROKER_URL = f"redis://127.0.0.1:{deaf.getsockname()[1]}/0"
        with django_capture_on_commit_callbacks(execute=True):
            job = enqueue("add", a=1, b=1)
    settings.CELERY_BROKER_URL = ""
    tick("extract", "me", idle=False)
    assert delivered() == [job.pk]


def test_an_old_message_is_sent_again_only_if_the_worker_is_idle():
    job = enqueue("add", a=1, b=1)
    Job.objects.update(sent_at=ago(minutes=1))
    tick("extract", "me", idle=False)
    assert delivered() == []
    tick("extract", "me", idle=True)
    tick("extract", "me", idle=True)
    assert delivered() == [job.pk]


def test_a_broken_message_does_not_block_the_queue(settings):
    send(7, "extract")
    (settings.MEMORYWEB_HOME / "queue/extract/0.json").write_text('{"body": ')
    assert delivered() == [7]


@pytest.mark.parametrize(
    ("worker", "attempts", "state"),
    [
        ("dead", 1, "queued"),
        ("unknown", 1, "queued"),
        ("dead", MOST_ATTEMPTS, "failed"),
        ("alive", 1, "running"),
        ("me", 1, "running"),
    ],
)
def test_the_tick_recovers_only_the_jobs_of_dead_workers(worker, attempts, state):
    beat("alive", "extract")
    for key in ("dead", "me"):
        Worker.objects.create(key=key, queue="extract", seen_at=ago(minutes=5))
    job = Job.objects.create(kind="add", state="running", worker=worker, attempts=attempts)
    tick("extract", "me", idle=False)
    job.refresh_from_db()
    assert job.state == state
    assert ("died" in job.error) == (state == "failed")
    assert (workers_alive("extract"), workers_alive("questions")) == (1, 0)


def test_only_old_routine_jobs_are_pruned():
    def ended(kind, state, **span):
        return Job.objects.create(kind=kind, state=state, finished_at=ago(**span))

    ended("read-sources", "done", hours=2)
    ended("read-sources", "failed", days=8)
    kept = {
        ended("read-sources", "done", minutes=1),
        ended("read-sources", "failed", hours=2),
        ended("add", "done", days=400),
        enqueue("read-sources"),
    }
    prune()
    assert set(Job.objects.all()) == kept


def test_a_recurring_check_outlives_its_failures_and_logs_them_once(caplog):
    stopping, calls = threading.Event(), []

    def work():
        calls.append(1)
        if len(calls) < 3:
            raise OSError("disk full")
        stopping.set()

    repeat(work, 0, stopping).join(30)
    assert (len(calls), len(caplog.records)) == (3, 1)
