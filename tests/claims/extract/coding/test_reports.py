import pytest

from tests.claims.extract.coding.episodes import FAILED, agent, bash, call, claims, edit

SUMMARY = """Done! I've added dark mode and written tests for it.

## Changes
- `theme.css` - replaced fixed colours with variables
- **Updated** `Settings.tsx` with a toggle for your preference
- New `useTheme` hook for components

## Next steps
- Removed flags could be cleaned up

Would you like me to commit this?"""


def reports(*turns):
    return claims(*turns, topic="report")


def test_a_summary_becomes_sentences():
    assert reports(edit("a.py"), agent(SUMMARY)) == [
        "The agent added dark mode and wrote tests for it in orchard.",
        "The agent replaced fixed colours with variables (`theme.css`) in orchard.",
        "The agent updated `Settings.tsx` with a toggle for the user's preference in orchard.",
        'The agent reported a change in orchard: "New `useTheme` hook for components".',
    ]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("I rewrote the queue, but CI is slow.", "The agent rewrote the queue in orchard."),
        ("✅ Removed unused imports", "The agent removed unused imports in orchard."),
        (
            "I added rate limits with the following features:",
            "The agent added rate limits in orchard.",
        ),
        (
            "Fixed: an empty row crashed the parser.",
            "The agent reported a fix in orchard: an empty row crashed the parser.",
        ),
        (
            "The parser now streams its input.",
            "In orchard, the agent reported that the parser now streams its input.",
        ),
    ],
)
def test_retells_finished_work(text, claim):
    assert reports(edit("a.py"), agent(text)) == [claim]


@pytest.mark.parametrize(
    "text",
    [
        *("I'll add a cache.", "Shall I add a cache?", "Done.", "I have not changed the lockfile."),
        *("I tried to upgrade React.", "I noticed that the README is stale.", "I updated app.py."),
        *("Yesterday I renamed the model.", "I added the index earlier.", "- [ ] Added a cache"),
        *("Cached results are reused.", "Failed tests block the merge.", "The bug was a race."),
        *("Deprecated APIs remain in two places.", "If I removed the pin, it would break."),
        *("To try it:\n- Set `TIMEOUT` to 5", "Set the timeout to 5 if it hangs."),
        "## Earlier work\n- Added a cache",
        "I made the following changes:",
    ],
)
def test_intentions_explanations_and_recaps_are_no_report(text):
    assert reports(edit("app.py"), agent(text)) == []


def test_text_before_a_tool_call_is_no_report():
    assert reports(edit("a.py"), agent("I added a cache."), bash("ls")) == []


def test_a_report_needs_work_in_its_own_episode():
    said = agent("I installed the pear plugin.")
    assert reports(said) == reports(bash("git log"), said) == reports(call("Agent"), said) == []
    assert reports(bash("npm i pear"), said) == ["The agent installed the pear plugin in orchard."]


@pytest.mark.parametrize(
    ("failure", "text"),
    [
        (bash("pytest", "1 failed in 1s", FAILED), "I fixed the flaky checkout test."),
        (bash("fly deploy", "Error", FAILED), "I deployed the checkout service."),
        (bash("git commit -m 'Add periscope' | tail", "no"), "I added the periscope viewer."),
        (edit("periscope.py", FAILED), "I added the periscope viewer."),
    ],
)
def test_a_report_that_the_results_contradict_is_left_out(failure, text):
    assert len(reports(edit("a.py"), agent(text))) == 1
    assert reports(edit("a.py"), failure, agent(text)) == []


def test_reports_are_few():
    text = "\n".join(f"- Added pear{number} to row {number + 100}" for number in range(40))
    assert len(reports(edit("a.py"), agent(text))) == 4


def test_a_review_needs_only_reading():
    said = agent("I reviewed the auth module and found three holes. I added a cache.")
    assert reports(said) == []
    assert reports(call("Read", "auth.py"), said) == [
        "The agent reviewed the auth module and found three holes in orchard."
    ]


def test_a_description_of_what_was_only_committed_is_a_recap():
    assert reports(bash("git commit -qam Limits"), agent("It holds:\n- Added a bucket")) == []
