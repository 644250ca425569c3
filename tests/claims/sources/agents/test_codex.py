import json
import sqlite3
from contextlib import closing

import pytest

from claims.sources.codex import scripts
from claims.sources.codex.results import read_result
from tests.claims.sources.agents.samples import AGENTS, of_kind, told
from tests.claims.sources.files import read, texts, write

PARENT, OWN = "019d7d08-46c9-7f73-affe-4e6ca9852d56", "019d7e3a-8c28-7662-aaba-a2d9ed140081"
PATCH = "*** Begin Patch\n*** Update File: a.py\n*** Move to: b.py\n*** Delete File: c.py\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sessions" / "2026" / "03" / "10" / "rollout.jsonl"


def line(kind, at="09:00:00", **payload):
    return {"timestamp": f"2026-03-10T{at}.000Z", "type": kind, "payload": payload}


def header(**fields):
    return line("session_meta", **{"id": OWN, "cwd": "/srv/beds", "cli_version": "0.1.2"} | fields)


def prompt(text, at="09:00:00"):
    return line("event_msg", at, type="user_message", message=text)


def message(role, text):
    return line("response_item", type="message", role=role, content=[{"text": text}])


def used(name, given, output, call_id="c1", **fields):
    fields |= {"input": given} if isinstance(given, str) else {"arguments": json.dumps(given)}
    return [
        line("response_item", type="function_call", name=name, call_id=call_id, **fields),
        line("response_item", type="function_call_output", call_id=call_id, output=output),
    ]


def printed(*blocks):
    return [
        {"text": text} for text in ("Script completed\nWall time 0.1 seconds\nOutput:\n", *blocks)
    ]


@pytest.mark.parametrize(
    ("name", "given", "output", "outcome", "kept"),
    [
        (
            "shell",
            {"command": ["bash", "-lc", "make"]},
            '{"output": "no", "metadata": {"exit_code": 2}}',
            "failed",
            "no",
        ),
        (
            "shell",
            {"command": ["make"]},
            "Exit code: 0\nWall time: 1 seconds\nOutput:\nok",
            "done",
            "ok",
        ),
        ("shell_command", {"command": "make"}, "exec command rejected by user", "denied", None),
        ("exec_command", {"cmd": "make"}, "aborted by user after 2.0s", "interrupted", None),
        (
            "exec_command",
            {"cmd": "make"},
            "Chunk ID: 1\nProcess exited with code 0\nOutput:\nExit code: 1",
            "done",
            "Exit code: 1",
        ),
        (
            "exec",
            'text(await tools.exec_command({cmd: "m\\u0061ke"}))',
            printed('{"wall_time_seconds": 1, "exit_code": 1, "output": "no"}'),
            "failed",
            "no",
        ),
    ],
)
def test_a_command_is_read_from_each_versions_frame(path, name, given, output, outcome, kept):
    [turn] = of_kind(read(path, [header(), *used(name, given, output)]), "shell")
    assert (turn.text, turn.tool.outcome, turn.tool.output) == ("make", outcome, kept or output)


def test_a_command_that_is_polled_is_one_turn_with_its_whole_output(path):
    running = "Chunk ID: 1\nProcess running with session ID 7\nOutput:\nfirst\n"
    start = [header(), *used("exec_command", {"cmd": "pytest"}, running)]
    [early] = of_kind(read(path, start), "shell")
    end = used(
        "write_stdin",
        {"session_id": 7},
        "Chunk ID: 2\nProcess exited with code 1\nOutput:\n1 failed",
        "c2",
    )
    [late] = of_kind(read(path, start + end), "shell")
    assert (early.tool.details["background"], early.key) == ("1", late.key)
    assert (late.tool.outcome, late.tool.output) == ("failed", "first\n1 failed")
    assert late.tool.details == {"cwd": "/srv/beds"}


