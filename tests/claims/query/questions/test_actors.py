"""Whom a sentence is about."""

import pytest

from claims.query.questions.sentences.actors import names_for
from tests.claims.query.questions.in_memory import agreement, sentences

ASKED = ("I", "Ines", "Tom", "my sister")


def who(question, told, among=ASKED):
    return [actor for actor in among if agreement(question.format(actor), told).by_actor]


@pytest.mark.parametrize(
    ("told", "actors"),
    [
        ("I bought a fern.", ["I"]),
        ("Bought a fern.", ["I"]),
        ("We bought a fern.", ["I"]),
        ("The user bought a fern.", ["I"]),
        ("Yesterday I bought a fern.", ["I"]),
        ("On Monday bought a fern.", ["I"]),
        ("Ines bought a fern.", ["Ines"]),
        ("Ines finally bought a fern.", ["Ines"]),
        ("Ines has bought a fern.", ["Ines"]),
        ("Yesterday Ines bought a fern.", ["Ines"]),
        ("Ines visited me and bought a fern.", ["Ines"]),
        ("I visited Ines and bought a fern.", ["I"]),
        ("I heard that Ines bought a fern.", ["Ines"]),
        ("I heard Ines bought a fern.", ["Ines"]),
        ("Tom said Ines bought a fern.", ["Ines"]),
        ("Ines said I bought a fern.", ["I"]),
        ("Tom left, and Ines bought a fern.", ["Ines"]),
        ("I bought a fern for Ines.", ["I"]),
        ("I bought Ines a fern.", ["I"]),
        ("I bought a fern with Ines.", ["I", "Ines"]),
        ("I bought a fern with my sister.", ["I", "my sister"]),
        ("Ines and I bought a fern.", ["I", "Ines"]),
        ("Ines and Tom bought a fern.", ["Ines", "Tom"]),
        ("I met Ines and Tom bought a fern.", ["Tom"]),
        ("My sister bought a fern.", ["my sister"]),
        ("My sister Ines bought a fern.", ["Ines", "my sister"]),
        ("My brother bought a fern.", []),
        ("Ines rang. She bought a fern.", ["Ines"]),
        ("Ines rang Tom. She bought a fern.", ["Ines"]),
        ("I rang Ines. She bought a fern.", ["Ines"]),
        ("She bought a fern.", []),
        ("Someone bought a fern.", []),
        ("Ines> I bought a fern.", ["Ines"]),
        ("Ines> Hi Tom! Bought a fern.", ["Ines"]),
        ("Tom> Hello. | Ines> You bought a fern!", ["Tom"]),
        ("Tom> Hello. | Ines> Thank you, bought a fern.", ["Ines"]),
        ("Tom> Hello. | Ines> I did what you said and bought a fern.", ["Ines"]),
        ("Tom> Hello. | Ines> Hi Tom! She bought a fern.", []),
    ],
)
def test_who_did_it(told, actors):
    assert who("When did {} buy a fern?", told) == actors


@pytest.mark.parametrize(
    ("told", "owners"),
    [
        ("My car broke.", ["my"]),
        ("Our old car broke.", ["my"]),
        ("The car broke.", ["my"]),
        ("The user's car broke.", ["my"]),
        ("Ines's car broke.", ["Ines's"]),
        ("I broke Ines's car.", ["Ines's"]),
        ("Ines broke my car.", ["my"]),
        ("Ines broke her car.", ["Ines's"]),
        ("Ines rang. Her car broke.", ["Ines's"]),
        ("My sister's car broke.", ["my sister's"]),
        ("Ines> My car broke.", ["Ines's"]),
        ("Ines> Hello. | Your car broke.", ["Ines's"]),
    ],
)
def test_whose_it_is(told, owners):
    assert who("When did {} car break?", told, ("my", "Ines's", "my sister's")) == owners


@pytest.mark.parametrize(
    ("reply", "was_there"),
    [
        ("That parade sounds great!", ["Ines"]),
        ("Your parade was loud.", ["Ines"]),
        ("Congratulations on the parade.", ["Ines"]),
        ("I went to the parade too.", ["Tom"]),
        ("Went to the parade too.", ["Tom"]),
    ],
)
def test_a_remark_is_about_the_one_who_told(reply, was_there):
    told = f"Ines> I went to a parade. | Tom> {reply}"
    assert who("When did {} go to a parade?", told, ("Ines", "Tom")) == was_there


def test_who_is_given_a_thing_gets_it():
    assert who("When did {} get a medal?", "Ines gave me a medal.") == ["I"]
    assert who("When did {} give a medal?", "Ines gave me a medal.") == ["Ines"]


def test_relatives_who_act_in_the_present_are_the_subject():
    told = "I am free until my parents come."
    assert who("When did {} come?", told, ("I", "my parents")) == ["my parents"]


def test_a_month_is_a_name_unless_a_number_is_beside_it():
    assert who("When did {} sing?", "April sang.", ("I", "April")) == ["April"]
    assert who("When did {} sing?", "3 April sang.", ("I", "April")) == ["I"]


def test_after_was_a_name_may_be_what_it_was_done_to():
    assert agreement("When was Ines promoted?", "They promoted Ines.").by_actor
    assert not agreement("When did Ines promote?", "I promoted Ines.").by_actor


@pytest.mark.parametrize(
    ("told", "names"),
    [
        ("My sister Ines rang.", {"ines"}),
        ("I saw my sister, Ines.", {"ines"}),
        ("Ines is my sister.", {"ines"}),
        ("Ines, my sister, rang.", {"ines"}),
        ("My sister Ines rang. My sister Bea wrote.", set()),
        ("His sister Ines rang.", set()),
        ("My sister rang Ines.", set()),
    ],
)
def test_a_relative_has_a_name_if_only_one_is_used(told, names):
    assert names_for("sister", sentences(told)) == names
