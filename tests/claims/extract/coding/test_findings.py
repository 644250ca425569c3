"""Diagnoses and reviews: work that changes no file."""

import pytest

from tests.claims.extract.coding.episodes import agent, bash, call, claims, owner

READ = call("Read", "frost.py")


@pytest.mark.parametrize(
    "cause",
    [
        "The root cause is a stale cache key in the exporter",
        "The nightly import failed because the feed changed its encoding",
        "Problem: the exporter reuses a stale cache key",
    ],
)
def test_a_named_cause_is_a_finding(cause):
    assert claims(READ, agent(f"I had a look. {cause}.")) == [
        f"The agent found in orchard: “{cause}”."
    ]
    assert claims(agent(cause)) == []  # it looked at nothing


def test_the_sentence_under_a_root_cause_heading_is_a_finding():
    reply = agent("## Root Cause\n\nThe exporter reuses a stale cache key. It is old code.")
    assert claims(READ, reply) == [
        "The agent found in orchard: “The exporter reuses a stale cache key”."
    ]


@pytest.mark.parametrize(
    "text",
    [
        "The cause is probably a stale cache key in the exporter.",
        "The issue is now fixed for the exporter's stale cache key.",
        "The problem is in the exporter's stale cache key:\n```\nkey = 1\n```",
        "Yes, the exporter keeps a separate cache key for each row.",
    ],
)
def test_guesses_and_chat_are_no_finding(text):
    assert claims(READ, agent(text)) == []


def test_a_plain_answer_to_an_enquiry_is_a_finding():
    answer = "No, the exporter keeps a separate cache key for each row"
    found = claims(owner("Check whether rows share a key"), READ, agent(answer), topic="finding")
    assert found == [f"The agent found in orchard: “{answer}”."]


@pytest.mark.parametrize(
    ("turns", "reviewed"),
    [
        (
            [READ, agent("## PR #7 Review: Frost alerts\n\n**Verdict: approve**")],
            'pull request #7, "Frost alerts", in orchard: “Verdict: approve”',
        ),
        ([bash("gh pr diff 8"), agent("# Code Review\n\nFine.")], "pull request #8 in orchard"),
        (
            [owner("review this branch"), bash("git diff main", branch="figs"), agent("Hm. " * 99)],
            "the changes on the branch figs in orchard",
        ),
        ([bash("gh pr review 9 --comment -b Fine")], "pull request orchard#9 in orchard"),
    ],
)
def test_a_review_names_what_was_reviewed(turns, reviewed):
    assert claims(*turns, topic="review") == [f"The agent reviewed {reviewed}."]


@pytest.mark.parametrize(
    "heading", ["PR #7 Review Comments", "Peer review page", "Review of fixes"]
)
def test_answering_a_review_is_no_review(heading):
    assert claims(bash("gh pr view 7"), agent(f"## {heading}\n\nAll settled.")) == []