@pytest.mark.parametrize(
    ("name", "given"), [("apply_patch", PATCH), ("shell", {"command": ["apply_patch", PATCH]})]
)
def test_a_patch_gives_an_edit_for_each_file(path, name, given):
    edits = of_kind(read(path, [header(), *used(name, given, "Success.")]), "edit")
    assert [(edit.text, edit.tool.details) for edit in edits] == [
        ("/srv/beds/b.py", {}),
        ("/srv/beds/c.py", {"deleted": "1"}),
    ]


def test_calls_whose_ids_were_redacted_stay_apart(path):
    calls = [
        used("shell", {"command": [word]}, "Exit code: 0\nOutput:\n", "REDACTED") for word in "ab"
    ]
    lines = [header(), calls[0][0], calls[1][0], calls[0][1], calls[1][1]]
    assert told(path, lines) == [("shell", "a", "done"), ("shell", "b", "done")]


def test_a_fork_leaves_out_the_copy_of_its_parent(path):
    older, newer = PARENT.replace("46c9", "46d0"), OWN.replace("8c28", "8c30")
    copy = [
        header(),
        header(id=PARENT, cwd="/srv/old"),
        line("turn_context", turn_id=older),
        prompt("Old"),
    ]
    by_id = read(path, [*copy, line("turn_context", turn_id=newer), prompt("New")])
    by_pause = read(path, [*copy, prompt("New", at="09:00:05")])
    assert texts(by_id) == texts(by_pause) == ["/srv/beds", "New"]
    assert {turn.session for turn in by_id.turns} == {OWN}
    assert texts(read(path, (AGENTS / "codex/fork.jsonl").read_text()), "owner") == [
        "Try it with a second pump"
    ]


def test_a_subagents_task_is_not_the_owners_word(path):
    source = {"subagent": {"thread_spawn": {"parent_thread_id": PARENT}}}
    document = read(path, [header(source=source), prompt("Check the pump. Be brief.")])
    folder, title, task = document.turns
    assert (folder.tool.details, title.text) == ({"parent": PARENT}, "Check the pump")
    assert (task.tool.kind, task.delegated, task.session) == ("delegate", True, OWN)
    guardian = header(source={"subagent": {"other": "guardian"}})
    assert read(path, [guardian, prompt("May it run this?")]).turns == ()


def test_a_reviews_verdict_is_told_in_words(path):
    verdict = {
        "findings": [{"title": "[P2] Close the valve", "body": "It leaks."}],
        "overall_explanation": "Not yet.",
    }
    lines = [header(source={"subagent": "review"}), message("assistant", json.dumps(verdict))]
    assert told(path, lines) == [("agent", "Not yet.\n\n- [P2] Close the valve. It leaks.")]


def test_a_plan_counts_once_the_owner_accepts_it(path):
    proposal = message("assistant", "Here it is.\n<proposed_plan>\n# Pump timer\n</proposed_plan>")
    assert told(path, [header(), proposal, prompt("Implement the plan.")]) == [
        ("agent", "Here it is."),
        ("agent", "# Pump timer"),
        ("plan", "# Pump timer", "done"),
    ]


def test_an_editors_context_is_not_part_of_the_prompt(path):
    typed = "## Open tabs:\n- a.py\n## My request for Codex:\n[Image #1] Use [$lint](/s/lint)"
    assert told(path, [header(), prompt(typed)]) == [("owner", "Use $lint")]


def test_the_first_format_has_bare_items_and_one_time(path):
    context = "<environment_context>\nCurrent working directory: /srv/beds\n</environment_context>"
    items = [message("user", context), message("user", "Go"), message("assistant", "Done.")]
    first = {"id": "s1", "timestamp": "2025-08-20T10:00:00Z", "instructions": None}
    document = read(path, [first, {"record_type": "state"}, *(item["payload"] for item in items)])
    assert (texts(document), document.remarks) == (["/srv/beds", "Go", "Done."], ())
    assert {(turn.session, turn.said.day) for turn in document.turns} == {("s1", 20)}


