import pytest

from tests.claims.sources.agents.samples import of_kind, told
from tests.claims.sources.files import read, write


@pytest.fixture
def path(tmp_path):
    return tmp_path / ".aider.chat.history.md"


def started(day):
    return f"\n# aider chat started at 2026-03-{day} 09:00:00\n\n> Aider v0.86.2  \n\n"


def test_a_replys_headings_and_quotations_are_the_agents(path):
    reply = "#### Steps\n\n> Commit 1a2b3c4 is quoted"
    assert told(path, f"{started(10)}#### Plan it  \n#### with care  \n\n{reply}\n") == [
        ("owner", "Plan it\nwith care"),
        ("agent", reply),
    ]


def test_commands_are_no_prompts_and_their_output_is_no_reply(path):
    lines = "#### /add a.py  \n> Added a.py  \n\n#### /git status  \n> On branch main\nclean  \n"
    [_, turn] = read(path, started(10) + lines).turns
    assert (turn.text, turn.tool.output) == ("git status", "On branch main\nclean")


def test_a_commit_that_was_undone_is_not_done(path):
    lines = "> Commit 1a2b3c4 aider: Add it  \n\n#### /undo  \n> Removed: 1a2b3c4 Add it  \n"
    [commit] = of_kind(read(path, started(10) + lines), "shell")
    assert (commit.text, commit.tool.outcome) == ("git commit -m 'Add it'", "denied")


def test_each_start_is_a_session_and_the_input_history_dates_its_prompts(path):
    typed = "\n# 2026-03-11 00:30:00.1\n+Late\n\n# 2026-03-12 09:05:00.1\n+Go\n"
    write(path.with_name(".aider.input.history"), typed)
    history = f"{started(10)}#### Go  \n\nOk.\n\n#### Late  \n{started(12)}#### Go  \n"
    prompts = [turn for turn in read(path, history).turns if turn.role == "owner"]
    assert [(turn.session, f"{turn.said:%d %H:%M}") for turn in prompts] == [
        ("aider-2026-03-10-09-00-00", "10 09:00"),
        ("aider-2026-03-10-09-00-00", "11 00:30"),
        ("aider-2026-03-12-09-00-00", "12 09:05"),
    ]
