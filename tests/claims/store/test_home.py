"""The store's folder and the drafts in it are the owner's alone, and leave nothing behind."""

import os
import subprocess

import pytest

from claims.errors import MemorywebError
from claims.store.home import draft_of, make_home, remove_stale_drafts


def mode(path):
    return path.stat().st_mode & 0o777


@pytest.fixture
def ended_process():
    with subprocess.Popen(["true"]) as process:
        return process.pid


def test_a_new_folder_is_closed_to_others():
    assert mode(make_home()) == 0o700


def test_an_empty_folder_that_the_owner_made_is_closed_too(settings):
    settings.MEMORYWEB_HOME.mkdir(mode=0o755)
    assert mode(make_home()) == 0o700


def test_a_folder_that_holds_other_things_keeps_its_mode(settings):
    (settings.MEMORYWEB_HOME / "photos").mkdir(parents=True)
    settings.MEMORYWEB_HOME.chmod(0o755)
    assert mode(make_home()) == 0o755


def test_a_file_in_the_folders_place_is_named_with_the_way_out(settings):
    settings.MEMORYWEB_HOME.write_text("")
    with pytest.raises(MemorywebError, match=r"Cannot keep the store in .*store: .*MEMORYWEB_HOME"):
        make_home()


def test_a_draft_is_private_and_goes_when_its_writer_fails(tmp_path):
    with pytest.raises(OSError), draft_of(tmp_path / "backup.sqlite3") as draft:
        assert (draft.parent, mode(draft)) == (tmp_path, 0o600)
        raise OSError("No space left on device")
    assert list(tmp_path.iterdir()) == []


def test_a_draft_that_took_its_targets_place_stays(tmp_path):
    with draft_of(target := tmp_path / ("n" * 250)) as draft:
        draft.write_text("whole")
        draft.replace(target)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["whole"]


def test_only_the_drafts_of_ended_processes_are_removed(tmp_path, ended_process):
    stale = [f"a.memoryweb-{ended_process}-x1.part{end}" for end in ("", "-wal", "-journal")]
    kept = [f"a.memoryweb-{os.getpid()}-x1.part", "film.part", f"a.memoryweb-{ended_process}.txt"]
    for name in (*stale, *kept):
        (tmp_path / name).touch()

    remove_stale_drafts(tmp_path)

    assert sorted(os.listdir(tmp_path)) == sorted(kept)
