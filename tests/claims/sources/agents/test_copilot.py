import pytest

from tests.claims.sources.agents.samples import of_kind, told
from tests.claims.sources.files import read, texts, write


@pytest.fixture
def path(tmp_path):
    return tmp_path / "session-state" / "s-1" / "events.jsonl"


def event(kind, **data):
    return {"type": kind, "data": data, "id": "e", "timestamp": "2026-03-10T09:00:00Z"}


START = event("session.start", sessionId="s-1", version=1)


def used(name, arguments, content="", **ending):
    ending = {"success": True, "result": {"content": content}} | ending
    return [
        event("tool.execution_start", toolCallId="c", toolName=name, arguments=arguments),
        event("tool.execution_complete", toolCallId="c", **ending),
    ]


def test_what_a_skill_autopilot_or_a_subagent_says_is_not_the_owners(path):
    lines = [
        event("user.message", content="A skill", source="skill-pdf"),
        event("user.message", content="Go on", isAutopilotContinuation=True),
        event("user.message", content="Look") | {"agentId": "a"},
        event("user.message", content="Go", transformedContent="<reminder>…</reminder> Go"),
    ]
    assert told(path, [START, *lines]) == [("delegate", "Look", "done"), ("owner", "Go")]


@pytest.mark.parametrize(("name", "titles"), [("Pump timer", ["Pump timer"]), ("Add a...", [])])
def test_the_title_is_the_sessions_name_unless_that_is_only_its_prompt(path, name, titles):
    write(path.with_name("workspace.yaml"), f"cwd: /srv/beds\nsummary: {name}\n")
    document = read(path, [START, event("user.message", content="Add a timer")])
    assert texts(document) == ["/srv/beds", *titles, "Add a timer"]


def test_a_command_that_outlasts_its_call_gets_its_end(path):
    waiting = "first\n<command with shellId: 3 is still running after 30 seconds. Use read_bash.>"
    lines = used("bash", {"command": "make"}, waiting)
    lines += used("read_bash", {"shellId": "3"}, " last\n<exited with exit code 2>")
    [turn] = read(path, [START, *lines]).turns
    assert (turn.text, turn.tool.outcome, turn.tool.output) == ("make", "failed", "first last")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            used("edit", {"path": "/a.py"}, success=False, error={"code": "rejected"}),
            ("edit", "/a.py", "denied"),
        ),
        (used("apply_patch", "*** Begin Patch\n*** Add File: /a.py\n"), ("edit", "/a.py", "done")),
        (
            used("str_replace_editor", {"command": "view", "path": "/a.py"}),
            ("read", "/a.py", "done"),
        ),
        (
            used("update_todo", {"todos": "- [x] One\n- [ ] Two"}),
            ("todo", "[x] One\n[ ] Two", "done"),
        ),
        (used("github-mcp-server-create_issue", {"title": "Leak"}), ("service", "Leak", "done")),
        (
            used("create", {"path": "/h/session-state/s/plan.md", "file_text": "# Pump"})
            + used("exit_plan_mode", {}, "Plan approved!"),
            ("plan", "# Pump", "done"),
        ),
        (
            used("apply_patch", "*** Add File: /h/session-state/s/plan.md\n+# Pump\n*** End Patch")
            + used("exit_plan_mode", {"summary": "In short"}, "Plan not approved."),
            ("plan", "# Pump", "denied"),
        ),
    ],
)
def test_tools_map_to_the_common_kinds(path, lines, expected):
    assert told(path, [START, *lines])[-1] == expected


def test_the_agents_sql_can_change_its_list_and_nothing_else(path, tmp_path):
    statements = [
        "INSERT INTO todos (id, title) VALUES ('a', 'One'); SELECT 1",
        f"ATTACH '{tmp_path}/other.db' AS other",
        f"VACUUM INTO '{tmp_path}/other.db'",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT * FROM n",
        "DROP TABLE todos",
        "UPDATE todos SET status = 'in_progress', updated_at = datetime('now')",
    ]
    lines = [line for query in statements for line in used("sql", {"query": query})]
    assert [turn.text for turn in of_kind(read(path, [START, *lines]), "todo")] == [
        "[ ] One",
        "[~] One",
    ]
    assert not (tmp_path / "other.db").exists()


def test_an_unknown_version_and_event_are_told(path):
    version, counted = read(
        path, [event("session.start", version=2), event("hologram.shown")]
    ).remarks
    assert ("version is unknown (2)" in version, "(hologram.shown)" in counted) == (True, True)


