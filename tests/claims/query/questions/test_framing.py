"""The days that a question's own dates give it. Today is Wed 21 Oct 2026."""

from datetime import date

import pytest

from claims.dating.conventions import Conventions
from claims.dating.days import Days
from claims.query.questions.kinds import is_about_its_events
from claims.query.questions.terms import terms_of
from claims.query.questions.windows.event_phrases import find_event_phrases
from claims.query.questions.windows.framing import frame, time_words, without_time
from tests.claims.query.questions.asking import TODAY

pytestmark = pytest.mark.django_db

USUAL = Conventions("UTC")


def framed(question):
    return frame(question, TODAY, None, USUAL)


@pytest.mark.parametrize(
    ("question", "window"),
    [
        ("What did I cook yesterday?", "2026-10-20..2026-10-20"),
        ("What did I cook on Friday?", "2026-10-16..2026-10-16"),
        ("What will I cook on Friday?", "2026-10-23..2026-10-23"),
        ("What did I cook in November?", "2025-11-01..2025-11-30"),
        ("What is planned in November?", "2026-11-01..2026-11-30"),
        ("Who called in March?", "2026-03-01..2026-03-31"),
        ("Last month, who called?", "2026-09-01..2026-09-30"),
        ("Who called between 3 and 9 May?", "2026-05-03..2026-05-09"),
        ("Who called after March and before June?", "2026-04-01..2026-05-31"),
        ("What happened lately?", "2026-10-08..2026-10-21"),
    ],
)
def test_a_date_gives_the_window_and_is_no_word_to_search_for(question, window):
    found = framed(question)
    assert str(found.window) == window
    assert {term.word for term in terms_of(found.rest)} <= {
        "cook",
        "planned",
        "called",
        "happened",
    }


@pytest.mark.parametrize(
    "question",
    [
        "Who wrote the March 2024 report?",
        "What did I read about 1953?",
        'Who wrote "Last Summer"?',
        "Who changed `logs/2026-10-01.txt`?",
        "Where do I live now?",
        "What did I cook for two hours?",
        "Which book did I read recently?",
        "What did May say?",
        "Who wrote the book called 1984?",
    ],
)
def test_a_time_that_is_the_topic_gives_none(question):
    found = framed(question)
    assert (found.window, found.rest) == (None, question)


def test_a_day_that_could_be_read_two_ways_gives_a_warning_in_place_of_a_window():
    found = framed("Who called on 03/04/2026?")
    assert found.window is None and "2026-04-03" in found.warnings[0]


@pytest.mark.parametrize(
    ("question", "words", "rest"),
    [
        ("What did I cook last week?", "last week", "What did I cook?"),
        ("Who called the day after I moved?", "the day after I moved", "Who called?"),
        ("What happened after I moved?", "after I moved", "What happened?"),
        ("How do I relax after work?", "", "How do I relax after work?"),
    ],
)
def test_the_words_that_a_given_window_takes_the_place_of(question, words, rest):
    assert time_words(question, TODAY, USUAL) == words
    assert without_time(question, TODAY, USUAL) == rest


@pytest.mark.parametrize(
    ("question", "is_about_them"),
    [
        ("How long since I moved?", True),
        ("How many days has it been since I moved?", True),
        ("How long after the move did I marry?", True),
        ("How many weeks between the move and the wedding?", True),
        ("Did I marry before or after I moved?", True),
        ("How long did I sleep after the move?", False),
        ("Who called since I moved?", False),
    ],
)
def test_an_event_that_is_asked_about_limits_nothing(question, is_about_them):
    assert is_about_its_events(question) is is_about_them


@pytest.mark.parametrize(
    ("phrase", "window"),
    [
        ("the day after", "2026-10-06..2026-10-12"),
        ("the week after", "2026-10-06..2026-10-18"),
        ("the week before", "2026-09-28..2026-10-10"),
        ("the week of", "2026-10-05..2026-10-11"),
        ("after", "2026-10-06.."),
        ("before", "..2026-10-10"),
    ],
)
def test_beside_an_event_of_some_week_the_window_fits_any_of_its_days(phrase, window):
    (found,) = find_event_phrases(f"What happened {phrase} the move?")
    assert str(found.window(Days(date(2026, 10, 5), date(2026, 10, 11)), TODAY)) == window


def test_since_an_event_that_is_still_ahead_has_no_end():
    (found,) = find_event_phrases("What is planned since the move?")
    assert str(found.window(Days(date(2026, 11, 1), date(2026, 11, 1)), TODAY)) == "2026-11-01.."


def test_two_phrases_each_have_their_own_event():
    phrases = find_event_phrases("What did I do after the move and before the wedding?")
    assert [(one.side, one.event) for one in phrases] == [
        ("after", "the move"),
        ("before", "the wedding"),
    ]
