import re

import pytest

from claims.dating.anchor import Basis, Mood
from claims.extract.statement import Slot, Topic
from claims.models import Preferences, Source
from claims.views.timeline.days import days_of
from claims.views.wording import labelled_text
from tests.claims.views.showing import HTMX, hit, link
from tests.factories import event, hits, seed_claim, state

WEEK = "during=2020-10-05..2020-10-11"


def act(text, topic=Topic.COMMIT, day="2020-10-06", session="one"):
    anchor = event(day, basis=Basis.SESSION)
    return seed_claim(text, anchor, project="tide", topic=topic, session=session)


def test_an_empty_store_leads_to_the_sources_page(owner):
    assert owner.get("/").url == "/sources/"


@pytest.mark.parametrize(
    ("anchor", "section"),
    [
        (event("2020-10-10", "2020-10-11"), "sometime"),
        (event("2020-10-06", mood=Mood.NEGATED), "negated"),
        (event("2020-10-06", mood=Mood.PLANNED), "planned"),
        (event("2020-01-01", "2020-12-31"), "possible"),
        (state("2019-03-01"), "held"),
        (None, "undated"),
    ],
)
def test_what_began_on_no_known_day_stands_apart(owner, anchor, section):
    seed_claim("The user sailed.", anchor, said_at="2020-10-05")
    context = owner.get(f"/timeline/?{WEEK}").context
    assert context["days"] == []
    assert [fold.section for fold in context["folds"]] == [section]
    rows = owner.get(f"/timeline/{section}/?{WEEK}", headers=HTMX).text
    assert "The user sailed." in rows
    assert ("unconfirmed" in rows) == (section == "planned")


def test_an_empty_week_points_to_the_nearest_one(owner):
    act("The agent made a commit.")
    assert "Earlier: 5–11 Oct 2020" in owner.get("/timeline/?during=2020-W50").text


@pytest.mark.parametrize("during", ["0001-01-01", "9999-12-31", "2020-10..", "..2020-10"])
def test_windows_at_the_ends_of_the_calendar_show(owner, during):
    assert owner.get("/timeline/", {"during": during}).status_code == 200


@pytest.mark.parametrize(
    "query",
    [
        "during=2020-10..2020-01",
        "basis=x",
        "offset=-1",
        "when=1",
        "on=2020&during=2021",
        "text=a&text=b",
    ],
)
def test_a_wrong_query_is_an_error(owner, query):
    assert owner.get(f"/timeline/?{query}").status_code == 400


def test_stored_text_stays_text(owner):
    claim = seed_claim("The user read <b>it</b> yesterday.", event("2020-10-06", cue="yesterday"))
    for url in (f"/timeline/?{WEEK}", "/timeline/search/?text=read", f"/claims/{claim.key}/"):
        page = owner.get(url).text
        assert "&lt;b&gt;it" in page and "<b>" not in page
    assert "<mark>yesterday</mark>" in page
    assert r"read \<b" in owner.get(f"/timeline/markdown/?{WEEK}").text


def test_the_page_notices_new_work(owner):
    act("The agent made a commit.")
    stamp = owner.get(f"/timeline/?{WEEK}").context["stamp"]
    news = f"/timeline/news/?{WEEK}&began=1&stamp={stamp}"
    assert owner.get(news).status_code == 204
    act("The agent made another commit.")
    assert "1 new claim in this week" in owner.get(news).text


@pytest.mark.parametrize("claims", [1, 12])
def test_the_number_of_queries_is_fixed(owner, claims, django_assert_max_num_queries):
    for n in range(claims):
        act(f'The agent committed "Step {n}" in tide.', session=str(n // 2))
    owner.get(f"/timeline/?{WEEK}")
    with django_assert_max_num_queries(45):
        owner.get(f"/timeline/?{WEEK}")


def test_a_retired_claim_shows_its_closure_and_successor(owner):
    delhi, _ = (
        seed_claim(f"The user lives in {city}.", state(day), holder="user", slot=Slot("home", city))
        for city, day in (("Delhi", "2019-03-01"), ("Pune", "2020-10-07"))
    )
    page = owner.get(f"/claims/{delhi.key}/").text
    assert "Something else took its place" in page and "in Pune." in page
    rows = owner.get(f"/timeline/ended/?{WEEK}").text
    assert "Delhi" in rows and "retired" in rows and '<rect class="sure"' in rows


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("during", "3 Smarch", "cannot be read as a date"),
        ("subject", "Samm", "no subject named"),
        ("project", "tode", "no project named"),
    ],
)
def test_a_mistyped_field_has_its_message_beside_it(owner, field, typed, cause):
    act("The agent made a commit.")
    answer = owner.get("/timeline/", {"during": "2020-W41", field: typed})
    assert answer.status_code == 400
    assert re.search(f'id="{field}-error"[^>]*>[^<]*{cause}', answer.text)
    assert field == "project" or f'value="{typed}"' in answer.text
    assert field == "during" or "The agent made a commit." in answer.text


