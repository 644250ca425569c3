import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from claims.dating.conventions import Conventions
from claims.sources.finding import find_files
from claims.sources.reading import read_source
from claims.sources.turns import SourceError
from tests.claims.sources.agents.samples import AGENTS, of_kind, opencode_database, told
from tests.claims.sources.files import read, texts, write

EXPORT = (AGENTS / "opencode/export.json").read_text()
SESSION = json.loads(EXPORT)["info"]["id"]


@pytest.fixture
def database(tmp_path):
    return opencode_database(tmp_path / "opencode" / "opencode.db")


def turns_of(path, session=SESSION):
    return [t for t in read_source(path, Conventions()).turns if t.session == session]


def export(*parts, role="assistant", info=None, **about):
    message = {"info": {"id": "msg_1", "role": role, "time": {"created": 1773133200000}} | about}
    session = {"id": "ses_1", "title": "New session - 2026-03-10T09:00:00.000Z"} | (info or {})
    return json.dumps({"info": session, "messages": [message | {"parts": parts}]})


def tool(name, given, **state):
    return {"type": "tool", "tool": name, "state": {"status": "completed", "input": given} | state}


def test_the_database_the_export_and_the_earlier_files_give_the_same_turns(database, tmp_path):
    session, storage = json.loads(EXPORT), tmp_path / "storage"
    stored = write(storage / "session/p" / f"{SESSION}.json", json.dumps(session["info"]))
    for message in session["messages"]:
        name = message["info"]["id"]
        write(storage / "message" / SESSION / f"{name}.json", json.dumps(message["info"]))
        for part in message["parts"]:
            write(storage / "part" / name / f"{part['id']}.json", json.dumps(part))
    exported = write(tmp_path / "export.json", f"Exporting session: {SESSION}\n{EXPORT}")
    assert turns_of(database) == turns_of(exported) == turns_of(stored) != []


def test_a_fork_has_only_its_own_turns(database):
    document = read_source(database, Conventions())
    own = tuple(turn for turn in document.turns if turn.session != SESSION)
    assert texts(replace(document, turns=own), "owner") == ["Try it with a second pump"]
    assert [turn.text for turn in of_kind(document, "title")] == ["Pump timer", "Pump timer"]


def test_reading_leaves_the_database_and_its_folder_as_they_were(database):
    before = database.read_bytes()
    assert turns_of(database)
    assert (list(database.parent.iterdir()), database.read_bytes()) == ([database], before)


def test_a_database_in_use_gives_what_is_committed_and_shows_its_change(database):
    [before] = find_files(database)
    with closing(sqlite3.connect(database, isolation_level=None)) as client:
        client.execute("UPDATE session SET title = 'Committed'")
        client.execute("BEGIN IMMEDIATE")
        client.execute("UPDATE session SET title = 'Not yet'")
        assert turns_of(database)[1].text == "Committed"
        assert list(find_files(database)) != [before]


