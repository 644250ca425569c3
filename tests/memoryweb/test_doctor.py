"""`doctor` notices each fault, and its advice mends it."""

import shlex
import socket
from types import SimpleNamespace

import pytest
from django.db import connection

from claims.jobs.workers import beat
from claims.models import Claim, Folder, Job, Preferences, Source, Tally
from claims.models.ledger import ModelSettings
from claims.store.fulltext import containing
from memoryweb.doctor import connection as connecting
from memoryweb.doctor import folder, services, store
from tests.factories import say


@pytest.fixture
def doctor(command, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))  # on which there is no agent
    say("I live in Paris. I sold the bike yesterday.", "2026-10-08")
    say("I moved to Oslo today.", "2026-10-09")

    def run(*flags):
        ran = command("doctor", "--json", *flags)
        checks = {check["name"]: check for check in ran.json["checks"]}
        assert list(checks) == [
            "store",
            "worker",
            "index",
            "model",
            "key",
            "agents",
            "service",
            "folder",
        ]
        assert all(check["mend"] for check in checks.values() if check["health"] != "ok")
        assert ran.status == any(check["health"] == "failed" for check in checks.values())
        return {name: f"{c['health']}: {c['detail']}" for name, c in checks.items()}

    return run


def test_a_sound_store_lacks_only_its_workers(doctor):
    assert doctor()["worker"].startswith("warning: No worker is on extract or questions")
    beat("a", "extract")
    beat("b", "questions")
    assert all(finding.startswith("ok") for finding in doctor().values())


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("fault", ["dropped", "emptied", "counts"])
def test_a_faulty_index_is_found_and_rebuilt(doctor, fault):
    with connection.cursor() as cursor:
        if fault == "counts":
            Tally.objects.filter(name="dated").update(count=99)
        elif connection.vendor == "postgresql":
            cursor.execute("DROP INDEX claims_fts")
        elif fault == "dropped":
            cursor.execute("DROP TABLE claims_fts")
        else:
            cursor.execute("INSERT INTO claims_fts(claims_fts) VALUES ('delete-all')")
    assert doctor()["index"].startswith("failed")
    assert doctor("--reindex")["index"].startswith("ok")
    assert Claim.objects.filter(containing("bike")).count() == 1


def test_the_key_is_needed_only_if_claude_is_on_and_is_never_shown(doctor, monkeypatch):
    ModelSettings(pk=1, answers=True).save()
    assert doctor()["key"].startswith("failed: Claude needs a key")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "not-a-real-key")
    assert doctor()["key"].startswith("ok")
    assert "not-a-real-key" not in str(doctor())
    Preferences(pk=1, offline=True).save()
    assert "stay offline" in doctor()["key"]


def test_a_missing_model_is_a_warning(doctor, embeddings, monkeypatch, tmp_path):
    monkeypatch.setenv("MEMORYWEB_EMBEDDINGS", str(tmp_path))
    assert doctor()["model"].startswith("warning")


def test_a_system_without_onnxruntime_is_told_so(doctor, monkeypatch):
    monkeypatch.setenv("MEMORYWEB_EMBEDDINGS", "on")
    monkeypatch.setattr("claims.query.encoder._is_installed", lambda: False)
    assert doctor()["model"].startswith("ok: Embeddings need onnxruntime")


def test_forgetting_that_stopped_is_a_failure(doctor):
    Job.objects.create(kind="forget", state="failed", error="The worker died.")
    assert doctor()["worker"].startswith("failed: Forgetting stopped")


def test_a_broker_that_is_down_is_named(doctor, settings):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        settings.CELERY_BROKER_URL = f"redis://:hunter2@127.0.0.1:{unheard.getsockname()[1]}/0"
        finding = doctor()["worker"]
    assert finding.startswith("failed: The broker does not answer")
    assert "hunter2" not in finding


def test_a_damaged_store_points_to_restore(unstarted_server):
    store = unstarted_server
    store.environment["DATABASE_URL"] = ""
    assert store.run("doctor").returncode == 0
    with (store.home / "store.sqlite3").open("r+b") as file:
        file.seek(-8 * 4096, 2)
        file.write(b"\xff" * 8 * 4096)
    ran = store.run("doctor")
    assert (ran.returncode, "memoryweb restore" in ran.stdout) == (1, True), ran


@pytest.mark.parametrize(
    ("inside", "mounted", "told"),
    [
        ("Dropbox (Work)/store", "ext4", "Dropbox syncs"),
        ("Library/Mobile Documents/store", "apfs", "iCloud syncs"),
        ("shared/store", "ext4", "Syncthing syncs"),
        ("store", "nfs4", "network or shared file system (nfs4)"),
        ("dropboxes/store", "ext4", "no sign"),
    ],
)
def test_a_store_on_a_synced_or_network_folder_is_a_warning(
    settings, monkeypatch, tmp_path, inside, mounted, told
):
    (tmp_path / "shared" / ".stfolder").mkdir(parents=True)
    settings.MEMORYWEB_HOME = tmp_path / inside
    monkeypatch.setattr(folder, "mounts", lambda: [("/", "cifs"), (str(tmp_path), mounted)])
    finding = folder.check_folder()
    assert told in finding.detail
    assert finding.health == ("ok" if told == "no sign" else "warning")


def test_the_mounts_of_this_system_are_listed():
    assert "/" in dict(folder.mounts())


def test_a_full_disk_and_a_folder_that_others_can_open_are_warnings(db, settings, monkeypatch):
    settings.MEMORYWEB_HOME = settings.MEMORYWEB_HOME.with_name("Application Support")
    assert store.check_store().health == "ok"
    settings.MEMORYWEB_HOME.chmod(0o750)
    assert shlex.split(store.check_store().mend) == ["chmod", "700", str(settings.MEMORYWEB_HOME)]
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=42e6))
    assert store.check_store().detail == "Its disk has only 42 MB free."


def test_the_queue_that_lacks_a_worker_is_named_with_what_waits(db):
    beat("a", "extract")
    Job.objects.create(kind="forget")
    Source.objects.create(key="new", path="/example/new.md")
    finding = services.check_worker()
    assert finding.detail == (
        "No worker is on questions. Jobs waiting: 1. Files waiting: 1. "
        "Something is not yet wholly forgotten."
    )
    assert finding.mend.endswith("--queue questions`.")


def test_under_the_service_no_worker_is_no_fault(db, monkeypatch):
    monkeypatch.setattr("memoryweb.watching.is_running", lambda: True)
    assert (services.check_worker().health, connecting.check_service().health) == ("ok", "ok")


def test_watched_folders_with_no_service_are_a_warning(db, monkeypatch):
    monkeypatch.setattr("memoryweb.connect.service.service", lambda launcher: None)
    Folder.objects.create(path="/example/notes")
    finding = connecting.check_service()
    assert finding.health == "warning" and "`memoryweb watch`" in finding.mend


@pytest.mark.parametrize(
    ("fields", "detail"),
    [
        ({"budget": 0}, "This month's budget is spent."),
        ({"halted": "No credit."}, "Extraction waits: No credit."),
    ],
)
def test_a_model_that_is_on_but_cannot_work_is_a_warning(db, monkeypatch, fields, detail):
    monkeypatch.setenv("MEMORYWEB_ANTHROPIC_API_KEY", "not-a-real-key")
    ModelSettings(pk=1, extraction=True, **fields).save()
    finding = services.check_key()
    assert (finding.health, finding.detail) == ("warning", detail)
