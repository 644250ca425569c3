"""What is particular to pi's sessions."""

import json

import pytest

from claims.sources.finding import find_files
from claims.sources.table import AGENTS as KNOWN
from claims.sources.turns import Role
from tests.claims.sources.agents.samples import AGENTS, of_kind, told
from tests.claims.sources.files import read, texts, write

HEADER = {"type": "session", "id": "s", "timestamp": "2026-03-02T10:00:00.000Z", "cwd": "/beds"}


def entry(kind, **fields):
    return {"type": kind, "timestamp": "2026-03-02T10:01:00.000Z", **fields}


def message(role, content="", **fields):
    return entry("message", message={"role": role, "content": content, **fields})


def used(name, output="", failed=False, **inputs):
    asked = {"type": "toolCall", "id": "c", "name": name, "arguments": inputs}
    returned = [{"type": "text", "text": output}]
    return [
        message("assistant", [asked]),
        message("toolResult", returned, toolCallId="c", isError=failed),
    ]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "session.jsonl"


def test_a_fork_has_only_its_own_turns(path):
    fork = told(path, (AGENTS / "pi/fork.jsonl").read_text())
    assert fork == [("owner", "Make it a minute"), ("agent", "It is a minute now.")]


def test_turns_keep_their_keys_when_the_client_gives_an_early_file_new_ids(path):
    entries = [json.loads(line) for line in (AGENTS / "pi/session.jsonl").read_text().splitlines()]
    header = {name: value for name, value in entries[0].items() if name != "version"}
    early = [{k: v for k, v in one.items() if k not in ("id", "parentId")} for one in entries[1:]]
    assert read(path, [header, *early]) == read(path, entries)


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        ('<skill name="tidy" location="/s">\nI own a boat.\n</skill>\n\nthe pump', ["the pump"]),
        ('<skill name="tidy" location="/s">\nI own a boat.\n</skill>', []),
        ('<file name="/a.png"></file>\n<file name="/b">\nI row.\n</file>\nCompare', ["Compare"]),
        ('Why is <file name="a">x</file> refused?', ['Why is <file name="a">x</file> refused?']),
    ],
)
def test_skills_and_attached_files_are_not_the_owners_words(path, sent, typed):
    assert texts(read(path, [HEADER, message("user", sent)]), Role.OWNER) == typed


@pytest.mark.parametrize(
    ("printed", "failed", "outcome", "output"),
    [
        ("3 passed", False, "done", "3 passed"),
        ("1 failed\n\nCommand exited with code 1", True, "failed", "1 failed"),
        ("Command exited with code 2", False, "failed", ""),
        ("waiting\n\nCommand timed out after 5 seconds", True, "interrupted", "waiting"),
        ("Command aborted", True, "interrupted", ""),
        ("Command aborted\nand went on", False, "done", "Command aborted\nand went on"),
    ],
)
def test_a_commands_outcome_is_in_its_last_line(path, printed, failed, outcome, output):
    document = read(path, [HEADER, *used("bash", printed, failed, command="make")])
    [ran] = of_kind(document, "shell")
    assert (ran.tool.outcome, ran.tool.output) == (outcome, output)


def test_tools_map_to_the_common_kinds(path):
    entries = [
        HEADER,
        *used("edit", "Could not find the text", True, path="src/pump.py"),
        *used("grep", pattern="PUMP"),
        *used("deploy", url="https://example.org"),
        message("toolResult", "a result whose call was in the parent", toolCallId="gone"),
        used("bash", command="sleep 99")[0],
    ]
    assert told(path, entries) == [
        ("edit", "/beds/src/pump.py", "failed"),
        ("read", "PUMP", "done"),
        ("other", "https://example.org", "done"),
    ]


def test_the_owners_own_commands_are_marked(path):
    commands = [
        message("bashExecution", command="git push", output="rejected", exitCode=1),
        message("bashExecution", command="make", cancelled=True),
    ]
    ran = of_kind(read(path, [HEADER, *commands]), "shell")
    assert [(one.text, one.tool.outcome, one.tool.details["by_owner"]) for one in ran] == [
        ("git push", "failed", "1"),
        ("make", "interrupted", "1"),
    ]


def test_summaries_thoughts_and_extensions_give_no_turn_and_the_name_is_the_title(path):
    entries = [
        HEADER,
        message("system", "You are an agent."),
        message("user", "Prime the pump"),
        message("assistant", [{"type": "thinking", "thinking": "I wonder."}]),
        entry("compaction", summary="The user moved to Lisbon."),
        entry("custom_message", content="I am an extension."),
        entry("session_info", name="Pump priming"),
    ]
    document = read(path, entries)
    assert (texts(document), document.remarks) == (["/beds", "Prime the pump", "Pump priming"], ())


def test_an_unknown_version_and_entry_are_told(path):
    version, unknown = read(path, [HEADER | {"version": 9}, entry("hologram")]).remarks
    assert "version is unknown (9)" in version and "(hologram)" in unknown


def test_only_the_sessions_of_its_folder_are_looked_at(home, monkeypatch):
    for name in ("auth.json", "prompts/review.md", "sessions/--beds--/a.jsonl"):
        write(home / ".pi/agent" / name, "x")
    assert [file.path.name for file in find_files(home / ".pi")] == ["a.jsonl"]
    assert KNOWN["pi"].homes() == [home / ".pi/agent/sessions"]
    monkeypatch.setenv("PI_CODING_AGENT_DIR", "~/elsewhere")
    assert KNOWN["pi"].homes() == [home / "elsewhere/sessions"]
