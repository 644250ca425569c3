"""The owner's commits, read from real repositories."""

import os
import shutil
import subprocess

import pytest

from claims.ingest import git as following
from claims.ingest.git import ingest_git
from claims.ingest.pipeline import ingest
from claims.models import Claim, Job, Project, Source, Turn
from tests.claims.sources.files import call, result, write

pytestmark = pytest.mark.django_db


class Repository:
    def __init__(self, root):
        self.root, self.minute = root, 0
        root.mkdir()
        self.git("init", "-b", "main")
        self.git("config", "user.email", "ada@example.org")
        self.git("config", "user.name", "Ada")

    def git(self, *arguments, day=2):
        self.minute += 1
        when = f"2026-03-{day:02}T09:{self.minute:02}:00Z"
        env = os.environ | {"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": "2026-03-28T09:00:00Z"}
        subprocess.run(["git", *arguments], cwd=self.root, env=env, check=True, capture_output=True)

    def commit(self, message, *options, day=2):
        (self.root / f"file{self.minute}").write_text(message)
        self.git("add", ".")
        self.git("commit", "-m", message, *options, day=day)

    def listing(self):
        ingest_git([self.root])
        claims = Claim.objects.order_by("said_order")
        return [(c.start.day, c.text.removesuffix(" in orchard.")) for c in claims]


