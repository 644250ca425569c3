from dataclasses import replace

import pytest

from claims.extract.coding.tasks import FRAMES
from claims.sources.turns import Voice
from tests.claims.extract.coding.episodes import claims, edit, owner


def wishes(*turns):
    found = claims(*turns, topic="task")
    return [text.partition(" agent to ")[2][:-1].removesuffix(" in orchard") for text in found]


@pytest.mark.parametrize("example", FRAMES.values())
def test_each_way_of_asking(example):
    assert claims(owner(example)) == ["The user asked the agent to add a map in orchard."]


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
        ("Use uv instead of pip", "use uv instead of pip"),
        ("Set up CI, then run the tests and push", "set up CI"),
        ("Could you investigate this memory leak for me?", "investigate the memory leak"),
        (
            "Fix this crash.\n<pasted_content id=1>\nAdd a zeppelin\n</pasted_content id=1>",
            "fix a crash",
        ),
        (
            "Don't touch the schema. Split `my_app` so I can mock it.",
            "split `my_app` so they can mock it",
        ),
        ("Review #4 and tell me if you find a race", "review #4 and tell them if it finds a race"),
        ("Revert the banner we added yesterday", "revert the banner they added the day before"),
        ("Summarise last week's signups", "summarise the previous week's signups"),
        ('Rename the "My day" tab to "Today"', 'rename the "My day" tab to "Today"'),
        ("Add US states. Make sure they sort. Use Intl.", "add US states"),
        ("In src/api.py, add a health endpoint", "add a health endpoint in src/api.py"),
        ("Keep the API but rewrite the storage layer", "rewrite the storage layer"),
        ("The login page hangs. Fix it.", 'fix a problem: "The login page hangs"'),
    ],
)
def test_retells_a_request(prompt, wish):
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
    ],
)
def test_routine_remarks_and_pastes_are_no_task(prompt):
    assert claims(owner(prompt)) == []


def test_a_wish_is_a_task_once_the_agent_acts_on_it():
    assert wishes(owner("I want to add OAuth login"), edit("a.py")) == ["add OAuth login"]
    assert wishes(owner("The button should be green"), edit("a.py")) == [
        'make a change: "The button should be green"'
    ]


def test_an_imperative_outside_a_coding_session_is_no_task():
    assert claims(replace(owner("Add a map"), voice=Voice.CHAT)) == []


def test_a_long_brief_gives_a_few_short_tasks():
    found = claims(owner(("Add a map of the orchard" + ", with pears" * 80 + ".\n") * 50))
    assert len(found) == 3 and all(len(text) < 260 for text in found)


def test_a_request_that_leans_on_the_words_before_it_quotes_them():
    assert wishes(owner("checkout is flaky on CI, can you figure out why and fix it?")) == [
        'look into a problem: "checkout is flaky on CI"'
    ]
    assert wishes(owner("The import takes 40s. Speed it up.")) == [
        'speed it up: "The import takes 40s"'
    ]
