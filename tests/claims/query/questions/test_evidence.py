"""The question form, with no model."""

import random
from datetime import date

import pytest

from claims.consolidate.rebuild import consolidate
from claims.query.questions.kinds import KINDS
from claims.query.request import Query, run_query
from memoryweb.evals.scratch import on_day
from tests.factories import event, say, seed_claim, seed_mention, state

pytestmark = pytest.mark.django_db


def ask(question, **knobs):
    with on_day(date(2026, 10, 21)):
        return run_query(Query(question, **knobs), catch_up=True).to_json()


def texts(result):
    return [hit["text"] for hit in result["hits"]]


@pytest.mark.parametrize(
    ("question", "window"),
    [
        ("What did I do last week?", "2026-10-12 2026-10-18 question"),
        ("What happened between October 12 and 14?", "2026-10-12 2026-10-14 question"),
        ("What did I do the first weekend after I moved?", "2026-10-10 2026-10-11 event"),
        ("What happened the week before the migration?", "2026-09-08 2026-09-14 event"),
        ("What happened the day after we migrated Ledgerly?", "2026-09-16 2026-09-16 event"),
    ],
)
def test_the_window_comes_from_the_question(question, window):
    say("I moved to Mumbai today.", "2026-10-09")
    say("We migrated Ledgerly to Fly.io today.", "2026-09-15", speaker="Marta")
    assert " ".join(ask(question)["window"].values()) == window


def test_an_unknown_event_gives_no_window_and_says_so():
    say("I moved to Mumbai today.", "2026-10-09")
    result = ask("What did I do the week after the wedding?")
    assert result["window"] is None and "No dated event fits" in result["answer"]["text"]


def test_a_date_that_is_the_topic_filters_nothing_away():
    say("I finished the March 2024 tax report today.", "2026-10-09")
    assert "tax report" in texts(ask("What do I know about the March 2024 tax report?"))[0]


def test_forty_claims_cover_every_day_and_project_of_a_week_of_429():
    days = ["06"] * 200 + ["07"] * 169 + ["08"] * 59 + ["12"]
    for number, day in enumerate(days):
        project = "rare" if number == 7 else "usual"
        seed_mention(f"The user fixed bug {number}.", event(f"2026-10-{day}"), project=project)
    for number in range(94):
        seed_mention(f"The user works on weekly topic {number}.", state("2026-06-01"))
    consolidate()
    result = ask("What did I work on between 2026-10-06 and 2026-10-12?", top_k=40)
    assert (result["coverage"]["admitted"], len(result["hits"])) == (523, 40)
    assert {hit["anchor"]["start"][-2:] for hit in result["hits"]} == set(days)
    assert "The user fixed bug 7." in texts(result)
    assert "Left out: 483" in result["warnings"][0]


def test_an_identifier_matches_exactly():
    for code in ("PH-4471-C", "PH-4471-B", "PH-4471"):
        seed_claim(f"The policy number is {code}.")
    assert texts(ask("PH-4471-B"))[0] == "The policy number is PH-4471-B."


@pytest.mark.parametrize(
    "question", ['"bike', "bike AND NOT (", "bike* NEAR/2 ^x:", "bike & !'|\\"]
)
def test_a_question_is_never_query_syntax(question):
    seed_claim("The user sold the bike.")
    assert texts(ask(question)) == ["The user sold the bike."]


def test_now_prefers_what_is_active_and_as_of_looks_back():
    say("I live in Delhi.", "2026-01-05")
    say("I moved to Mumbai today.", "2026-10-09")
    assert "Mumbai" in texts(ask("Where do I live now?"))[0]
    assert texts(ask("Where do I live?", as_of="2026-06-01")) == ["The user lives in Delhi."]


def test_when_is_answered_by_the_anchor_or_else_by_the_day_it_was_said():
    say("I sold the bike yesterday. I studied physics.", "2026-10-14")
    when = ask("When did I sell the bike?")["answer"]["when"]
    assert when == {"start": "2026-10-13", "end": "2026-10-13", "from": "anchor"}
    answer = ask("When did I study physics?")["answer"]
    assert answer["when"]["from"] == "said" and "does not date this" in answer["text"]


def test_with_no_evidence_it_says_so():
    seed_claim("The user sold the bike.")
    answer = ask("Who is my dentist?")["answer"]
    assert "no evidence" in answer["text"] and answer["citations"] == []


def test_the_model_finds_a_claim_that_shares_no_word(embeddings):
    seed_claim("The user adopted a puppy.")
    seed_claim("The user filed the quarterly accounts.")
    result = ask("Do I have a dog?")
    assert (texts(result)[0], result["ranked_by"]) == ("The user adopted a puppy.", "fused")


def test_without_the_model_full_text_works_alone_and_says_so(embeddings, monkeypatch, tmp_path):
    monkeypatch.setenv("MEMORYWEB_EMBEDDINGS", str(tmp_path))
    seed_claim("The user sold the bike.")
    result = ask("bike")
    assert len(result["hits"]) == 1 and "full text alone" in result["warnings"][0]


def test_any_string_of_words_gets_an_answer_that_holds_together():
    say("My sister Ines moved today. 🙂! She's got a cat; I didn't. What's that?", "2026-10-14")
    say("I ran with Jo on Monday, for an hour. The user's. 'S", "2026-10-15", speaker="Al")
    openings = [*(kind.example.rsplit(" ", 2)[0] for kind in KINDS), "When did", "Who", "how long"]
    words = (
        "my I 's sister Ines Jo and the user cat run move it take me to between İ 東京 ? , `x` #3"
    )
    chance = random.Random(11)
    for _ in range(40):
        ending = chance.choices(words.split(), k=chance.randrange(5))
        question = " ".join([chance.choice(openings), *ending])
        result = ask(question)
        answer = result["answer"]
        assert answer["text"], question
        assert set(answer["citations"]) <= {hit["id"] for hit in result["hits"]}, question
