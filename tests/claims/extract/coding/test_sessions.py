"""A small invented session for each kind of fault that real ones showed, and all its claims."""

from pathlib import Path

import pytest

from claims.ingest.pipeline import ingest
from claims.models import Claim
from tests.claims.sources.files import call, record, result, write

SESSIONS = Path(__file__).parents[3] / "fixtures" / "sessions"
EXPECTED = {
    "plan-title": ['The user approved the plan "Offline mode for the seed catalogue"'],
    "headline": ['The agent committed "Fix sowing dates for the southern hemisphere"'],
    "pasted-log": ["The user asked the agent to make --list the default"],
    "noun-as-verb": [
        "the user asked the agent to plan the dashboard, no code yet",
        "The user asked the agent to merge the two views",
    ],
    "cut-sentence": [
        "The agent reported: “I've added a `prebuild` step to build.json that will: Fetch the"
        " fonts; Run the usual build”",
        "The agent reported: “I've modified the picker so that it now: Remembers the last bed;"
        " Sorts by name”",
    ],
    "zero-tests": [],
    "problem-report": [
        "The user reported a problem: “We reshuffled the modules and now lots of the screenshot"
        " tests are failing”",
        "The agent reported a fix: “All screenshot tests are now passing”",
        "The agent found: “The reshuffle broke them because: Night theme had lost its class -"
        " Fixed by restoring the class”",
    ],
    "review": ['The agent reviewed pull request #77, "Frost alerts by postcode",'],
    "decisions": [
        "The user decided: “ok, fine, let's do parcel”",
        "The agent reported: “Parcel is all set up and working”",
        "The user decided: “I choose Fly with Postgres”",
        "The user asked the agent to write the config",
        "The user asked the agent to move to Step 3 and write the bed list view",
    ],
    "ticket-branch": [
        'The agent committed "Merge the logs into one file"',
        "The agent pushed dev/bed-412-merge-logs",
    ],
    "pronouns": [
        "The user asked: “Sure, but the installer should do that by itself, not you adding that by"
        " hand here”",
        "The user asked: “Look at this branch, I got some notes, let me know what you think before"
        " touching it”",
        "The user asked: “Please modify the DESIGN.md in this way: Beds have a soil type”",
    ],
    "chinese": [],
    "task-runner": [
        "The user asked the agent to add a frost flag",
        "The agent ran mise test, and the tests passed",
        "The user ran pytest, and 3 of 12 tests failed",
    ],
    "unfinished": ["The user asked the agent to add export and import of bed plans"],
    "not-agents-work": ['The agent committed "chore: tidy settings"'],
}


@pytest.mark.django_db
@pytest.mark.parametrize("name", EXPECTED)
def test_a_session_gives_these_claims_besides_its_files(name):
    ingest([SESSIONS / f"{name}.jsonl"])
    project = name.replace("-", "")
    claims = Claim.objects.exclude(topic="files").order_by("said_order")
    texts = [c.text.replace(f" in {project}", "").removeprefix(f"In {project}, ") for c in claims]
    assert [text.removesuffix(".") for text in texts] == EXPECTED[name]


@pytest.mark.django_db
def test_reruns_are_one_claim_until_their_outcome_changes(tmp_path):
    records = []
    for n, summary in enumerate(["3 passed", "3 passed", "1 failed, 2 passed", "3 passed"]):
        records += [record("user", f"u{n}", "again"), call(f"c{n}", "Bash", command="pytest")]
        records.append(result(f"c{n}", f"{summary} in 1s"))
    ingest([write(tmp_path / "s1.jsonl", records)])
    claims = Claim.objects.order_by("said_order")
    assert [(c.text[-7:-1], c.mentions.count()) for c in claims] == [
        ("passed", 2),
        ("failed", 1),
        ("passed", 1),
    ]
