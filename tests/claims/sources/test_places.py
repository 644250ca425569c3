"""Where agents and note apps keep their files, under a home folder of the test's own."""

import json
import sys

import pytest

from claims.sources.places import find_places
from tests.claims.sources.files import write


@pytest.fixture
def found(home, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")

    def places(*roots):
        here = home.resolve()
        return [(p.name, str(p.path.relative_to(here))) for p in find_places(map(str, roots))]

    return places


def test_a_new_machine_has_none(found):
    assert found() == []


def test_agents_come_before_notes(found, home):
    for folder in ("Notes", ".claude/projects"):
        (home / folder).mkdir(parents=True)
    assert found() == [("Claude Code", ".claude/projects"), ("notes", "Notes")]


@pytest.mark.parametrize(
    ("mark", "expected"),
    [
        ("Garden/.obsidian/app.json", [("Obsidian", "Garden")]),
        ("Documents/Garden/logseq/config.edn", [("Logseq", "Documents/Garden")]),
        ("notes/dendron.yml", [("Dendron", "notes")]),
        ("Documents/Diary/2026.md", [("notes", "Documents/Diary")]),
        ("code/garden/.obsidian/app.json", []),
        (".Trash/.obsidian/app.json", []),
        ("notes", []),
    ],
)
def test_a_vault_is_known_by_its_mark_or_name_near_the_top(found, home, mark, expected):
    write(home / mark, "")
    assert found() == expected


def test_a_vault_that_obsidian_lists_is_found_wherever_it_is_and_only_once(found, home):
    for vault in ("deep/down/garden", "Near"):
        (home / vault / ".obsidian").mkdir(parents=True)
    (home / "journal").symlink_to(home / "Near")
    paths = [home / "deep/down/garden", home / "Near", home / "deleted", "Near", None]
    vaults = {str(n): {"path": path and str(path)} for n, path in enumerate(paths)}
    write(home / ".config/obsidian/obsidian.json", json.dumps({"vaults": vaults}))

    assert found() == [("Obsidian", "deep/down/garden"), ("Obsidian", "Near")]


@pytest.mark.parametrize("listing", ['{"vaults": {"a"', '{"vaults": [1]}', "[]", ""])
def test_a_damaged_list_of_vaults_hides_no_other_place(found, home, listing):
    write(home / ".config/obsidian/obsidian.json", listing)
    (home / "org").mkdir()
    assert found() == [("notes", "org")]


def test_an_agent_that_writes_into_repositories_is_looked_for_in_known_ones(found, home):
    for name in ("beds", "unknown"):
        write(home / "code" / name / ".aider.chat.history.md", "# aider chat started at")
    assert [path for _, path in found(home / "code/beds")] == ["code/beds/.aider.chat.history.md"]


def test_only_the_files_that_would_be_read_are_counted(home):
    for name in ("a.md", "2026/b.org", "photo.jpg", ".obsidian/c.md", "node_modules/d.md"):
        write(home / "notes" / name, "")
    assert [place.count_files() for place in find_places()] == [2]
