"""The day of the event that was asked about, and where it is from. 14 Oct 2026 is a Wednesday."""

import pytest

from tests.claims.query.questions.asking import ask, chat, days, journal, result
from tests.factories import claim

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("turns", "question", "expected", "whence"),
    [
        (
            ["Last Sunday was great - we took a class."],
            "When did we take a class?",
            "2026-10-11..2026-10-11",
            "Last Sunday",
        ),
        (
            ["The vase? I bought it as a gift on the 9th."],
            "When did I buy the vase?",
            "2026-10-09..2026-10-09",
            "in its own sentence",
        ),
        (
            ["Jo> This is my puppy! I got her last week when we moved."],
            "When did Jo get her puppy?",
            "2026-10-05..2026-10-11",
            "last week",
        ),
        (
            ["Here is a photo of our wedding in 1993."],
            "When was our wedding?",
            "1993-01-01..1993-12-31",
            "in its own sentence",
        ),
        (
            ["I booked a trip for next month."],
            "When is my trip?",
            "2026-11-01..2026-11-30",
            "Planned for November 2026",
        ),
        (
            ["I swam on Monday, and on Tuesday I painted the shed."],
            "When did I paint the shed?",
            "2026-10-13..2026-10-13",
            "on Tuesday",
        ),
        (
            ["Yesterday was long. What a drive to the depot we had!"],
            "When did we drive to the depot?",
            "2026-10-13..2026-10-13",
            "in the same story",
        ),
        (
            ["Al> I won the quiz!", "Jo> Nice. When was that?", "Al> On Friday."],
            "When did Al win the quiz?",
            "2026-10-09..2026-10-09",
            "in the turn beside it",
        ),
        (
            ["Jo> How was the lake on Sunday?", "Al> I swam across the lake twice."],
            "When did Al swim across the lake?",
            "2026-10-11..2026-10-11",
            "in the turn beside it",
        ),
    ],
)
def test_the_day_is_taken_from_where_it_is_told(turns, question, expected, whence):
    chat(*turns)
    answer = ask(question)
    assert (answer.found, days(answer)) == (True, f"{expected} anchor")
    assert whence in answer.text


def test_a_length_in_the_next_turn_gives_the_start():
    chat("Al> I got a new guitar.", "Jo> Lovely!", "Al> I've been playing it for a month.")
    when = ask("When did Al get a guitar?").when
    assert when.origin == "anchor" and when.start.isoformat() <= "2026-09-14" <= str(when.end)


@pytest.mark.parametrize(
    "said",
    [
        "I sold the wheel yesterday. I studied pottery.",
        "Yesterday was long. When I was small I studied pottery.",
        "Yesterday was long. Recently my evenings went on pottery, which I studied.",
        "I studied pottery. The bus leaves tomorrow.",
    ],
)
def test_a_day_of_something_else_is_not_borrowed(said):
    chat(said)
    assert days(ask("When did I study pottery?")) == "2026-10-14..2026-10-14 said"


def test_a_journals_story_outranks_its_entry():
    journal({"2026-10-05": "Yesterday was lovely. We took the train to Whitby.\n\nFixed the tap."})
    assert days(ask("When did we go to Whitby?")) == "2026-10-04..2026-10-04 anchor"
    fixed = ask("When did I fix the tap?")
    assert days(fixed) == "2026-10-05..2026-10-05 anchor" and "journal entry" in fixed.text


def test_first_last_and_the_window_choose_among_the_times():
    for day in ("2026-03-04", "2026-09-02", "2026-06-03"):
        chat("I went to the dentist yesterday.", on=day)
    chat("I am going to the dentist next month.")
    assert days(ask("When did I first go to the dentist?")).startswith("2026-03-03")
    assert days(ask("When did I last go to the dentist?")).startswith("2026-09-01")
    assert days(ask("When did I go to the dentist in June?")).startswith("2026-06-02")
    assert days(ask("When am I going to the dentist?")).startswith("2026-11-01")
    assert ask("When did I go to the dentist?").text.count("\n- ") == 2
    assert not ask("When did I go to the dentist in August?").found
    assert days(ask("When did I last go to the dentist?", as_of="2026-07-01")).startswith("2026-06")


def test_when_it_was_mentioned_is_the_day_it_was_said():
    chat("I climbed Snowdon last year.")
    assert days(ask("When did I mention Snowdon?")) == "2026-10-14..2026-10-14 said"


@pytest.mark.parametrize(
    ("ruling", "expected"),
    [
        ({"verdict": "reject"}, "2026-10-14..2026-10-14 said"),
        (
            {"verdict": "correct", "anchor": {"kind": "event", "start": "2026-10-01"}},
            "2026-10-01..2026-10-01 anchor",
        ),
        ({"verdict": "discard"}, None),
    ],
)
def test_the_owners_ruling_outranks_the_sentence(api, ruling, expected):
    chat("I sold the bike yesterday.")
    address = f"/api/v1/review/claims/{claim('bike').key}/ruling"
    assert api.post(address, ruling, "application/json").status_code == 200
    assert days(ask("When did I sell the bike?")) == expected


def test_what_is_forgotten_is_not_quoted(command):
    chat("I sold the bike yesterday. I kept the helmet.")
    assert command("forget", "--claim", claim("bike").key, "--yes").status == 0
    assert "bike" not in str(result("What did I sell?").to_json())


@pytest.mark.parametrize(
    "knobs", [{"as_of": "2026-10-01"}, {"said_within": 2}, {"text": "helmet"}, {"agent": "codex"}]
)
def test_the_filters_reach_the_sentences(knobs):
    chat("I sold the bike yesterday.")
    assert ask("When did I sell the bike?").found
    assert "sold" not in ask("When did I sell the bike?", **knobs).text