def test_an_unknown_version_or_a_damaged_database_says_so(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as client:
        client.execute("INSERT INTO session_message VALUES ('m', 'ses_new', 'user', 1, 1, 1, '{}')")
        assert "unknown version" in read_source(database, Conventions()).remarks[0]
        client.execute("DROP TABLE part")
    with pytest.raises(SourceError, match="unknown version of OpenCode: it has no table 'part'"):
        turns_of(database)
    with pytest.raises(SourceError, match="is a database that cannot be read"):
        read(database, database.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("part", "kind", "outcome", "output"),
    [
        (
            tool("bash", {"command": "make"}, status="error", error="The user rejected permission"),
            "shell",
            "denied",
            "The user rejected permission",
        ),
        (
            tool("bash", {"command": "make"}, output="so far<bash_metadata>timeout"),
            "shell",
            "interrupted",
            "so far",
        ),
        (
            tool(
                "question",
                {"questions": [{"question": "Which?"}]},
                metadata={"answers": [["A", "B"]]},
            ),
            "question",
            "done",
            "Which? -> A, B",
        ),
        (
            tool("task", {"description": "Look"}, output="<task_result>Seen.</task_result>"),
            "delegate",
            "done",
            "Seen.",
        ),
        (tool("memoryweb_query", {}, output="In Oslo."), "service", "done", ""),
    ],
)
def test_tools_map_to_the_common_kinds(tmp_path, part, kind, outcome, output):
    [turn] = read(tmp_path / "a.json", export(part)).turns
    assert (turn.tool.kind, turn.tool.outcome, turn.tool.output) == (kind, outcome, output)


def test_a_compaction_a_running_call_and_an_unknown_part_give_no_turn(tmp_path):
    summary = export({"type": "text", "text": "So far we did…"}, summary=True)
    assert read(tmp_path / "a.json", summary).turns == ()
    document = read(
        tmp_path / "a.json", export(tool("bash", {}, status="running"), {"type": "new"})
    )
    assert document.turns == ()
    assert document.remarks[0].startswith("1 record of an unknown kind was passed over (new)")


def test_a_subagents_session_has_its_own_id_and_title(tmp_path):
    info = {"parentID": "ses_0", "title": "Check the pump (@explore subagent)"}
    session = export({"type": "text", "text": "Look at it"}, role="user", info=info)
    title, task = read(tmp_path / "a.json", session).turns
    assert (title.text, task.tool.kind, task.session) == ("Check the pump", "delegate", "ses_1")


@pytest.mark.parametrize(
    ("part", "typed"),
    [
        ({"text": '"Call it \\"drip\\""'}, ['Call it "drip"']),
        ({"text": '"drip" or "mist"'}, ['"drip" or "mist"']),
        ({"text": "[Image 1] Why is it dry?"}, ["Why is it dry?"]),
        ({"text": "Called the Read tool", "synthetic": True}, []),
        ({"text": "A plugin's status line", "ignored": True}, []),
    ],
)
def test_only_what_was_typed_is_the_owners(tmp_path, part, typed):
    assert texts(read(tmp_path / "a.json", export({"type": "text"} | part, role="user"))) == typed


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        (tool("bash", {"command": "make"}, metadata={"exit": 2}), [("shell", "make", "failed")]),
        (
            tool("read", {"filePath": "/a"}, status="error", error="Tool execution aborted"),
            [("read", "/a", "interrupted")],
        ),
        (
            tool("edit", {"filePath": "/a"}, status="error", error="Not found"),
            [("edit", "/a", "failed")],
        ),
        (tool("invalid", {"tool": "dig"}), [("other", "invalid", "failed")]),
        (tool("plan_exit", {}), [("other", "plan_exit", "done")]),
        (
            tool("apply_patch", {"patchText": "*** Add File: /a\n+1\n*** Delete File: /b"}),
            [("edit", "/a", "done"), ("edit", "/b", "done")],
        ),
        (
            tool(
                "todowrite",
                {"todos": [{"content": "Dig", "status": "cancelled"}, {"content": "Sow"}]},
            ),
            [("todo", "[ ] Sow", "done")],
        ),
    ],
)
def test_a_calls_outcome_and_subject_are_told(tmp_path, part, expected):
    assert told(tmp_path / "a.json", export(part)) == expected


def test_the_owners_command_and_the_time_worked_are_told(tmp_path):
    def message(name, role, second, *parts, **about):
        time = {"created": 1773133200000 + second * 1000, "completed": 1773133290000}
        return {"info": {"id": name, "role": role, "time": time} | about, "parts": parts}

    marker = {
        "type": "text",
        "text": "The following tool was executed by the user",
        "synthetic": True,
    }
    messages = [
        message("m1", "user", 0, marker),
        message("m2", "assistant", 1, tool("bash", {"command": "ls"}, metadata={"exit": 0})),
        message("m3", "user", 30, {"type": "text", "text": "Build it"}),
        message("m4", "assistant", 31, tool("bash", {"command": "make"}), finish="stop"),
    ]
    document = read(
        tmp_path / "a.json", json.dumps({"info": {"id": "ses_1"}, "messages": messages})
    )
    assert [(turn.text, turn.tool.details) for turn in of_kind(document, "shell")] == [
        ("ls", {"by_owner": "1"}),
        ("make", {"no_status": "1"}),
    ]
    assert [turn.text for turn in of_kind(document, "duration")] == ["60"]


def test_a_damaged_row_is_named_and_the_rest_is_read(database):
    whole = texts(read_source(database, Conventions()), "agent")
    with closing(sqlite3.connect(database, isolation_level=None)) as client:
        [(name,)] = client.execute("SELECT min(id) FROM part")
        client.execute("UPDATE part SET data = '{\"type\": ' WHERE id = ?", [name])
    document = read_source(database, Conventions())
    [problem] = document.problems
    assert problem.message.startswith(f"{name} is not valid JSON")
    assert texts(document, "agent") == whole != []
