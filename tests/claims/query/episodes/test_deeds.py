import pytest

from claims.query.episodes.deeds import asks_for_a_change, left_undone, only_proposed
from claims.sources.turns import ToolKind
from tests.claims.query.episodes.turns import agent, asked, called, edited, ran, read, you

OFFER = "A queue would do it. Want me to add one?"


@pytest.mark.parametrize(
    ("question", "deed"),
    [
        ("When did I add retries?", True),
        ("When did we finally remove the cache?", True),
        ("What day did I set up backups?", True),
        ("Which session added retries?", True),
        ("When did I ask about adding retries?", False),
        ("When did we plan to remove the cache?", False),
        ("When did I address the review?", False),
        ("Which session discussed retries?", False),
    ],
)
def test_whether_a_question_asks_for_work_that_was_done(question, deed):
    assert asks_for_a_change(question) is deed


@pytest.mark.parametrize(
    ("turns", "proposed"),
    [
        ([agent(OFFER)], True),
        ([read("pump.py", "pass"), ran("git log -3"), agent(OFFER)], True),
        ([agent(OFFER), you("Not now.")], True),
        ([agent(OFFER), you("Yes."), agent("The queue is in.")], False),
        ([edited("pump.py"), agent("Done. Want me to commit it?")], False),
        ([ran("npm install queue"), agent("Done. Shall I commit it?")], False),
        ([called(ToolKind.SERVICE, "create_queue"), agent("Would you like another?")], False),
        ([agent("I added the queue.")], False),
        ([agent("I've added the queue. Want me to test it?")], False),
        ([], False),
    ],
)
def test_whether_work_was_only_proposed(turns, proposed):
    assert only_proposed([you("Could we queue the jobs?"), *turns]) is proposed


@pytest.mark.parametrize(
    ("turns", "undone"),
    [
        ([called(ToolKind.TODO, "[x] Copy the rows\n[ ] Swap the tables")], True),
        ([called(ToolKind.TODO, "[x] Copy the rows\n[x] Swap the tables")], False),
        ([called(ToolKind.TODO, "[ ] Swap the tables"), agent("The swap locks the table.")], True),
        ([called(ToolKind.TODO, "[ ] Swap the tables"), ran("./swap --tables")], False),
        ([agent("Want me to swap the tables?")], True),
        ([agent("Want me to swap the tables?"), you("Yes."), edited("schema.sql")], False),
    ],
)
def test_whether_the_last_word_on_an_act_leaves_it_undone(turns, undone):
    question = asked("When did we swap the tables?")
    assert left_undone([you("Copy the rows, then swap the tables."), *turns], question) is undone
