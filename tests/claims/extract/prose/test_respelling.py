"""Times that are counted from the story's last day, or told as a bound. Said on Wed 14 October."""

from datetime import date

import pytest

from claims.dating.conventions import Conventions
from claims.extract.rules import extract
from claims.sources.turns import Role, Turn


def told(text):
    turn = Turn("k", "s", "1", Role.OWNER, text, date(2026, 10, 14))
    found = extract([turn], Conventions())
    return [(each.statement.text, each.placement.anchor) for each in found]


def last_day(text):
    anchor = told(text)[-1][1]
    return anchor and anchor.kind == "event" and f"{anchor.mood} {anchor.start:%m-%d}"


@pytest.mark.parametrize(
    ("sequel", "day"),
    [
        ("The day before, I baked the cake.", "actual 10-09"),
        ("The night before I baked the cake.", "actual 10-09"),
        ("I baked the cake the previous evening.", "actual 10-09"),
        ("Three days earlier I baked the cake.", "actual 10-07"),
        ("The morning after I washed the plates.", "actual 10-11"),
        ("Two days after that I washed the plates.", "actual 10-12"),
        ("A week later I washed the plates.", None),
    ],
)
def test_a_day_is_counted_from_the_one_before(sequel, day):
    assert last_day(f"We threw the party on Saturday. {sequel}") == day


@pytest.mark.parametrize(
    "text",
    [
        "The day before, I baked the cake.",
        "We moved in March. The day before, I baked the cake.",
        "We threw the party on Saturday. I fixed the gate. The day before, I baked the cake.",
        "I signed on Monday and I start two weeks later.",
    ],
)
def test_with_no_sure_day_to_count_from_there_is_no_date(text):
    assert last_day(text) is None


def test_a_plan_is_counted_from_the_plan_before_it():
    said = "My last day will be 3 November, and I start at Oakfield the Monday after that."
    assert last_day(said) == "planned 11-09"


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("I didn't get home until Saturday morning.", "actual 10-10"),
        ("I wasn't told until yesterday.", "actual 10-13"),
        ("The boiler won't be fixed until 2 November.", "planned 11-02"),
        ("I was moved to nights effective 1 June.", "actual 06-01"),
        ("My rent will go up effective 1 November.", "planned 11-01"),
    ],
)
def test_a_bound_says_when_it_happened_and_stays_in_the_words(text, day):
    assert last_day(text) == day
    assert told(text)[-1][0].endswith(text.partition(" ")[2])


def test_a_move_that_was_late_is_still_a_move():
    text, anchor = told("I didn't move to Oslo until last Friday.")[-1]
    assert (text, anchor.start) == ("The user lives in Oslo.", date(2026, 10, 9))


@pytest.mark.parametrize(
    "text", ["I didn't stay until Sunday.", "I didn't plan to paint until Sunday."]
)
def test_what_did_not_last_until_a_day_did_not_happen_on_it(text):
    assert not [anchor for _, anchor in told(text) if anchor and anchor.mood == "actual"]


def test_it_is_not_replaced_where_the_sentence_before_named_two_things():
    said = "I sold my desk and I bought a lamp. It arrived on Monday."
    assert told(said)[-1][0] == "It arrived."
    assert told("I bought a lamp. It arrived on Monday.")[-1][0] == "The lamp arrived."


@pytest.mark.parametrize(("verb", "words"), [("got", "got to"), ("arrived", "arrived in")])
def test_there_takes_its_verbs_preposition(verb, words):
    texts = [text for text, _ in told(f"I drove to Leeds. I {verb} there on Monday.")]
    assert f"The user {words} Leeds." in texts


def days(text):
    return [anchor and f"{anchor.start:%y-%m-%d}" for _, anchor in told(text)]


@pytest.mark.parametrize(
    ("opening", "sequel", "expected"),
    [
        ("In May we saw Crete.", "On the 3rd we swam. On the 9th we sailed.", [None, None]),
        ("Last month we saw Crete.", "On the 3rd we swam.", [None]),
        ("Last month we saw Crete.", "On the 20th we swam.", ["26-09-20"]),
        ("This month we saw Crete.", "On the 3rd we swam.", ["26-10-03"]),
        ("In May we saw Crete.", "On Monday we swam. On the 3rd we ran.", ["26-10-12", "26-10-03"]),
        ("In 2019 we saw Crete.", "In June we saw Malta.", [None]),
        ("In 2019 we saw Crete.", "In June 2021 we saw Malta.", ["21-06-01"]),
        ("We saw Crete in 2019.", "In June we saw Malta.", ["26-06-01"]),
    ],
)
def test_a_time_that_may_belong_to_the_longer_one_before_it_is_not_guessed(
    opening, sequel, expected
):
    found = days(f"{opening} {sequel}")[1:]
    assert list(filter(None, found)) == list(filter(None, expected))


def test_the_weekdays_of_a_week_that_is_being_told_lie_in_that_week():
    said = "Last week was hectic. On Monday I flew to Rome. On Tuesday I gave a talk."
    assert days(said) == ["26-10-05", "26-10-06"]


def test_the_time_of_what_was_heard_stays_beside_the_hearing():
    assert told("Sam said that Dana moved last week.")[0][0].endswith("Dana moved last week.")