def test_questions_services_and_the_owners_commands(path):
    asked = {"questions": [{"id": "db", "question": "Which store?"}]}
    ran = "<user_shell_command><command>make</command><result>Exit code: 2\nOutput:\nno</result>"
    document = read(
        path,
        [
            header(),
            *used("request_user_input", asked, '{"answers": {"db": {"answers": ["SQLite"]}}}'),
            *used("query", {"question": "Where?"}, "In Oslo.", "c2", namespace="mcp__memoryweb"),
            message("user", ran),
        ],
    )
    _, question, service, shell = (turn.tool for turn in document.turns)
    assert question.output == "Which store? -> SQLite"
    assert (service.name, service.output) == ("mcp__memoryweb__query", "")
    assert (shell.outcome, shell.details["by_owner"]) == ("failed", "1")


def test_the_name_is_found_in_the_index_or_the_database(path, tmp_path):
    def title():
        return of_kind(read(path, [header(), prompt("Go")]), "title")[0].text

    write(tmp_path / "session_index.jsonl", [{"id": OWN, "thread_name": name} for name in "AB"])
    assert title() == "B"
    with closing(sqlite3.connect(tmp_path / "state_5.sqlite")) as state, state:
        state.execute("CREATE TABLE threads AS SELECT ? AS id, 'C' AS name", [OWN])
    assert title() == "C"


def test_unknown_records_and_versions_are_told_and_are_no_fault(path):
    lines = [header(history_mode="sharded"), line("hologram"), line("event_msg", type="hologram")]
    document = read(path, [*lines, prompt("Go")])
    version, counted = document.remarks
    assert "version is unknown (history mode 'sharded')" in version
    assert counted.startswith("2 records of unknown kinds were passed over (hologram)")
    assert (texts(document, "owner"), document.problems) == (["Go"], ())


def test_the_apps_worktrees_of_one_repository_are_one_project_once_they_are_gone(path):
    folders = [f"/home/dev/.codex/worktrees/{name}/beds" for name in ("4b78", "c84b")]
    starts = [read(path, [header(cwd=folder), prompt("Go")]).turns[0] for folder in folders]
    assert [turn.text for turn in starts] == folders
    assert {turn.project.root for turn in starts} == {"/home/dev/.codex/worktrees/beds"}


def test_a_session_that_goes_on_in_another_file_overwrites_nothing(path):
    first, second = (read(path, [header(), prompt("Go", at)]) for at in ("09:00:00", "10:00:00"))
    assert first.turns[-1].key != second.turns[-1].key


def event(kind, **fields):
    return line("event_msg", type=kind, **fields)


@pytest.mark.parametrize(
    ("words", "command"),
    [
        (["/bin/zsh", "-c", "git push"], "git push"),
        (["C:\\Tools\\pwsh.exe", "-NoProfile", "-Command", "git push"], "git push"),
        (["cmd", "/c", "dir"], "dir"),
        (["wc", "-c", "notes.md"], "wc -c notes.md"),
        (["python3", "-c", "print(1)"], "python3 -c 'print(1)'"),
        (["git", "commit", "-m", "Prime it"], "git commit -m 'Prime it'"),
    ],
)
def test_only_a_shells_script_stands_for_its_whole_command(path, words, command):
    lines = [header(), *used("shell", {"command": words}, "Exit code: 0\nOutput:\n")]
    assert told(path, lines) == [("shell", command, "done")]


@pytest.mark.parametrize(
    ("given", "commands"),
    [
        (r"{cmd: 'echo \'hi\''}", ["echo 'hi'"]),
        ('{"cmd": "a"}); tools.exec_command({command: `b\nc`}', ["a", "b\nc"]),
        (r'{cmd: "git commit -m \"Ship \ud83d\ude80\""}', ['git commit -m "Ship 🚀"']),
        (r'{cmd: "echo caf\xe9\tok"}', ["echo café\tok"]),
        (r"{cmd: `echo \${HOME} $PWD`}", ["echo ${HOME} $PWD"]),
        ("{cmd: `git commit -m ${message}`}", []),
        ('{cmd: "git push origin " + branch}', []),
        ("{cmd: computed}", []),
    ],
)
def test_a_script_gives_its_literal_commands_and_none_that_it_computes(given, commands):
    assert scripts.commands_in(f"await tools.exec_command({given})") == commands


