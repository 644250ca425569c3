"""Words, their tags and their lemmas. `word_classes` has the key to the tags."""

import itertools
import random

import pytest
from HanTa.HanoverTagger import HanoverTagger

from claims.english.language import is_english
from claims.english.tagging import can_be, is_known, lemma_of, tag
from claims.english.tokens import tokenize
from claims.english.viterbi import best_path, guess_tags, model


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("I can't go", "i can not go"),
        ("We won’t, they've said", "we will not , they have said"),
        ("im gonna run", "i am going to run"),
        ("didnt go bc u left", "did not go because you left"),
        ("Let's eat w/ Sam & Jo", "let us eat with sam and jo"),
        ("runnin' late", "running late"),
        ("U turn", "u turn"),
        ("Dr. Rao, 9 a.m.", "dr. rao , 9 a.m."),
        ("paid $1,200.50 at 9:30", "paid $1,200.50 at 9:30"),
        ("edit src/app.py, use --force", "edit src/app.py , use --force"),
        ("C++ and C# and f()", "c++ and c# and f()"),
        ("see https://example.org/a?b=1.", "see https://example.org/a?b=1 ."),
        ("run `make all` -> done...", "run `make all` -> done ..."),
    ],
)
def test_a_sentence_is_cut_into_words_that_are_spelt_out(sentence, words):
    tokens = tokenize(sentence)
    assert " ".join(token.word for token in tokens) == words
    assert all(sentence[token.start : token.end] == token.text for token in tokens)


@pytest.mark.parametrize(
    ("sentence", "word", "expected"),
    [
        ("I quit my job", "quit", "VVD"),
        ("We setup the tent", "setup", "VVD"),
        ("I bike to work", "bike", "VVB"),
        ("I laser cut it", "laser", "AV0"),
        ("The user cycles daily", "cycles", "VVZ"),
        ("I have walked there", "walked", "VVN"),
        ("I moved to Render", "Render", "NP0"),
        ("I fixed the deploy script", "deploy", "NN1"),
        ("I did two test runs", "runs", "NN2"),
        ("I got it replaced", "replaced", "VVN"),
        ("The release shipped", "shipped", "VVD"),
        ("Dana works here", "works", "VVZ"),
        ("We reran the tests", "reran", "VVD"),
        ("I no longer smoke", "longer", "AV0"),
        ("We left at 9 am", "am", "AV0"),
        ("I saw Marks & Spencer", "&", "NP0"),
        ("We wed in May", "May", "NP0"),
        ("I stayed at Vincent's.", "'s", "POS"),
        ("It's cold", "'s", "VBZ"),
        ("She's left the club", "'s", "VHZ"),
        ("I'd gone home", "'d", "VHD"),
        ("I'd go home", "'d", "VM0"),
        ("It was the 3rd try", "3rd", "ORD"),
        ("I use k8s", "k8s", "NP0"),
    ],
)
def test_a_word_gets_its_tag(sentence, word, expected):
    assert {token.text: token.tag for token in tag(sentence)}[word] == expected


@pytest.mark.parametrize(
    ("word", "its_tag", "lemma"),
    [
        ("went", "VVD", "go"),
        ("studies", "VVZ", "study"),
        ("swimming", "VVG", "swim"),
        ("children", "NN2", "child"),
        ("were", "VBD", "be"),
        ("redid", "VVD", "redo"),
        ("rewrote", "VVD", "rewrite"),
        ("v2s", "NN2", "v2s"),
    ],
)
def test_a_form_has_its_lemma(word, its_tag, lemma):
    assert lemma_of(word, its_tag) == lemma


@pytest.mark.parametrize(
    ("word", "is_past"),
    [("swam", True), ("put", True), ("work", False), ("javascript", False), ("", False)],
)
def test_only_a_past_form_can_be_one(word, is_past):
    assert can_be(word, "VVD") is is_past


def test_a_new_word_is_not_known_but_gets_a_tag_by_its_ending():
    assert is_known("harbour") and not is_known("yarnbombed")
    assert tag("We yarnbombed the gate")[1].tag == "VVD"
    assert tag("") == []


@pytest.mark.parametrize("word", ["yarnbombed", "kubelets", "unfriending", "zorbly", "qx", "ñu"])
def test_the_guess_for_a_new_word_is_hantas_own(word):
    theirs = HanoverTagger.analyze_forward(model(), word)
    assert dict(guess_tags(word)) == pytest.approx(dict(theirs))


@pytest.mark.parametrize("seed", range(5))
def test_the_path_found_is_the_best_of_all(seed):
    rng, numbers, transitions = random.Random(seed), model().tag2int, model().LP_trans_word
    choices = ["PNP NP0", "VVD VVN AJ0", "AT0 DPS", "NN1 VVB AJ0", "NN2 VVZ"]
    options = [
        tuple(zip(map(numbers.get, names.split()), (0.0, -rng.random(), -1.0), strict=False))
        for names in choices
    ]

    def score(path):
        tags = [0, 1, *(number for number, _ in path)]
        steps = zip(tags, tags[1:], tags[2:], strict=False)
        return sum(emission for _, emission in path) + sum(
            transitions.get((a, b), {}).get(c, -25) for a, b, c in steps
        )

    best = max(itertools.product(*options), key=score)
    assert best_path(options) == [number for number, _ in best]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Flew to Los Angeles", True),
        ("Lunch", True),
        ("Ate chili con carne in the van", True),
        ("Tea at the café", True),
        ("Ich bin nach Köln gefahren", False),
        ("Je suis allé dans une boutique", False),
        ("Ayer fui con ella", False),
        ("Я переехал", False),
    ],
)
def test_another_language_is_told_from_english(sentence, expected):
    assert is_english(sentence) is expected
