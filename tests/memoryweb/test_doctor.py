"""`doctor` notices each fault, and its advice mends it."""

import socket

import pytest
from django.db import connection

from claims.jobs.workers import beat
from claims.models import Claim, Job, Preferences, Tally
from claims.models.ledger import ModelSettings
from claims.store.fulltext import containing
from memoryweb.doctor import folder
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