def test_a_long_window_comes_in_whole_days(owner, monkeypatch):
    monkeypatch.setattr("claims.views.timeline.page.PAGE_OF_DAYS", 2)
    for number, day in enumerate(("2020-10-05", "2020-10-06", "2020-10-06")):
        act(f"The agent made commit {number}.", day=day)
    first = owner.get(f"/timeline/?{WEEK}").text
    rest = owner.get(f"/timeline/?{WEEK}&offset=1", headers=HTMX).text
    assert "offset=1" in first and "offset=" not in rest
    assert [re.findall(r"commit (\d)", part) for part in (first, rest)] == [["0"], ["1", "2"]]


@pytest.mark.parametrize(
    ("topic", "text", "quote", "shown"),
    [
        ("files", "The agent changed api.py in tide.", "api.py", "Changed api.py"),
        ("finding", "The agent found in tide: “It leaks”.", "It leaks.", "It leaks"),
        ("commit", 'The agent committed "Ebb in tide" in tide.', "git", 'Committed "Ebb in tide"'),
        ("review", 'The agent reviewed #7, "Ebb", in tide.', "gh", 'Reviewed #7, "Ebb"'),
        ("tests", "The agent ran tox in tide, and it passed.", "tox", "Ran tox, and it passed"),
        (
            "report",
            "The agent reported in tide: “Dry in tide, too”.",
            "x",
            "Reported: “Dry in tide, too”",
        ),
        ("task", 'The user approved the plan "Ebb" in tide.', "Ebb", 'You approved the plan "Ebb"'),
        ("files", "The agent changed a.py in tidepool.", "a.py", "Changed a.py in tidepool"),
        ("fact", "The user fixed the tap.", "Fixed the **tap**", "Fixed the tap"),
    ],
)
def test_a_row_leaves_out_what_its_label_says(topic, text, quote, shown):
    assert labelled_text(text, quote, "", topic, "work/tide") == shown


def test_clear_stays_on_its_page(owner):
    assert 'href="/timeline/search/?during=' in owner.get("/timeline/search/?text=a").text


def test_a_subject_in_quotes_is_not_a_first_name(db):
    for name in ("Sam", "Sam Reed", "Sam Okoye"):
        seed_claim(f"{name} called.", event("2020-10-06"), subjects=(name,))
    assert len(hits("2020-W41", subject="Sam")) == 3
    assert [hit.text for hit in hits("2020-W41", subject='"Sam"')] == ["Sam called."]


def test_only_a_time_phrase_is_quoted_as_the_reason_for_a_date(owner):
    decided = event("2020-10-06", basis=Basis.SESSION, cue="decided")
    named = event("2020-10-06", cue="on Tuesday")
    claims = seed_claim("We decided it.", decided), seed_claim("We met on Tuesday.", named)
    pages = [owner.get(f"/claims/{claim.key}/").text for claim in claims]
    assert "<em>" not in pages[0] and "You said <em>on Tuesday</em>" in pages[1]


def test_the_week_is_the_owners_by_their_first_weekday(owner):
    Preferences(pk=1, week_start=6).save()
    act("The agent made a commit.")
    shown = owner.get("/").context["selection"]
    assert (
        shown.window.first.weekday() == 6 and shown.window.first <= shown.today <= shown.window.last
    )
    assert link(owner.get("/timeline/?on=2020-10-06").text, "Week").endswith(
        "2020-10-04..2020-10-10"
    )


def test_an_empty_page_fills_by_itself_but_not_for_claims_of_another_week(owner):
    Source.objects.create(key="waiting", path="/example/waiting.md")
    act("The agent made a commit.", day="2020-01-01")
    assert "HX-Refresh" not in owner.get(f"/timeline/news/?{WEEK}&began=0&stamp=old")
    act("The agent made another commit.")
    assert owner.get(f"/timeline/news/?{WEEK}&began=0&stamp=old")["HX-Refresh"] == "true"


def test_a_sections_pages_hold_each_claim_once(owner, monkeypatch):
    monkeypatch.setattr("claims.views.timeline.page.PAGE_OF_SECTION", 2)
    for number in range(4):
        seed_claim(f"Sam saw island {number}.", event("2020-10-10", "2020-10-11"))
    first = owner.get(f"/timeline/?{WEEK}").text
    rest = owner.get(link(first, "Show more"), headers=HTMX).text
    assert sorted(re.findall(r"island (\d)", first + rest)) == list("0123")
    assert "4 claims began in this week" in first and "Show more" not in rest
    assert owner.get(f"/timeline/someday/?{WEEK}").status_code == 404


def test_a_long_note_is_folded_under_its_first_line_and_a_short_one_is_not(db):
    def session(name, count):
        topics = ["decision", *["fact"] * (count - 1)]
        return [
            hit(f"Line {n}.", event("2020-10-06"), session=name, topic=t)
            for n, t in enumerate(topics)
        ]

    [day] = days_of(session("long", 9) + session("short", 8))
    [(_, sessions)] = day.projects
    assert [(its.headline, its.counts) for its in sessions] == [
        ("Line 0.", "1 decision · 9 claims"),
        ("", "1 decision · 8 claims"),
    ]
