import pytest

from claims.query.episodes.lines import LONGEST_LINE, Quote, clipped, is_message, lines_of
from claims.sources.turns import Outcome, ToolKind
from tests.claims.query.episodes.turns import agent, called, edited, plan, ran, read, turn, you

HEREDOC = """git add -A && git commit -m "$(cat <<'EOF'
Close the valve at dawn

The timer was reset at
midnight, and so never fired.

Co-Authored-By: Someone <someone@example.org>
EOF
)" && git push"""


def texts(said):
    return [line.text for line in lines_of(said)]


@pytest.mark.parametrize(
    ("said", "lines"),
    [
        ("It leaked. I fixed it.", ["It leaked.", "I fixed it."]),
        ("Use a relay, e.g. Omron. It holds.", ["Use a relay, e.g. Omron.", "It holds."]),
        ("1. Drain it\n2. Refill it", ["1. Drain it", "2. Refill it"]),
        ("See [valve.py](/src/valve.py:7) for **why**.", ["See valve.py for why."]),
        ("It labels **all** of `beds/**/*` now.", ["It labels all of `beds/**/*` now."]),
        ("> It was quoted.", ["It was quoted."]),
        ("Before\n\n---\n|---|---|\nAfter", ["Before", "After"]),
        ("`★ Insight ─────`\nClocks drift.\n`─────`", ["Clocks drift."]),
        ("## Summary\nClocks drift.", ["Clocks drift."]),
        ("阀门坏了。已修复。", ["阀门坏了。", "已修复。"]),
    ],
)
def test_a_reply_is_cut_into_plain_sentences(said, lines):
    assert texts(agent(said)) == lines


def test_a_plan_is_not_called_one_twice():
    lines = lines_of(plan("# Plan: Close the valve\n\n## Context\n\nIt leaks."))
    assert str(Quote.of(lines)) == "Plan: Close the valve\n  It leaks."


def test_code_is_kept_as_it_was_written():
    lines = lines_of(agent("Run:\n```sh\n# not a heading\necho **a**. Then B\n```\nDone."))
    assert [(line.text, line.code) for line in lines] == [
        ("Run:", False),
        ("# not a heading", True),
        ("echo **a**. Then B", True),
        ("Done.", False),
    ]


@pytest.mark.parametrize(
    ("said", "heading"),
    [("## Cause", True), ("**Cause**", True), ("It has two:", True), ("**It** leaks.", False)],
)
def test_a_heading_announces_what_follows(said, heading):
    assert lines_of(agent(said))[0].heading is heading


@pytest.mark.parametrize(
    ("said", "idle"),
    [
        (agent("Let me read the timer."), True),
        (agent("Shall I push it?"), True),
        (agent("Perfect!"), True),
        (agent("The timer was wrong."), False),
        (you("Why is it open?"), False),
    ],
)
def test_an_agents_chatter_is_idle(said, idle):
    assert lines_of(said)[0].idle is idle


def test_a_commit_is_quoted_by_its_message_alone():
    lines = lines_of(ran(HEREDOC))
    assert str(Quote.of(lines)) == (
        "Commit: Close the valve at dawn\n  The timer was reset at midnight, and so never fired."
    )


@pytest.mark.parametrize(
    ("command", "quoted"),
    [
        ('git commit -am "Close the valve" && git push', "Commit: Close the valve"),
        ('gh pr create --title "Close the valve" --body x', "Pull request: Close the valve"),
        ("git commit --amend --no-edit", "Ran: git commit --amend --no-edit"),
    ],
)
def test_a_message_is_taken_out_of_its_command(command, quoted):
    assert str(Quote.of(lines_of(ran(command)))) == quoted


def test_a_commit_that_failed_tells_of_no_work():
    assert not is_message(ran('git commit -m "Close the valve"', outcome=Outcome.FAILED))


@pytest.mark.parametrize(
    ("said", "quoted"),
    [
        (you("Close it."), "You: Close it."),
        (turn("agent", "It leaks.", delegated=True), "Subagent: It leaks."),
        (
            called(ToolKind.DELEGATE, "Find the leak.", "It is the hose."),
            "Subagent: It is the hose.",
        ),
        (called(ToolKind.QUESTION, "Which?", "Which? -> Brass"), "You chose: Which? -> Brass"),
        (edited("src/valve.py"), "Edited: src/valve.py"),
        (read("src/valve.py", "import time"), "Read: src/valve.py"),
    ],
)
def test_a_quote_names_its_author(said, quoted):
    assert str(Quote.of(lines_of(said))) == quoted


def test_output_is_told_from_its_command():
    command, *printed = lines_of(ran("make test", "3 passed\n\n1 failed"))
    assert str(Quote.of([command])) == "Ran: make test"
    assert str(Quote.of(printed)) == "Output: 3 passed\n  1 failed"


def test_sentences_of_one_line_stay_on_one_line():
    lines = lines_of(agent("It leaked. I fixed it.\nTests pass."))
    assert Quote.of(lines).text == "It leaked. I fixed it.\nTests pass."


def test_a_long_line_is_cut_between_words():
    assert clipped("one two three", 10) == "one two…"
    assert clipped("x" * 20, 10) == "x" * 9 + "…"
    assert len(texts(agent("word " * 500))[0]) <= LONGEST_LINE
