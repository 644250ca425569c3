"""Counts, lengths, decisions, open tasks and accounts."""

import random
from datetime import date, timedelta

import pytest

from claims.query.questions.answers import counts
from claims.query.questions.answers.elapsed import elapsed
from tests.claims.query.questions.asking import ask, chat, journal, result

pytestmark = pytest.mark.django_db


def test_a_length_is_worked_out_from_a_start_and_an_end():
    journal(
        {
            "2026-01-06": "Started the Blogrid rewrite.",
            "2026-01-09": "Finished the Blogrid rewrite.",
            "2026-02-02": "Started the Blogrid rewrite again.",
            "2026-02-10": "Started on the tests of the Blogrid rewrite.",
            "2026-03-02": "Finished the Blogrid rewrite.",
            "2026-03-03": "Started the garden wall.",
        }
    )
    answer = ask("How long did Blogrid take?")
    assert answer.text.startswith("28 days (4 weeks), worked out from:\n- Mon 2 Feb 2026")
    assert len(answer.passages) == 2
    assert not ask("How long did the garden wall take?").found


def test_a_length_that_was_stated_is_quoted():
    chat("The flight took nine hours.")
    assert ask("How long did the flight take?").text.startswith("“The flight took nine hours.”")


def test_a_state_is_measured_to_today_or_to_its_end():
    chat("I moved to Delhi today.", on="2024-01-01")
    chat("I moved to Mumbai today.", on="2026-10-01")
    assert ask("How long have I lived in Mumbai?").text.startswith("20 days")
    assert ask("How long did I live in Delhi?").text.startswith("1,004 days (about 2 years and 9")
    assert ask("Where did I live before?").text.startswith("No longer true: The user lives in Del")
    assert "Delhi" in ask("Where did I live in May 2025?").text


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("How many days between the wedding and the marathon?", "9 days, worked out"),
        ("How long after the wedding did I run the marathon?", "9 days, worked out"),
        ("How long ago did I run the marathon?", "11 days ago, counted to Wed 21 Oct 2026."),
        ("How long since I ran the marathon?", "11 days ago"),
        ("How many days between the wedding and the funeral?", "The memory does not know"),
    ],
)
def test_the_time_between_two_events(question, opening):
    chat("I went to a wedding today.", on="2026-10-01")
    chat("I ran the marathon today.", on="2026-10-10")
    assert ask(question).text.startswith(opening)


@pytest.mark.parametrize(
    ("start", "end", "words"),
    [
        ("2026-01-01 2026-01-01", "2026-01-02 2026-01-02", "1 day"),
        ("2026-01-01 2026-01-01", "2026-01-31 2026-01-31", "30 days (about 4 weeks)"),
        ("2026-01-01 2026-01-07", "2026-01-10 2026-01-10", "3 to 9 days"),
        ("2012-06-01 2012-06-30", "2026-06-15 2026-06-15", "about 14 years"),
        ("2025-01-01 2025-12-31", "2026-06-30 2026-06-30", "about 6 months to 18 months"),
    ],
)
def test_a_length_is_no_more_exact_than_its_ends(start, end, words):
    ends = (tuple(map(date.fromisoformat, days.split())) for days in (start, end))
    assert elapsed(*ends) == words


def test_between_two_known_days_the_count_is_exact():
    chance = random.Random(11)
    for _ in range(200):
        first, length = date(2000, 1, 1) + timedelta(chance.randrange(9000)), chance.randrange(4000)
        last = first + timedelta(length)
        assert elapsed((first, first), (last, last)).split()[0] == f"{length:,}"


def test_each_time_counts_once_and_what_did_not_happen_not_at_all(monkeypatch):
    chat("I went climbing yesterday.", on="2026-09-02")
    chat("I went climbing on Tuesday.", "Jo> I went climbing today.", on="2026-09-04")
    chat("I went climbing today.", on="2026-10-01")
    chat("I didn't go climbing today. I will go climbing next week.", on="2026-10-02")
    chat("I went climbing as a kid.", on="2026-10-03")
    lines = ask("How many times did I go climbing?").text.splitlines()
    assert lines[0].startswith("2 times") and lines[-1].startswith("Not counted")
    assert [line[:17] for line in lines[1:3]] == ["- Tue 1 Sep 2026:", "- Thu 1 Oct 2026:"]
    assert ask("How many times did I go climbing in September?").text.startswith("1 time ")
    assert not ask("How many times did I go skiing?").found
    monkeypatch.setattr(counts, "_MOST_LISTED", 1)
    assert "1 earlier, and then:\n- Thu 1 Oct" in ask("How many times did I go climbing?").text


def test_a_habit_is_quoted_and_not_counted():
    chat("I swim twice a week.")
    answer = ask("How often do I swim?")
    assert answer.found and "twice a week" in answer.text and "on record" not in answer.text


def test_the_latest_decision_leads():
    chat("We decided to use SQLite for the allotment app.", on="2026-01-06")
    chat("We switched the allotment app to Postgres.", on="2026-03-03")
    for question in ("Which database does the app use?", "What did we decide about the app?"):
        latest, earlier = ask(question).text.split("Before that:")
        assert "Postgres" in latest and "SQLite" not in latest and "SQLite" in earlier
    assert not ask("What did we decide about the shed?").found
    assert not ask("What did we decide in August 2025?").found


def test_a_task_is_open_until_it_is_ticked():
    assert not ask("What is still open?").found
    journal(
        {
            "2026-10-01": "- [ ] book the boiler\n- [ ] return the books\n- TODO paint the shed",
            "2026-10-13": "- [x] book the boiler\n- [ ] return the books",
        }
    )
    assert ask("What is still open?").text.splitlines()[1:] == [
        "- return the books (Tue 13 Oct 2026)",
        "- paint the shed (Thu 1 Oct 2026)",
    ]
    assert "books" not in ask("What is left to do for the shed?").text
    assert "shed" not in ask("What is still open from last week?").text
    assert not ask("Which pull requests are still open?").found


def test_an_account_lists_and_counts_what_was_said_then_and_is_undated():
    chat("I sold the bike yesterday. I studied physics. I grew up in Pune.")
    told = result("What did I do last week?", top_k=4)
    assert "Tue 13 Oct 2026:\n- I sold the bike" in told.answer.text
    assert "Said then, and undated (2 claims):" in told.answer.text
    assert "1 more on the timeline" in told.answer.text
    assert not ask("What did I do in 2019?").found
    for day in (15, 16, 17):
        chat("I went climbing today.", on=f"2026-10-{day}")
    full = result("What did I do last week?", top_k=4)
    assert all(hit.reading == "began" for hit in full.hits)
    assert "undated (2 claims): see the timeline." in full.answer.text


def test_no_claim_is_cited_that_the_result_does_not_hold():
    for day in range(1, 6):
        chat("I went climbing today.", on=f"2026-10-0{day}")
    told = result("How many times did I go climbing?", top_k=2)
    assert told.answer.text.startswith("5 times") and told.answer.text.count("[c_") == 2
    assert set(told.answer.citations) == {hit.id for hit in told.hits}
