"""What the extractor tells the resolver of a clause: its tense, its aspect and its lapse."""

import pytest

from claims.dating.timing import Aspect, Logged, Tense
from claims.extract.statement import Lapse
from tests.claims.extract.prose.notation import outline, read


def first(text, voice="chat"):
    return read(text, voice)[0]


@pytest.mark.parametrize(
    ("text", "tense", "aspect"),
    [
        ("I painted the hall.", Tense.PAST, Aspect.EVENT),
        ("I have painted the hall.", Tense.PERFECT, Aspect.EVENT),
        ("I have been painting the hall.", Tense.PERFECT, Aspect.STATE),
        ("I have run the club since May.", Tense.PERFECT, Aspect.STATE),
        ("I have run three marathons since May.", Tense.PERFECT, Aspect.EVENT),
        ("I have got a kayak.", Tense.PRESENT, Aspect.STATE),
        ("I am painting the hall.", Tense.PRESENT, Aspect.STATE),
        ("I am painting the hall tomorrow.", Tense.FUTURE, Aspect.EVENT),
        ("I am going to paint the hall.", Tense.FUTURE, Aspect.EVENT),
        ("I need to paint the hall by Friday.", Tense.FUTURE, Aspect.EVENT),
        ("The lease ends in June.", Tense.FUTURE, Aspect.EVENT),
        ("I usually ski in February.", Tense.PRESENT, Aspect.TIMELESS),
        ("My birthday is on 3 May.", Tense.FUTURE, Aspect.TIMELESS),
        ("Meera is my sister.", Tense.PRESENT, Aspect.TIMELESS),
        ("Sales are 4% higher than costs.", Tense.PRESENT, Aspect.TIMELESS),
        ("I was ill from Monday to Tuesday.", Tense.PAST, Aspect.STATE),
    ],
)
def test_a_clause_has_its_tense_and_aspect(text, tense, aspect):
    timing = first(text).timing
    assert (timing.tense, timing.aspect) == (tense, aspect)


@pytest.mark.parametrize(
    ("text", "lapse"),
    [
        ("I am vegetarian.", Lapse.NEVER),
        ("I own a kayak.", Lapse.NEVER),
        ("I have chronic asthma.", Lapse.NEVER),
        ("I have the flu.", Lapse.FOR_NOW),
        ("I need a new kayak.", Lapse.FOR_NOW),
        ("I drive a van for now.", Lapse.FOR_NOW),
        ("I am on holiday.", Lapse.WHEREABOUTS),
        ("I feel drowsy.", Lapse.STATUS),
        ("The build is red.", Lapse.STATUS),
    ],
)
def test_a_state_lapses_as_soon_as_its_kind_does(text, lapse):
    assert first(text).lapse is lapse


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("Couldn't find the key", Logged.ACT),
        ("I thought about the rota.", Logged.ACT),
        ("Debugging the scheduler", Logged.FRAGMENT),
        ("5k run", Logged.FRAGMENT),
        ("- [x] Invoice sent", Logged.TASK),
        ("- [x] Posted the keys", Logged.TASK),
        ("Petra had a scan.", Logged.OTHERS),
        ("I knew the rota was wrong.", None),
        ("I have been taking metformin.", None),
        ("Still reading Ulysses", None),
    ],
)
def test_an_entry_logs_an_occurrence_and_not_how_things_stand(text, logged):
    assert first(text, "entry").timing.logged is logged


@pytest.mark.parametrize("voice", ["chat", "journal", "Petra"])
def test_nothing_is_logged_outside_an_entry(voice):
    assert outline(first("I painted the hall.", voice)) == "-"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- [x] Book the hall by Friday", "10-14"),
        ("- [x] Book the hall ✅ 2026-10-20", "10-20"),
        ("- [x] Booked the hall yesterday", "10-13"),
        ("DONE book the hall\nCLOSED: [2026-10-16 Fri 10:00]", "10-16"),
    ],
)
def test_a_task_is_done_when_it_was_ticked_and_not_when_it_was_due(text, expected):
    assert [outline(each) for each in read(text, "entry")] == [expected]


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("- **Painted** the [[Hall|hall]]", "**Painted** the [[Hall|hall]]"),
        ("09:10 Painted the hall.", "Painted the hall."),
        ("Progress: More about tides", "More about tides"),
        ("It rained, so I painted the hall, at last.", "I painted the hall, at last"),
    ],
)
def test_a_quote_is_a_span_of_the_note_as_it_was_written(text, quote):
    found = read(text, "entry")[-1]
    assert text[found.start : found.end] == quote


def test_a_link_is_a_subject_of_its_own_claim_and_a_closing_tag_of_each():
    found = read("Rang [[petra]]. Dug the [[allotment]]. #garden", "entry")
    assert [set(each.subjects) for each in found] == [{"petra", "garden"}, {"allotment", "garden"}]
