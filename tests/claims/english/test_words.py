"""Names, stems, and a claim turned back into its owner's words."""

import pytest

from claims.english import names
from claims.english.given_names import is_given_name
from claims.english.own_words import own_words
from claims.english.stems import stem
from claims.extract.prose.wording import third_person


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Brightwater", "Brightwater Insurance Ltd.", True),
        ("The Kestrel Group", "kestrel", True),
        ("Zoë Müller", "zoe muller", True),
        ("Kestrel Freight", "Kestrel Farm", False),
        ("C++", "C#", False),
        ("Bank", "The Group", False),
        ("🙂", "🙁", False),
    ],
)
def test_two_spellings_of_a_name_have_one_stem(one, other, same):
    assert (names.stem(one) == names.stem(other)) is same


@pytest.mark.parametrize("forms", ["deploy deploys deployed deploying", "study studies studied"])
def test_the_forms_of_a_word_have_one_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize("word", ["May", "Mark", "Austin", "Julia", "Will", "Garden"])
def test_a_name_that_is_also_a_word_a_place_or_a_tool_is_not_taken_for_a_person(word):
    assert not is_given_name(word)


@pytest.mark.parametrize(
    "pair", ["go goes", "have has", "am is", "fix fixes", "wash washes", "try tries", "pay pays"]
)
def test_a_verb_has_its_third_person(pair):
    verb, expected = pair.split()
    assert third_person(verb) == expected


@pytest.mark.parametrize(
    ("text", "quote", "cue", "shown"),
    [
        ("The user met Oskar.", "- met [[People/Oskar|Oskar]]", "", "Met Oskar"),
        ("The user swam.", "Yesterday, I swam", "Yesterday", "I swam"),
        ("The user swam a mile.", "I swam a mile on Monday.", "on Monday", "I swam a mile."),
        ("The user is tired.", "I'm tired", "I'm", "I'm tired"),
        ("The user bought iPads.", "iPads: bought", "", "iPads: bought"),
        ("The user wrote: “We sort it”", "We sort it", "", "We sort it"),
        ("Petra dug the beds.", "dug the beds", "", "Petra dug the beds."),
        ("The user lives in Oslo.", "I moved there", "", "I live in Oslo."),
        ("The user is on their break.", "Off now", "", "I am on my break."),
        ("The user oiled the gate.", "oiled it", "", "I oiled the gate."),
        ("The user's sister moved.", "she moved", "", "My sister moved."),
        ("The user sold their kayak.", "sold it", "", "The user sold their kayak."),
    ],
)
def test_a_page_shows_the_owners_words_or_the_nearest_that_is_safe(text, quote, cue, shown):
    assert own_words(text, quote, cue) == shown
