from pathlib import Path

import pytest

from claims.sources import table


@pytest.mark.parametrize(
    ("agent", "session", "folder", "command"),
    [
        ("claude-code", "s-1", "/srv/beds", "cd /srv/beds && claude --resume s-1"),
        ("claude-code", "a; b", "/srv/my beds", "cd '/srv/my beds' && claude --resume 'a; b'"),
        ("claude-code", "s-1", "", "claude --resume s-1"),
        ("claude-code", "--print", "/srv", None),
        ("some-editor", "s-1", "/srv", None),
    ],
)
def test_the_resume_command_keeps_a_files_words_as_words(agent, session, folder, command):
    assert table.resume_command(agent, session, folder) == command


def test_an_agent_that_is_in_no_row_still_has_a_name():
    assert [table.agent_name(key) for key in ("claude-code", "some-editor")] == [
        "Claude Code",
        "Some Editor",
    ]


def test_only_a_clients_own_folder_is_narrowed():
    names = {"projects", "history.jsonl", "plugins"}
    assert list(table.names_that_count(Path("/backup"), names)) == ["projects"]
    assert table.names_that_count(Path("/notes"), {"projects", "a.md"}) == {"projects", "a.md"}
