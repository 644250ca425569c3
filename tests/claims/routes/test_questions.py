from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from claims.jobs.workers import beat
from claims.models import Job, Mention
from claims.models.questions import Question, Trace
from claims.query import asking
from claims.query.request import Query, run_query
from claims.query.schema import read_result
from tests.factories import chat_line, event, say, seed_claim

WEEK = "2020-10-05..2020-10-11"


def post(api, body):
    return api.post("/api/v1/questions", body, "application/json")


@pytest.fixture
def visit(db):
    return seed_claim("Rohan visited the user.", event("2020-10-06")).key


@pytest.fixture
def url(api, visit):
    accepted = post(api, {"question": "Who visited?", "during": WEEK})
    assert accepted.status_code == 202
    return f"/api/v1/questions/{accepted.json()['id']}"


def test_a_question_is_queued_and_then_gives_what_the_query_route_gives(api, url, visit, run_jobs):
    assert api.get(url).json().items() >= {"state": "queued", "result": None, "error": None}.items()
    run_jobs()
    asked = api.get(url).json()
    assert (asked["state"], asked["result"]["answer"]["citations"]) == ("done", [visit])
    assert asked["result"] == api.get("/api/v1/query", {"q": "Who visited?", "during": WEEK}).json()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "question"),
        ({"question": " "}, "empty"),
        ({"question": "a" * 2001}, "longer"),
        ({"question": "a\0"}, "NUL"),
        ({"question": "a\ud800"}, "question"),
        ({"question": "Who?", "window": WEEK}, "window"),
        ({"question": "Who?", "during": "2020-10-11..2020-10-05"}, "reversed"),
        ({"question": "Who?", "top_k": 0}, "top_k"),
        ({"question": "Who?", "project": "nowhere"}, "no project"),
        ({"question": "Who?", "written": True}, "Written answers are off"),
        ("[1", "body"),
    ],
)
def test_a_wrong_call_is_refused_at_once(api, body, cause):
    refused = post(api, body)
    assert (refused.status_code, Job.objects.count()) == (400, 0)
    assert cause in refused.json()["detail"]


def test_the_routes_need_the_token_and_a_known_id(api, url):
    assert Client().get(url).status_code == post(Client(), {"question": "Who?"}).status_code == 401
    assert api.get("/api/v1/questions/q_%00").status_code == 404


def test_a_cancelled_question_is_not_run(api, url, run_jobs):
    assert api.post(f"{url}/cancel").json()["state"] == "failed"
    assert (run_jobs(), api.post(f"{url}/cancel").status_code) == ([], 409)


def test_a_missing_worker_is_named(api, url):
    Question.objects.update(asked_at=timezone.now() - timedelta(seconds=10))
    beat("other", "extract")
    assert "No worker is running" in api.get(url).json()["error"]
    beat("ours", "questions")
    assert api.get(url).json()["error"] is None


def test_a_secret_in_a_question_is_not_kept(api):
    secret = "ghp_" + "aB3dE5" * 6
    post(api, {"question": f"When did I make {secret}?"})
    assert secret not in Question.objects.get().text


def test_forgetting_erases_only_the_answers_that_hold_the_claim(api, url, visit, run_jobs):
    seed_claim("Meera sang.", event("2019-01-01"))
    other = asking.ask(Query("Who sang?", during="2019"))
    run_jobs()
    assert asking.forget_claims([visit]) == 1
    assert "Rohan" not in str(list(Question.objects.values()))
    assert api.get(url).json()["state"] == "failed"
    assert {trace.question for trace in Trace.objects.all()} == {other}


def test_a_claim_forgotten_during_the_search_is_not_saved(api, url, run_jobs, monkeypatch):
    def search_then_forget(query):
        result = run_query(query)
        Mention.objects.all().delete()
        return result

    monkeypatch.setattr(asking, "run_query", search_then_forget)
    run_jobs()
    assert api.get(url).json()["result"] is None


@pytest.mark.parametrize("question", ["When did I move?", "What did I do the week after I moved?"])
def test_a_saved_result_reads_back_the_same(db, question):
    say("I moved to Mumbai yesterday. I adopted a cat today.", "2020-10-07")
    saved = run_query(Query(question)).to_json()
    assert saved["hits"] and read_result(saved).to_json() == saved


def test_the_forget_command_reaches_saved_answers(api, url, visit, run_jobs, command):
    run_jobs()
    assert command("forget", "--claim", visit, "--yes").status == 0
    assert api.get(url).status_code == 404  # its own words name what was forgotten
    assert "Rohan" not in str(list(Question.objects.values()))


@pytest.mark.parametrize(
    ("text", "found"), [("Rohan visited.", True), ("The memory has no evidence that…", False)]
)
def test_an_answer_saved_by_the_first_release_opens(api, owner, url, run_jobs, text, found):
    run_jobs()
    question = Question.objects.get()
    del question.result["wide"]
    question.result["answer"] = {"text": text, "citations": [], "by": "extractive", "when": None}
    question.save()
    answer = api.get(url).json()["result"]["answer"]
    assert (answer["text"], answer["found"], answer["passages"]) == (text, found, [])
    assert text in owner.get(f"/ask/{question.key}/").text


def test_forgetting_a_file_erases_an_answer_that_only_quotes_it(db, run_jobs, command, tmp_path):
    path = tmp_path / "chat.jsonl"
    path.write_text(chat_line("The gate opens with 4471.", "2020-10-07", speaker="assistant"))
    assert command("ingest", path).status == 0
    asking.ask(Query("How is it that it opens?"))
    run_jobs()
    answer = Question.objects.get().result["answer"]
    assert "4471" in answer["passages"][0]["text"] and not answer["citations"]
    assert command("forget", "--source", path, "--yes").status == 0
    assert "4471" not in str(list(Question.objects.values()))
