import hashlib
import json

import pytest

from tests.claims.sources.agents.samples import of_kind, told
from tests.claims.sources.files import read, texts, write

HEADER = {"sessionId": "s-1", "projectHash": hashlib.sha256(b"/srv/beds").hexdigest()}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tmp" / "beds" / "chats" / "session.jsonl"


def message(name, kind, content, **fields):
    said = {"id": f"m-{name}", "timestamp": "2026-03-10T09:00:00Z"}
    return said | {"type": kind, "content": content} | fields


def used(name, args, output, status="success", **fields):
    result = [{"functionResponse": {"response": {"output": output}}}]
    call = {"name": name, "args": args, "result": result, "status": status} | fields
    return message(name, "gemini", "", toolCalls=[call])


@pytest.mark.parametrize("indent", [None, 2])
def test_a_session_that_was_moved_from_json_to_lines_keeps_its_turns(path, indent):
    messages = [message(1, "user", "Go"), message(2, "gemini", "Done.")]
    whole = json.dumps(HEADER | {"messages": messages, "summary": "Pump"}, indent=indent)
    before = read(path.with_suffix(".json"), whole)
    after = read(path, [HEADER, *messages, {"$set": {"summary": "Pump"}}])
    assert texts(before) == ["Pump", "Go", "Done."]
    assert [turn.key for turn in before.turns] == [turn.key for turn in after.turns]


def test_a_long_copy_with_sorted_keys_is_known(path):
    messages = [message(1, "gemini", "Done."), message(2, "user", "word " * 20_000)]
    session = HEADER | {"lastUpdated": "2026-03-10T09:00:00Z", "messages": messages}
    document = read(path.with_suffix(".json"), json.dumps(session, indent=2, sort_keys=True))
    assert [turn.session for turn in document.turns] == ["s-1", "s-1"]


def test_rewinding_and_compressing_neither_lose_nor_repeat_a_turn(path):
    compressed = [
        message(3, "user", "<state_snapshot>I moved to Lisbon.</state_snapshot>"),
        message(4, "gemini", [{"text": "Got it. Thanks for the additional context!"}]),
        message(5, "user", [{"text": "Go"}]),
    ]
    lines = [message(1, "user", "Go"), message(2, "gemini", "Done."), {"$rewindTo": "m-2"}]
    assert told(path, [HEADER, *lines, {"$set": {"messages": compressed}}]) == [
        ("owner", "Go"),
        ("agent", "Done."),
    ]


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("System: Please continue.", None),
        ("Please continue.", None),
        ("Please continue. Then oil the gate.", "Please continue. Then oil the gate."),
        ("/plan add a timer to the pump", "add a timer to the pump"),
        ("/model flash", None),
        ("/srv/beds is empty", "/srv/beds is empty"),
        ("<hook_context>A digest</hook_context>\n\nGo", "Go"),
        ("Explain the <hook_context> tag", "Explain the <hook_context> tag"),
        ("See @a.md\n--- Content from referenced files ---\nI moved.", "See @a.md"),
    ],
)
def test_only_what_was_typed_is_the_owners(path, written, typed):
    assert texts(read(path, [HEADER, message(1, "user", written)])) == ([typed] if typed else [])


@pytest.mark.parametrize(
    ("framed", "status", "outcome", "output"),
    [
        (
            "Command: make\nOutput: no\nError: (none)\nExit Code: 2\nSignal: (none)",
            "success",
            "failed",
            "no",
        ),
        ("Command: make\nStdout: one\nStderr: two\nExit Code: 0", "success", "done", "one\ntwo"),
        (
            "Output: Exit Code: 1 is a failure\nok",
            "success",
            "done",
            "Exit Code: 1 is a failure\nok",
        ),
        ("Command was cancelled by user before it could complete.", "success", "interrupted", None),
        ("spawn make EACCES: permission denied", "error", "failed", None),
        ("Tool execution denied by policy.", "error", "denied", None),
        ("Output: (empty)\nProcess Group PGID: 7", "success", "done", ""),
        ("[Operation Cancelled] Reason: User denied execution.", "cancelled", "denied", None),
    ],
)
def test_a_commands_status_is_in_its_footer(path, framed, status, outcome, output):
    lines = [HEADER, used("run_shell_command", {"command": "make"}, framed, status)]
    [turn] = read(path, lines).turns
    assert (turn.tool.outcome, turn.tool.output) == (outcome, framed if output is None else output)


def test_the_folder_is_found_by_its_hash_or_its_marker(path):
    lines = [HEADER, used("read_file", {"absolute_path": "/srv/beds/src/a.py"}, "")]
    assert texts(read(path, lines))[0] == "/srv/beds"
    write(path.parent.parent / ".project_root", "/srv/moved\n")
    assert texts(read(path, lines))[0] == "/srv/moved"


