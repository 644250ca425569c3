import pytest

from claims.sources.turns import Outcome, Role, ToolKind
from tests.claims.sources.files import call, read, record, result

PLAN = "# Offline mode\n\n1. Cache the catalogue"
EARLIER = "7aa4110c-2d3c-4ebc-ab8d-3171d3469440"


@pytest.fixture
def turns(tmp_path):
    return lambda *records: read(tmp_path / "s1.jsonl", list(records)).turns


def of_kind(turns, kind):
    return [turn for turn in turns if turn.tool and turn.tool.kind is kind]


def texts(turns, kind):
    return [turn.text for turn in of_kind(turns, kind)]


@pytest.mark.parametrize("fields", [{}, {"planContent": PLAN}])
def test_a_plan_that_opens_a_session_is_kept_without_the_clients_words(turns, fields):
    message = (
        f"Implement the following plan:\n\n{PLAN}\n\nIf you need specific details from before"
        f" exiting plan mode, read the full transcript at: /x/{EARLIER}.jsonl\n\n"
        "User feedback on this plan: Keep it small."
    )
    _, plan, feedback = turns(record("user", "u1", message, **fields))
    assert (plan.role, plan.tool.kind, plan.text) == (Role.TOOL, ToolKind.PLAN, PLAN)
    assert plan.tool.details == {"handed_over": "1", "planned_in": EARLIER}
    assert (feedback.role, feedback.text) == (Role.OWNER, "Keep it small.")


def test_a_proposed_plan_is_done_only_if_it_was_accepted(turns):
    found = turns(
        call("a", "ExitPlanMode", plan="# First try"),
        result("a", "The user doesn't want to proceed with this tool use.", is_error=True),
        call("b", "ExitPlanMode"),
        result("b", f"User has approved your plan. {PLAN}", toolUseResult={"plan": PLAN}),
    )
    plans = [(turn.text, turn.tool.outcome) for turn in of_kind(found, ToolKind.PLAN)]
    assert plans == [("# First try", Outcome.DENIED), (PLAN, Outcome.DONE)]


def test_each_change_to_a_list_gives_the_whole_list(turns):
    todos = [{"content": "Sow", "status": "completed"}, {"content": "Weed", "status": "pending"}]
    found = turns(
        *(call("a", "TodoWrite", todos=todos), result("a", "Modified.")),
        call("b", "TaskCreate", subject="Dig"),
        result("b", "Created.", toolUseResult={"task": {"id": "7"}}),
        *(call("c", "TaskCreate", subject="Rake"), result("c", "Created.")),
        *(call("d", "TaskUpdate", taskId="7", status="in_progress"), result("d", "Updated.")),
        *(call("e", "TaskUpdate", taskId="7", status="completed"), result("e", "No", True)),
        *(call("f", "TaskUpdate", taskId="2", status="deleted"), result("f", "Updated.")),
    )
    assert texts(found, ToolKind.TODO) == [
        "[x] Sow\n[ ] Weed",
        "[ ] Dig",
        "[ ] Dig\n[ ] Rake",
        "[~] Dig\n[ ] Rake",
        "[~] Dig",
    ]


def test_a_question_is_kept_with_its_answer(turns):
    asked = call("a", "AskUserQuestion", questions=[{"question": "Which\nbundler?"}])
    answered = result("a", "Answered.", toolUseResult={"answers": {"Which\nbundler?": "Parcel"}})
    [turn] = of_kind(turns(asked, answered), ToolKind.QUESTION)
    assert (turn.text, turn.tool.output) == ("Which bundler?", "Which bundler? -> Parcel")


def test_the_owners_own_command_is_a_shell_call(turns):
    printed = "<bash-stdout>a -&gt; b</bash-stdout><bash-stderr>slow</bash-stderr>"
    found = turns(record("user", "a", "<bash-input>ls</bash-input>"), record("user", "b", printed))
    [turn] = of_kind(found, ToolKind.SHELL)
    assert (turn.text, turn.tool.output, turn.tool.details["by_owner"]) == (
        "ls",
        "a -> b\nslow",
        "1",
    )


def test_signals_count_once_and_keep_their_keys_as_the_file_grows(turns):
    title = {"type": "ai-title", "aiTitle": "Paging", "sessionId": "s1"}
    link = {"type": "pr-link", "prUrl": "https://example.com/o/r/pull/4", "sessionId": "s1"}
    system = {"type": "system", "timestamp": "2026-03-03T08:00:00Z"}
    records = [
        title,
        record("user", "a", "Go.", gitBranch="main"),
        record("assistant", "b", "Going.", gitBranch="paging", cwd="/example/orchard/src"),
        *(title, link, link),
        {"type": "custom-title", "customTitle": "Mine", "sessionId": "s1"},
        system | {"uuid": "c", "subtype": "turn_duration", "durationMs": 61_400},
        system
        | {"uuid": "d", "subtype": "away_summary", "content": "Half. (disable recaps in /config)"},
    ]
    found = turns(*records)
    assert [(t.tool.kind, t.text, t.said.day) for t in found if t.role is Role.SIGNAL] == [
        ("folder", "/example/orchard", 2),
        ("branch", "main", 2),
        ("title", "Paging", 2),
        ("branch", "paging", 2),
        ("link", link["prUrl"], 2),
        ("title", "Mine", 2),
        ("duration", "61", 3),
        ("recap", "Half.", 3),
    ]
    for end in range(1, len(records)):
        assert found[: len(part := turns(*records[:end]))] == part


def test_a_summary_is_a_title_only_if_it_ends_in_this_file(turns):
    found = turns(
        {"type": "summary", "summary": "Another session", "leafUuid": "elsewhere"},
        {"type": "summary", "summary": "This session", "leafUuid": "b"},
        record("user", "a", "Go."),
        record("assistant", "b", "Gone."),
    )
    assert texts(found, ToolKind.TITLE) == ["This session"]
