"""Which of two events came first."""

import pytest

from tests.claims.query.questions.asking import ask, journal

pytestmark = pytest.mark.django_db

ENTRIES = {
    "2026-03-02": "Bought a bike. Went to the dentist.",
    "2026-03-12": "Bought a tent. Ines adopted a dog today.",
    "2026-05-01": "Moved to Leeds today. Went to the dentist. I sold the piano in March.",
    "2026-06-20": "Went to the wedding.",
}


@pytest.fixture(scope="module", autouse=True)
def _journal(shared_store):
    shared_store(lambda: journal(ENTRIES))


@pytest.mark.parametrize(
    ("question", "first", "gap", "second"),
    [
        ("Which did I buy first, the tent or the bike?", "bike", "10 days", "tent"),
        ("Which did I buy more recently, the bike or the tent?", "bike", "10 days", "tent"),
        ("Which came first, the wedding or the move to Leeds?", "Leeds", "50 days", "wedding"),
        ("What did I do first: move to Leeds or buy a tent?", "tent", "50 days", "Leeds"),
        ("Did I move to Leeds before or after Ines adopted a dog?", "dog", "50 days", "Leeds"),
        ("Was the wedding before or after I bought the bike?", "bike", "110 days", "wedding"),
        ("Did I sell the piano before or after I moved?", "piano", "about 4 weeks to", "Leeds"),
    ],
)
def test_the_earlier_leads_and_the_gap_is_worked_out(question, first, gap, second):
    answer = ask(question)
    earlier, later = answer.text.splitlines()
    assert (answer.kind, answer.found) == ("order", True)
    assert earlier.startswith("First, ") and first in earlier
    assert later.startswith(f"Then, {gap}") and second in later


@pytest.mark.parametrize(
    ("question", "why"),
    [
        ("Which did I buy first, the tent or the kayak?", "does not mention “kayak”"),
        ("Which did I buy first, the tent or the piano?", "says “sold”"),
        ("Did I move to Leeds before or after I adopted a dog?", "is about someone else"),
        ("Did I go to the dentist before or after I bought a tent?", "is one of several times"),
        ("Did I sell the piano before or after I bought a tent?", "their days overlap"),
    ],
)
def test_no_order_is_given_unless_both_have_days_apart(question, why):
    answer = ask(question)
    assert (answer.kind, answer.found) == ("order", False) and why in answer.text
