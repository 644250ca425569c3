"""A sentence's clauses: each verb with its subject, and the words that it governs."""

import random

import pytest

from claims.query.questions.sentences.reading import parsed, tokens


def outline(text):
    """Each clause as "subject>verb"."""
    one = parsed(text)
    verbs = (clause for clause in one.clauses if clause.verb is not None)
    return [f"{' '.join(one.spell(c.subject))}>{one.words[c.verb]}" for c in verbs]


def clause_of(text, word):
    one = parsed(text)
    return one, one.clause_at(one.words.index(word))


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("I bought a fern.", ["i>bought"]),
        ("Bought a fern.", [">bought"]),
        ("Lunch with Sam.", []),
        ("I have never been promoted.", ["i>promoted"]),
        ("We got married.", ["we>married"]),
        ("On Monday Ines rang.", ["ines>rang"]),
        ("Ines and I sailed.", ["ines and i>sailed"]),
        ("I met Ines and Tom left.", ["i>met", "tom>left"]),
        ("Tom rang and asked about it.", ["tom>rang", "tom>asked"]),
        ("Tom rang, and I went out to buy milk.", ["tom>rang", "i>went", "i>buy"]),
        ("Tom told me to rest.", ["tom>told", "me>rest"]),
        ("The owner of the shop retired.", ["the owner of the shop>retired"]),
        ("I met a man who keeps bees.", ["i>met", "a man>keeps"]),
        ("I fed a cat called Moss.", ["i>fed", "a cat>called"]),
        ("I ate the soup (Tom made it) and left.", ["i>ate", "i>left", "tom>made"]),
        ("They all moved.", ["they>moved"]),
        ("I first met Sam there.", ["i>met"]),
        ("I bought a used bike.", ["i>bought"]),
        ("I joined a 5K charity run for the school.", ["i>joined"]),
        ("I left because of the commute.", ["i>left"]),
        ("We went to Jo's for dinner.", ["we>went"]),
        ("I painted my studio's new floor.", ["i>painted"]),
        ("We binge-watched the series.", ["we>watched"]),
    ],
)
def test_each_verb_has_its_subject(text, clauses):
    assert outline(text) == clauses


@pytest.mark.parametrize(
    ("text", "noun", "preposition"),
    [
        ("I fixed the shelf by the old window.", "window", "by"),
        ("I fixed the shelf by the old window.", "shelf", ""),
        ("I walked with Jo and Sam.", "sam", "with"),
        ("I sat at the end of the pier.", "pier", "at"),
        ("I ran along the canal.", "canal", "along"),
    ],
)
def test_the_preposition_that_governs_a_noun(text, noun, preposition):
    one = parsed(text)
    assert one.preposition(one.words.index(noun)) == preposition


@pytest.mark.parametrize(
    ("text", "verb", "noun", "reaches"),
    [
        ("I finished reading Emma.", "finished", "emma", True),
        ("I washed and dried the car.", "washed", "car", True),
        ("I wore the boots that I bought.", "bought", "boots", True),
        ("I saw Ines, a friend whom I met at school.", "met", "ines", True),
        ("I bought socks that match my boots.", "bought", "boots", False),
        ("I bought oil to fix the gate.", "bought", "gate", False),
        ("I bought milk and the bike is red.", "bought", "bike", False),
    ],
)
def test_what_a_verb_reaches(text, verb, noun, reaches):
    one, clause = clause_of(text, verb)
    assert (one.words.index(noun) in one.reach(clause)) is reaches


@pytest.mark.parametrize(
    ("text", "is_background"),
    [
        ("I booked the inn.", False),
        ("I rested and booked the inn.", False),
        ("I had booked the inn.", True),
        ("I slept at the inn that I booked.", True),
        ("It is a year since I booked the inn.", True),
    ],
)
def test_whether_a_clause_has_a_time_of_its_own(text, is_background):
    one, clause = clause_of(text, "booked")
    assert one.is_background(clause) is is_background


def test_any_heap_of_words_gives_each_token_to_one_clause():
    chance = random.Random(11)
    words = """I we Jo the a 's n't to and , ( ) that who bought going walk was had fern Monday by
        after since 3 - ; got married yesterday so"""
    for _ in range(600):
        text = " ".join(chance.choices(words.split(), k=chance.randrange(14)))
        one = parsed(text)
        assert sorted(at for c in one.clauses for at in c.tokens) == [*range(len(tokens(text)))]
        for clause in one.clauses:
            assert one.reach(clause) >= {*clause.tokens}
            assert clause.verb is not None or not clause.group


def test_a_very_long_sentence_is_tagged_only_at_its_start():
    assert outline("I bought " + "ferns, " * 2000 + "and Tom left.") == ["i>bought"]
