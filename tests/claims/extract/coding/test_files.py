from dataclasses import replace
from datetime import UTC, datetime

import pytest

from claims.sources.projects import project_at
from tests.claims.extract.coding.episodes import (
    DENIED,
    FAILED,
    ROOT,
    bash,
    call,
    claims,
    edit,
    statements,
)


def test_a_batch_is_one_claim():
    edits = edit("a.py", created="1"), edit("src/b.py"), edit("a.py"), edit("c.py")
    assert claims(*edits) == ["The agent created a.py, and changed src/b.py and c.py in orchard."]


def test_a_large_batch_is_counted():
    assert claims(*(edit(f"{number}.py") for number in range(1200))) == [
        "The agent changed 1,200 files in orchard, among them 0.py, 1.py, 2.py and 3.py."
    ]


def test_a_batch_is_split_at_the_owners_midnight():
    late = replace(edit("a.py"), said=datetime(2026, 3, 2, 18, 20, tzinfo=UTC))
    later = replace(edit("b.py"), said=datetime(2026, 3, 2, 18, 40, tzinfo=UTC))
    assert len(statements(late, later)) == 1
    assert [s.turn for s in statements(late, later, time_zone="Asia/Kolkata")] == ["t0", "t1"]


def test_a_file_is_named_from_the_top_of_its_deleted_worktree():
    project = project_at("/home/dev/.cursor/worktrees/orchard")
    changed = replace(call("Edit", f"{project.root}/x7/src/a.py"), project=project)
    assert claims(changed) == ["The agent changed src/a.py in orchard."]


@pytest.mark.parametrize(
    ("one", "what"),
    [
        (edit(".claude/worktrees/figs/src/a.py"), "changed src/a.py"),
        (edit("/srv/figs/src/a.py", cwd="/srv/figs"), "changed src/a.py"),
        (edit("/home/dev/.zshrc"), "changed ~/.zshrc"),
        (edit("/home/dev/orchard-two/a.py"), "changed ~/orchard-two/a.py"),
        (call("Edit", "C:\\w\\src\\a.py", cwd="C:\\w"), "changed src/a.py"),
        (bash("cd src && cat > a.py <<EOF\npass\nEOF"), "changed src/a.py"),
        (bash("sed -i '' 's/a/b/' a.py b.py"), "changed a.py and b.py"),
        (bash("git rm -q a.py"), "deleted a.py"),
    ],
)
def test_paths_are_given_from_the_project(one, what):
    assert claims(one) == [f"The agent {what} in orchard."]


@pytest.mark.parametrize(
    "one",
    [
        edit("a.py", FAILED),
        edit("a.py", DENIED),
        edit("/tmp/probe.py"),
        edit("/home/dev/.claude/plans/figs.md"),
        edit("/home/dev/.claude/projects/-home-dev-orchard/memory/MEMORY.md"),
        call("Read", f"{ROOT}/a.py"),
        bash("sed -n 1,5p test.py > out.txt"),
    ],
)
def test_failed_edits_and_scratch_files_are_left_out(one):
    assert claims(one) == []


def test_a_file_made_and_removed_again_is_left_out():
    turns = edit("a.py"), edit("probe.py", created="1"), bash("python probe.py; rm probe.py")
    assert claims(*turns) == ["The agent changed a.py in orchard."]
