from dataclasses import replace

import pytest

from claims.extract.coding.requests import FRAMES
from claims.sources.turns import Voice
from tests.claims.extract.coding.episodes import DENIED, claims, edit, of_kind, owner


def wishes(*turns):
    found = claims(*turns, topic="task")
    return [text.partition(" agent to ")[2][:-1].removesuffix(" in orchard") for text in found]


@pytest.mark.parametrize("example", FRAMES.values())
def test_each_way_of_asking(example):
    retold, quoted = "the agent to add a map in orchard", f"in orchard: “{example}”"
    assert claims(owner(example)) == [f"The user asked {quoted if 'we' in example else retold}."]


@pytest.mark.parametrize(
    ("prompt", "wish"),
    [
        ("ok, now please bump lodash to 4.17.21", "bump lodash to 4.17.21"),
        ("Cache results per user", "cache results per user"),
        ("Fix crashes on startup", "fix crashes on startup"),
        ("Add retries for jobs that are stuck", "add retries for jobs that are stuck"),
        ("Deploy to staging", "deploy to staging"),
        ("fix the failing tests", "fix the failing tests"),
        ("Work on the onboarding flow", "work on the onboarding flow"),
        ("Set up CI, then run the tests and push", "set up CI"),
        ("Could you investigate the memory leak for me?", "investigate the memory leak"),
        ('Rename the "My day" tab to "Today"', 'rename the "My day" tab to "Today"'),
        ("Add US states. Make sure they sort.", "add US states"),
        ("Add a map. Its help says:\n\nDelete the old records.", "add a map"),
        ("Add a map.\n<pasted_content id=1>\nAdd a zeppelin\n</pasted_content id=1>", "add a map"),
        ("```\nKeyError: 3\n```\nHandle a missing key", "handle a missing key"),
        ("ERROR no disk\nRetry the upload\n\nCan you add a disk check?", "add a disk check"),
    ],
)
def test_a_plain_request_keeps_its_words(prompt, wish):
    assert wishes(owner(prompt)) == [wish]


@pytest.mark.parametrize(
    "prompt",
    [
        *("yes", "continue", "ok do it", "Please commit this.", "lgtm, open a PR", "make it blue"),
        *("looks good, commit and push", "run the tests", "OK, commit what is left.", "Try again"),
        *("Format of the dates is wrong", "Search on mobile is broken"),
        *("Test fails on CI", "Build is broken", "Release notes look fine", "Nice catch"),
        *("Why is the build slow?", "Should we move to MongoDB?", "let's go with Redis"),
        *("Read a great book last week", "Sold the bike on Friday", "Remember that I prefer tabs"),
        *("I tried to build, test and ship the app", "Don't rename, move or delete the folder"),
        *("I want to add OAuth login", "```\nadd rax, rbx\n```", "> Add a map", "Have a nice day"),
        *(
            "Retry scheduled",
            "push side feels more complex",
            "let's do steps 1-4",
            "How can we add a map?",
            "use ruff for this",
        ),
        "Download action 'acme/map@v2'\nError: the manifest is bad",
        "I see:\n\ncommit 0123456789abcdef0123 (HEAD -> main)\nAuthor: A Dev",
        "No users yet?\n  Allow the registration",
        "Medium Severity\n\nCompare the flag with the one on line 10.",
        "Add a map of the orchard" + ", with pears" * 80,
    ],
)
def test_routine_remarks_and_pastes_are_no_task(prompt):
    assert claims(owner(prompt)) == []


@pytest.mark.parametrize(
    "prompt",
    [
        "Review #4 and tell me if you find a race",
        "Revert the banner we added yesterday",
        "In src/api.py, add a health endpoint",
        'Label the delta "edits by hand, and commit"',
        "Keep the API but rewrite the storage layer",
        "the header says `local` could we take the name from git?",
        "checkout is flaky on CI, can you figure out why and fix it?",
        "The import takes 40s. Speed it up",
    ],
)
def test_a_request_that_retelling_would_change_is_quoted_whole(prompt):
    assert claims(owner(prompt)) == [f"The user asked in orchard: “{prompt}”."]


def test_a_request_that_announces_a_list_is_quoted_with_it():
    assert claims(owner("Modify DESIGN.md in this way:\n\n- Beds drain\n- Rows have names")) == [
        "The user asked in orchard: “Modify DESIGN.md in this way: Beds drain; Rows have names”."
    ]


@pytest.mark.parametrize(
    ("prompt", "did"),
    [
        ("I want to add OAuth login", "asked"),
        ("Sure, but the installer should do that, not you by hand", "asked"),
        ("The login page hangs on Safari", "reported a problem"),
    ],
)
def test_a_wish_or_a_complaint_is_a_task_once_the_agent_acts_on_it(prompt, did):
    assert claims(owner(prompt)) == []
    assert claims(owner(prompt), edit("a.py"))[0] == f"The user {did} in orchard: “{prompt}”."


def test_an_imperative_outside_a_coding_session_is_no_task():
    assert claims(replace(owner("Add a map"), voice=Voice.CHAT)) == []


def test_a_long_brief_gives_few_tasks():
    assert len(claims(owner("".join(f"Add a map of row {n}.\n" for n in range(50))))) == 2


def test_an_accepted_plan_is_a_task_by_its_heading():
    plan = "# Plan: Offline mode\n\n## Context\n\nGrowers lose signal."
    assert claims(of_kind("plan", plan)) == [
        'The user approved the plan "Offline mode" in orchard.'
    ]
    assert claims(of_kind("plan", plan, outcome=DENIED)) == []
    assert claims(of_kind("plan", "## Implementation Plan\n\n1. Cache")) == []
