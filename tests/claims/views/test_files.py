"""The list of files, the progress of reading them, and the folders that are watched."""

import pytest

from claims.models import Folder, Job, Source
from claims.views.sources import files
from tests.claims.views.showing import link, words

PROBLEM = [{"line": 0, "message": "Not <JSON>."}]
FILES = {
    "read": {},
    "waiting": {"state": "pending"},
    "failed": {"state": "failed", "problems": PROBLEM},
    "partly": {"problems": PROBLEM},
    "skipped": {"state": "skipped", "problems": PROBLEM},
    "undated": {"undated": True},
    "dated-by-hand": {"undated": True, "said": "2026-10-06"},
}


def stored(*names):
    """The first is the newest."""
    for age, name in enumerate(names):
        usual = {"state": "done", "kind": "chat", "mtime_ns": 99 - age}
        Source.objects.create(key=name, path=f"/example/{name}.jsonl", **usual | FILES[name])


def listed(answer):
    return [source.key for source in answer.context["listed"]]


def test_each_view_has_its_own_files_newest_first(owner):
    stored(*FILES)
    views = ("all", "waiting", "problems", "undated", "skipped")
    assert {show: listed(owner.get("/sources/files/", {"show": show})) for show in views} == {
        "all": list(FILES),
        "waiting": ["waiting"],
        "problems": ["failed", "partly"],
        "undated": ["undated"],
        "skipped": ["skipped"],
    }
    assert "one of all, waiting" in owner.get("/sources/files/?show=odd").text


def test_a_search_is_for_plain_text_and_lasts_through_pages_and_views(owner, monkeypatch):
    monkeypatch.setattr(files, "PAGE_OF_FILES", 1)
    stored(*FILES)
    assert listed(owner.get("/sources/files/", {"text": "%"})) == []
    first = owner.get("/sources/files/?text=DATED").text
    second = owner.get(f"/sources/files/{link(first, 'Next')}")
    assert listed(second) == ["dated-by-hand"] and "dated 2026-10-06 by you" in second.text
    assert link(second.text, "Undated") == "?text=DATED&show=undated"


@pytest.mark.parametrize(
    ("names", "heading"),
    [
        (["read", "skipped"], "Up to date 0 claims from 1 file · 1 skipped"),
        (["read", "failed", "waiting"], "Reading: 2 of 3 files"),
        (["read", "failed"], "1 file could not be read"),
        (["skipped"], "No file could be read"),
    ],
)
def test_the_heading_never_says_up_to_date_of_what_was_not_read(owner, names, heading):
    stored(*names)
    assert words(owner.get("/sources/progress/").text).startswith(heading)


def test_polling_answers_only_when_something_has_changed(owner):
    stored("waiting")
    poll = {"stamp": owner.get("/sources/progress/").context["stamp"]}
    assert owner.get("/sources/progress/", poll).status_code == 204
    Job.objects.create(kind="read-sources", state="failed", error="The worker died.")
    shown = owner.get("/sources/progress/", poll).text
    assert "Reading stopped: The worker died." in shown and "Retry all" in shown


def test_retry_all_takes_up_what_failed_and_leaves_what_was_read(owner):
    stored("read", "failed", "skipped")
    owner.post("/sources/retry/")
    assert dict(Source.objects.values_list("key", "state")) == {
        "read": "done",
        "failed": "pending",
        "skipped": "skipped",
    }


def test_a_folder_is_watched_once_by_its_full_path_and_can_be_let_go(owner, home):
    (home / "my notes").mkdir()
    for typed in ("~/my notes", f" {home}/my notes/ "):
        assert owner.post("/sources/folders/", {"path": typed}).url == "/sources/"
    folder = Folder.objects.get()
    assert folder.path == str(home.resolve() / "my notes")
    assert "No transcript, note or chat has been found" in owner.get("/sources/").text
    for _ in range(2):  # a double click
        assert owner.post(f"/sources/folders/{folder.pk}/remove/").url == "/sources/"
    assert not Folder.objects.exists()


@pytest.mark.parametrize(
    ("path", "fields", "status"),
    [
        ("/sources/retry/", {"source": "7"}, 404),
        ("/sources/retry/", {"source": "seven"}, 400),
        ("/sources/missing/", {"withdraw": "7"}, 404),
        ("/sources/files/7/date/", {"said": "2026-10-06"}, 404),
        ("/sources/projects/7/exclude/", {"excluded": "yes"}, 404),
    ],
)
def test_a_stale_or_mistyped_button_is_refused(owner, path, fields, status):
    assert owner.post(path, fields).status_code == status