@pytest.mark.parametrize(
    ("content", "ending", "outcome", "output"),
    [
        ("ok\n<exited with exit code 0>", {}, "done", "ok"),
        ("<exited with exit code 127>", {}, "failed", ""),
        ("no", {"shellExecution": {"exitCode": 1}}, "failed", "no"),
        (
            "<exited with exit code 1>\nis a footer",
            {},
            "done",
            "<exited with exit code 1>\nis a footer",
        ),
        ("", {"success": False, "error": {"code": "denied", "message": "No."}}, "denied", "No."),
    ],
)
def test_a_commands_status_is_in_its_footer_or_its_record(path, content, ending, outcome, output):
    [turn] = read(path, [START, *used("bash", {"command": "make"}, content, **ending)]).turns
    assert (turn.tool.outcome, turn.tool.output) == (outcome, output)


def test_the_owners_own_command_is_marked(path):
    asked = event(
        "tool.user_requested", toolCallId="c", toolName="local_shell", arguments={"command": "ls"}
    )
    ended = used("", {}, "<exited with exit code 0>", isUserRequested=True)[1]
    [turn] = read(path, [START, asked, ended]).turns
    assert (turn.text, turn.tool.details) == ("ls", {"by_owner": "1"})


def test_a_call_that_only_its_message_names_is_still_read(path):
    request = {"toolCallId": "c", "name": "view", "arguments": '{"path": "/a.py"}'}
    lines = [START, event("assistant.message", content="", toolRequests=[request]), used("", {})[1]]
    assert told(path, lines) == [("read", "/a.py", "done")]


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        ("User selected: Drip (Recommended)", "Which? -> Drip"),
        ("User responded: by hand", "Which? -> by hand"),
        ("The user is not available to respond.", ""),
    ],
)
def test_only_the_owners_answer_is_an_answer(path, content, answer):
    [turn] = read(path, [START, *used("ask_user", {"question": "Which?"}, content)]).turns
    assert turn.tool.output == answer


def test_a_closing_summary_is_told_unless_it_repeats_the_reply(path):
    lines = [
        event("user.message", content="[[PLAN]] Dig\n<current_datetime>now</current_datetime>"),
        *used("report_intent", {"intent": "Digging"}),
        event("assistant.message", content="Dug."),
        event("session.task_complete", summary="Dug."),
        event("session.task_complete", summary="The bed is ready."),
    ]
    assert texts(read(path, [START, *lines])) == ["Dig", "Dug.", "The bed is ready."]


def test_a_resumed_session_follows_its_new_branch_and_name(path):
    lines = [
        event("session.start", sessionId="s-1", context={"cwd": "/srv/beds", "branch": "main"}),
        event("user.message", content="Dig"),
        event("session.resume", context={"branch": "drip"}),
        event("session.title_changed", title="Drip lines"),
        event("user.message", content="Sow"),
    ]
    assert texts(read(path, lines)) == ["/srv/beds", "main", "Dig", "Drip lines", "drip", "Sow"]


def test_a_name_that_the_owner_gave_is_marked_as_theirs(path):
    write(path.with_name("workspace.yaml"), "name: 2026\nuser_named: true\n")
    [title] = of_kind(read(path, [START, event("user.message", content="Dig")]), "title")
    assert (title.text, title.tool.details) == ("2026", {"by_owner": "1"})


@pytest.mark.parametrize("workspace", ["name: [unclosed", "- a list", b"\xff\xfe\x00"])
def test_a_damaged_workspace_file_loses_no_turn(path, workspace):
    write(path.with_name("workspace.yaml"), workspace)
    assert texts(read(path, [START, event("user.message", content="Dig")])) == ["Dig"]


def test_sql_that_failed_or_only_looked_changes_no_list(path):
    insert = {"query": "INSERT INTO todos (id, title, status) VALUES ('a', 'Dig', 'done')"}
    lines = [
        *used("sql", insert, success=False),
        *used("sql", insert),
        *used("sql", {"query": "SELECT * FROM todos"}),
        *used("sql", {"query": "UPDATE todos SET title = 'Dig deep' WHERE title LIKE 'D%'"}),
    ]
    assert [turn.text for turn in of_kind(read(path, [START, *lines]), "todo")] == [
        "[x] Dig",
        "[x] Dig deep",
    ]


def test_a_servers_name_may_hold_a_dash_and_ours_is_not_read_back(path):
    asked, answered = used("my-notes-find-page", {"query": "pump"}, "Page 3")
    asked["data"] |= {"mcpServerName": "my-notes", "mcpToolName": "find-page"}
    turns = read(path, [START, asked, answered, *used("memoryweb-query", {}, "In Oslo.")]).turns
    assert [(turn.tool.name, turn.tool.output) for turn in turns] == [
        ("mcp__my-notes__find-page", "Page 3"),
        ("mcp__memoryweb__query", ""),
    ]
