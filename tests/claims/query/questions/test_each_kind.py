"""Each kind of question, with its right answer and its near miss, asked of one small life.

Today is Wed 21 Oct 2026.
"""

from datetime import date

import pytest

from tests.claims.query.questions.asking import ask, chat, days, journal, result

pytestmark = pytest.mark.django_db

ENTRIES = {
    "2026-01-10": "Went to the optician.\n\nStarted the loft conversion.",
    "2026-02-07": "Finished the loft conversion.\n\nI adopted a greyhound called Biscuit.",
    "2026-03-14": "Went to the optician.\n\nI planted 12 tulips. I watered roses for two hours.",
    "2026-04-04": "I baked rye bread.\n\nI cooked a curry. It was a dry goat one from Kerala.",
    "2026-04-05": "I ordered some cheese.\n\nI finished a book.\n\nWalked Biscuit.",
    "2026-05-09": "Went to the optician.\n\nI left my umbrella on the tram. I lost my hat.",
    "2026-05-20": "My knee ached all day. So I took aspirin.\n\nI skipped choir, too tired.",
    "2026-05-21": "I got through the day without taking any aspirin.",
    "2026-06-01": "We decided to paint the hall green.\n\nOskar lent me a ladder.",
    "2026-06-15": "We changed our mind and decided to paint the hall blue.",
    "2026-07-01": "The ferry took nine hours.\n\nI read about Lisbon.\n\nI need new boots.",
    "2026-07-09": "I told the waiter it was Priya's birthday.\n\nWe decided not to sell the boat.",
    "2026-08-02": "I ran a race.\n\nI didn't ring Grandma because she was asleep.",
    "2026-09-06": "I ran a race.\n\nI paid £85 for the tyres.\n\nI forgot to water the fern.",
    "2026-10-04": "I ran a race.\n\n- [ ] renew the passport\n- [ ] descale the kettle",
    "2026-10-13": "Repaired the gate.\n\n- [x] descale the kettle\n\nI'll fly to Oslo next month.",
    "2026-10-15": "Lunch with Priya.\n\nMy camera is heavy.\n\nI swim twice a week.",
}
TALK = (
    "Jo> I went to a fair on Sunday.",
    "Al> Who was there?",
    "Jo> I met Sam.",
    "Al> What made you go to the fair?",
    "Jo> My neighbour had a spare ticket.",
    "Al> How many cats do you have?",
    "Jo> Three fat tabby ones.",
    "Al> I got a guitar in May. My lessons start next month.",
)


@pytest.fixture(scope="module", autouse=True)
def _life(shared_store):
    def fill():
        journal(ENTRIES)
        chat("I moved to Leeds today. I work at Kestrel.", on="2025-03-01")
        chat("I moved to York today. My manager is Farhan.", on="2026-03-01")
        chat(*TALK)

    shared_store(fill)


@pytest.mark.parametrize(
    ("kind", "question", "words"),
    [
        ("when", "When did I fix the gate?", "Tue 13 Oct 2026."),
        ("when", "When did I get a greyhound?", "Sat 7 Feb 2026."),
        ("when", "When did I have lunch with Priya?", "Thu 15 Oct 2026."),
        ("when", "When did I take aspirin?", "Wed 20 May 2026."),
        ("when", "When did I go to the optician in March?", "Sat 14 Mar 2026."),
        ("when", "When did I go to the optician for the second time?", "Sat 14 Mar 2026."),
        ("when", "When am I flying to Oslo?", "Planned for November 2026"),
        ("when", "When did Jo meet Sam?", "Sun 11 Oct 2026."),
        ("when-first", "When did I first go to the optician?", "Sat 10 Jan 2026."),
        ("when-last", "When did I last run a race?", "Sun 4 Oct 2026."),
        ("since", "How long ago did I repair the gate?", "8 days ago"),
        ("since", "How many days since I ran a race?", "17 days (about 2 weeks) ago"),
        ("how-long", "How long did the loft conversion take?", "28 days (4 weeks)"),
        ("how-long", "How long did the ferry take?", "nine hours"),
        ("how-long", "How long have I had the greyhound?", "256 days"),
        ("how-long", "How long have I lived in York?", "234 days"),
        ("how-long", "How long did I live in Leeds?", "365 days"),
        ("how-many", "How many times did I go to the optician?", "3 times"),
        ("how-many", "How many times did I run a race in October?", "1 time "),
        ("how-many", "How often do I swim?", "twice a week"),
        ("why", "Why did I skip choir?", "too tired"),
        ("why", "Why did I take aspirin?", "My knee ached"),
        ("why", "Why didn't I ring Grandma?", "she was asleep"),
        ("who", "Who lent me a ladder?", "Oskar"),
        ("who", "Who did I have lunch with?", "Priya"),
        ("where", "Where did I leave my umbrella?", "on the tram"),
        ("slot", "Where do I live?", "York"),
        ("slot", "Where did I live in June 2025?", "Leeds"),
        ("slot", "Who is my boss?", "Farhan"),
        ("decision", "What did we decide about the hall?", "blue"),
        ("decision", "What did we decide about selling the boat?", "not to sell"),
        ("fact", "What is my greyhound called?", "Biscuit"),
        ("fact", "How many tulips did I plant?", "12 tulips"),
        ("fact", "How many cats does Jo have?", "Three"),
        ("fact", "How much did I pay for the tyres?", "£85"),
        ("fact", "What kind of bread did I bake?", "rye"),
        ("fact", "What kind of curry did I cook?", "goat"),
        ("fact", "What made Jo go to the fair?", "spare ticket"),
        ("fact", "What do I need?", "boots"),
        ("fact", "Did I water the fern?", "forgot"),
    ],
)
def test_the_right_answer_comes_first(kind, question, words):
    answer = ask(question)
    assert (answer.kind, answer.found) == (kind, True)
    first, *rest = answer.text.splitlines()
    assert words in first + (rest[0] if first.endswith("words:") else "")


