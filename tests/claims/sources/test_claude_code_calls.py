"""What is kept of a Claude Code tool call, and which user records are the owner's words."""

import pytest

from claims.sources.turns import Outcome, Role, ToolKind
from tests.claims.sources.files import call, read, record, result, texts


@pytest.fixture
def session(tmp_path):
    return lambda *records: read(tmp_path / "s1.jsonl", list(records))


@pytest.fixture
def used(session):
    def turn(name, inputs, output="ok", **fields):
        document = session(call("a", name, **inputs), result("a", output, **fields))
        (found,) = (turn for turn in document.turns if turn.role is Role.TOOL)
        return found

    return turn


def queue(operation, content=None, **fields):
    return {"type": "queue-operation", "operation": operation, "content": content, **fields}


@pytest.mark.parametrize(
    ("name", "inputs", "kind", "text"),
    [
        ("PowerShell", {"description": "List", "command": "dir"}, ToolKind.SHELL, "dir"),
        ("NotebookEdit", {"notebook_path": "/a/b.ipynb"}, ToolKind.EDIT, "/a/b.ipynb"),
        ("Grep", {"path": "src", "pattern": "pump"}, ToolKind.READ, "pump"),
        ("WebSearch", {"query": "frost dates"}, ToolKind.READ, "frost dates"),
        ("Agent", {"prompt": "Long brief", "description": "Survey"}, ToolKind.DELEGATE, "Survey"),
        ("mcp__tracker__create", {"title": "Leak"}, ToolKind.SERVICE, "Leak"),
        ("NewTool", {"depth": 3}, ToolKind.OTHER, "NewTool"),
        ("ExitPlanMode", {}, ToolKind.OTHER, "ExitPlanMode"),
    ],
)
def test_a_call_is_told_by_its_main_input(used, name, inputs, kind, text):
    turn = used(name, inputs)
    assert (turn.tool.kind, turn.text) == (kind, text)


def test_a_files_contents_are_not_kept_from_an_edit(used):
    inputs = {"file_path": "/a/.env", "old_string": "before", "new_string": "after"}
    turn = used("Edit", inputs | {"replace_all": False}, "The file now reads: after")
    assert turn.tool.output == ""
    assert turn.tool.details == {"cwd": "/example/orchard", "replace_all": "false"}


def test_an_edit_that_failed_keeps_the_reason(used):
    turn = used("Edit", {"file_path": "/a.py"}, "<tool_use_error>No match</tool_use_error>")
    assert (turn.tool.outcome, "No match" in turn.tool.output) == (Outcome.FAILED, True)


@pytest.mark.parametrize("name", ["password", "api_key", "accessToken", "client_secret"])
def test_an_input_that_is_named_like_a_secret_is_dropped(used, name):
    turn = used("mcp__shop__login", {name: "swordfish", "max_tokens": 5, "nested": {"a": 1}})
    assert turn.tool.details == {"cwd": "/example/orchard", "max_tokens": "5"}


@pytest.mark.parametrize(
    ("inputs", "outcome"),
    [({"run_in_background": True}, {}), ({}, {"backgroundTaskId": "b1"}), ({}, {"isAsync": True})],
)
def test_a_command_that_goes_on_is_marked(used, inputs, outcome):
    turn = used("Bash", {"command": "make serve"} | inputs, toolUseResult=outcome)
    assert turn.tool.details["background"] == "1"


def test_one_calls_marks_do_not_reach_the_next(session):
    document = session(
        call("a", "Write", file_path="/a/new.py"),
        result("a", "File created successfully at: /a/new.py"),
        call("b", "Write", file_path="/a/old.py"),
        result("b", "The file /a/old.py has been updated."),
    )
    calls = [turn.tool for turn in document.turns if turn.role is Role.TOOL]
    assert ["created" in each.details for each in calls] == [True, False]


def test_a_command_has_the_folder_and_branch_in_which_it_began(session):
    began = call("a", "Bash", command="git switch -c figs && cd src") | {"gitBranch": "main"}
    ended = result("a", "ok", gitBranch="figs", cwd="/example/orchard/src")
    assert session(began, ended).turns[-1].tool.details == {
        "cwd": "/example/orchard",
        "branch": "main",
    }


def test_the_clients_remark_on_silence_is_no_output(used):
    assert used("Bash", {"command": "true"}, "(Bash completed with no output)").tool.output == ""


@pytest.mark.parametrize(("path", "is_whole"), [("/a/build.log", True), ("/a/build.py", False)])
def test_a_log_that_was_read_is_kept_for_its_errors(used, path, is_whole):
    output = "a line of it\n" * 100 + "OSError: disk full"
    assert ("disk full" in used("Read", {"file_path": path}, output).tool.output) is is_whole


