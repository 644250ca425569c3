"""Edits, runs, commits and work on a project: the first, the last, and how many."""

import pytest

from tests.claims.query.questions.asking import ask, days, journal
from tests.claims.query.search.sessions import session

pytestmark = pytest.mark.django_db

COMMIT = 'git commit -m "{0}"', "[main 1a2b3c{1}] {0}"


def committed(subject, number):
    return {"run": [part.format(subject, number) for part in COMMIT]}


@pytest.fixture
def sessions(tmp_path):
    create = ['gh pr create --title "Time the pump"', "https://github.com/a/b/pull/7"]
    issue = ['gh issue create --title "Leak"', "https://github.com/a/b/issues/8"]
    steps = {
        "2026-10-05": (
            {"edit": ["src/pump.py"]},
            {"run": ["uv run pytest -q", "3 passed"]},
            committed("Time the pump", 1),
            {"run": create},
        ),
        "2026-10-08": (
            {"edit": ["src/pump.py", "src/pump.py", "src/sump_pump.py"]},
            {"run": ["cd src && pytest", "3 passed"]},
            committed("Prime the pump", 2),
            {"run": issue},
        ),
        "2026-10-12": (
            {"read": ["src/pump.py"]},
            {"run": ["grep -r pytest .", ""]},
            {"run": ["git merge beds", "Fast-forward"]},
            {"run": ["git push origin main", "1a2b3c1..1a2b3c2  main -> main"]},
        ),
    }
    names = [session(tmp_path, day, {"ask": "Go on."}, *its) for day, its in steps.items()]
    session(tmp_path, "2026-10-15", {"ask": "Go on."}, {"edit": ["nets.py"]}, project="vineyard")
    return names


def test_the_first_and_the_last(sessions):
    expected = {
        "When did I first edit src/pump.py?": "05",
        "When did I last change pump.py?": "08",
        "When did I last run pytest?": "08",
        "When did we first run `pytest -q`?": "05",
        "When did I last commit?": "08",
        "When did I first commit in orchard?": "05",
        "When did I last push?": "12",
        "When did I last work on orchard?": "12",
        "When did I first work on the vineyard project?": "15",
    }
    answers = {question: ask(question) for question in expected}
    assert {question: answer.found and days(answer) for question, answer in answers.items()} == {
        question: f"2026-10-{day}..2026-10-{day} anchor" for question, day in expected.items()
    }
    assert days(ask("When did I last run pytest?", as_of="2026-10-06")).startswith("2026-10-05")


def test_counts(sessions):
    edits = ask("How many times did I edit pump.py?").text
    assert edits.startswith("`pump.py` was edited 3 times in 2 sessions:")
    assert ask("Which sessions touched src/pump.py?").sessions == (sessions[1], sessions[0])
    assert ask("How many commits did I make?").text.startswith("2 commits on record")
    assert ask("How many pull requests did I open?").text.startswith("1 pull request on record")
    assert ask("How many times did I push?").text.startswith("`git push` was run 1 time in")
    assert not ask("How many releases did we make?").found


def test_what_no_call_did_is_left_to_the_notes(sessions):
    journal({"2026-10-06": "I ran a race."})
    assert days(ask("When did I last run a race?")) == "2026-10-06..2026-10-06 anchor"
    assert not ask("When did I last edit valve.py?").found


def test_what_is_not_on_record_or_not_named_gets_no_day(sessions, tmp_path):
    session(tmp_path, "2026-10-14", {"ask": "Explain the release."}, {"say": "A release is a tag."})
    assert not ask("When did I last release?").found
    assert ask("When was it merged?").kind == "when"


def test_a_question_about_files_gets_their_paths(tmp_path):
    steps = {"ask": "Add a frost alarm."}, {"edit": ["src/alerts.py"]}, {"say": "The alarm is in."}
    session(tmp_path, "2026-10-05", *steps)
    answer = ask("Which files did we change for the frost alarm?")
    assert (
        answer.found and answer.text.splitlines()[1] == "Edited: /home/demo/orchard/src/alerts.py"
    )
