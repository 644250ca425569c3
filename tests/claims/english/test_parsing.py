"""A clause's parts, and the time phrases and quotations that are joined into one token."""

import pytest

from claims.dating.cues.finder import find_cues
from claims.english import time_phrases as when
from claims.english import word_classes as g
from claims.english.clause import head, inner_clause_start, noun_phrase
from claims.english.enclosures import opened
from claims.english.parsing import parse_clause
from claims.extract.prose.reading import tokens_of


def tokens(sentence, titles=()):
    return tokens_of(sentence, find_cues(sentence), titles)


def clause(sentence):
    return parse_clause(tokens(sentence))


def said(part):
    return " ".join(token.text for token in part)


def time_in(sentence):
    [phrase] = [token for token in tokens(sentence) if token.tag == g.TIME]
    return phrase


@pytest.mark.parametrize(
    "parts",
    [
        "|I|sold|the bike",
        "Yesterday|we|had not finished|it",
        "|My sister and I|are going|home",
        "After the storm ,|the roof|leaked|",
        "|The shoes that I bought|are|tight",
        "|The meeting on Friday|was cancelled|",
        "|Petra|finally got promoted|",
        "When it rained ,|I|stayed|inside",
        "||Been|sick",
        "|||Lunch with Sam",
    ],
)
def test_a_clause_is_front_subject_verbs_and_rest(parts):
    found = clause(" ".join(parts.replace("|", " ").split()).replace(" ,", ","))
    assert "|".join(map(said, (found.front, found.subject, found.verbs, found.rest))) == parts


@pytest.mark.parametrize(
    ("sentence", "finite", "verb", "traits"),
    [
        ("I painted it", "painted", "painted", ""),
        ("I have been painting it", "have", "painting", "progressive"),
        ("It was not painted", "was", "painted", "passive negated"),
        ("It got painted", "got", "painted", "passive"),
        ("I never painted it", "painted", "painted", "negated"),
        ("Nobody came", "came", "came", "negated"),
        ("I painted no doors", "painted", "painted", ""),
    ],
)
def test_a_verb_group_shows_its_voice_and_its_negation(sentence, finite, verb, traits):
    found = clause(sentence)
    shown = [name for name in ("progressive", "passive", "negated") if getattr(found, name)]
    assert (found.finite.text, found.verb.text, " ".join(shown)) == (finite, verb, traits)


def test_a_clauses_own_words_leave_out_its_times_and_its_inner_clauses():
    found = clause("I picked up the keys from Petra yesterday because she was leaving")
    assert said(found.own) == "up the keys from Petra"
    assert (said(found.object), said(found.after("from"))) == ("the keys", "Petra")
    assert found.after("with") == []


def test_a_phrase_is_matched_by_whole_words():
    found = clause("I went into the old workshop")
    assert found.continues("into the") and not found.continues("in", "the")
    assert found.says("old workshop", "shed") and not found.says("work", "the workshop")


def test_a_clause_that_is_changed_says_its_new_words():
    found = clause("She left")
    assert found.says("she left")
    found.subject = tokens("Petra")
    assert found.says("petra left") and not found.says("she")


@pytest.mark.parametrize(
    ("sentence", "phrase", "noun"),
    [
        ("my sister Meera rang", "my sister Meera", "sister"),
        ("Petra's old bike broke", "Petra 's old bike", "bike"),
        ("a box of nails fell", "a box of nails", "box"),
        ("the broken gate in Leeds fell", "the broken gate", "gate"),
        ("Petra Marsh rang", "Petra Marsh", "Marsh"),
        ("she rang", "she", "she"),
        ("in Leeds", "", ""),
    ],
)
def test_a_noun_phrase_has_a_head(sentence, phrase, noun):
    found = noun_phrase(tokens(sentence))
    assert (said(found), head(found).text) == (phrase, noun)


@pytest.mark.parametrize(
    ("sentence", "inner"),
    [
        ("I kept the book that I found", "that I found"),
        ("I left because the hall was cold", "because the hall was cold"),
        ("I met the man who sold it", "who sold it"),
        ("I went to buy bread", ""),
    ],
)
def test_an_inner_clause_starts_at_the_word_that_opens_it(sentence, inner):
    rest = clause(sentence).rest
    assert said(rest[inner_clause_start(rest) :]) == inner


@pytest.mark.parametrize(
    ("sentence", "joined", "its_tag"),
    [
        ('I read "Why I left" twice', '"Why I left"', "NP0"),
        ("I read “Why I left” twice", "“Why I left”", "NP0"),
        ("I ran (it was cold) home", "(it was cold)", g.ASIDE),
        ("I studied there (2008–2012)", "2008–2012", g.TIME),
        ("I swam the day before yesterday", "the day before yesterday", g.TIME),
    ],
)
def test_words_that_belong_together_are_one_token(sentence, joined, its_tag):
    assert {token.text: token.tag for token in tokens(sentence)}[joined] == its_tag


@pytest.mark.parametrize(
    "sentence",
    ["I saw the twins' room and the boys' den", "I ran (slowly", "I read last week's report"],
)
def test_words_that_only_look_so_stay_apart(sentence):
    assert [token.text for token in tokens(sentence) if " " in token.text] == []


def test_a_title_is_one_name_and_can_be_opened_again():
    found = tokens("Read Why I Left twice", [(5, 15)])
    assert [token.text for token in found] == ["Read", "Why I Left", "twice"]
    assert len(opened(found)) == 5


SORTS = ("behind", "ahead", "around_now", "bound", "duration", "time_taken", "long", "short")


@pytest.mark.parametrize(
    ("sentence", "sorts"),
    [
        ("I swam yesterday", "behind short"),
        ("I swam on Friday", "short"),
        ("I swam this morning", "around_now short"),
        ("I swam this week", "around_now"),
        ("I swam last month", "behind long"),
        ("I swam in 2019", "long"),
        ("I will swim next week", "ahead"),
        ("I will swim tomorrow", "ahead short"),
        ("I have swum since June", "bound long"),
        ("I have swum for two years", "bound duration long"),
        ("I swam for an hour", "bound time_taken"),
    ],
)
def test_a_time_phrase_is_of_its_sorts(sentence, sorts):
    phrase = time_in(sentence)
    assert " ".join(sort for sort in SORTS if getattr(when, f"is_{sort}")(phrase)) == sorts


@pytest.mark.parametrize(
    ("sentence", "names_days", "absolute"),
    [
        ("I swam on 3 May 2025", True, True),
        ("I swam on 3 May", True, False),
        ("I swam a while ago", False, False),
        ("I swam two days later", False, False),
    ],
)
def test_not_every_time_phrase_names_days(sentence, names_days, absolute):
    phrase = time_in(sentence)
    assert (when.names_days(phrase), when.is_absolute(phrase)) == (names_days, absolute)
