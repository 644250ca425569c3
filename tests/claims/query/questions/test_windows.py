"""The window that a question names. 9 Oct 2026 is a Friday."""

import random
from datetime import date, timedelta

import pytest

from claims.dating.days import Days
from claims.query.questions.windows.event_phrases import find_event_phrases
from tests.claims.query.questions.asking import TODAY, chat, result

MOVE = Days(date(2026, 10, 9), date(2026, 10, 9))


@pytest.mark.parametrize(
    ("phrase", "window"),
    [
        ("the week after the move", "2026-10-10..2026-10-16"),
        ("the second week after the move", "2026-10-17..2026-10-23"),
        ("two days before the move", "2026-10-07..2026-10-07"),
        ("in the two days before the move", "2026-10-07..2026-10-08"),
        ("the weekend before the move", "2026-10-03..2026-10-04"),
        ("two weekends after the move", "2026-10-17..2026-10-18"),
        ("the Tuesday after the move", "2026-10-13..2026-10-13"),
        ("the month of the move", "2026-10-01..2026-10-31"),
        ("right after the move", "2026-10-10..2026-10-12"),
        ("around the time of the move", "2026-10-06..2026-10-12"),
        ("during the move", "2026-10-09..2026-10-09"),
        ("since the move", "2026-10-09..2026-10-21"),
        ("until the move", "..2026-10-09"),
        ("before the move", "..2026-10-08"),
    ],
)
def test_the_days_of_a_phrase(phrase, window):
    (found,) = find_event_phrases(f"What happened {phrase}?")
    assert (found.event, str(found.window(MOVE, TODAY))) == ("the move", window)


@pytest.mark.parametrize(
    "question",
    ["When Jo left?", "Who looks after the cat?", "Which day of the trip?", "When did I leave?"],
)
def test_what_limits_nothing_is_no_phrase(question):
    assert find_event_phrases(question) == []


def test_what_is_beside_an_event_never_holds_its_day():
    chance = random.Random(5)
    for _ in range(300):
        day = date(2020, 1, 1) + timedelta(chance.randrange(2000))
        unit = chance.choice(["day", "week", "weekend", "month", "Monday"])
        side = chance.choice(["after", "before"])
        (phrase,) = find_event_phrases(f"What happened the {unit} {side} it?")
        window = phrase.window(Days(day, day), TODAY)
        assert window.first > day if side == "after" else window.last < day


@pytest.mark.django_db
def test_windows_from_events_and_dates():
    chat("I moved to Mumbai today.", on="2026-09-01")
    chat("I ran a marathon today.", on="2026-09-20")
    chat("I ran a marathon today.", on="2026-10-04")
    chat("I stayed in Goa from 3 to 9 May.", "I joined Kestrel on 1 June.", on="2026-06-10")
    expected = {
        "between the move and the first marathon": "2026-09-02..2026-09-19",
        "the day after my last marathon": "2026-10-05..2026-10-05",
        "the day after the marathon in September": "2026-09-21..2026-09-21",
        "while I stayed in Goa": "2026-05-03..2026-05-09",
        "the day after I stayed in Goa": "2026-05-10..2026-05-10",
        "the day after I joined Kestrel": "2026-06-02..2026-06-02",
        "recently": "2026-10-08..2026-10-21",
        "in March or June": "2026-03-01..2026-06-30",
        "the week after the marathon": "None",
        "on 03/04/2026": "None",
    }
    assert {words: str(result(f"What did I do {words}?").window) for words in expected} == expected
    assert result("What did I do the week after the marathon?").event.state == "ambiguous"
    assert "do not overlap" in result("What did I do in May, after the move?").warnings[0]
    later = result("What did I do in September?", today=date(2030, 1, 1))
    assert str(later.window) == "2026-09-01..2026-09-30" and "ends in 2026" in later.warnings[0]
