"""Which repository a session's folder belongs to."""

import pytest

from claims.sources.projects import ProjectFinder, repository_of


def roots(*folders):
    finder = ProjectFinder()
    return [(project := finder.project_of(str(folder))) and project.root for folder in folders]


def checkout(folder, gitdir=""):
    folder.mkdir(parents=True)
    if gitdir:
        (folder / ".git").write_text(f"gitdir: {gitdir}\n")
    else:
        (folder / ".git").mkdir()
    return folder


@pytest.mark.parametrize(
    ("folder", "root", "name"),
    [
        ("/example/beds/", "/example/beds", "beds"),
        ("C:\\Users\\ada\\beds", "C:/Users/ada/beds", "beds"),
        ("/example/beds/.claude/worktrees/fix/src", "/example/beds", "beds"),
        ("/example/beds/.worktrees", "/example/beds", "beds"),
        ("/example/beds/.worktrees-old", "/example/beds/.worktrees-old", ".worktrees-old"),
        ("/home/ada/.cursor/worktrees/beds/x7/src", "/home/ada/.cursor/worktrees/beds", "beds"),
        ("/Users/a/conductor/workspaces/beds/riga", "/Users/a/conductor/workspaces/beds", "beds"),
        (r"C:\Users\a\.claude-worktrees\beds\calm", "C:/Users/a/.claude-worktrees/beds", "beds"),
        ("/home/ada/beds/.tool/worktrees/fix/src", "/home/ada/beds/.tool/worktrees/fix/src", "src"),
        ("/example/beds.git", "/example/beds.git", "beds"),
        ("/", "/", "/"),
    ],
)
def test_a_folder_of_another_machine_is_named_by_its_path(folder, root, name):
    project = ProjectFinder().project_of(folder)
    assert (project.root, project.name) == (root, name)


@pytest.mark.parametrize("folder", ["", "  ", "/a" * 3000])
def test_what_is_no_path_is_no_project(folder):
    assert roots(folder) == [None]


def test_a_session_that_leaves_its_first_folder_enters_another_project():
    folders = ("/example/beds", "/example/beds/src", "/example/beds-docs", "/example/beds/tests")
    assert roots(*folders) == [folders[0], folders[0], folders[2], folders[0]]


def test_a_repository_inside_another_is_its_own(tmp_path):
    outer = checkout(tmp_path / "garden")
    inner = checkout(outer / "vendor/pump")
    assert roots(outer / "src", inner / "src") == [str(outer), str(inner)]


def test_a_home_folder_under_git_does_not_swallow_the_projects_in_it(home):
    (home / ".git").mkdir()
    assert roots(home / "beds") == [str(home / "beds")]
    assert repository_of(str(home)) == str(home)


@pytest.mark.parametrize(
    ("gitdir", "root"),
    [
        pytest.param("{}/beds/.git/worktrees/fix", "beds", id="worktree"),
        pytest.param("../beds/.git/worktrees/fix", "beds", id="relative"),
        pytest.param("{}/beds/.bare/worktrees/fix", "beds", id="hidden bare"),
        pytest.param("{}/beds.git/worktrees/fix", "beds.git", id="bare"),
        pytest.param("{}/beds/.git/modules/fix", "fix", id="submodule"),
        pytest.param("\0damaged", "fix", id="damaged"),
    ],
)
def test_a_worktree_belongs_to_its_main_checkout(tmp_path, gitdir, root):
    folder = checkout(tmp_path / "fix", gitdir.format(tmp_path))
    assert repository_of(str(folder / "src")) == str(tmp_path / root)


def test_a_relative_folder_is_not_looked_for_where_memoryweb_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(checkout(tmp_path / "beds"))
    assert repository_of(".") is None
