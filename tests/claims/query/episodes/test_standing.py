"""Work that was done, against work that was only spoken of in the same words."""

from dataclasses import replace

import pytest

from claims.query.episodes.answering import Want, quote_sessions
from claims.query.episodes.question import asks_for_a_deed, terms_of
from claims.query.episodes.standing import DENIES, held_lines, may_change, only_plans
from claims.query.episodes.terms import Sort
from claims.sources.turns import Outcome
from tests.claims.query.episodes.test_ranking import answer, did, other_work
from tests.claims.query.episodes.turns import agent, asked, edited, ran, read, store, you

__all__ = ["other_work"]

HAIL = "When did we add the hail sensor?"


def is_real(turn, question=HAIL):
    words = asked(question)
    things = [n for n, term in enumerate(words.terms) if term.sort is Sort.THING]
    words = replace(words, denies=bool(DENIES.search(question)))
    return any(line.real[things].all() for line in held_lines([turn], words, changed=True))


@pytest.mark.parametrize(
    "said",
    [
        agent("Added the hail sensor."),
        agent("The hail sensor is in, though it may need a cover."),
        agent("## Next steps\n- Wire the valve\n\n## Changes\n- The hail sensor reports hourly"),
        you("Could we add a hail sensor?"),
        you("We need to add a hail sensor."),
        ran('git commit -m "Do not poll the hail sensor at night"'),
    ],
)
def test_a_line_that_tells_of_the_thing(said):
    assert is_real(said)


@pytest.mark.parametrize(
    "said",
    [
        agent("Use the rain gauge for now, unless we add a hail sensor."),
        agent("I'd recommend a hail sensor."),
        agent("A hail sensor can come later."),
        agent("I haven't touched the hail sensor."),
        agent("It still needs the hail sensor."),
        agent("It reads the rain gauge instead of a hail sensor."),
        agent("Do you have a hail sensor?"),
        agent("## Options\n- A hail sensor on the roof"),
        agent("Out of scope:\n- The hail sensor"),
        you("Don't add the hail sensor."),
        you("Is the hail sensor installed?"),
        you("does this mean we can add the hail sensor? 😅"),
        agent("[ ] Add the hail sensor"),
    ],
)
def test_a_line_that_supposes_denies_or_puts_off_the_thing(said):
    assert not is_real(said)


def test_a_denial_is_the_thing_itself_if_the_question_has_one():
    said = agent("Fixed beds with no hail sensor.")
    assert is_real(said, "When did we fix beds with no hail sensor?")


@pytest.mark.parametrize(
    ("turn", "changes"),
    [
        (edited("hail.py"), True),
        (ran("npm install hail"), True),
        (ran("npm install hail", outcome=Outcome.DENIED), False),
        (ran('gh issue create --title "Hail sensor"'), False),
        (ran("git log -3"), False),
        (read("hail.py", "pass"), False),
    ],
)
def test_which_calls_may_change_something(turn, changes):
    assert may_change(turn) is changes


@pytest.mark.parametrize(
    ("question", "deed"),
    [
        ("When did we add retries?", True),
        ("Which session rewrote the importer?", True),
        ("Find the chat where I renamed the pump", True),
        ("When did the map get a legend?", True),
        ("When did we discuss retries?", False),
        ("Which session reviewed the importer?", False),
        ("Why was the importer slow?", False),
    ],
)
def test_whether_a_question_asks_for_a_deed(question, deed):
    assert asks_for_a_deed(question) is deed


@pytest.mark.parametrize(
    "question",
    [
        "Why did we take the frost mode back out?",
        "Why did we take out the frost mode?",
        "Why did we roll back the frost mode?",
        "When did we bring back the frost mode?",
        "When did we get rid of the frost mode?",
        "When did we go back from the frost mode?",
    ],
)
@pytest.mark.django_db
def test_undoing_in_loose_words_is_not_met_by_adding(question):
    assert [term.sort for term in terms_of(question) if term.is_the_act] == [Sort.UNDOING]
    did("added", 3, "Add a frost mode.", "I added the frost mode.")
    assert answer(question, Want.WHY) is None


@pytest.mark.django_db
def test_what_a_changing_session_only_supposed_has_no_day():
    did("gauge", 3, "Wire the rain gauge.", "It is wired. Later we could add the hail sensor.")
    quoted = quote_sessions(HAIL, Want.WHEN)
    assert not quoted.found and "It was proposed or left open on Tue 3 Mar 2026" in quoted.text
    did("hail", 9, "Add the hail sensor.")
    assert answer(HAIL) == "hail"


@pytest.mark.django_db
def test_an_option_that_was_passed_over_has_no_day():
    options = agent("Two ways out:\n- A hail sensor on the roof\n- The forecast feed")
    store("ways", 3, you("How do we know of storms?"), options, you("The feed."), edited("a.py"))
    assert answer(HAIL) is None


@pytest.mark.django_db
def test_a_session_is_not_the_doing_of_someone_that_it_names():
    did("guide", 3, "Write a pruning guide, since Oskar is on call.", "I wrote the pruning guide.")
    assert answer("When did Oskar write the pruning guide?") is None
    assert answer("When did Claude write the pruning guide?") == "guide"


@pytest.mark.parametrize(
    ("reply", "answered"),
    [
        ("The pruning guide was approved, and I merged it.", None),
        ("Oskar approved the pruning guide, and I merged it.", "guide"),
        ("The pruning guide was approved by @zq, and I merged it.", "guide"),
    ],
)
@pytest.mark.django_db
def test_who_did_it_needs_a_name(reply, answered):
    did("guide", 3, "Merge the pruning guide once it is approved.", reply)
    assert answer("Who approved the pruning guide?", Want.WHAT) == answered


@pytest.mark.parametrize(
    ("paths", "question", "planned"),
    [
        (["docs/plans/hail.md"], HAIL, True),
        (["docs/plans/hail.md"], "When did we plan the hail sensor?", False),
        (["docs/plans/hail.md", "hail.py"], HAIL, False),
        (["README.md"], HAIL, False),
        ([], HAIL, False),
    ],
)
def test_to_write_a_plan_is_not_to_do_the_work(paths, question, planned):
    assert only_plans([edited(path) for path in paths], question) is planned


@pytest.mark.django_db
def test_a_short_error_is_not_met_without_one_of_its_words():
    did("store", 3, "Why does the pump log say the SQLite database is full?", "I pruned it.")
    question = 'Have I seen "database is {}" in the SQLite pump log?'
    assert answer(question.format("full"), Want.SEEN) == "store"
    assert answer(question.format("locked"), Want.SEEN) is None


def test_only_the_owner_goes_back_on_something():
    terms = terms_of("Why did the pump go back into frost mode?")
    assert Sort.UNDOING not in {term.sort for term in terms}


@pytest.mark.parametrize(
    ("word", "said"), [("licence", "license"), ("rename", "rebranded"), ("automatically", "auto")]
)
def test_a_word_is_met_by_its_other_spelling_or_its_like(word, said):
    assert asked(f"Why {word}?").hits(said)


def test_a_removal_that_the_agent_says_it_has_not_made():
    question = "When did we remove the hail sensor?"
    assert is_real(agent("The gauge is used instead of the hail sensor."), question)
    assert not is_real(agent("I haven't removed the hail sensor."), question)
