"""A store, a backup and an export that the first release made open whole."""

import gzip
import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from claims.backup.copying import copy_rows, opened
from claims.ingest import watch
from claims.ingest.pipeline import ingest
from claims.ingest.register import source_key
from claims.models import Claim, Job, Preferences, Project, Ruling, Source, Subject, Turn
from claims.models.overrides import Override
from claims.models.sources import READING
from tests.factories import FIXTURES, claim, say
from tests.released.sources import write_sources
from tests.servers import MANAGE

RELEASED = FIXTURES / "released"
FACTS = json.loads((RELEASED / "facts.json").read_text())
in_process = pytest.mark.django_db(transaction=True)

# Runs a command, and kills itself at the statement that has these words.
KILLED_AT = """
import os, signal, sys
sys.path.insert(0, {root!r})
from django.db.backends.utils import CursorWrapper
execute = CursorWrapper._execute
def fatal(self, sql, *rest):
    if {words!r} in sql and self.db.alias == "default":
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(self, sql, *rest)
CursorWrapper._execute = fatal
from memoryweb.cli import main
sys.exit(main())
"""


def unpacked(name, folder):
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(gzip.decompress((RELEASED / f"{name}.gz").read_bytes()))
    return folder / name


def facts():
    claims = {
        c.key: [c.text, c.status, c.verdict, c.anchor and c.anchor.to_json()]
        for c in Claim.objects.all()
    }
    rulings = {
        r.key: [r.verdict, sorted(m.key for m in r.mentions.all())] for r in Ruling.objects.all()
    }
    return {"claims": claims, "rulings": rulings}


def assert_decisions_stand():
    assert Project.objects.get(name="recipe-box").excluded
    assert Project.objects.get(root="/home/dev/tidewatch").name == "tides"
    assert Subject.objects.get(renamed=True).name == "Meera Rao"
    assert (Override.objects.get().becomes, Preferences.load().date_order) == ("undated", "dmy")
    say("Yesterday I visited the clinic in Zanzibar.", "2026-03-02")
    assert not Turn.objects.filter(text__icontains="zanzibar")


@pytest.fixture
def restored(command, tmp_path):
    assert command("restore", unpacked("backup.sqlite3", tmp_path)).status == 0


@in_process
def test_the_backup_restores_whole_and_its_job_runs(restored, run_jobs):
    assert facts() == FACTS
    assert ("validity", "done") in [(job.kind, job.state) for job in run_jobs()]
    assert_decisions_stand()


@in_process
def test_the_export_imports_whole(command, tmp_path):
    report = command("import", unpacked("export.jsonl", tmp_path), "--json").json
    assert (report["added"], report["notes"], report["forgotten_there"]) == (42, [], None)
    assert facts() == FACTS
    assert {turn.agent for turn in Turn.objects.filter(voice="coding")} == {"claude-code"}
    assert Turn.objects.filter(tool__kind="shell").exists()
    assert_decisions_stand()


def install_released_store(server, folder):
    """On PostgreSQL, the release's schema is made and the store's rows are copied into it."""
    store = unpacked("store.sqlite3", server.home if connection.vendor == "sqlite" else folder)
    if connection.vendor == "sqlite":
        return
    from django.db import connections
    from django.db.migrations.executor import MigrationExecutor

    name = server.environment["DATABASE_URL"].rpartition("/")[2]
    connections["old"] = old = type(connections["default"])(
        {**connection.settings_dict, "NAME": name}, "old"
    )
    with closing(sqlite3.connect(store)) as file:
        applied = file.execute("SELECT app, name FROM django_migrations").fetchall()
    try:
        from django.core.management.color import no_style
        from django.db import transaction

        models = MigrationExecutor(old).migrate(applied).apps.get_models(include_auto_created=True)
        with opened(store) as copy, transaction.atomic("old"), old.cursor() as cursor:
            for model in models:
                copy_rows(model._base_manager.using(copy.alias), old)
            for statement in old.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
    finally:
        old.close()
        del connections["old"]


@in_process
def test_the_store_opens_whole_though_its_upgrade_is_killed(unstarted_server, tmp_path, command):
    store = unstarted_server
    install_released_store(store, tmp_path)
    for words in ('CREATE TABLE "claims_copy"', '"former_keys"'):
        program = KILLED_AT.format(root=str(Path(MANAGE).parent), words=words)
        killed = subprocess.run(
            [sys.executable, "-c", program, "query"], env=store.environment, capture_output=True
        )
        assert killed.returncode == -signal.SIGKILL
        assert b"Upgrading the store: step 1 of" in killed.stderr
    assert store.run("backup", tmp_path / "upgraded").returncode == 0
    with closing(sqlite3.connect(store.home / "before-migration.sqlite3")) as before:
        assert {*before.execute("SELECT name FROM django_migrations")} == {("0001_initial",)}
    command("restore", tmp_path / "upgraded")
    assert facts() == FACTS
    assert Job.objects.filter(kind="validity", state="queued").exists()
    assert_decisions_stand()


def assert_brought_up_to_date():
    now = facts()
    assert now["rulings"] == FACTS["rulings"]
    for word in ("bike", "shed", "lamp", "rug", "started at kestrel", "moved", "cat", "causeway"):
        (found,) = (
            c for c in Claim.objects.exclude(topic="report") if f" {word}" in c.text.lower()
        )
        _, status, verdict, anchor = FACTS["claims"][found.key]
        assert (found.status, found.verdict) == (status, verdict)
        assert str(found.start or "") == (anchor["start"] if anchor else "")
    assert not Claim.objects.filter(text__startswith="The user rewired")  # an agent said that
    assert not Turn.objects.filter(text__iregex="zanzibar|quokka")
    assert set(Source.objects.values_list("reading", "state")) == {(READING, "done")}


@in_process
def test_turns_whose_files_are_gone_are_extracted_again_by_the_worker(restored, run_jobs):
    Job.objects.all().delete()
    watch.tend()
    assert {job.state for job in run_jobs()} == {"done"}
    assert_brought_up_to_date()
    assert "misread" in Source.objects.get(path__contains="specstory").problems[0]["message"]
    assert not Source.objects.exclude(missing_at=None).filter(turns=None)
    watch.tend()
    assert run_jobs() == []


@in_process
def test_files_that_still_exist_are_read_again_by_any_ingest(restored, tmp_path):
    write_sources(here := tmp_path / "sources")
    for source in Source.objects.filter(path__startswith="/home/dev/sources/").exclude(
        kind="import"
    ):
        path = here / source.path.removeprefix("/home/dev/sources/")
        stamp = {"size": path.stat().st_size, "mtime_ns": path.stat().st_mtime_ns}
        Source.objects.filter(pk=source.pk).update(path=path, key=source_key(path), **stamp)
    Source.objects.filter(path__endswith="talk.jsonl").update(state="skipped")
    Turn.objects.filter(text__contains="moved to Mumbai").update(extractor="claude")
    assert not Turn.objects.filter(role="signal")

    (other := tmp_path / "2026-11-02.md").write_text("I baked a pie today.\n")
    report = ingest([other])
    assert (report.read, report.read_again, report.problems) == (1, 12, [])
    assert_brought_up_to_date()
    assert Turn.objects.filter(role="signal", project__name="tides").exists()
    assert not Turn.objects.filter(role="signal", project__name="recipe-box")  # it is excluded
    moved = claim("moved").mentions.get().turn
    assert (moved.extractor, str(moved.entry_first)) == ("claude", "2026-06-09")
    assert ingest([other]).read_again == 0
