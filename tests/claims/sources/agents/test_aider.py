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


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("/ask Why is it dry?", [("owner", "Why is it dry?")]),
        ("/architect Plan the beds", [("owner", "Plan the beds")]),
        ("/srv/beds is empty", [("owner", "/srv/beds is empty")]),
        ("!pytest -q", [("shell", "pytest -q", "done")]),
        ("/test make check", [("shell", "make check", "done")]),
        ("/run", []),
        ("/model sonnet", []),
        ("<blank>", []),
    ],
)
def test_what_was_typed_is_a_prompt_a_command_or_neither(path, typed, expected):
    assert told(path, f"{started(10)}#### {typed}  \n") == expected


def test_the_echo_of_ask_is_one_prompt_but_asking_twice_is_two(path):
    history = "#### /ask Why?  \n\n#### Why?  \n\nIt is dry.\n\n#### Why?  \n"
    assert [text for _, text in told(path, started(10) + history)] == ["Why?", "It is dry.", "Why?"]


def test_a_file_is_new_only_at_its_first_edit_and_if_the_owner_agreed(path):
    printed = [
        "a.py",
        "Create new file? (Y)es/(N)o [Yes]: y",
        "b.py",
        "Create new file? (Y)es/(N)o [Yes]: n",
        "Creating empty file c.py",
        *(f"Applied edit to {name}.py" for name in "abca"),
    ]
    edits = of_kind(read(path, started(10) + "".join(f"> {line}  \n" for line in printed)), "edit")
    assert [(edit.text, "created" in edit.tool.details) for edit in edits] == [
        (f"{path.parent}/a.py", True),
        (f"{path.parent}/b.py", False),
        (f"{path.parent}/c.py", True),
        (f"{path.parent}/a.py", False),
    ]


def test_a_history_whose_trailing_spaces_were_trimmed_is_still_read(path):
    history = f"{started(10)}#### Dig\n\nDug.\n\n> Commit 1a2b3c4 Dig the owner's bed\n"
    assert told(path, history.replace("  \n", "\n")) == [
        ("owner", "Dig"),
        ("agent", "Dug."),
        ("shell", "git commit -m 'Dig the owner'\"'\"'s bed'", "done"),
    ]


def test_an_undo_in_a_later_session_leaves_the_earlier_session_as_it_was(path):
    history = f"{started(10)}> Commit 1a2b3c4 Dig  \n{started(11)}> Removed: 1a2b3c4 Dig  \n"
    [commit] = of_kind(read(path, history), "shell")
    assert (commit.session, commit.tool.outcome) == ("aider-2026-03-10-09-00-00", "done")


def test_a_copy_under_another_name_claims_no_folder(path):
    [turn] = read(path.with_name("saved.md"), f"{started(10)}#### Dig  \n").turns
    assert (turn.text, turn.project) == ("Dig", None)
