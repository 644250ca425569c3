"""Fixtures for the whole suite. tests/settings.py has already scrubbed the environment."""

import io
import json
from dataclasses import dataclass
from importlib.util import find_spec

import pytest
from django.test import Client
from django.utils import timezone

from claims.jobs.running import run_job
from claims.models import Job
from memoryweb.cli import main
from memoryweb.credentials import access_token
from tests.servers import Server, store_environment


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, settings):
    """Each test has an empty HOME, and an empty MEMORYWEB_HOME inside it."""
    folder = tmp_path_factory.mktemp("home")
    settings.MEMORYWEB_HOME = folder / "store"
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("MEMORYWEB_HOME", str(settings.MEMORYWEB_HOME))
    return folder


@pytest.fixture
def owner(db):
    """A test client that has followed the sign-in link."""
    client = Client()
    assert client.get("/", {"token": access_token()}).status_code == 302
    return client


@pytest.fixture
def api(db):
    """A test client that bears the token."""
    return Client(headers={"Authorization": f"Bearer {access_token()}"}, enforce_csrf_checks=True)


@pytest.fixture
def embeddings(monkeypatch):
    """Turns on the real embedding model, which is downloaded on first use."""
    if not find_spec("onnxruntime"):
        pytest.skip("onnxruntime has no wheel for this system.")
    monkeypatch.setenv("MEMORYWEB_EMBEDDINGS", "on")


@dataclass(frozen=True)
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def command(db, capsys, monkeypatch):
    """Runs `memoryweb ...` in this process, on the test database."""

    def run(*arguments, stdin=""):
        typed = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def run_jobs(db):
    """Runs the jobs that are due, and those that they enqueue, in this process. Returns them."""

    def run():
        ran = []
        queued = Job.objects.filter(state=Job.State.QUEUED).order_by("pk")
        while job := queued.filter(due_at__lte=timezone.now()).first():
            assert len(ran) < 1000, "Jobs keep enqueueing jobs."
            run_job(job.pk)
            job.refresh_from_db()
            ran.append(job)
        return ran

    return run


@pytest.fixture
def unstarted_server(home):
    """A `Server` on an empty store that is not the test database."""
    with store_environment(home / "served") as environment:
        server = Server(environment, home / "serve.log")
        yield server
        server.stop()
        if server.process:
            print(server.output)  # pytest shows it if the test failed


@pytest.fixture
def server(unstarted_server):
    """`memoryweb serve`, running with its real workers."""
    return unstarted_server.start()
