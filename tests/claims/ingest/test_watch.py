"""Watched folders, and files that were dropped on the page."""

import os
import time

import pytest

from claims.errors import InputError
from claims.ingest import uploads, watch
from claims.ingest.pipeline import ingest
from claims.ingest.register import sources_under
from claims.models import Folder, Job, Source
from claims.progress import unwatched
from tests.claims.ingest.histories import BIKE, PIE, note, texts

pytestmark = pytest.mark.django_db


def read():
    Job.objects.all().delete()
    return watch.read_pending(unwatched)


def held():
    return [path.name for path in uploads.folder(uploads.TO_READ).rglob("*") if path.is_file()]


def age(path, seconds):
    os.utime(path, (then := time.time() - seconds, then))


@pytest.mark.parametrize("form", ["{}", "  {}/  ", "'{}'", '"{}"', "~/notes", "{}/../notes"])
def test_a_path_as_people_paste_it_names_one_folder(home, form):
    (folder := home.resolve() / "notes").mkdir()
    watch.add_folder(str(folder))
    watch.add_folder(form.format(folder))
    assert list(Folder.objects.values_list("path", flat=True)) == [str(folder)]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("notes", "full path"),
        ("", "full path"),
        ("~/nowhere", "No such file"),
        ("~/a\0b", "cannot be opened"),
        ("~/pipe", "neither a folder nor a regular file"),
        ("~/package.json", "package.json is in no known format"),
    ],
)
def test_what_cannot_be_watched_is_refused_with_its_cause(home, path, cause):
    os.mkfifo(home / "pipe")
    (home / "package.json").write_text('{"name": "beds"}')
    with pytest.raises(InputError, match=cause):
        watch.add_folder(path)
    assert not Folder.objects.exists()


def test_an_empty_folder_says_so_until_something_comes(tmp_path):
    folder = watch.add_folder(str(tmp_path))
    assert "no transcript, note or chat" in Folder.objects.get().error
    note(tmp_path / "2026-10-09.md", PIE)
    watch.scan_folder(folder)
    assert Folder.objects.get().error == ""


def test_a_disk_that_is_unplugged_withdraws_nothing(tmp_path):
    note(tmp_path / "disk/2026-10-09.md", PIE)
    folder = watch.add_folder(str(tmp_path / "disk"))
    read()

    (tmp_path / "disk").rename(tmp_path / "away")
    watch.scan_folder(folder)
    read()

    assert "cannot be opened" in Folder.objects.get().error
    assert texts() == ["The user baked a pie."]


def test_removing_a_folder_keeps_what_was_read_and_drops_what_waits(tmp_path):
    note(tmp_path / "2026-10-09.md", PIE)
    folder = watch.add_folder(str(tmp_path))
    read()
    note(tmp_path / "2026-10-10.md", BIKE)
    watch.scan_folder(folder)

    watch.remove_folder(folder)

    assert (read()["read"], texts()) == (0, ["The user baked a pie."])


def test_a_backlog_is_read_in_shares_with_the_newest_first(tmp_path, monkeypatch):
    monkeypatch.setattr(watch, "_JOB_FILES", 1)
    note(tmp_path / "2026-10-09.md", PIE)
    note(tmp_path / "2026-10-10.md", BIKE)
    watch.add_folder(str(tmp_path))

    assert (read()["read"], texts()) == (1, ["The user sold the bike."])
    assert Job.objects.get().kind == "read-sources"


def test_a_file_larger_than_a_share_is_still_read(tmp_path, monkeypatch):
    monkeypatch.setattr(watch, "_JOB_BYTES", 1)
    note(tmp_path / "2026-10-09.md", PIE)
    watch.add_folder(str(tmp_path))
    assert read()["read"] == 1


def test_a_folder_does_not_take_in_its_namesakes(tmp_path):
    for name in ("notes", "notes-old", "n_tes", "100%"):
        note(tmp_path / name / "2026-10-09.md", f"I tidied {name} today.")
    ingest([tmp_path])
    for name in ("notes", "n_tes", "100%"):
        found = [source.path for source in sources_under(str(tmp_path / name))]
        assert found == [f"{tmp_path}/{name}/2026-10-09.md"]


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("../../diary.md", "diary.md"),
        ("C:\\Users\\ada\\diary.md", "diary.md"),
        (".diary\0.md", "diary.md"),
        ("..", "upload"),
        ("", "upload"),
        ("a" * 300 + ".md", "a" * 117 + ".md"),
        ("日" * 300 + ".md", "日" * 79 + ".md"),
    ],
)
def test_a_dropped_files_name_cannot_lead_out_of_the_store(given, kept):
    path = uploads.hold(given, [b"words"])
    assert (path.parent.parent, path.name) == (uploads.folder(uploads.TO_READ), kept)
    assert path.read_bytes() == b"words"


def test_the_same_bytes_are_one_source_but_two_imports():
    assert uploads.hold("a.md", [b"wo", b"rds"]) == uploads.hold("a.md", [b"words"])
    assert uploads.hold("a.md", [b"other"]) != uploads.hold("a.md", [b"words"])
    assert len({uploads.hold("a.jsonl", [b"{}"], uploads.TO_IMPORT) for _ in range(2)}) == 2


def test_an_upload_that_breaks_off_leaves_nothing():
    def chunks():
        yield b"my password is "
        raise ConnectionError

    with pytest.raises(ConnectionError):
        watch.add_upload("a.md", chunks())
    assert (held(), Source.objects.count()) == ([], 0)


def test_a_file_that_a_crash_left_goes_once_it_cannot_be_arriving():
    uploads.hold("arriving.md", [b"one"])
    age(uploads.hold("left.md", [b"two"]), 2 * 3600)
    watch.add_upload("waiting.md", [b"three"])

    uploads.release_uploads()

    assert sorted(held()) == ["arriving.md", "waiting.md"]


def test_a_dropped_file_in_no_known_format_fails_and_can_be_dismissed():
    watch.add_upload("package.json", [b'{"name": "beds"}'])
    read()
    source = Source.objects.get()
    assert (source.state, held()) == ("failed", [])
    with pytest.raises(InputError, match="Drop it again"):
        watch.retry_source(source)

    watch.dismiss(source)

    assert not Source.objects.exists()


def test_a_source_that_gave_claims_cannot_be_dismissed():
    source = watch.add_upload("2026-10-09.md", [PIE.encode()])
    read()
    with pytest.raises(InputError, match="Only a dropped file that could not be read"):
        watch.dismiss(source)
    assert texts() == ["The user baked a pie."]


def test_reading_again_passes_over_dropped_and_imported_sources(tmp_path):
    ingest([on_disk := note(tmp_path / "2026-10-10.md", BIKE)])
    watch.add_upload("2026-10-09.md", [PIE.encode()])
    read()
    Source.objects.create(key="imported", path="/etc/hostname", state="done")

    watch.read_again(Source.objects.all())

    assert [source.path for source in Source.objects.filter(state="pending")] == [str(on_disk)]