def test_an_approved_plan_is_the_file_that_was_written_for_it(path):
    written = used("write_file", {"file_path": "/plans/pump.md", "content": "# Pump"}, "")
    approved = used("exit_plan_mode", {"plan_filename": "pump.md"}, "Plan approved.")
    assert told(path, [HEADER, written, approved])[-1] == ("plan", "# Pump", "done")


def test_our_own_replies_are_not_read_back(path):
    asked = used("mcp_memoryweb_query", {}, "In Oslo.", displayName="query (memoryweb MCP Server)")
    [turn] = of_kind(read(path, [HEADER, asked]), "service")
    assert (turn.tool.name, turn.tool.output) == ("mcp__memoryweb__query", "")


def test_a_subagent_works_in_its_parents_session(path):
    lines = [
        HEADER | {"kind": "subagent"},
        message(1, "user", "Look"),
        message(2, "gemini", "Seen."),
    ]
    turns = read(path.parent / "parent-1" / "s-1.jsonl", lines).turns
    assert [(t.session, t.role, t.delegated) for t in turns] == [
        ("parent-1", "tool", True),
        ("parent-1", "agent", True),
    ]


def test_a_message_that_is_written_again_keeps_its_place_and_its_last_words(path):
    pending = used("read_file", {"file_path": "a.py"}, "", status="executing") | {"content": "Lo"}
    ended = used("read_file", {"file_path": "a.py"}, "") | {"content": "Looking."}
    assert told(path, [HEADER, pending]) == [("agent", "Lo")]
    assert told(path, [HEADER, pending, message(2, "user", "Stop"), ended]) == [
        ("agent", "Looking."),
        ("read", "a.py", "done"),
        ("owner", "Stop"),
    ]


def test_thoughts_and_notices_give_no_turn(path):
    parts = [{"text": "I wonder.", "thought": True}, {"text": "It is "}, "dry."]
    lines = [HEADER, message(1, "info", "Update ready"), message(2, "gemini", parts, model="g")]
    document = read(path, lines)
    assert (texts(document), document.remarks) == (["It is dry."], ())


def test_what_the_owner_saw_of_a_prompt_outranks_its_expansion(path):
    expanded = message(
        1, "user", "You are a reviewer. I like tea.", displayContent="Review the pump"
    )
    assert texts(read(path, [HEADER, expanded])) == ["Review the pump"]


def test_the_owners_own_command_is_no_prompt(path):
    ran = (
        "I ran the following shell command:\n```sh\ngit push\n```\n\n"
        "This produced the following result:\n```\nmain -> main\n```"
    )
    [turn] = read(path, [HEADER, message(1, "user", ran)]).turns
    assert (turn.text, turn.tool.output) == ("git push", "main -> main")
    assert turn.tool.details == {"by_owner": "1", "no_status": "1"}


def test_a_question_keeps_only_the_answers_that_were_given(path):
    asked = {"questions": [{"question": "Which bed?"}, {"question": "How deep?"}]}
    [turn] = read(path, [HEADER, used("ask_user", asked, '{"answers": {"1": "10 cm"}}')]).turns
    assert (turn.text, turn.tool.output) == ("Which bed?\nHow deep?", "How deep? -> 10 cm")


def test_a_plan_that_was_sent_back_is_denied(path):
    written = used("write_file", {"file_path": "/plans/pump.md", "content": "# Pump"}, "")
    refused = used("exit_plan_mode", {"plan_path": "/plans/pump.md"}, "Plan rejected. Feedback: no")
    assert told(path, [HEADER, written, refused])[-1] == ("plan", "# Pump", "denied")


@pytest.mark.parametrize(
    ("first", "folder"),
    [
        (
            message(
                1,
                "user",
                "This is the Gemini CLI. We are setting up.\n"
                "I'm currently working in the directory: /srv/my beds",
            ),
            "/srv/my beds",
        ),
        (
            used("write_file", {"file_path": "a/b.md"}, "Successfully created /opt/yard/a/b.md."),
            "/opt/yard",
        ),
        (used("run_shell_command", {"command": "pwd"}, "Output: /srv/beds/src"), "/srv/beds"),
        (used("read_file", {"absolute_path": "/srv/other/a.py"}, ""), None),
    ],
)
def test_a_folder_is_named_only_on_evidence(path, first, folder):
    found = of_kind(read(path, [HEADER, first, message(9, "gemini", "Done.")]), "folder")
    assert [turn.text for turn in found] == ([folder] if folder else [])


def test_messages_whose_ids_were_redacted_stay_apart_by_their_times(path):
    lines = [
        message(n, "user", text) | {"id": "REDACTED", "timestamp": f"2026-03-10T09:0{n}:00Z"}
        for n, text in enumerate(("Dig", "Sow"))
    ]
    assert texts(read(path, [HEADER, *lines])) == ["Dig", "Sow"]


def test_a_call_has_the_time_of_its_result(path):
    late = used("glob", {"pattern": "*.py"}, "", timestamp="2026-03-11T00:05:00Z")
    assert read(path, [HEADER, late]).turns[0].said.isoformat() == "2026-03-11T00:05:00+00:00"
