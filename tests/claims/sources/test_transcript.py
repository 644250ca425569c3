"""What the readers of coding agents share: gathering turns, long commands and injected text."""

from dataclasses import replace
from datetime import date

import pytest

from claims.sources.sessions.calls import Call, located, patch_calls, todo_call
from claims.sources.sessions.injected import without_injected
from claims.sources.sessions.running import Commands
from claims.sources.sessions.transcript import Transcript
from claims.sources.turns import Outcome, Role, ToolKind

MAKE = Call("shell", ToolKind.SHELL, "make", output="one\n")


@pytest.fixture
def transcript():
    started = Transcript("codex")
    started.begin("s1")
    return started


def told(transcript):
    return [(t.tool.kind if t.tool else t.role, t.text) for t in transcript.document().turns]


def command(transcript):
    (turn,) = transcript.document().turns
    return turn.tool.output, turn.tool.outcome, sorted(turn.tool.details)


def test_the_place_and_title_are_told_once_before_the_first_turn(transcript):
    transcript.folder, transcript.branch = "/example/beds", "figs"
    transcript.name("Fig\ntable")
    transcript.prompt(("a",), "Add it.")
    transcript.reply(("b",), "Added.")
    assert told(transcript) == [
        ("folder", "/example/beds"),
        ("branch", "figs"),
        ("title", "Fig table"),
        ("owner", "Add it."),
        ("agent", "Added."),
    ]


def test_a_session_in_which_nothing_was_said_gives_nothing(transcript):
    transcript.folder = "/example/beds"
    transcript.name("New session")
    transcript.prompt(("a",), " \n")
    transcript.worked(("b",), 9000)
    assert told(transcript) == []


def test_the_next_session_of_a_file_inherits_nothing(transcript):
    transcript.folder = "/example/beds"
    transcript.prompt(("a",), "Add figs.")
    transcript.begin("s2")
    transcript.prompt(("a",), "Add pears.")
    prompts = [turn for turn in transcript.document().turns if turn.role is Role.OWNER]
    assert [(t.session, t.project and t.project.name) for t in prompts] == [
        ("s1", "beds"),
        ("s2", None),
    ]


def test_a_subagents_task_is_not_the_owners_and_names_its_session(transcript):
    transcript.begin("child", parent="s1")
    transcript.prompt(("a",), "Survey the pump code, and list every caller.")
    assert told(transcript) == [
        ("title", "Survey the pump code"),
        ("delegate", "Survey the pump code, and list every caller."),
    ]


def test_a_repeated_id_loses_no_turn(transcript):
    for words in ("Add figs.", "Add pears."):
        transcript.prompt(transcript.fresh("REDACTED"), words)
    assert [text for _, text in told(transcript)] == ["Add figs.", "Add pears."]


def test_another_programs_copy_of_a_session_has_keys_of_its_own(transcript):
    copy = Transcript("codex", retold=True)
    copy.begin("s1")
    for each in (transcript, copy):
        each.prompt(("a",), "Add figs.")
    assert transcript.document().turns[0].key != copy.document().turns[0].key


def test_an_unreadable_time_does_not_borrow_the_one_before(transcript):
    transcript.at("2026-03-02")
    transcript.prompt(("a",), "Add figs.")
    transcript.line = 7
    transcript.at("teatime")
    transcript.reply(("b",), "Added.")
    document = transcript.document()
    assert [turn.said for turn in document.turns] == [date(2026, 3, 2), None]
    assert [problem.line for problem in document.problems] == [7]


def test_unknown_records_are_counted_in_one_remark(transcript):
    for kind in ("mood", "mood", None):
        transcript.unknown(kind)
    assert transcript.document("Codex 9.1").remarks == (
        "3 records of unknown kinds were passed over (mood, with no type). "
        "The file is from Codex 9.1",
    )


def test_a_long_command_is_one_turn_with_all_of_its_output(transcript):
    commands = Commands(transcript)
    commands.start(("a",), MAKE, ["h1"])
    commands.poll("h1", "two\n", None, ["h1"])
    assert command(transcript) == ("one\ntwo\n", Outcome.DONE, ["background", "no_status"])

    commands.poll("h1", "three\n", 2, [])
    commands.poll("h1", "another command's", 0, [])
    assert command(transcript) == ("one\ntwo\nthree\n", Outcome.FAILED, [])


def test_a_server_that_printed_for_hours_keeps_its_last_words(transcript):
    commands = Commands(transcript)
    commands.start(("a",), replace(MAKE, output="GET /\n" * 20_000), ["h1"])
    commands.poll("h1", "Out of memory", 1, [])
    assert command(transcript)[0].endswith("GET /\nOut of memory")


@pytest.mark.parametrize(("output", "kept"), [("one\ntwo\n", "one\ntwo\n"), ("", "one\n")])
def test_the_clients_record_of_the_end_replaces_the_output_if_it_has_any(transcript, output, kept):
    commands = Commands(transcript)
    commands.start(("a",), MAKE, ["h1"])
    commands.finish("h1", output, Outcome.INTERRUPTED)
    assert command(transcript) == (kept, Outcome.INTERRUPTED, [])


def test_a_patch_is_an_edit_of_each_file():
    patch = (
        "*** Begin Patch\n*** Add File: figs.py\n+*** Delete File: quoted.py\n"
        "*** Update File: old.py\n*** Move to: new.py\n@@\n*** Delete File: pears.py\n*** End Patch"
    )
    assert [(each.text, each.details) for each in patch_calls("patch", patch, Outcome.DONE)] == [
        ("figs.py", {"created": "1"}),
        ("new.py", {}),
        ("pears.py", {"deleted": "1"}),
    ]


def test_a_list_leaves_out_cancelled_tasks_and_one_that_was_refused_is_no_list():
    tasks = [("Sow", "done"), ("Weed", "cancelled"), ("", "pending"), ("Dig", None)]
    assert todo_call("plan", tasks, Outcome.DONE).text == "[x] Sow\n[ ] Dig"
    assert todo_call("plan", tasks, Outcome.FAILED).kind is ToolKind.OTHER


@pytest.mark.parametrize(
    ("path", "folder", "expected"),
    [
        ("../docs/a.md", "/example/beds/src", "/example/beds/docs/a.md"),
        ("src\\a.py", "C:\\beds", "C:/beds/src/a.py"),
        ("D:\\a.py", "C:\\beds", "D:\\a.py"),
        ("~/a.py", "/example/beds", "~/a.py"),
        ("a.py", "", "a.py"),
    ],
)
def test_a_relative_path_starts_from_the_sessions_folder(path, folder, expected):
    assert located(path, folder) == expected


@pytest.mark.parametrize(
    ("prompt", "typed"),
    [
        ("<environment_context>\ncwd\n</environment_context>\nAdd figs.", "Add figs."),
        ('Add figs.\n  <system-reminder n="2">Be brief.</system-reminder>', "Add figs."),
        ("Add figs.\n<user_instructions>cut short", "Add figs."),
        ("<turn_aborted>x</turn_aborted>Add figs.", "Add figs."),
        ("Why is <system-reminder> there?", "Why is <system-reminder> there?"),
        ("<my-widget>Figs</my-widget> is blank", "<my-widget>Figs</my-widget> is blank"),
    ],
)
def test_injected_elements_go_and_the_owners_own_stay(prompt, typed):
    assert without_injected(prompt, "turn_aborted") == typed
