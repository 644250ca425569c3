"""Which stored event a phrase such as "after the move" means, and what lies outside its window."""

import pytest

from tests.claims.query.questions.asking import chat, result

pytestmark = pytest.mark.django_db

TOLD = {
    "2026-01-10": ["I moved to Leeds today.", "I moved the sofa yesterday."],
    "2026-02-10": ["Ines moved to Bath today.", "I ran the migration today."],
    "2026-03-10": ["I wrote a note about the migration today.", "I didn't go skiing today."],
    "2026-04-10": ["I filed AB-12 today.", "I filed AB-123 yesterday.", "I love sailing."],
    "2026-05-10": ["I ran a marathon today. I felt sick and proud."],
    "2026-06-10": ["I joined Kestrel today.", "I had an operation in April."],
    "2026-08-10": ["I left Kestrel today.", "I painted the shed yesterday."],
    "2026-09-10": ["I painted the shed yesterday.", "I bought a kayak."],
}


@pytest.fixture(scope="module", autouse=True)
def _year(shared_store):
    shared_store(lambda: [chat(*turns, on=day) for day, turns in TOLD.items()])


@pytest.mark.parametrize(
    ("event", "day"),
    [
        ("the move", "2026-01-11"),  # of home, and not of the sofa
        ("I moved", "2026-01-11"),
        ("I moved the sofa", "2026-01-10"),
        ("Ines moved", "2026-02-11"),
        ("the migration", "2026-02-11"),  # and not the note about it
        ("I filed AB-12", "2026-04-11"),
        ("I filed AB-123", "2026-04-10"),
        ("I started at Kestrel", "2026-06-11"),
        ("I left Kestrel", "2026-08-11"),
        ("I first painted the shed", "2026-08-10"),
        ("I last painted the shed", "2026-09-10"),
        ("I painted the shed in August", "2026-08-10"),
    ],
)
def test_the_event_that_is_meant(event, day):
    told = result(f"What did I do the day after {event}?")
    assert (told.event.state, str(told.window)) == ("found", f"{day}..{day}")


@pytest.mark.parametrize(
    "event",
    ["I went skiing", "I moved to Bath", "I bought the kayak", "I filed AB-1", "the wedding"],
)
def test_what_was_denied_anothers_or_undated_gives_no_window(event):
    told = result(f"What did I do the day after {event}?")
    assert (told.event.state, told.window, told.answer.found) == ("unknown", None, False)
    assert told.answer.text.startswith("No dated event fits")


def test_an_event_that_happened_twice_offers_each_window_latest_first():
    told = result("What did I do the day after I painted the shed?")
    windows = [str(candidate.window) for candidate in told.event.candidates]
    assert windows == ["2026-09-10..2026-09-10", "2026-08-10..2026-08-10"]
    assert told.answer.citations == tuple(one.claim.id for one in told.event.candidates)


def test_as_of_a_day_a_later_event_is_no_candidate():
    told = result("What did I do the day after I painted the shed?", as_of="2026-09-01")
    assert str(told.window) == "2026-08-10..2026-08-10"


def test_an_event_of_some_month_widens_the_window_and_says_so():
    told = result("What did I do the week after the operation?")
    assert str(told.window) == "2026-04-02..2026-05-07"
    assert "dated only to the month" in told.warnings[0]


def test_while_a_state_held_is_all_of_its_days():
    assert (
        str(result("What did I do while I worked at Kestrel?").window) == "2026-06-10..2026-08-10"
    )


def test_what_was_said_with_the_event_may_answer_for_after_it():
    told = result("Did I feel sick after the marathon?")
    assert any("sick" in hit.text for hit in told.hits)


def test_an_undated_claim_said_later_is_evidence_for_an_inferred_window_only():
    inferred = result("What kayak did I buy in July?")
    assert any("kayak" in hit.text and hit.reading is None for hit in inferred.hits)
    assert any("does not admit" in warning for warning in inferred.warnings)
    assert not result("What kayak did I buy?", during="2026-07").answer.found


def test_what_is_dated_elsewhere_is_only_the_closest():
    told = result("When did I run a marathon in February?")
    assert not told.answer.found and "is not dated within those days" in told.answer.text


def test_a_budget_below_the_days_says_which_have_no_claim_shown():
    told = result("What happened in 2026?", top_k=2)
    assert len(told.hits) == 2 and told.warnings[0].startswith("Left out:")
    days = len(told.coverage.by_day)
    assert f"No claim is shown for {days - 2} of the {days} days that have one." in told.warnings
