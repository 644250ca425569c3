import json
from dataclasses import replace

import pytest

from claims.dating.conventions import Conventions
from claims.sources.finding import find_files
from claims.sources.reading import read_source
from claims.sources.turns import Outcome, Role
from tests.claims.sources.files import FIXTURES, call, read, record, result, texts, write


@pytest.fixture
def session(tmp_path):
    """Reads records, and leaves out the signals, which have their own tests."""

    def without_signals(*records):
        document = read(tmp_path / "s1.jsonl", list(records))
        turns = tuple(turn for turn in document.turns if turn.role is not Role.SIGNAL)
        return replace(document, turns=turns)

    return without_signals


def queue(operation, content=None, **fields):
    entry = {"type": "queue-operation", "operation": operation, "sessionId": "s1", **fields}
    return entry | ({"content": content} if content else {})


def attached(prompt):
    return {"type": "attachment", "attachment": {"type": "queued_command", "prompt": prompt}}


def test_the_real_samples_give_each_prompt_once_and_no_secret():
    files = find_files(FIXTURES / "claude-code" / "projects")
    documents = [read_source(file.path, Conventions()) for file in files]
    turns = {turn.key: turn for document in documents for turn in document.turns}.values()
    prompts = [turn.text for turn in turns if turn.role is Role.OWNER]
    assert len(prompts) == len(set(prompts)) == 13
    assert not [p for p in prompts if "pantry" in p or "almanac" in p or "Summary" in p]
    assert {turn.project.name for turn in turns} == {"tidewatch", "recipe-box"}
    assert [t.tool.details["commit_sha"] for t in turns if t.delegated and "git" in t.text] == [
        "f4d6b94"
    ]
    assert not any(document.problems for document in documents)
    expected = json.loads((FIXTURES / "claude-code" / "expected.json").read_text())
    assert not [secret for secret in expected["never_stored"] if secret in repr(documents)]


@pytest.mark.parametrize(
    ("content", "typed"),
    [
        ("<system-reminder>I flew.</system-reminder>\nI swam.", "I swam."),
        ("<ide_opened_file>a.py</ide_opened_file>I swam. [Image #1]", "I swam."),
        ("Why is `<system-reminder>` here?", "Why is `<system-reminder>` here?"),
        ("Make the <div>bold</div>", "Make the <div>bold</div>"),
        ("/srv/app is full", "/srv/app is full"),
        ("<command-name>/fix</command-name><command-args>the tap</command-args>", "the tap"),
        ("<command-name>/compact</command-name><command-args>keep it all</command-args>", None),
        ("<bash-input>ls</bash-input>", None),
        ("<task-notification>cut off", None),
        ("<ci-monitor-event>A check failed.</ci-monitor-event>\nskip it on CI", "skip it on CI"),
        ("<github-webhook-activity>\nYou are subscribed.\n</github-webhook-activity>", None),
        ("[Request interrupted by user]", None),
        ('{"task_id":"a1","description":"Find the leak","task_type":"local_agent"}', None),
        ("This session is being continued from a previous conversation. I flew.", None),
    ],
)
def test_a_prompt_holds_only_what_was_typed(session, content, typed):
    assert texts(session(record("user", "u1", content))) == ([typed] if typed else [])


def test_a_huge_paste_keeps_its_tags_and_the_words_around_it(session):
    paste = '<pasted_content id="7">' + "a line\n" * 50_000 + '</pasted_content id="7">'
    [text] = texts(session(record("user", "u1", f"Fix this. {paste} Thanks.")))
    assert text.startswith('Fix this. <pasted_content id="7">a line')
    assert text.endswith('</pasted_content id="7"> Thanks.')
    assert len(text) < 7000


@pytest.mark.parametrize(
    "after",
    [
        [queue("remove"), attached("I swam.")],
        [attached("I swam."), queue("remove", "I swam.")],
        [queue("remove", "I swam.", reason="absorbed_mid_turn")],
        [queue("remove", "I swam."), record("assistant", "a2", "OK"), attached("I swam.")],
        [queue("remove", "I swam."), record("user", "u2", "I swam.")],
        [queue("dequeue"), record("user", "u2", "I swam.")],
        [queue("popAll", "I swam."), record("user", "u2", "I swam.")],
    ],
)
def test_a_queued_prompt_counts_once_however_the_file_grows(session, after):
    records = [record("assistant", "a1", "Working."), queue("enqueue", "I swam."), *after]
    turns = [t for end in range(len(records)) for t in session(*records[: end + 1]).turns]
    assert len({turn.key for turn in turns if turn.text == "I swam."}) == 1
    assert texts(session(*records), Role.OWNER) == ["I swam."]


def test_a_queued_prompt_has_the_time_it_was_typed_and_one_key_in_a_fork(session):
    reply, prompt = record("assistant", "a1", "Working."), attached("I swam.")
    typed = queue("enqueue", "I swam.", timestamp="2026-03-01T23:59:00Z")
    original = session(reply, typed, queue("remove"), prompt).turns[-1]
    assert original.said.day == 1
    assert session(reply | {"sessionId": "fork"}, prompt).turns[-1].key == original.key


def test_results_pair_by_id_and_a_call_with_none_waits(session):
    calls = [call(name, "Bash", command=f"echo {name}") for name in "abc"]
    document = session(*calls, result("b", "B", timestamp="2026-03-03T00:00:01Z"), result("a", "A"))
    assert [(t.text, t.tool.output, t.said.day) for t in document.turns] == [
        ("echo b", "B", 3),
        ("echo a", "A", 2),
    ]


