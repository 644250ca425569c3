"""What a person typed in a prompt, as against pasted, and what in it asks or chooses."""

import pytest

from claims.extract.coding.decisions import is_choice, names_a_choice
from claims.extract.coding.gist import gist
from claims.extract.coding.requests import after_lead_in, find_request
from claims.extract.coding.typed import typed_sentences


@pytest.mark.parametrize(
    ("prompt", "typed"),
    [
        ("Add a map. Make it green.", ["Add a map.", "Make it green."]),
        ("Its help says:\n\nDelete old records.", ["Its help says:"]),
        ("Do these:\n- Add a map.\n- Oil the pump.", ["Do these:", "Add a map.", "Oil the pump."]),
        ("See this.\n12:00:01 pump stalled\nRestart the pump.", ["See this."]),
        ("See this.\n```\nboom\n```\nRestart the pump.", ["See this.", "Restart the pump."]),
        ("Add a map.\n\n" + "It is long. " * 120, ["Add a map."]),
    ],
)
def test_what_follows_a_paste_may_be_part_of_it(prompt, typed):
    assert [its.text for its in typed_sentences(prompt) if its.surely_typed] == typed


def test_a_sentence_that_the_limit_cuts_is_not_read():
    prompt = "Add a map. " + " " * 5_980 + "Delete nothing but the cache."
    assert [its.text for its in typed_sentences(prompt)] == ["Add a map."]


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Ok, great - now please add a map", "add a map"),
        ("yup. also add a map", "add a map"),
        ("yes", ""),
        ("Nowhere is it drawn", "Nowhere is it drawn"),
        ("sort the beds", "sort the beds"),
    ],
)
def test_a_lead_in_is_whole_words(text, rest):
    assert after_lead_in(text) == rest


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("The map is stale, can you cache the tiles", "cache the tiles"),
        ("The map is stale; rebuild the tiles", "rebuild the tiles"),
        ("Work on the importer", "work on the importer"),
        ("I tried to build, test and ship it", None),
        ("If it hangs, restart the pump", None),
        ('It prints "done, restart the pump"', None),
        ("How can we add a map?", None),
        ("Let's keep the old map", None),
        ("Release notes look fine", None),
    ],
)
def test_where_in_a_sentence_the_request_starts(sentence, words):
    found = find_request(sentence)
    assert (found and found.words) == words


@pytest.mark.parametrize(
    ("sentence", "chooses", "names"),
    [
        ("ok, let's go with Parcel", True, True),
        ("use pnpm instead of npm", True, True),
        ("We settled on weekly releases", True, True),
        ("let's go with option 2", True, False),
        ("let's do it", True, False),
        ("use the helper to parse the dates", False, False),
        ("let's do a quick review", False, False),
    ],
)
def test_a_choice_is_kept_only_if_it_says_what_was_chosen(sentence, chooses, names):
    assert (is_choice(sentence), names_a_choice(sentence)) == (chooses, names)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("`frostLevel`", "frost levels"),
        ("FROST_LEVEL", "the frost level"),
        ("the date parser", "parse dates"),
        ("commit and push the pump changes", "pump"),
    ],
)
def test_two_wordings_of_one_thing_have_one_gist(one, other):
    assert gist(one) == gist(other) != frozenset()