def test_a_script_that_runs_nothing_gives_no_command():
    assert scripts.commands_in('const menu = {command: "rm -r beds"}') == []


def test_a_script_keeps_the_todo_list_and_polls_a_running_command(path):
    plan = (
        'await tools.update_plan({plan: [{step: "Dig", status: "completed"}, '
        '{status: "in_progress", step: "Sow"}]})'
    )
    running = printed('{"wall_time_seconds": 1, "session_id": 4, "output": "one "}')
    ended = printed('{"wall_time_seconds": 1, "exit_code": 0, "output": "two"}')
    lines = [
        header(),
        *used("exec", plan, printed()),
        *used("exec", 'tools.exec_command({cmd: "make", workdir: "src"})', running, "c2"),
        *used("exec", "tools.write_stdin({session_id: 4})", ended, "c3"),
    ]
    _, todo, shell = read(path, lines).turns
    assert todo.text == "[x] Dig\n[~] Sow"
    assert (shell.tool.output, shell.tool.details) == ("one two", {"cwd": "/srv/beds/src"})


@pytest.mark.parametrize(
    ("returned", "outcome", "output"),
    [
        ("apply_patch verification failed: no such line", "failed", None),
        ("unsupported call: dig", "failed", None),
        ("Wall time: 2.0 seconds\naborted by user", "interrupted", None),
        ("Success. Updated the following files:\nM errors.py", "done", None),
        ("Exit code: 0\nOutput:\nerror: only a warning", "done", "error: only a warning"),
        ("Exit code: 0\nOutput:\npush rejected: try again", "done", "push rejected: try again"),
        ("Exit code: -1\nOutput:\nkilled", "failed", "killed"),
        ({"content": "Script failed\nOutput:\nTypeError"}, "failed", "TypeError"),
        ("The log says:\nOutput:\nnothing", "done", None),
    ],
)
def test_an_outcome_comes_from_the_frame_and_never_from_what_was_printed(returned, outcome, output):
    result = read_result(returned)
    assert (result.outcome, result.output) == (outcome, output or returned)


def test_of_several_commands_in_one_script_any_failure_counts():
    codes = [f'{{"wall_time_seconds": 1, "exit_code": {n}, "output": "{n}"}}' for n in (0, -9, 0)]
    result = read_result(printed(*codes))
    assert (result.outcome, result.output) == ("failed", "0\n-9\n0")


def test_what_a_script_did_is_taken_from_its_events_and_only_once(path):
    changes = {
        "/srv/beds/new.py": {"type": "add"},
        "old.py": {"type": "update", "move_path": "b.py"},
    }
    asked = {"server": "tracker", "tool": "close", "arguments": {"title": "Leak"}}
    script = used("exec", 'tools.exec_command({cmd: "make"})', printed())
    lines = [
        header(),
        script[0],
        event("exec_command_end", call_id="x1", command=["make"], exit_code=2, cwd="file:///a%20b"),
        event("patch_apply_end", call_id="x2", changes=changes, status="declined"),
        event("mcp_tool_call_end", call_id="x3", invocation=asked, result={"Err": "down"}),
        script[1],
    ]
    assert told(path, lines) == [
        ("shell", "make", "failed"),
        ("edit", "/srv/beds/new.py", "denied"),
        ("edit", "/srv/beds/b.py", "denied"),
        ("service", "Leak", "failed"),
    ]
    assert of_kind(read(path, lines), "shell")[0].tool.details == {"cwd": "/a b"}


