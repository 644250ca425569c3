import re
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.utils import timezone

from claims.models import Job, Turn
from claims.models.questions import Question
from claims.query import asking
from claims.query.request import Query
from claims.views.ask.form import saved_fields
from claims.views.ask.prose import lines_of
from tests.claims.query.written.conftest import claude, writer  # noqa: F401
from tests.factories import event, say, seed_claim

WEEK = "2020-10-05..2020-10-11"


@pytest.fixture
def visit(db):
    return seed_claim("Rohan visited the user.", event("2020-10-06"), project="tide").key


@pytest.fixture
def url(owner, visit):
    return owner.post("/ask/", {"question": "Who <b>visited</b>?", "during": WEEK}).url


def poll(owner, page):
    address = unescape(re.search(r'id="live"[^>]* hx-get="([^"]+)"', page)[1])
    return owner.get(address, headers={"HX-Request": "true"})


@pytest.fixture
def waiting(visit):
    """A question that came by the route, so that only a worker answers it."""
    return f"/ask/{asking.ask(Query('Who visited?', during=WEEK)).key}/"


def test_the_free_answer_needs_no_worker(owner, url, visit):
    Question.objects.update(asked_at=timezone.now() - timedelta(seconds=10))
    page = owner.get(url).text
    assert "Who &lt;b&gt;visited" in page and "<b>" not in page
    assert f'class="cite" href="/claims/{visit}/"' in page
    assert 'id="live"' not in page and "No worker" not in page


def test_the_free_answer_shows_while_a_model_is_awaited(owner, writer, url):  # noqa: F811
    page = owner.get(url).text
    assert "Quoted from your memory" in page and 'id="cancel"' in page


def test_polling_brings_the_answer_and_then_stops(owner, waiting, visit, run_jobs):
    page = owner.get(waiting).text
    assert poll(owner, page).status_code == 204
    run_jobs()
    answered = poll(owner, page)
    assert answered["HX-Retarget"] == "#outcome"
    assert f'class="cite" href="/claims/{visit}/"' in answered.text
    assert "hx-trigger" not in answered.text


def test_a_passage_links_to_its_place_in_its_session(owner):
    say("I sold the <i>bike</i> yesterday.", "2020-10-10", session="a b")
    page = owner.post("/ask/", {"question": "When did I sell the bike?"}, follow=True).text
    key = Turn.objects.get().key
    address = f"/sessions/a%20b/?turn={key}#t-{key}"
    assert f'href="{address}"' in page and "<i>" not in page
    assert owner.get(address).status_code == 200


@pytest.mark.parametrize(
    ("question", "during", "kept"),
    [
        ("Who visited in March 2019?", WEEK, {}),
        ("Who called?", WEEK, {"during": WEEK}),
        ("Who visited in March 2019?", "2018", {"during": "2018"}),
    ],
)
def test_asking_again_with_a_new_time_drops_the_earlier_window(owner, question, during, kept):
    shown = {"shown_question": "Who visited?", "shown_during": WEEK}
    owner.post("/ask/", {"question": question, "during": during, **shown})
    assert Question.objects.get().knobs == kept


def test_a_time_that_the_window_overrules_is_named(owner):
    asked = {"question": "Who visited in March 2019?", "during": WEEK}
    assert "so “in March 2019” is not used" in owner.post("/ask/", asked, follow=True).text


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("question", " ", "is empty"),
        ("question", "?!…", "has no words"),
        ("question", "why " * 600, "longer than 2,000"),
        ("during", "whenever", "whenever"),
        ("subject", "Nobody", "no subject named"),
        ("as_of", "2020-10", "takes one day"),
        ("top_k", "many", "whole number"),
    ],
)
def test_an_error_stands_beside_its_field(owner, field, value, cause):
    page = owner.post("/ask/", {"question": "Who came?", field: value}).text
    (error,) = re.findall(r'id="(\w+)_error"[^>]*>([^<]*)', page)
    assert error[0] == field and cause in error[1]


def test_a_models_markdown_is_shown_as_style_and_never_as_html():
    lines = lines_of("## Week\n1. **Fixed** `a*b*c` in <b>x</b> [p1]\n---\n2 * 3 * 4")
    assert [line.kind for line in lines] == ["heading", "bullet", "paragraph"]
    pieces = [(p.style, p.text or p.passage) for p in lines[1].pieces if p.text or p.passage]
    assert pieces == [
        ("strong", "Fixed"), ("", " "), ("code", "a*b*c"), ("", " in <b>x</b>"), ("", 1),
    ]  # fmt: skip
    assert lines[2].pieces[0].text == "2 * 3 * 4"


