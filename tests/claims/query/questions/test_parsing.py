"""A question is read as an actor, an act and things."""

import pytest

from claims.dating.timing import Tense
from claims.extract.statement import OWNER, SlotName
from claims.query.questions.intent import read_intent, tense_of
from claims.query.questions.terms import Term, terms_of
from claims.query.questions.vocabulary import forms_of, has_past, is_among, is_past_form
from tests.claims.query.questions.in_memory import gist


def spelt(words):
    return " ".join(word.term.word for word in words)


@pytest.mark.parametrize(
    ("question", "actor", "act", "things"),
    [
        ("When did I sell the bike?", OWNER, "sell", "bike"),
        ("When did we repaint the hall?", OWNER, "repaint", "hall"),
        ("When did the user sell the bike?", OWNER, "sell", "bike"),
        ("When did Ines sell her old bike?", "ines", "sell", "old bike"),
        ("when did ines sell her bike", "ines", "sell", "bike"),
        ("When did Ines Costa sell the bike?", "ines", "sell", "bike"),
        ("When did Will sell the bike?", "will", "sell", "bike"),
        ("When did my sister sell the bike?", "sister", "sell", "bike"),
        ("When did I last sell a bike?", OWNER, "sell", "bike"),
        ("Did I ever sell a bike?", OWNER, "sell", "bike"),
        ("Tell me when I sold the bike", OWNER, "sold", "bike"),
        ("When Ines has sold her bike?", "ines", "sold", "bike"),
        ("When did I start learning Dutch?", OWNER, "learning", "dutch"),
        ("When did I decide to learn Dutch?", OWNER, "learn", "dutch"),
        ("When did I go swimming?", OWNER, "swimming", ""),
        ("When did I go to church?", OWNER, "go", "church"),
        ("When is Ines planning on visiting Oslo?", "ines", "visiting", "oslo"),
        ("When did I take part in the quiz?", OWNER, "take", "quiz"),
        ("When did I get rid of the sofa?", OWNER, "get", "sofa"),
        ("When did my laptop crash?", OWNER, "crash", "laptop"),
        ("When did Ines's parcel arrive in Oslo?", "ines", "arrive", "parcel oslo"),
        ("When did the lease end?", "", "end", "lease"),
        ("Who brought a fern?", "", "brought", "fern"),
        ("How long did Blogrid take?", "", "take", "blogrid"),
        ("How long did it take me to read Emma?", OWNER, "read", "emma"),
        ("Which database did I pick for the app?", OWNER, "pick", "app"),
        ("How many eggs did I buy for the party?", OWNER, "buy", "party"),
    ],
)
def test_the_actor_the_act_and_the_things(question, actor, act, things):
    read = gist(question)
    assert (read.actor, read.act.term.word, spelt(read.things)) == (actor, act, things)


@pytest.mark.parametrize(
    ("question", "actor", "owns"),
    [
        ("When was my wedding?", OWNER, True),
        ("When was the user's wedding?", OWNER, True),
        ("When was Ines's wedding?", "ines", True),
        ("When was my sister's wedding?", "sister", True),
        ("When was Ines in Oslo?", "ines", False),
        ("Who is my sister?", OWNER, True),
        ("When was the wedding?", "", False),
    ],
)
def test_a_question_with_no_act(question, actor, owns):
    read = gist(question)
    assert (read.actor, read.owns, read.act) == (actor, owns, None)


def test_the_object_is_the_first_run_of_things():
    assert spelt(gist("When did I paint the shed door for the neighbours?").object) == "shed door"


def test_either_of_two_actors_will_do():
    assert gist("When did Ines and Tom marry?").aliases == {"ines", "tom"}


def test_a_name_that_is_all_of_the_question_is_looked_for():
    assert spelt(gist("Who is Ines?").words) == "ines"


@pytest.mark.parametrize(
    ("question", "phase"),
    [
        ("When did I start running?", "start"),
        ("When did the course begin?", "start"),
        ("When did I finish the essay?", "end"),
        ("When did I stop smoking?", "end"),
        ("When did I write the essay?", ""),
    ],
)
def test_whether_a_start_or_an_end_is_asked_for(question, phase):
    assert gist(question).phase == phase


def test_half_of_an_unknown_title_tells_nothing():
    words = gist("When did I read Winter Garden?", unknown=["winter"]).things
    assert [word.unknown for word in words] == [True, True]
    assert all(word.pull < word.weight / 2 for word in words)


@pytest.mark.parametrize(
    "spelling",
    ["PH-4471-B", "#326", "parse_date", "app.py", "v2.1", "81f3c2a", "C++", "src/a/b", "jo@x.org"],
)
def test_an_identifier_is_one_exact_term(spelling):
    assert terms_of(f"what is {spelling}?") == [Term((spelling.lower(),), exact=True)]


@pytest.mark.parametrize("spelling", ["check-in", "5k", "18th", "10-minute", "2019"])
def test_an_ordinary_word_with_a_digit_or_a_hyphen_is_none(spelling):
    assert not any(term.exact for term in terms_of(f"what is the {spelling}?"))