@pytest.mark.parametrize(
    ("output", "fields", "outcome"),
    [
        ("Permission to use it is in the docs", {}, Outcome.DONE),
        ("Exit code 1\nPermission denied", {"is_error": True}, Outcome.FAILED),
        ("Permission to use Bash has been denied.", {"is_error": True}, Outcome.DENIED),
        ("No.", {"is_error": True, "toolDenialKind": "user-rejected"}, Outcome.DENIED),
        ("[Request interrupted by user for tool use]", {"is_error": True}, Outcome.INTERRUPTED),
        ("half", {"toolUseResult": {"interrupted": True}}, Outcome.INTERRUPTED),
    ],
)
def test_outcomes(session, output, fields, outcome):
    [turn] = session(call("a", "Bash", command="make"), result("a", output, **fields)).turns
    assert turn.tool.outcome is outcome


def test_words_typed_into_a_rejection_or_an_answer_are_the_owners(session):
    denial = "The user doesn't want to proceed. To tell you how to proceed, the user said:\nUse uv."
    asked = {
        "questions": [{"options": [{"label": "Red"}]}],
        "answers": {"Colour?": "Red", "Why?": "I painted it on Friday."},
    }
    document = session(
        call("a", "Bash", command="pip install"),
        result("a", denial, is_error=True),
        call("b", "AskUserQuestion"),
        result("b", "Answered.", toolUseResult=asked),
    )
    assert texts(document, Role.OWNER) == ["Use uv.", "I painted it on Friday."]


@pytest.mark.parametrize("lines", [2_000, 150_000])
def test_long_output_keeps_telling_lines_and_no_part_of_a_secret(session, lines):
    secret, filler = "ghp" + "_" + "Z9" * 18, "compiling\n" * lines
    middle = "[main 7258eb8] Add paging\n== 12 passed in 1s ==\n"
    output = f"{'x' * 1480} {secret}\n{filler}{middle}{filler}{secret} {'y' * 1480}"
    [turn] = session(call("a", "Bash", command="make"), result("a", output)).turns
    assert middle in turn.tool.output
    assert "Z9" not in turn.tool.output
    assert len(turn.tool.output) < 3200


def test_details_name_the_artefact_and_our_own_output_is_dropped(session):
    operation = {"gitOperation": {"pr": {"number": 326, "action": "created"}}}
    opened, asked = session(
        call("a", "mcp__github__create_pull_request", title="Paging", repo="w", password="abc"),
        result("a", "ok", toolUseResult=operation),
        call("b", "mcp__memoryweb__query", question="When?"),
        result("b", "You swam on Friday."),
    ).turns
    assert opened.tool.details == {
        "cwd": "/example/orchard",
        "title": "Paging",
        "repo": "w",
        "pr_number": "326",
        "pr_action": "created",
    }
    assert (asked.text, asked.tool.output) == ("mcp__memoryweb__query", "")


def test_reasoning_and_client_errors_are_not_the_agents_words(session):
    document = session(
        record("assistant", "a1", [{"type": "thinking", "thinking": "Hm."}]),
        record("assistant", "a2", "API Error: 529", isApiErrorMessage=True),
        record("assistant", "a3", "A summary.", agentId="acompact-1", isSidechain=True),
        record("assistant", "a4", "Done."),
    )
    assert texts(document) == ["Done."]


def test_a_bad_line_fails_alone_and_a_half_written_one_waits(tmp_path):
    first, second = (json.dumps(record("user", name, f"I am {name}.")) for name in "ab")
    document = read(tmp_path / "s.jsonl", f"{first[:40]}\n{first}\n{second[:-9]}")
    assert texts(document, Role.OWNER) == ["I am a."]
    assert [problem.line for problem in document.problems] == [1]


def test_a_record_with_no_time_borrows_none(session):
    document = session(record("user", "a", "A"), record("user", "b", "B", timestamp=None))
    assert [turn.said is None for turn in document.turns] == [False, True]


def test_a_project_takes_in_its_subfolders_and_worktrees(session, tmp_path):
    repository = tmp_path / "widgets"
    (repository / ".git").mkdir(parents=True)
    write(tmp_path / "hotfix" / ".git", f"gitdir: {repository}/.git/worktrees/hotfix\n")
    folders = [repository / "src", tmp_path / "hotfix", repository / ".claude/worktrees/x"]
    document = session(*(record("user", str(f), "Go.", cwd=str(f)) for f in folders))
    assert {turn.project.root for turn in document.turns} == {str(repository)}


def test_a_folder_that_is_gone_falls_back_on_where_the_session_began(session):
    folders = ["C:\\code\\mill", "C:\\code\\mill\\src", "C:\\code\\millpond"]
    document = session(*(record("user", f, "Go.", cwd=f) for f in folders))
    assert [turn.project.name for turn in document.turns] == ["mill", "mill", "millpond"]


@pytest.mark.parametrize("before", [0, 350, 390, 780])
def test_a_source_file_is_only_glimpsed_and_no_cut_leaves_part_of_a_secret(session, before):
    key = "-----BEGIN RSA PRIVATE" + " KEY-----\n" + ("Z9" * 32 + "\n") * 25
    text = f"{'x' * before}\n{key}" + "ENOSPC\n" * 50
    source, log = session(
        *(call("a", "Read", file_path="a.py"), result("a", text)),
        *(call("b", "Read", file_path="a.log"), result("b", text)),
    ).turns
    assert len(source.tool.output) < 420 and "Z9" not in source.tool.output
    assert log.tool.output.endswith("ENOSPC\n")