def test_a_result_with_no_call_is_passed_over(session):
    assert session(result("a", "left from before a compaction")).turns == ()


def test_an_emptied_list_says_that_nothing_is_left(used):
    assert used("TodoWrite", {"todos": []}).tool.kind is ToolKind.TODO


def test_a_task_of_another_session_is_known_once_the_list_is_read(session):
    tasks = [{"id": 4, "subject": "Prune\nthe figs", "status": "pending"}]
    document = session(
        *(call("a", "TaskUpdate", taskId="4", status="in_progress"), result("a", "Updated.")),
        *(call("b", "TaskList"), result("b", "1 task", toolUseResult={"tasks": tasks})),
        *(call("c", "TaskUpdate", taskId=4, status="completed"), result("c", "Updated.")),
    )
    lists = [t.text for t in document.turns if t.tool and t.tool.kind is ToolKind.TODO]
    assert lists == ["[ ] Prune the figs", "[x] Prune the figs"]


def test_the_clients_note_after_a_rejection_is_not_the_owners(session):
    denial = (
        "The user doesn't want to proceed with this tool use. To tell you how to proceed, "
        "the user said:\nKeep the tests.\n\nNote: The user's next message may contain a correction."
    )
    document = session(call("a", "Bash", command="rm -r tests"), result("a", denial, True))
    assert texts(document, Role.OWNER) == ["Keep the tests."]


def test_several_labels_that_were_picked_are_not_the_owners_words(session):
    options = [{"label": "Figs"}, {"label": "Pears"}]
    answered = {"questions": [{"options": options}], "answers": {"Which?": "Figs, Pears"}}
    document = session(call("a", "AskUserQuestion"), result("a", "", toolUseResult=answered))
    assert texts(document, Role.OWNER) == []


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        ("Tool loaded.", {}),
        ("Stop hook feedback: lint failed", {}),
        ("/model opus", {}),
        ("<command-name>/review</command-name><command-args>12</command-args>", {}),
        ("I moved to Leeds.", {"isMeta": True}),
        ("I moved to Leeds.", {"isCompactSummary": True}),
        ("I moved to Leeds.", {"isSidechain": True}),
        ("I moved to Leeds.", {"origin": {"kind": "scheduled"}}),
        ("I moved to Leeds.", {"promptSource": "system"}),
    ],
)
def test_what_a_program_sent_in_the_owners_name_is_no_prompt(session, content, fields):
    assert texts(session(record("user", "u1", content, **fields)), Role.OWNER) == []


def test_the_clients_own_subagents_say_nothing(session):
    guess = record("assistant", "a", "commit this", agentId="aprompt_suggestion-1")
    work = record("assistant", "b", "Found the leak.", agentId="a77", isSidechain=True)
    assert [(t.text, t.delegated) for t in session(guess, work).turns] == [
        ("Found the leak.", True)
    ]


@pytest.mark.parametrize(
    "after", [[], [queue("popAll")], [queue("remove", "Undo it.", reason="user_cancelled")]]
)
def test_a_queued_prompt_that_never_reached_the_agent_was_not_said(session, after):
    records = [record("assistant", "a", "Working."), queue("enqueue", "Undo it."), *after]
    assert texts(session(*records), Role.OWNER) == []


def test_two_queued_prompts_are_handed_over_in_their_order(session):
    typed = [queue("enqueue", "Add figs."), queue("enqueue", "Add pears.")]
    document = session(record("assistant", "a", "Working."), *typed, *[queue("remove")] * 2)
    assert texts(document, Role.OWNER) == ["Add figs.", "Add pears."]


def test_the_same_words_after_a_reply_are_a_new_prompt(session):
    document = session(
        record("assistant", "a", "Working."),
        *(queue("enqueue", "Go on."), queue("remove")),
        record("assistant", "b", "Done with one."),
        record("user", "c", "Go on."),
    )
    assert texts(document, Role.OWNER) == ["Go on.", "Go on."]


def test_a_command_of_the_owners_that_has_not_ended_waits(session):
    assert session(record("user", "a", "<bash-input>make</bash-input>")).turns == ()


def test_a_return_to_a_branch_is_told_and_a_detached_head_is_not(session):
    branches = ["main", "HEAD", "figs", "figs", "main"]
    records = (record("user", f"u{n}", "Go.", gitBranch=name) for n, name in enumerate(branches))
    told = [t.text for t in session(*records).turns if t.tool and t.tool.kind is ToolKind.BRANCH]
    assert told == ["main", "figs", "main"]