@pytest.mark.parametrize(
    ("identifier", "text", "is_there"),
    [
        ("ab-12", "Filed AB-12.", True),
        ("ab-12", "Filed AB-123.", False),
        ("ab-12", "Filed CAB-12.", False),
        ("ab-12", "Filed AB-12-b.", False),
        ("v2.1", "Released v2.1.3.", False),
        ("#12", "Merged app#12 today.", True),
        ("#12", "Merged #120 today.", False),
    ],
)
def test_an_identifier_is_not_found_in_a_longer_one(identifier, text, is_there):
    assert Term((identifier,), exact=True).is_spelt_in(text) is is_there


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("When did Ines visit Oslo?", ["ines", "oslo"]),
        ("Lunch with May?", ["may"]),
        ("WHEN DID INES VISIT?", []),
        ("Thanks. Remind me about the boiler", []),
    ],
)
def test_a_capital_makes_a_name_unless_it_had_to_be_one(question, names):
    assert [term.word for term in terms_of(question) if term.name] == names


def test_a_quotation_is_sought_whole_and_by_its_words():
    assert [term.word for term in terms_of('Who wrote "red mars"?')][:1] == ["red mars"]
    assert {"red", "mars"} < {term.word for term in terms_of('Who wrote "red mars"?')}


def test_forms_of_one_word_are_one_term_and_the_terms_are_bounded():
    assert len(terms_of("buy bought purchase")) == 1
    assert len(terms_of(" ".join(f"x{'a' * n}" for n in range(1, 60)))) == 24


@pytest.mark.parametrize(
    ("word", "other", "is_form"),
    [
        ("buy", "bought", True),
        ("purchased", "bought", True),
        ("mum", "mother", True),
        ("colour", "color", True),
        ("third", "3rd", True),
        ("vet", "veterinarian", True),
        ("buy", "sold", False),
        ("mother", "father", False),
        ("third", "2nd", False),
    ],
)
def test_the_forms_of_a_word(word, other, is_form):
    assert forms_of(word)[0] == word and (other in forms_of(word)) is is_form


def test_a_verb_is_known_in_any_form():
    assert all(is_among(word, frozenset(["sell"])) for word in ("sell", "sells", "selling", "sold"))
    assert [is_past_form(w) for w in ("went", "fixed", "need", "red")] == [True, True, False, False]


@pytest.mark.parametrize(
    ("words", "is_past"),
    [("i set it up", True), ("a set of keys", False), ("been busy", False), ("it broke", True)],
)
def test_whether_words_are_in_the_past(words, is_past):
    assert has_past(words.split()) is is_past


@pytest.mark.parametrize(
    ("question", "tense"),
    [
        ("When did I move?", Tense.PAST),
        ("What did I plan for May?", Tense.PAST),
        ("What is planned for May?", Tense.FUTURE),
        ("When am I going to move?", Tense.FUTURE),
        ("When's the party?", Tense.PRESENT),
        ("How long have I lived here?", Tense.PERFECT),
        ("dentist", Tense.NONE),
    ],
)
def test_the_tense_is_that_of_the_first_auxiliary(question, tense):
    assert tense_of(question) is tense


@pytest.mark.parametrize(
    ("flag", "has_it", "lacks_it"),
    [
        ("when", "What day did I move?", "What did I do when I moved?"),
        ("when", "Do you remember when I moved?", "How long did the move take?"),
        ("now", "Where do I work these days?", "Where did I work?"),
        ("formerly", "Where did I use to live?", "What did I use to open it?"),
        ("formerly", "Where did I live before?", "What did I eat before the race?"),
        ("owner", "Who called me?", "Tell me who called Ines"),
        ("saying", "When did I mention Oslo?", "When did I visit Oslo?"),
        ("many", "Which books did I read?", "Which book did I read?"),
        ("denies", "Why didn't I go?", "Why did I go?"),
        ("is_overview", "What did I work on?", "What did I cook?"),
    ],
)
def test_what_a_question_asks_for(flag, has_it, lacks_it):
    assert getattr(read_intent(has_it), flag) and not getattr(read_intent(lacks_it), flag)


@pytest.mark.parametrize(
    ("question", "order"),
    [
        ("When did I last swim?", "latest"),
        ("What is my most recent book?", "latest"),
        ("When did I first swim?", "earliest"),
        ("When did I rerun it to see what the first run missed?", ""),
        ("What is her last name?", ""),
        ("When was my first day?", ""),
    ],
)
def test_first_and_last_ask_for_an_order_only_of_times(question, order):
    assert read_intent(question).order == order


@pytest.mark.parametrize(
    ("question", "slot"),
    [
        ("Who is my boss?", SlotName.MANAGER),
        ("What’s my job title?", SlotName.ROLE),
        ("Who does Ines work for?", SlotName.EMPLOYER),
        ("What is my home address?", SlotName.RESIDENCE),
        ("Which hotel did I stay at?", SlotName.LODGING),
        ("Where is Ines now?", SlotName.WHEREABOUTS),
        ("What is my email address?", None),
        ("Where is the drill?", None),
        ("What was my role in the play?", None),
    ],
)
def test_which_slot_is_asked_for(question, slot):
    assert next(iter(read_intent(question).slots), None) is slot
