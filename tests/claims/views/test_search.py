"""The two pages that search: the archive's passages, and the claims of all time."""

import pytest

from claims.consolidate.rebuild import consolidate
from claims.views.search import archive, claims
from tests.claims.views.showing import HTMX, link, words
from tests.factories import event, seed_claim, seed_mention


def found(answer):
    return [
        (group.title, [p.text for p, _ in group.passages]) for group in answer.context["groups"]
    ]


@pytest.fixture
def chats(db):
    for day in range(1, 6):
        seed_mention(f"The valve leaks {day}.", None, said_at=f"2020-10-0{day}", session="old")
    seed_mention(
        "A leaks report on the valve.", None, said_at="2020-11-01", session="new", project="tide"
    )


def test_the_latest_session_comes_first_and_a_long_one_leads_to_the_rest_of_itself(owner, chats):
    shown = owner.get("/search/", {"q": "valve"})
    assert [(title, len(its)) for title, its in found(shown)] == [("new", 1), ("old", 3)]
    alone = owner.get(link(shown.text, "All passages"))
    assert [(title, len(its)) for title, its in found(alone)] == [("old", 5)]
    assert link(alone.text, "Search everywhere") == "?q=valve"


def test_show_more_goes_on_where_the_page_ended(owner, chats, monkeypatch):
    monkeypatch.setattr(archive, "_PAGE", 3)
    first = owner.get("/search/", {"q": "valve", "session": "old"})
    rest = owner.get(link(first.text, "Show more"), headers=HTMX)
    texts = [text for answer in (first, rest) for _, its in found(answer) for text in its]
    assert sorted(texts) == [f"The valve leaks {day}." for day in range(1, 6)]
    assert "Show more" not in rest.text and "<html" not in rest.text


def test_words_that_stand_apart_are_found_and_the_page_says_so(owner, chats):
    loose = owner.get("/search/", {"q": "valve report"})
    assert found(loose) == [("new", ["A leaks report on the valve."])] and loose.context["apart"]
    assert not owner.get("/search/", {"q": "valve report", "words": "on"}).context["apart"]


def test_a_project_and_a_window_narrow_the_passages(owner, chats):
    assert [title for title, _ in found(owner.get("/search/?q=valve&project=tide"))] == ["new"]
    assert found(owner.get("/search/?q=valve&during=2020-10-02")) == [
        ("old", ["The valve leaks 2."])
    ]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("q=valve&project=tode", "no project named 'tode'"),
        ("q=valve&agent=hal", "'hal'"),
        ("q=valve&cursor=nonsense", "cursor"),
        ("q=valve&projekt=tide", "Unknown query parameter 'projekt'"),
    ],
)
def test_a_mistake_in_a_search_is_named(owner, query, cause):
    for headers in ({}, HTMX):
        answer = owner.get(f"/search/?{query}", headers=headers)
        assert answer.status_code == 400 and cause in words(answer.text)


def test_claims_of_all_time_come_newest_first_dated_or_not_a_page_at_a_time(owner, monkeypatch):
    monkeypatch.setattr(claims, "PAGE", 2)
    seed_mention("Sam sailed to Oslo.", event("2018-05-01"), said_at="2020-12-01")
    seed_mention("Sam sailed once.", None, said_at="2019-05-01")
    seed_mention("Sam sailed to Riga.", event("2020-05-01"))
    seed_mention("Sam sailed a lot.", None)
    seed_mention("Sam rowed.", event("2020-06-01"))
    consolidate()
    first = owner.get("/timeline/search/?text=sailed")
    rest = owner.get(link(first.text, "Show more"), headers=HTMX)
    ends = [hit.text.split()[-1] for answer in (first, rest) for hit in answer.context["hits"]]
    assert ends == ["Riga.", "once.", "Oslo.", "lot."]
    assert "4 claims with text “sailed”" in first.text and "Show more" not in rest.text


@pytest.mark.parametrize("text", ["", "!!!", '"', "NEAR(a b", "%", "a' OR '1"])
def test_no_words_or_a_query_languages_signs_list_no_claim(owner, text):
    seed_claim("Sam rowed.", event("2020-10-06"))
    answer = owner.get("/timeline/search/", {"text": text})
    assert "Words to find" in answer.text and answer.context["hits"] == []
