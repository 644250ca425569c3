"""Every row of the table of kinds answers its own example, of the journal and the demo."""

from claims.ingest.pipeline import ingest
from claims.query.questions.intent import SLOT_QUESTIONS, read_intent
from claims.query.questions.kinds import KINDS
from memoryweb import demo
from memoryweb.evals.memory.finding import SHIPPED
from memoryweb.evals.memory.questions import DEMO_EVENING
from tests.claims.query.questions.asking import ask


def test_each_kind_answers_its_example(db):
    demo.seed(now=DEMO_EVENING)
    ingest([SHIPPED / "questions/journal/sources"])
    answers = {kind.name: ask(kind.example, today=DEMO_EVENING.date()) for kind in KINDS}
    wrong = {
        kind.name: (answer.kind, answer.text)
        for kind in KINDS
        if (answer := answers[kind.name]).kind != kind.name
        or not (answer.found and answer.sessions and kind.gives in answer.text)
    }
    assert not wrong

    assert "#212" not in answers["open"].text
    week = ask("What did I work on last week?", today=DEMO_EVENING.date()).text
    assert "Work on freight-etl:" in week and "Carter Road" in week
    one = ask("What did I do in eta-service last week?", today=DEMO_EVENING.date()).text
    assert one.startswith("Work on eta-service:") and "freight-etl" not in one
    assert "sister" in ask("Who is Meera?").text and ask("Who is Meera?").found
    assert "#219" in ask("Is pull request 219 still open?").text
    assert not ask("How long did I work on the moon?").found
    merged = ask("How many pull requests did we merge in freight-etl?").text
    assert merged.startswith("2 pull requests") and "#212" in merged and "#215" in merged
    assert "curfew" in ask("What did we decide in October 2026?").text
    assert not ask("How many releases did we make in 2019?").found
    # The firm's name is in the address that each push prints.
    of_the_firm = ("When did I start at Kestrel Freight?", "When did I leave Kestrel?")
    for never in ("When did we remove the PDF export?", *of_the_firm):
        assert (ask(never).found, ask(never).when) == (False, None)


def test_each_way_to_ask_for_a_slot_is_read():
    assert [read_intent(one.example).slots for one in SLOT_QUESTIONS] == [
        one.slots for one in SLOT_QUESTIONS
    ]
