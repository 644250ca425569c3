import pytest

from tests.claims.extract.coding.episodes import FAILED, agent, bash, call, claims, edit

SUMMARY = """Done! I've added dark mode and written tests for it.

## Changes
- `theme.css` - replaced hard-coded colours with variables
- **Updated** `Settings.tsx` with a toggle for your colour preference
- New `useTheme` hook for components

## Next steps
- Removed flags could be cleaned up

Would you like me to commit this?"""


def reports(*turns):
    return claims(*turns, topic="report")


def quotes(*turns):
    return [text.partition("“")[2][:-2] for text in reports(*turns)]


def test_a_summarys_sentence_speaks_for_its_list():
    assert reports(edit("a.py"), agent(SUMMARY)) == [
        "The agent reported in orchard: “I've added dark mode and written tests for it”."
    ]


def test_a_list_speaks_when_no_sentence_does():
    listed = SUMMARY.partition("\n")[2].replace("## Changes", "## Changes\n- Added `os` import")
    assert quotes(edit("a.py"), agent(listed)) == [
        "`theme.css` - replaced hard-coded colours with variables",
        "Updated `Settings.tsx` with a toggle for your colour preference",
    ]


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("I rewrote the queue, but CI is slow.", "I rewrote the queue, but CI is slow"),
        ("✅ Removed the [retry loop](a.py#L3)", "Removed the retry loop"),
        ("Fixed: an empty row crashed the parser.", "Fixed: an empty row crashed the parser"),
        ("The parser now streams its input.", "The parser now streams its input"),
        ("Added a `timeout` field:\n```go\nx := 1\n```", "Added a `timeout` field"),
        (
            "I added a step that will:\n\n1. Fetch\n2. Build",
            "I added a step that will: Fetch; Build",
        ),
    ],
)
def test_finished_work_is_quoted_whole(text, quote):
    assert quotes(edit("a.py"), agent(text)) == [quote]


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
        *("I made the following changes:", "I added rate limits with the following features:"),
        *(
            "The banner now shows at the top:\n```\nHello\n```",
            "All tests pass. The code is ready.",
        ),
        "Added retries with these changes:\n\n1. **`send`**:\n   - waits",
        "I added a step that will:\n1. Fetch\n   - fonts\n2. Build",
        "1. **Combined Bed Pages** (several beds at once):\n   - full menu",
        "I added a cache" + " for pears and" * 40 + " figs.",
    ],
)
def test_intentions_explanations_and_recaps_are_no_report(text):
    assert reports(edit("app.py"), agent(text)) == []


def test_text_before_a_tool_call_is_no_report():
    assert reports(edit("a.py"), agent("I added a cache."), bash("ls")) == []


def test_a_report_needs_work_in_its_own_episode():
    said = agent("I installed the pear plugin.")
    assert reports(said) == reports(bash("git log"), said) == reports(call("Agent"), said) == []
    assert quotes(bash("npm i pear"), said) == ["I installed the pear plugin"]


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
    text = "\n".join(f"- Added {a} {a}y {a}ful to the row" for a in ("pear", "plum", "quince"))
    assert len(reports(edit("a.py"), agent(text))) == 2


def test_a_description_of_what_was_only_committed_is_a_recap():
    assert reports(bash("git commit -qam Limits"), agent("It holds:\n- Added a bucket")) == []
