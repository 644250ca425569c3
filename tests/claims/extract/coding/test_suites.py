import pytest

from claims.extract.coding.commands.runners import RUNNERS, SUMMARIES
from tests.claims.extract.coding.episodes import (
    DENIED,
    FAILED,
    INTERRUPTED,
    bash,
    claims,
    statements,
)

RED = bash("pytest -q", "2 failed, 41 passed in 1.0s", FAILED)
GREEN = bash("pytest -q", "43 passed in 1.0s")


@pytest.mark.parametrize("summary", SUMMARIES, ids=lambda summary: summary.name)
def test_each_summary_reads_its_example(summary):
    assert summary.read(summary.example) == summary.expected


@pytest.mark.parametrize("runner", RUNNERS)
def test_each_runner_is_recognised(runner):
    assert claims(bash(runner)) == [f"The agent ran {runner} in orchard, and the tests passed."]


@pytest.mark.parametrize(
    ("one", "ran", "outcome"),
    [
        (RED, "pytest", "2 of 43 tests failed"),
        (bash("pytest | tail -1", "1 failed, 2 passed in 1s"), "pytest", "1 of 3 tests failed"),
        (
            bash("timeout 60 uv run --with x python3.12 -m pytest t/a.py", "2 passed in 1s"),
            "pytest on t/a.py",
            "both tests passed",
        ),
        (bash("pytest -k pears", "1 passed in 1s"), "pytest with a filter", "the one test passed"),
        (bash("docker compose exec -T web pytest"), "pytest", "the tests passed"),
        (
            bash("npm run test:unit", "\x1b[2m      Tests \x1b[22m 12 passed (12)"),
            "npm test",
            "all 12 tests passed",
        ),
        (bash("go test ./...", "FAIL\tx.io/a\t0.1s\nFAIL", FAILED), "go test", "tests failed"),
        (bash("./gradlew :app:test"), "gradlew test", "the tests passed"),
        (bash("bundle exec rspec", "9 examples, 0 failures"), "rspec", "all 9 tests passed"),
        (bash("make lint test", "Ran 3 tests in 0s\n\nOK"), "make test", "all 3 tests passed"),
        (
            bash("pytest && ruff check", "5 passed in 1s\nE501", FAILED),
            "pytest",
            "all 5 tests passed",
        ),
    ],
)
def test_words_the_outcome(one, ran, outcome):
    assert claims(one) == [f"The agent ran {ran} in orchard, and {outcome}."]


@pytest.mark.parametrize(
    "one",
    [
        bash("pytest", "pytest: command not found", FAILED),
        bash("pytest", "", DENIED),
        bash("pytest", "3 passed in 90s", INTERRUPTED),
        bash("pytest", "Command running in background", background="1"),
        bash("pytest | head -1", "collecting ..."),
        bash("pytest --collect-only"),
        bash("pip install pytest"),
        bash("cat pytest.log", "43 passed in 1.0s"),
        bash("make test-db-up"),
        bash("python -m unittest", "Ran 0 tests in 0.0s\n\nOK"),
        bash("npx jest | tail", "Test Suites: 1 failed, 2 passed\nTests:       9 passed, 9 total"),
    ],
)
def test_a_run_with_no_outcome_gives_no_claim(one):
    assert claims(one) == []


def test_reruns_give_the_last_outcome_and_rest_on_the_first_run():
    (found,) = statements(RED, RED, GREEN)
    assert found.text == "The agent ran pytest in orchard, and all 43 tests passed."
    assert found.turn == "t0"


def test_a_few_tests_passing_does_not_hide_a_full_run_that_failed():
    assert claims(RED, bash("pytest t/a.py", "3 passed in 1s")) == [
        "The agent ran pytest on t/a.py in orchard, and all 3 tests passed;"
        " in its last full run, 2 of 43 tests failed."
    ]


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("bin/rails test | tail", "0 runs, 0 assertions, 0 failures, 0 errors, 0 skips"),
        ("cargo test", "test result: ok. 0 passed; 0 failed; 0 ignored"),
        ("go test -run Fig ./...", "ok  \tx.io/x\t0.2s [no tests to run]"),
        ("go test ./...", "?   \tx.io/x\t[no test files]"),
        ("npx jest", "Tests:       3 skipped, 3 total"),
    ],
)
def test_a_run_of_no_tests_did_not_pass(command, output):
    assert claims(bash(command, output)) == []


@pytest.mark.parametrize(
    ("options", "scope"),
    [("-run Fig/ripe", " on ./figs/ with a filter"), ("-count=1", " on ./figs/")],
)
def test_a_filter_is_named_beside_the_path(options, scope):
    run = bash(f"go test {options} ./figs/", "ok  \tx.io/figs\t0.2s")
    assert claims(run) == [f"The agent ran go test{scope} in orchard, and the tests passed."]
    assert claims(run, bash("make test")) == [
        "The agent ran make test in orchard, and the tests passed."
    ]
