"""`backup` and `restore`, and the backup before a migration."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection, connections
from django.db.migrations.loader import MigrationLoader

from claims.ingest.pipeline import ingest
from claims.jobs import enqueue
from claims.models import Claim, Job, Preferences
from claims.models.ledger import Charge
from claims.store.fulltext import containing
from tests.factories import FIXTURES, chat_line, claim, say
from tests.servers import MANAGE, Server, wait_for

in_process = pytest.mark.django_db(transaction=True)

LATER_RELEASE = """
import sys
sys.path.insert(0, {root!r})
import claims.migrations
claims.migrations.__path__.append({folder!r})
import django.db.migrations.loader as loader
loader.reload = lambda package: package  # which would drop the added folder
from memoryweb.cli import main
sys.exit(main())
"""


def contents():
    models = apps.get_models(include_auto_created=True)
    kept = (model for model in models if model.__name__ not in ("Epoch", "Segment"))
    return {model.__name__: list(model.objects.order_by("pk").values_list()) for model in kept}


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


@in_process
def test_every_row_comes_back_and_the_store_works_on(command, tmp_path):
    ingest([FIXTURES / "claude-code/projects"])
    say("I moved to Zürich yesterday.", "2026-10-08T10:00:00.123456+05:30")
    backup = command("backup", tmp_path, "--json").json["file"]
    before = contents()
    assert [path.stat().st_mode & 0o077 for path in tmp_path.iterdir()] == [0]
    say("I moved to Oslo today.", "2026-11-08")
    changed = contents()

    restored = command("restore", backup, "--json").json
    assert contents() == before
    assert (restored["claims"], restored["forgotten_since"]) == (len(before["Claim"]), False)
    say("I sold the bike today.", "2026-11-09")
    assert Claim.objects.filter(containing("bike")).count() == 1
    assert not Claim.objects.filter(containing("Oslo"))

    assert command("restore", restored["previous"]).status == 0
    assert contents() == changed


@in_process
def test_a_restore_keeps_the_ledger_and_the_offline_switch_and_warns(command, tmp_path):
    say("I sold the bike today.", "2026-11-09")
    Job.objects.filter(pk=enqueue("redate").pk).update(state="running", lease="x", attempts=1)
    command("backup", tmp_path / "b")
    Charge.objects.create(purpose="answer", model="m", price={}, reserved=5, cost=5)
    Preferences(pk=1, offline=True).save()
    command("forget", "--claim", claim("bike").key, "--yes")
    assert "forgot after this backup" in command("restore", tmp_path / "b").err
    assert (Charge.objects.get().cost, Preferences.load().offline) == (5, True)
    assert Job.objects.values_list("state", "lease").get(kind="redate") == ("queued", "")


@in_process
def test_money_spent_here_stays_spent_after_restoring_another_stores_backup(command, tmp_path):
    def charge(pk, cost):
        Charge.objects.create(pk=pk, purpose="answer", model="m", price={}, reserved=9, cost=cost)

    charge(500, 1)
    command("backup", tmp_path / "theirs")
    Charge.objects.all().delete()
    charge(1, 7)
    for _ in range(2):
        command("restore", tmp_path / "theirs")
        assert sorted(Charge.objects.values_list("cost", flat=True)) == [1, 7]


@in_process
def test_a_bad_backup_changes_nothing(command, tmp_path):
    say("I sold the bike today.", "2026-11-09")
    command("backup", tmp_path / "newer")
    whole, before = (tmp_path / "newer").read_bytes(), contents()
    (tmp_path / "cut").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "empty").touch()
    (tmp_path / "export").write_text('{"text": "A claim."}\n' * 50)
    sql(tmp_path / "other", "CREATE TABLE django_migrations (app, name)")
    sql(tmp_path / "newer", "UPDATE django_migrations SET name = '9999' WHERE id = 1")
    causes = {"cut": "damaged", "empty": "no backup", "export": "`import`", "other": "other"}
    for name, cause in {
        **causes,
        "newer": "newer Memoryweb",
        "none": "no file",
        "": "no file",
    }.items():
        ran = command("restore", tmp_path / name)
        assert (ran.status > 0, cause in ran.err) == (True, True), name
    assert contents() == before


@in_process
def test_a_backup_replaces_no_file_unasked(command, tmp_path):
    (tmp_path / "b").write_text("mine")
    assert command("backup", tmp_path / "b").status == 2
    assert (tmp_path / "b").read_text() == "mine"
    assert command("backup", tmp_path / "b", "--overwrite").status == 0
    assert "no folder" in command("backup", tmp_path / "none/b").err
    if connection.vendor == "sqlite":
        assert command("backup", connection.settings_dict["NAME"], "--overwrite").status == 2


def test_both_work_while_serving_and_a_backup_restores_on_sqlite(server, tmp_path):
    def ingest_line(text):
        (tmp_path / "chat.jsonl").write_text(chat_line(text, "2026-10-08"))
        assert server.run("ingest", tmp_path / "chat.jsonl").returncode == 0

    def shown():
        return [hit["text"] for hit in server.call("/api/v1/query?on=2026-10-08")[1]["hits"]]

    ingest_line("I sold the bike today.")
    first = shown()
    assert server.run("backup", tmp_path / "b").returncode == 0
    ingest_line("I bought a lamp today.")
    assert len(shown()) == 2
    assert server.run("restore", tmp_path / "b").returncode == 0
    assert shown() == first
    asked = server.call("/api/v1/questions", {"question": "When did I sell the bike?"})[1]["id"]
    wait_for(lambda: server.call(f"/api/v1/questions/{asked}")[1]["state"] == "done")

    elsewhere = {"MEMORYWEB_HOME": str(tmp_path / "new"), "DATABASE_URL": ""}
    other = Server(server.environment | elsewhere, tmp_path / "log")
    (tmp_path / "new").mkdir()
    (tmp_path / "new/store.sqlite3").write_text("not a database" * 100)
    assert "damaged.sqlite3" in other.run("restore", tmp_path / "b").stdout
    assert "sold the bike" in other.run("query", "bike").stdout


def test_a_migration_backs_up_first_and_that_backup_can_be_restored(unstarted_server, tmp_path):
    """A later release is this one with one more migration."""
    store, later = unstarted_server, tmp_path / "later"
    (tmp_path / "chat.jsonl").write_text(chat_line("I sold the bike today.", "2026-10-08"))
    store.run("ingest", tmp_path / "chat.jsonl")
    released = store.program
    later.mkdir()
    last = MigrationLoader(None).graph.leaf_nodes("claims")
    (later / "9999_later.py").write_text(
        "from django.db import migrations\n"
        f"class Migration(migrations.Migration):\n    dependencies = {last!r}\n"
    )
    program = LATER_RELEASE.format(root=str(Path(MANAGE).parent), folder=str(later))
    store.program = [sys.executable, "-c", program]
    query = "query", "--on", "2026-10-08"
    assert "bike" in store.run(*query).stdout
    backup = store.home / "before-migration.sqlite3"
    assert sql(backup, "SELECT count(*) FROM claims_claim") == [(1,)]
    assert not sql(backup, "SELECT * FROM django_migrations WHERE name = '9999_later'")
    assert store.run("restore", backup).returncode == 0
    assert "bike" in store.run(*query).stdout

    store.program = released
    files = {path: path.read_bytes() for path in store.home.glob("*.sqlite3")}
    for refused in query, ("restore", backup), ("serve", "--port", 0, "--no-browser"):
        assert "newer Memoryweb" in store.run(*refused).stderr
    assert {path: path.read_bytes() for path in store.home.glob("*.sqlite3")} == files


@pytest.mark.parametrize(
    "table", ["orders (id integer)", "django_migrations (app text, name text)"]
)
def test_no_table_is_made_in_another_programs_database(unstarted_server, table):
    store, name = unstarted_server, table.split()[0]
    if connection.vendor == "sqlite":
        store.home.mkdir()
        theirs = sqlite3.connect(store.home / "store.sqlite3", isolation_level=None)
        listing = "SELECT name FROM sqlite_master"
    else:
        import psycopg

        theirs = psycopg.connect(store.environment["DATABASE_URL"], autocommit=True)
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    with closing(theirs):
        theirs.execute(f"CREATE TABLE {table}")
        if name == "django_migrations":
            theirs.execute("INSERT INTO django_migrations VALUES ('shop', '0001_initial')")
        ran = store.run("query")
        assert (ran.returncode, "another program's tables" in ran.stderr) == (2, True)
        assert theirs.execute(listing).fetchall() == [(name,)]


READ_ONLY = """
import os, sys
sys.path.insert(0, {root!r})
os.access = lambda path, mode, **_: not mode & os.W_OK  # permissions would not stop root
from memoryweb.cli import main
sys.exit(main())
"""


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's files are its own")
def test_a_read_only_store_can_be_queried_and_backed_up(unstarted_server, tmp_path):
    store, chat = unstarted_server, tmp_path / "chat.jsonl"
    chat.write_text(chat_line("I sold the bike today.", "2026-10-08"))
    store.run("ingest", chat)
    store.program = [sys.executable, "-c", READ_ONLY.format(root=str(Path(MANAGE).parent))]
    before = (store.home / "store.sqlite3").read_bytes()
    assert "bike" in store.run("query", "--on", "2026-10-08").stdout
    assert store.run("backup", tmp_path / "b").returncode == 0
    assert sql(tmp_path / "b", "SELECT count(*) FROM claims_claim") == [(1,)]
    chat.write_text(chat_line("I baked a pie today.", "2026-10-08"))
    assert "read-only" in store.run("ingest", chat).stderr
    assert (store.home / "store.sqlite3").read_bytes() == before


def test_the_draft_of_a_killed_process_is_removed_and_a_living_ones_is_not(command, settings):
    ended = subprocess.Popen(["true"])
    ended.wait()
    settings.MEMORYWEB_HOME.mkdir()
    for pid in (ended.pid, os.getpid()):
        (settings.MEMORYWEB_HOME / f"before-restore.sqlite3.memoryweb-{pid}-a1.part").touch()
    command("query")
    (left,) = settings.MEMORYWEB_HOME.glob("*.part")
    assert f"-{os.getpid()}-" in left.name


def test_a_new_store_is_the_same_as_one_that_every_migration_made(db, unstarted_server):
    def described(database):
        about = database.introspection
        with database.cursor() as cursor:
            return {
                table: (
                    {
                        (c.name, c.type_code, c.null_ok)
                        for c in about.get_table_description(cursor, table)
                    },
                    sorted(
                        str([c[part] for part in ("columns", "unique", "index", "foreign_key")])
                        for c in about.get_constraints(cursor, table).values()
                    ),
                )
                for table in about.table_names(cursor)
            }

    assert unstarted_server.run("query", "--on", "today").returncode == 0
    url = unstarted_server.environment.get("DATABASE_URL")
    name = url.rpartition("/")[2] if url else unstarted_server.home / "store.sqlite3"
    new = type(connections["default"])({**connection.settings_dict, "NAME": name}, "default")
    try:
        assert described(new) == described(connection)
    finally:
        new.close()
    assert [model for model in apps.get_models() if model.objects.exists()] == []
