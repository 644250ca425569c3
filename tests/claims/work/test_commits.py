"""Commits from a real repository, joined to the sessions that made them."""

from datetime import date

import pytest

from claims.ingest.git import ingest_git
from claims.work.edits import hide, retitle
from claims.work.rebuild import refresh
from claims.work.sessions import sessions
from tests.claims.ingest.test_git import repo  # noqa: F401
from tests.claims.work.sessions import Session, shipped, texts, work
from tests.factories import window

pytestmark = pytest.mark.django_db

TABLE, SORT = "Add the fig table", "Sort varieties by ripeness"


@pytest.fixture
def figs(repo):  # noqa: F811
    """A branch with two commits that a session made, and `main` checked out."""
    repo.commit("Plant the orchard rows", day=1)
    repo.git("switch", "-c", "ada/figs")
    repo.commit(TABLE)
    repo.commit(SORT)
    repo.git("switch", "main")
    repo.session = shipped("a", TABLE, "2026-03-02T09:04", "ada/figs", root=repo.root)
    repo.session.ask("more").edit("a.py").commit(SORT)
    return repo


def told(during="2026-03-02..2026-03-31"):
    return [
        (its.state, its.sessions, [its.title.removesuffix(" (#7)"), *texts(its.points)])
        for its in work(during)
    ]


@pytest.mark.parametrize("git_first", [False, True])
@pytest.mark.parametrize(
    ("steps", "state"),
    [
        ([], "done"),
        ([("switch", "ada/figs"), ("commit", "--amend", "-m", "Order by softness")], "done"),
        ([("merge", "ada/figs")], "merged"),
        ([("merge", "--no-ff", "ada/figs", "-m", "Merge branch 'ada/figs'")], "merged"),
        ([("cherry-pick", "main..ada/figs")], "merged"),
        ([("merge", "--squash", "ada/figs"), ("commit", "-m", f"{TABLE} (#7)")], "merged"),
        ([("merge", "--squash", "ada/figs"), ("commit", "--no-edit")], "merged"),
    ],
)
def test_a_sessions_commits_are_told_once_however_they_were_rewritten(
    figs, steps, state, git_first
):
    for step in steps:
        figs.git(*step, day=5)
    readings = [figs.session.save, lambda: ingest_git([figs.root])]
    for read in readings[::-1] if git_first else readings:
        read()
        work()
    assert told() == [(state, ("a",), [TABLE, SORT])]
    assert [its.id for its in sessions(window("2026-03-01..2026-03-31"))] == ["a"]


@pytest.mark.parametrize(("merges", "state"), [(False, "done"), (True, "merged")])
def test_a_rebase_between_two_readings_doubles_no_commit(figs, merges, state):
    figs.session.save()
    ingest_git([figs.root])
    work()
    figs.commit("Oil the pump bearings", day=4)
    figs.git("rebase", "main", "ada/figs", day=5)
    figs.git("switch", "main")
    if merges:
        figs.git("merge", "ada/figs", day=5)
    ingest_git([figs.root])
    assert told() == [(state, ("a",), [TABLE, SORT]), ("merged", (), ["Oil the pump bearings"])]


def test_work_becomes_merged_when_the_repository_is_read_again(figs):
    figs.session.propose("Figs by variety").save()
    ingest_git([figs.root])
    assert [state for state, *_ in told()] == ["open"]
    figs.git("merge", "ada/figs", day=5)
    ingest_git([figs.root])
    assert [state for state, *_ in told()] == ["merged"]


def test_commits_that_no_session_made_are_pieces_of_their_own(figs):
    for subject in ("Draw the frost map", "Oil the pump bearings", "Label the frost map", "wip"):
        figs.commit(subject, day=6)
    ingest_git([figs.root])
    assert sorted(told()) == [
        ("done", (), [TABLE, SORT]),
        ("merged", (), ["Draw the frost map", "Label the frost map"]),
        ("merged", (), ["Oil the pump bearings"]),
    ]
    assert len(work(agent="git")) == 4 and work(agent="codex") == []


def test_a_long_history_is_told_when_it_is_asked_for(figs, monkeypatch):
    monkeypatch.setattr("claims.work.rebuild._LONG_HISTORY", 0)
    monkeypatch.setattr("claims.models.Preferences.today", lambda self: date(2031, 1, 1))
    ingest_git([figs.root])
    assert refresh() == 0
    assert told() == [("done", (), [TABLE, SORT])]


def test_a_commit_made_by_hand_joins_the_session_that_changed_its_files(repo):  # noqa: F811
    changed = f"file{repo.minute}"
    repo.commit("Shift the southern calendar")
    for name, file in (("a", changed), ("b", "pump.py")):
        Session(name, "2026-03-02T08:00", root=repo.root).ask("go").edit(file).say("Done.").save()
    ingest_git([repo.root])
    assert sorted(told()) == [
        ("done", ("b",), ["Changed pump.py"]),
        ("merged", ("a",), ["Shift the southern calendar"]),
    ]


@pytest.mark.parametrize(
    "steps",
    [
        [("merge", "--squash", "ada/figs"), ("commit", "-m", "Grow them (#7)")],
        [
            ("switch", "ada/figs"),
            ("reset", "--soft", "HEAD~1"),
            ("commit", "--amend", "--no-edit"),
            "read",
            ("switch", "main"),
            ("merge", "ada/figs"),
        ],
    ],
)
def test_squashed_work_whose_branch_is_gone_is_one_merged_piece(figs, steps):
    for step in ["read", *steps, ("branch", "-D", "ada/figs"), "read"]:
        ingest_git([figs.root]) if step == "read" else figs.git(*step, day=5)
    ((state, _, lines),) = told()
    assert state == "merged" and {TABLE, SORT} <= {*lines}


def test_the_owners_edits_outlast_a_reword(repo):  # noqa: F811
    repo.commit("Add a secret side project")
    ingest_git([repo.root])
    hide(retitle(work()[0].id, "My sonar"))
    repo.git("commit", "--amend", "-m", "Add a depth sounder")
    ingest_git([repo.root])
    assert work() == []
    assert [piece.title for piece in work(hidden=True)] == ["My sonar"]


def test_a_branch_of_unnamed_commits_is_named_for_itself(repo):  # noqa: F811
    repo.commit("Plant the orchard rows", day=1)
    repo.git("switch", "-c", "feat/hail-nets")
    repo.commit("wip")
    repo.commit("WIP: more", day=3)
    ingest_git([repo.root])
    assert told() == [("done", (), ["Hail nets"])]
