"""Windows that could hide an answer, and less usual ways to word a question."""

import pytest

from tests.claims.query.questions.asking import ask, chat, days, result
from tests.factories import seed_claim

pytestmark = pytest.mark.django_db


def test_a_year_that_the_answer_holds_is_the_topic():
    chat("I budgeted 900 euros for 2019 today.")
    told = result("What did I budget in 2019?")
    assert told.window is None and "900" in told.answer.text and "topic" in told.warnings[0]


def test_what_was_said_in_the_window_is_labelled_as_undated():
    chat("My favourite tea is oolong.")
    told = result("What was my favourite tea last week?")
    assert "oolong" in told.answer.text and "Said in 12–18 Oct 2026" in told.answer.text


def test_a_given_window_overrules_the_questions_and_says_so():
    chat("I sold the bike yesterday.")
    told = result("When did I sell the bike in 2019?", during="2026-10")
    assert told.answer.found and "“in 2019” is not used" in told.warnings[0]
    assert not ask("When did I sell the bike?", during="2026-09").found


def test_a_phrase_that_names_no_event_is_part_of_the_question():
    chat("I relax after work with a book.")
    told = result("What do I relax with after work?")
    assert (told.event, told.window, told.answer.found) == (None, None, True)


def test_an_account_as_of_an_earlier_day_has_what_later_ended():
    chat("I moved to Delhi today.", on="2026-01-05")
    chat("I moved to Mumbai today.", on="2026-10-09")
    text = ask("What happened?", during="2026-01", as_of="2026-06-01").text
    assert "Delhi" in text and "No longer" not in text and "Mumbai" not in text


def test_what_was_said_on_no_day_has_no_date():
    seed_claim("The user sold the bike.")
    answer = ask("When did the user sell the bike?")
    assert answer.when is None and answer.text.startswith("The memory has no date")


@pytest.mark.parametrize(
    ("turns", "question"),
    [
        (["Jo> They gave me a medal yesterday."], "When did Jo get a medal?"),
        (["Jo> A friend of mine adopted yesterday."], "When did Jo's friend adopt?"),
        (["Jo's car broke yesterday."], "When did Jo's car break?"),
        (["Jo Bloggs retired yesterday."], "When did Jo Bloggs retire?"),
        (["I finished the essay yesterday."], "Tell me when I finished the essay"),
        (["Al> Hi!", "Jo> You won the quiz yesterday."], "When did Al win the quiz?"),
        (["I painted the shed yesterday."], 'When did I paint "the shed"?'),
    ],
)
def test_other_wordings(turns, question):
    chat(*turns)
    assert days(ask(question)) == "2026-10-13..2026-10-13 anchor"


@pytest.mark.parametrize(
    ("said", "question"),
    [
        ("I baked a cream cake today.", "When did I bake a cream pie?"),
        ("I worked on the essay today.", "When did I finish the essay?"),
        ("I ate at the station today.", "When did I eat at the station with the auditors?"),
    ],
)
def test_a_word_that_is_missing_brings_a_hedge(said, question):
    chat(said)
    assert not ask(question).found