@pytest.mark.parametrize(
    ("kind", "question"),
    [
        ("when", "When did I fix the fence?"),
        ("when", "When did Priya fix the gate?"),
        ("when", "When did I sell the greyhound?"),
        ("when", "When did I have lunch with Oskar?"),
        ("when", "When did I go to the optician in April?"),
        ("when", "When did I go to the optician for the fifth time?"),
        ("when", "When did I go to Lisbon?"),
        ("when", "When did I get new boots?"),
        ("when", "When did I get my camera?"),
        ("when", "When did I water the fern?"),
        ("when", "When did I ring Grandma?"),
        ("when", "When did I renew the passport?"),
        ("when", "When did I fly to Oslo?"),
        ("when", "When is Priya's birthday?"),
        ("when", "When did Al meet Sam?"),
        ("when", "When did Jo get a guitar?"),
        ("when-first", "When did I first go to the dentist?"),
        ("when-last", "When did Priya last run a race?"),
        ("since", "How long ago did I repair the roof?"),
        ("how-long", "How long did the garage conversion take?"),
        ("how-long", "How long did the train take?"),
        ("how-long", "How long have I had the gate?"),
        ("how-long", "How long have I lived in Hull?"),
        ("how-many", "How many times did I go to the dentist?"),
        ("how-many", "How many times did I ring Grandma?"),
        ("how-many", "How often does Jo swim?"),
        ("why", "Why did I skip yoga?"),
        ("why", "Why did I repair the gate?"),
        ("why", "Why did I ring Grandma?"),
        ("who", "Who lent me a drill?"),
        ("who", "Who is my optician?"),
        ("where", "Where did I lose my hat?"),
        ("slot", "Where does Priya live?"),
        ("slot", "Where did I live in 2019?"),
        ("slot", "Who is Jo's boss?"),
        ("decision", "What did we decide about the kitchen?"),
        ("fact", "What is my cat called?"),
        ("fact", "How many roses did I water?"),
        ("fact", "How many cats does Al have?"),
        ("fact", "How much did I pay for the brakes?"),
        ("fact", "What kind of cheese did I order?"),
        ("fact", "Which book did I finish?"),
        ("fact", "What did Priya bake?"),
        ("open", "What is still open for the garden?"),
        ("account", "What did I do in 2019?"),
    ],
)
def test_its_near_miss_is_declined(kind, question):
    answer = ask(question)
    assert (answer.kind, answer.found) == (kind, False)


def test_a_plan_that_is_still_ahead_is_offered_with_its_day():
    answer = ask("When did I fly to Oslo?")
    assert days(answer) == "2026-11-01..2026-11-30 anchor" and "is only planned" in answer.text


def test_a_plan_whose_day_has_passed_is_told_as_unconfirmed():
    answer = ask("When did I fly to Oslo?", today=date(2027, 1, 1))
    assert answer.text.startswith("Planned for November 2026, and not known to have happened.")


def test_an_ordinal_before_a_noun_is_counted_but_hedged():
    answer = ask("When did I run my second race?")
    assert (answer.found, days(answer)) == (False, "2026-09-06..2026-09-06 anchor")
    assert "is the second of 3 times on record" in answer.text


def test_the_other_times_are_listed_after_the_answer():
    answer = ask("When did I run a race?")
    assert all(day in answer.text for day in ("2 Aug 2026", "6 Sep 2026", "4 Oct 2026"))
    assert len(answer.passages) == 3 and answer.text.count("\nAlso:\n") == 1


def test_a_borrowed_day_brings_its_sentence_as_a_passage():
    passages = ask("When did Jo meet Sam?").passages
    assert [passage.text for passage in passages] == ["I met Sam.", "I went to a fair on Sunday."]


def test_a_ticked_task_is_no_longer_open():
    assert ask("What is on my to-do list?").text.splitlines()[1:] == [
        "- renew the passport (Sun 4 Oct 2026)"
    ]


def test_an_account_has_the_weeks_days_and_no_others():
    text = ask("What did I do last week?").text
    assert text.index("Tue 13 Oct 2026") < text.index("gate") < text.index("Thu 15 Oct 2026")
    assert "Priya" in text and "race" not in text


def test_an_account_of_days_ahead_opens_with_the_plans():
    lines = ask("What is planned for next month?").text.splitlines()
    assert lines[0] == "Plans:" and "Oslo" in "".join(lines[1:3])


def test_a_former_home_is_not_the_present_one():
    assert "Leeds" not in ask("Where do I live now?").text
    assert "Leeds" in ask("Where do I live?", as_of="2025-12-01").text


def test_what_was_said_before_the_window_is_not_labelled_as_said_in_it():
    assert "Said in" not in ask("Did I work at Kestrel in May 2026?").text


def test_what_an_answer_cites_leads_the_hits():
    told = result("When did I fix the gate?")
    assert (told.hits[0].id,) == told.answer.citations and "gate" in told.hits[0].text
