import pytest

from claims.query.schema import read_result
from tests.factories import say


def test_the_route_and_the_command_give_one_result(api, command):
    say("Rohan visited me yesterday.", "2026-10-14")
    result = api.get("/api/v1/query", {"during": "2026-W42"}).json()
    assert result == command("query", "--during", "2026-10-12..2026-10-18", "--json").json
    assert result == read_result(result).to_json()
    assert result["window"] == {"start": "2026-10-12", "end": "2026-10-18", "origin": "given"}
    (hit,) = result["hits"]
    assert (hit["reading"], hit["anchor"]["start"]) == ("began", "2026-10-13")
    assert hit["source"]["said_at"] == "2026-10-14"


def test_the_cursor_walks_through_every_claim(api):
    for day in range(1, 6):
        say("I swam today.", f"2026-10-0{day}")
    asked, days = {"during": "2026-10..", "top_k": 2, "cursor": ""}, []
    while asked["cursor"] is not None:
        page = api.get("/api/v1/query", asked).json()
        days += [hit["anchor"]["start"][-1] for hit in page["hits"]]
        asked["cursor"] = page["next"]
    assert days == list("12345")


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"during": "2026-10-11..2026-10-05"}, "reversed"),
        ({"during": "whenever"}, "whenever"),
        ({"on": "2026-10"}, "one day"),
        ({"on": "today", "during": "today"}, "not both"),
        ({"on": "today", "durring": "x"}, "durring"),
        ({"on": "today", "top_k": "many"}, "top_k"),
        ({"on": "today", "cursor": "-1"}, "cursor"),
        ({}, "window"),
    ],
)
def test_a_wrong_call_names_its_cause(api, parameters, cause):
    response = api.get("/api/v1/query", parameters)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