@pytest.fixture
def repo(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return Repository(tmp_path.resolve() / "orchard")


@pytest.fixture
def figs(repo):
    """A branch with two commits, and `main` checked out."""
    repo.commit("Plant", day=1)
    repo.git("switch", "-c", "figs")
    repo.commit("Add the fig table", day=2)
    repo.commit("Sort figs", day=3)
    repo.git("switch", "main")
    return repo


def mine(day, subject):
    return day, f'The user committed "{subject}"'


FIGS = [mine(1, "Plant"), mine(2, "Add the fig table"), mine(3, "Sort figs")]


def merged():
    return [t.text[:9] for t in Turn.objects.order_by("said_at") if "merged" in t.tool["details"]]


def messages(*paths):
    return " ".join(problem.message for problem in ingest_git(paths).problems)


def test_the_owners_commits_on_every_branch_fall_on_their_author_dates(figs):
    figs.commit("Prune", "--author", "Bo <bo@example.org>", day=4)
    figs.commit("Graft", "--author", "A <OLD@example.org>", day=5)
    figs.git("switch", "--orphan", "git-annex")
    figs.commit("update")
    figs.git("switch", "main")
    assert figs.listing() == FIGS
    assert merged() == ["Plant"]
    assert Turn.objects.get(text="Sort figs").tool["details"]["files"] == "file8"
    (figs.root / ".mailmap").write_text("Ada <ada@example.org> <old@example.org>\n")
    assert figs.listing() == [*FIGS, mine(5, "Graft")]
    assert ingest_git([figs.root / ".git", figs.root]).unchanged == 1


@pytest.mark.parametrize("read_before", [False, True])
@pytest.mark.parametrize(
    "steps",
    [
        [("cherry-pick", "-x", "figs~1", "figs")],
        [("merge", "--squash", "figs"), ("commit", "--no-edit")],
        [("merge", "--squash", "figs"), ("commit", "-m", "Grow figs")],
        [("commit", "--allow-empty", "-m", "Figs (#4)\n\n* Add the fig table\n\n* Sort figs")],
        [("rebase", "--force-rebase", "main", "figs"), ("branch", "-f", "main", "figs")],
    ],
)
def test_merged_work_is_marked_and_not_doubled(figs, steps, read_before):
    if read_before:
        figs.listing()
    for step in steps:
        figs.git(*step, day=9)
    assert figs.listing() == FIGS
    assert merged()[:3] == ["Plant", "Add the f", "Sort figs"]


@pytest.mark.parametrize("clear", [("-D", "figs"), ("-f", "figs", "main")])
def test_a_squashed_branch_keeps_its_days_once_it_is_cleared(figs, clear):
    figs.git("merge", "--squash", "figs")
    figs.git("commit", "-m", "Grow figs", day=9)
    figs.listing()
    figs.git("branch", *clear)
    figs.git("commit", "--amend", "-m", "Grow figs", "-m", "At last.")
    assert figs.listing() == FIGS


def test_two_squashes_with_one_name_are_two_pieces_of_work(repo):
    repo.commit("Bump seeds (#4)", day=2)
    repo.commit("Bump seeds (#9)", day=9)
    assert repo.listing() == [mine(2, "Bump seeds (#4)"), mine(9, "Bump seeds (#9)")]


@pytest.mark.parametrize(
    "steps",
    [
        [("reset", "--soft", "main"), ("commit", "-m", "Grow figs")],
        [("reset", "--soft", "HEAD~1"), ("commit", "--amend", "--no-edit")],
    ],
    ids=["into a new commit", "into the first"],
)
def test_commits_that_are_squashed_on_their_branch_keep_their_days(figs, steps):
    figs.listing()
    figs.git("switch", "figs")
    for step in steps:
        figs.git(*step, day=4)
    assert figs.listing() == FIGS
    figs.commit("Net the figs", day=5)
    assert figs.listing() == [*FIGS, mine(5, "Net the figs")]


def test_merged_commits_stay_when_a_later_one_is_dropped_from_their_branch(figs):
    figs.git("merge", "--squash", "figs")
    figs.git("commit", "-m", "Grow figs", day=9)
    figs.listing()
    figs.git("switch", "-C", "figs", "main")
    figs.commit("Net the figs", day=10)
    figs.listing()
    figs.git("reset", "--hard", "main")
    assert figs.listing() == FIGS


def test_a_dropped_commit_is_withdrawn(figs):
    figs.listing()
    figs.git("switch", "figs")
    figs.git("reset", "--hard", "HEAD~1")
    figs.commit("Net the figs", day=4)
    assert figs.listing() == [*FIGS[:2], mine(4, "Net the figs")]


def test_a_squash_under_a_new_title_is_known_after_its_branch_is_deleted(figs):
    figs.listing()
    figs.git("merge", "--squash", "figs")
    figs.git("commit", "-m", "Grow figs (#4)", day=9)
    figs.commit("Weed", day=10)
    figs.git("branch", "-D", "figs")
    assert figs.listing() == [*FIGS, mine(10, "Weed")]


def test_a_merge_is_told_but_catching_up_is_not(figs):
    figs.commit("Weed", day=4)
    figs.git("switch", "figs")
    figs.git("merge", "main", day=5)
    figs.git("switch", "main")
    figs.git("merge", "--no-ff", "figs", day=6)
    assert figs.listing() == [*FIGS, mine(4, "Weed"), (6, "The user merged the branch figs")]


def test_the_same_subject_on_another_day_is_other_work(repo):
    for day, subject in enumerate(["Tidy", "Tidy", "Bump (#1)", "Bump (#2)"], 1):
        repo.commit(subject, day=day)
    assert [day for day, _ in repo.listing()] == [1, 2, 3, 4]


@pytest.mark.parametrize("session_first", [False, True])
def test_a_sessions_commit_stays_one_claim_through_a_reword(repo, tmp_path, session_first):
    records = [call("a", "Bash", command="git commit -m Sow"), result("a", "[main 1a2b3c4] Sow")]
    session = write(tmp_path / "s1.jsonl", [each | {"cwd": str(repo.root)} for each in records])
    repo.commit("Sow")
    repo.git("commit", "--amend", "-m", "Sow the beans", day=3)
    if not session_first:
        assert repo.listing() == [mine(2, "Sow the beans")]
    ingest([session])
    assert repo.listing() == [(2, 'The agent committed "Sow"')]


def test_a_second_clone_doubles_nothing(figs, tmp_path):
    figs.listing()
    ingest_git([shutil.copytree(figs.root, tmp_path / "spare")])
    assert figs.listing() == FIGS


def test_nothing_is_written_and_nothing_that_the_repository_names_is_run(figs, tmp_path):
    figs.commit("Weed", day=4)
    program = write(tmp_path / "program", f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    program.chmod(0o755)
    (figs.root / ".gitattributes").write_text("* filter=x diff=x\n")
    for name in ("core.pager", "core.fsmonitor", "gpg.program", "diff.external", "diff.x.textconv"):
        figs.git("config", name, str(program))
    figs.git("config", "filter.x.clean", str(program))
    figs.git("config", "log.showSignature", "true")

    def files():
        return {path: path.stat().st_mtime_ns for path in figs.root.rglob("*")}

    before = files()
    assert len(figs.listing()) == 4
    assert files() == before and not (tmp_path / "ran").exists()


def test_each_kind_of_unreadable_repository_is_named(repo, tmp_path):
    assert "empty" in messages(repo.root)
    assert "not a git repository" in messages(tmp_path)
    repo.commit("Plant")
    repo.commit("Weed")
    repo.git("clone", "--depth", "1", f"file://{repo.root}", str(tmp_path / "thin"))
    assert "no address for you" in messages(tmp_path / "thin")
    repo.git("-C", str(tmp_path / "thin"), "config", "user.email", "bo@example.org")
    assert "shallow" in messages(tmp_path / "thin") and "by bo@" in messages(tmp_path / "thin")
    for path in list((repo.root / ".git" / "objects").glob("??")):
        shutil.rmtree(path)
    assert "damaged" in messages(repo.root)


def test_a_followed_repository_is_read_when_it_changes_and_missed_when_it_moves(figs, tmp_path):
    project = Project.objects.create(root=str(figs.root), name="orchard")
    following.follow(project, True)
    following.follow_job(lambda *_: None)
    following.wake()
    assert (Claim.objects.count(), Job.objects.count()) == (3, 0)
    figs.commit("Weed")
    following.wake()
    assert [job.kind for job in Job.objects.all()] == ["git"]
    figs.root.rename(tmp_path / "elsewhere")
    following.wake()
    assert "has moved" in Source.objects.get().problems[0]["message"]
    assert Claim.objects.count() == 3 and not following.has_repository(project)