def test_an_event_that_repeats_the_models_own_call_adds_nothing(path):
    asked, answered = used("apply_patch", PATCH, "Success.")
    repeated = event("patch_apply_end", call_id="c1", changes={"b.py": {"type": "update"}})
    assert len(told(path, [header(), asked, repeated, answered])) == 2


def test_a_command_that_was_never_polled_gets_its_end_from_the_clients_event(path):
    running = used(
        "exec_command", {"cmd": "make"}, "Chunk ID: 1\nProcess running with session ID 7\nOutput:\n"
    )
    end = event(
        "exec_command_end", call_id="c1", process_id="7", exit_code=1, aggregated_output="no"
    )
    [turn] = of_kind(read(path, [header(), *running, end]), "shell")
    assert (turn.tool.outcome, turn.tool.output) == ("failed", "no")


def test_a_reply_is_told_once_though_it_is_recorded_three_times(path):
    exchange = [
        message("assistant", "Done."),
        event("agent_message", message="Done."),
        event("task_complete", last_agent_message="Done.", duration_ms=61_400),
    ]
    document = read(path, [header(), prompt("Dig"), *exchange, prompt("Sow"), *exchange])
    assert texts(document, "agent") == ["Done.", "Done."]
    assert [turn.text for turn in of_kind(document, "duration")] == ["61", "61"]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ('Pushed.\n::git-push{branch="main"}', "Pushed."),
        ("Done.\n<oai-mem-citation>\nMEMORY.md:3\n</oai-mem-citation>", "Done."),
        ('{"pump": "on"}', '{"pump": "on"}'),
        ("Use std::vector{1} here.", "Use std::vector{1} here."),
    ],
)
def test_a_reply_loses_only_what_was_meant_for_the_client(path, written, shown):
    assert told(path, [header(), message("assistant", written)]) == [("agent", shown)]


def test_a_plan_handed_to_a_new_session_is_a_plan_and_a_bare_order_is_a_prompt(path):
    lines = [header(), prompt("Implement the plan."), prompt("PLEASE IMPLEMENT THIS PLAN:\n# Dig")]
    assert told(path, lines) == [("owner", "Implement the plan."), ("plan", "# Dig", "done")]


def test_a_search_is_a_look_up_and_a_subagents_id_is_no_report(path):
    search = line("response_item", type="web_search_call", action={"query": "drip valves"})
    spawned = used("spawn_agent", {"message": "Check the valves"}, '{"agent_id": "a1"}')
    _, looked, asked = read(path, [header(), search, *spawned]).turns
    assert (looked.tool.kind, looked.text) == ("read", "drip valves")
    assert (asked.tool.kind, asked.text, asked.tool.output) == ("delegate", "Check the valves", "")


def test_the_branch_and_a_later_folder_reach_each_command(path):
    ran = used("shell", {"command": ["make"]}, "Exit code: 0\nOutput:\n")
    lines = [header(git={"branch": "drip"}), line("turn_context", cwd="/srv/beds/api"), *ran]
    [turn] = of_kind(read(path, lines), "shell")
    assert turn.tool.details == {"cwd": "/srv/beds/api", "branch": "drip"}


def test_the_latest_versions_database_names_the_session(path, tmp_path):
    for version in (9, 10):
        with closing(sqlite3.connect(tmp_path / f"state_{version}.sqlite")) as state, state:
            state.execute("CREATE TABLE threads AS SELECT ? AS id, ? AS name", [OWN, f"v{version}"])
    write(tmp_path / "state_11.sqlite", "not a database")
    assert of_kind(read(path, [header(), prompt("Go")]), "title")[0].text == "v10"


def test_a_file_that_lost_its_header_takes_its_id_from_its_name(path):
    [turn] = read(path.with_name(f"rollout-2026-03-10T09-00-00-{OWN}.jsonl"), [prompt("Go")]).turns
    assert turn.session == OWN
