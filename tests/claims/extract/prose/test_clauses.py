"""Cutting a sentence into clauses, in talk and, more warily, in a note."""

import random
from datetime import date

import pytest

from claims.dating.anchor import Basis
from claims.dating.conventions import Conventions
from claims.dating.cues.finder import find_cues
from claims.extract.prose.clauses.fillers import trim
from claims.extract.prose.clauses.splitting import split_clauses
from claims.extract.prose.reading import tokens_of
from claims.extract.rules import extract
from claims.sources.turns import Entry, Role, Turn, Voice
from tests.claims.extract.prose.notation import outline, read


def clauses(sentence, wary=False):
    return split_clauses(tokens_of(sentence, find_cues(sentence)), sentence, wary)


def cut(sentence, wary=False):
    return [sentence[slice(*clause.span)] for clause in clauses(sentence, wary)]


@pytest.mark.parametrize("wary", [False, True])
@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("I cooked and she washed up", ["I cooked", "she washed up"]),
        ("I drove there and collected the crates", ["I drove there", "collected the crates"]),
        ("I rang; nobody answered", ["I rang", "nobody answered"]),
        ("It rained, so we left", ["It rained", "we left"]),
        ("I saw Sam on Monday and Dana on Friday", ["I saw Sam on Monday", "Dana on Friday"]),
        ("Dinner with Sam, then I walked home", ["Dinner with Sam", "I walked home"]),
        (
            "I was late today because the car broke down yesterday",
            ["I was late today", "the car broke down yesterday"],
        ),
    ],
)
def test_a_sure_cut_is_made_in_talk_and_in_notes(sentence, expected, wary):
    assert cut(sentence, wary) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "I bought milk and eggs",
        "I washed and dried the car",
        "I think Sam and Dana left",
        "It was so cool",
        "I left because the hall was cold",
        "I ran so that I could catch it",
        "She said that when it rains, the roof leaks",
        "I am not as sore as I was on Sunday",
        "Looking at the bill, I decided to cook",
    ],
)
def test_a_joining_word_inside_a_clause_makes_no_cut(sentence):
    assert cut(sentence) == [sentence]


def test_a_things_second_verb_is_cut_off_in_talk_but_not_in_a_note():
    sentence = "The pump failed at noon and flooded the cellar"
    assert (len(cut(sentence)), len(cut(sentence, wary=True))) == (2, 1)


def test_a_second_verb_shares_its_subject_and_its_auxiliary():
    second = clauses("Petra is digging the beds and planting the leeks")[1]
    assert [token.text for token in second.subject + second.verbs] == ["Petra", "is", "planting"]


@pytest.mark.parametrize(
    ("sentence", "left"),
    [
        ("Oh, by the way, I moved lol", "I moved"),
        ("Good news: I passed!", "I passed"),
        ("Glad that I went, though", "I went"),
        ("Sorry, I forgot", "I forgot"),
        ("Though it rained we went", "Though it rained we went"),
        ("I said yes!", "I said yes"),
        ("Wow!", ""),
    ],
)
def test_fillers_are_trimmed_from_both_ends(sentence, left):
    assert " ".join(token.text for token in trim(tokens_of(sentence, []))) == left


@pytest.mark.parametrize(
    ("text", "is_an_act"),
    [
        ("Graphs: Connected Components (CC)", False),
        ("Connected Papers", False),
        ("Connected the hose", True),
        ("Fixed Login Page", True),
        ("Hosted Petra", True),
    ],
)
def test_a_term_that_opens_with_a_participle_is_no_act(text, is_an_act):
    assert ("10-14" in [outline(each) for each in read(text, "entry")]) is is_an_act


PIECES = """I|we|Petra|the gate|painted|was|said|fixes|lunch with Sam|and|but|then|,|:|-|(|)|"|...|
not|when|yesterday|on Friday|ago|10:00|Progress:|[x]|[A Long Title](https://example.org)|\n- """


@pytest.mark.parametrize("seed", range(5))
def test_any_line_gives_spans_of_itself_and_entry_dates_inside_its_entry(seed):
    rng, week = random.Random(seed), Entry(date(2025, 3, 10), date(2025, 3, 14))
    dated = 0
    for _ in range(80):
        text = " ".join(rng.choices(PIECES.split("|"), k=rng.randint(1, 7)))
        turn = Turn("k", "s", "1", Role.OWNER, text, week.last, voice=Voice.JOURNAL, entry=week)
        for found in extract([turn], Conventions()):
            assert 0 <= found.statement.start < found.statement.end <= len(text), text
            if (anchor := found.placement.anchor) and anchor.basis is Basis.ENTRY:
                assert (anchor.start, anchor.end) == (week.first, week.last), text
                dated += 1
    assert dated