def test_every_knob_reaches_the_query_and_comes_back_to_the_form(owner, visit):
    fields = {"question": "Who?", "during": WEEK, "as_of": "2020-11-01", "top_k": "7"}
    fields |= {"said_within": "90", "project": "tide", "basis": "stated", "text": "visited"}
    fields |= {"include_retired": "no", "only_current": "on", "no_window": "on"}
    owner.post("/ask/", fields)
    first = Question.objects.get()
    assert asking.query_of(first) == Query(
        "Who?", WEEK, None, "2020-11-01", 7, None, "tide", "", "stated", "visited", 90,
        only_current=True, include_retired=False, infer_window=False,
    )  # fmt: skip
    owner.post("/ask/", saved_fields(first))
    assert Question.objects.latest("pk").knobs == first.knobs


@pytest.mark.parametrize(
    ("edit", "knobs"),
    [
        ({"start": "2020-10-01", "end": ""}, {"during": "2020-10-01.."}),
        ({"start": "2020-10-01", "end": "", "choice": "2019"}, {"during": "2019"}),
        ({"start": "2020-10-01", "end": "", "choice": ""}, {"infer_window": False}),
    ],
)
def test_the_window_can_be_edited(owner, edit, knobs):
    owner.post("/ask/", {"question": "Who?", "during": WEEK, **edit})
    assert Question.objects.get().knobs == knobs


def test_a_wrong_knob_keeps_what_was_typed(owner):
    refused = owner.post("/ask/", {"question": "Who came?", "during": "whenever"})
    assert (refused.status_code, Question.objects.count()) == (400, 0)
    assert 'value="Who came?"' in refused.text and 'role="alert"' in refused.text


def test_the_window_is_shown_with_the_claim_that_it_rests_on(owner, run_jobs):
    say("I moved to Mumbai yesterday.", "2020-10-10")
    url = owner.post("/ask/", {"question": "What happened in the week after I moved?"}).url
    run_jobs()
    window = owner.get(url).text.partition('id="window"')[2].partition("</section>")[0]
    assert "10–16 Oct 2020" in window and "moved to Mumbai" in window


def test_an_ambiguous_event_offers_its_candidates(owner, run_jobs):
    say("I moved to Pune yesterday.", "2018-03-02")
    say("I moved to Mumbai yesterday.", "2020-10-10")
    url = owner.post("/ask/", {"question": "What happened in the week after I moved?"}).url
    run_jobs()
    page = owner.get(url).text
    assert "could mean more than one time" in page
    assert 'name="choice" value="2018-03-02..2018-03-08"' in page


def test_an_unknown_event_is_said_to_be_unknown(owner, visit, run_jobs):
    url = owner.post("/ask/", {"question": "What happened in the week after the wedding?"}).url
    run_jobs()
    assert "Nothing dated in your memory places" in owner.get(url).text


def test_without_a_worker_the_page_says_so_beside_the_free_answer(owner, waiting):
    page = owner.get(waiting).text
    Question.objects.update(asked_at=timezone.now() - timedelta(seconds=10))
    stalled = poll(owner, page).text
    assert "No worker is running" in stalled and "Rohan visited the user." in stalled
    assert poll(owner, stalled).status_code == 204


def test_a_failed_job_is_explained_beside_the_listing(owner, waiting):
    Job.objects.update(state="failed", error="The worker died 3 times.")
    page = owner.get(waiting).text
    assert "The worker died 3 times." in page and "Rohan visited the user." in page


def test_a_question_can_be_cancelled_and_deleted(owner, url, run_jobs):
    assert "was cancelled" in owner.post(f"{url}cancel/", follow=True).text
    assert not any(job.kind == "question" for job in run_jobs())
    assert url not in owner.post(f"{url}delete/", follow=True).text
    assert owner.get(url).status_code == 404


def test_the_history_is_paged_newest_first(owner):
    for n in range(21):
        asking.ask(Query(f"Question {n}?"))
    first, second = owner.get("/ask/").text, owner.get("/ask/?offset=20").text
    assert re.findall(r"Question (\d+)", first) == [str(n) for n in range(20, 0, -1)]
    assert "?offset=20" in first and re.findall(r"Question (\d+)", second) == ["0"]


def test_the_timeline_fills_in_the_form_and_asks_nothing(owner, visit):
    timeline = owner.get(f"/timeline/?during={WEEK}&project=tide").text
    form = owner.get(unescape(re.search(r'href="([^"]+)"[^>]*>Ask about this week', timeline)[1]))
    assert f'value="{WEEK}"' in form.text and "<option selected>tide" in form.text
    assert not Question.objects.exists()


def test_the_pages_need_the_token(url):
    statuses = {Client().get(path).status_code for path in ("/ask/", url, f"{url}progress/")}
    assert statuses <= {401, 403}


def test_the_number_of_queries(owner, waiting, run_jobs, django_assert_num_queries):
    url = waiting
    page = owner.get(url).text
    with django_assert_num_queries(1):
        poll(owner, page)
    run_jobs()
    with django_assert_num_queries(4):
        owner.get(url)
    with django_assert_num_queries(4):
        owner.get("/ask/")
