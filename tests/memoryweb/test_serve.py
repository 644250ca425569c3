"""`serve` and its workers as real processes, through signals, kills and lost messages."""

import json
import os
import signal
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.servers import MANAGE, is_running, wait_for


@pytest.fixture
def served(unstarted_server):
    """A server whose workers also know the tests' kinds of job."""
    unstarted_server.program = [sys.executable, "-m", "tests.claims.jobs.handlers"]
    unstarted_server.environment["PYTHONPATH"] = str(Path(MANAGE).parent)
    return unstarted_server.start()


def python(server, code):
    imports = "from claims.jobs import *; from claims.models import *; from django.utils.timezone"
    ran = server.run("shell", "--no-imports", "-c", f"{imports} import now; {code}")
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def rows(server, sql):
    if url := server.environment.get("DATABASE_URL"):
        import psycopg

        database = psycopg.connect(url)
    else:
        database = sqlite3.connect(server.home / "store.sqlite3", timeout=30)
    with closing(database):
        return database.execute(sql).fetchall()


def job(server, kind):
    [row] = rows(server, f"SELECT state, attempts, error FROM claims_job WHERE kind = '{kind}'")
    return row


def hold(server, gate, reporting=True):
    """Starts a job that lasts until `gate` exists. Returns the process ids that have run it."""
    python(server, f"enqueue('hold', gate={json.dumps(str(gate))}, reporting={reporting})")
    runs = Path(f"{gate}.runs")
    wait_for(lambda: runs.exists() and runs.read_text())
    return lambda: [int(pid) for pid in runs.read_text().split()]


def test_ctrl_c_stops_everything_quietly(server):
    assert server.call("/health") == (200, {"status": "ok"})
    wait_for(lambda: len(rows(server, "SELECT queue FROM claims_worker")) == 2)
    workers = server.workers()
    assert set(workers) == {"extract", "questions"}
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 0
    assert not any(map(is_running, workers.values()))
    assert rows(server, "SELECT queue FROM claims_worker") == []
    assert len(server.output.splitlines()) == 2, server.output


def test_a_job_in_hand_at_a_stop_is_finished_after_the_next_start(served, tmp_path):
    hold(served, tmp_path / "gate")
    token, workers = served.token, served.workers()
    assert served.stop() == 0  # by SIGTERM
    assert not any(map(is_running, workers.values()))
    assert job(served, "hold") == ("queued", 0, "")
    (tmp_path / "gate").touch()
    assert served.start().token == token
    wait_for(lambda: job(served, "hold") == ("done", 1, ""))


def test_no_worker_outlives_a_killed_server_even_in_a_job_that_never_reports(served, tmp_path):
    hold(served, tmp_path / "gate", reporting=False)
    workers = served.workers()
    assert len(workers) == 2
    served.process.kill()
    wait_for(lambda: not any(map(is_running, workers.values())))


def test_a_killed_worker_is_replaced_and_its_job_is_run_again(served, tmp_path):
    runs = hold(served, tmp_path / "gate")
    os.kill(runs()[0], signal.SIGKILL)
    wait_for(lambda: len(runs()) == 2)
    (tmp_path / "gate").touch()
    wait_for(lambda: job(served, "hold") == ("done", 2, ""))


def test_a_job_that_kills_its_workers_fails_and_a_lost_message_loses_nothing(served):
    python(
        served, "enqueue('die'); Job.objects.create(kind='add', args=dict(a=1, b=2), sent_at=now())"
    )
    wait_for(lambda: job(served, "die")[0] == "failed")
    assert "died 3 times" in job(served, "die")[2]
    wait_for(lambda: job(served, "add")[0] == "done")


def test_a_busy_port_is_named(unstarted_server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ran = unstarted_server.run("serve", "--port", port, "--no-browser")
    assert ran.returncode == 1
    assert f"port {port}: it is in use" in ran.stderr
