"""The first run offers what it finds, and reads none of it until asked."""

import json

import pytest

from claims.ingest.offers import offers
from claims.models import Folder, Project, Source
from tests.claims.sources.files import write


@pytest.fixture
def found(home, monkeypatch, db):
    for name in ("CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "linux")
    names = """.claude/projects/-a/1.jsonl .claude/projects/-a/2.jsonl .codex/sessions/1.jsonl
        .codex/skills/a.md Documents/<b>Vault/.obsidian/app.json Documents/<b>Vault/a.md
        far/away/b.md Notes/c.md Journal/picture.png Music/d.md"""
    for name in names.split():
        write(home / name, "Sold the bike.\n")
    vaults = {"a": {"path": str(home / "far/away")}, "b": {"path": str(home / "gone")}, "c": 1}
    write(home / ".config/obsidian/obsidian.json", json.dumps({"vaults": vaults}))
    return lambda: [(o.place.name, str(o.place.path.relative_to(home)), o.files) for o in offers()]


def test_agents_and_vaults_are_listed_with_counts(found, owner):
    assert found() == [
        ("Claude Code", ".claude/projects", 2),
        ("Codex", ".codex", 1),
        ("Obsidian", "far/away", 1),
        ("notes", "Notes", 1),
        ("Obsidian", "Documents/<b>Vault", 1),
    ]
    page = owner.get("/sources/").text
    assert all(words in page for words in ("2 files", "&lt;b&gt;Vault", "Add all 5", "30 days"))
    assert not Source.objects.exists()


def test_one_click_adds_those_that_were_shown_and_no_other(found, owner, home):
    shown = [str(home / name) for name in (".codex", "Notes", "Music")]
    assert owner.post("/sources/found/", {"path": shown}).status_code == 302
    assert sorted(Folder.objects.values_list("path", flat=True)) == shown[:2]
    assert [name for name, *_ in found()] == ["Claude Code", "Obsidian", "Obsidian"]


def test_a_watched_home_covers_its_vaults_but_not_its_hidden_folders(found, home):
    Folder.objects.create(path=str(home))
    assert [name for name, *_ in found()] == ["Claude Code", "Codex"]


def test_a_known_projects_aider_history_is_offered(found, home):
    write(home / "beds/.aider.chat.history.md", "")
    Project.objects.create(root=str(home / "beds"), name="beds")
    assert ("aider", "beds/.aider.chat.history.md", 1) in found()
