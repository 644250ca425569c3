"""Watched folders are looked at cheaply, and no change is missed."""

import sqlite3
import time
from contextlib import closing

import pytest

from claims.ingest import changes, watch
from claims.models import Folder, Source
from claims.store import epoch
from tests.claims.sources.agents.samples import opencode_database
from tests.claims.sources.files import write

pytestmark = pytest.mark.django_db


@pytest.fixture
def notes(tmp_path):
    write(tmp_path / "notes" / "deep" / "a.md", "Sold the bike.\n")
    opencode_database(tmp_path / "notes" / "opencode.db")
    return tmp_path / "notes"


@pytest.fixture
def look(notes, monkeypatch):
    """Gives the names of the files that a look made pending."""
    monkeypatch.setattr(changes, "SHARE_OF_A_CORE", float("inf"))
    monkeypatch.setattr(changes, "_REREAD_BYTES_A_SECOND", float("inf"))
    watch.add_folder(str(notes))
    watcher = changes.Changes()

    def pending():
        Source.objects.update(state=Source.State.DONE, kind="note")
        watcher.look()
        time.sleep(0.01)  # a folder's time moves in ticks of the kernel's clock
        paths = Source.objects.filter(state=Source.State.PENDING).values_list("path", flat=True)
        return sorted(path.rpartition("/")[2] for path in paths)

    pending()
    return pending


def test_while_nothing_changes_the_store_is_hardly_asked(look, django_assert_num_queries):
    with django_assert_num_queries(2 + 2):  # the test's own, the epoch and the folders
        assert look() == []


def test_a_changed_a_new_and_a_deleted_file_are_noticed(notes, look):
    write(notes / "deep" / "a.md", "Sold the old bike.\n")
    assert look() == ["a.md"]
    write(notes / "deep" / "deeper" / "b.md", "Ran.\n")
    assert look() == ["b.md"]
    (notes / "deep" / "a.md").unlink()
    look()
    assert not Source.objects.filter(path__endswith="a.md", missing_at=None).exists()


def test_a_database_that_changed_only_in_its_log_is_noticed(notes, look):
    with closing(sqlite3.connect(notes / "opencode.db", isolation_level=None)) as client:
        for title in ("One", "Two"):
            client.execute("UPDATE session SET title = ?", [title])
            assert look() == ["opencode.db"]
            assert look() == []


def test_a_folder_that_goes_and_comes_back_is_followed(notes, look):
    away = notes.rename(notes.with_name("away"))
    look()
    assert "cannot be opened" in Folder.objects.get().error
    write(away.rename(notes) / "c.md", "Ran.\n")
    assert "c.md" in look()
    assert Folder.objects.get().error == ""


def test_after_a_restore_everything_is_looked_at_again(look):
    Source.objects.all().delete()
    epoch.advance()
    assert look() == ["a.md", "opencode.db"]


def test_a_costly_look_is_followed_by_a_rest(notes, look, monkeypatch):
    monkeypatch.setattr(changes, "SHARE_OF_A_CORE", 1e-9)
    look()
    write(notes / "b.md", "Ran.\n")
    assert look() == []


def test_a_large_file_that_keeps_changing_waits_and_is_not_lost(notes, look, monkeypatch):
    now = time.monotonic()
    monkeypatch.setattr(changes, "_REREAD_BYTES_A_SECOND", 1)
    write(notes / "b.md", "x" * 100)
    assert look() == ["b.md"]
    write(notes / "b.md", "x" * 101)
    assert look() == []
    monkeypatch.setattr(time, "monotonic", lambda: now + 200)
    assert look() == ["b.md"]
