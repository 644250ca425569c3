"""`sessions` and `report`, and the routes that give the same."""

import json

from claims.routes.work import PieceOut, ReportOut, SessionsOut
from tests.claims.work.sessions import shipped, work

WEEK = {"during": "2026-W10"}


def test_a_session_is_three_lines_in_the_owners_time_with_a_command_that_can_be_pasted(
    command, settings
):
    settings.MEMORYWEB_TZ = "Asia/Tokyo"
    shipped("a", "Add a rain gauge", "2026-03-01T23:30", "rain", root="/example/it's mine").save()
    assert command("sessions", "--during", "2026-03-02").out.splitlines() == [
        "Add a rain gauge",
        "  Mon 2 Mar 2026 08:30, 3 min, it's mine, rain, Claude Code",
        "  cd '/example/it'\"'\"'s mine' && claude --resume a",
    ]
    assert command("sessions", "--during", "2026-03-01").out.endswith("for Sun 1 Mar 2026.\n")


def test_the_routes_describe_every_field_that_they_give(api):
    shipped("a", "Add a rain gauge").propose("Add a rain gauge").save()
    report, sessions = (api.get(f"/api/v1/{name}", WEEK).json() for name in ("report", "sessions"))
    piece = api.get(f"/api/v1/work/{report['work'][0]['id']}").json()
    for schema, given in ((ReportOut, report), (SessionsOut, sessions), (PieceOut, piece)):
        described = schema.model_validate(given).model_dump_json()
        assert fields(json.loads(described)) == fields(given)


def fields(document, path=""):
    if isinstance(document, list):
        return {name for item in document for name in fields(item, path)}
    if isinstance(document, dict):
        return {name for key, value in document.items() for name in fields(value, f"{path}.{key}")}
    return {path}


def test_a_hidden_piece_is_reported_only_when_asked_for(api, command):
    shipped("a", "Add a rain gauge").save()
    hide = f"/api/v1/work/{work()[0].id}/hide"
    api.post(hide, {}, content_type="application/json")
    assert "gauge" not in command("report", "--during", "2026-W10").out
    asked = command("report", "--during", "2026-W10", "--hidden").out
    assert "gauge" in asked
    assert api.get("/api/v1/report.md", WEEK | {"hidden": "true"}).text.strip() == asked.strip()
    api.post(hide, {"hidden": False}, content_type="application/json")
    assert len(api.get("/api/v1/report", WEEK).json()["work"]) == 1


def test_a_wrong_edit_names_its_cause_and_changes_nothing(api):
    shipped("a", "Add a rain gauge").save()
    [before] = work()
    for action, body, status, cause in (
        ("title", {}, 400, "title: Field required"),
        ("title", {"title": "x" * 201}, 400, "at most 200 characters"),
        ("title?title=New", {"title": "New"}, 400, "Unknown query parameter 'title'"),
        ("hide", {"hide": False}, 400, "hide: Extra inputs"),
        ("merge", {"other": before.id}, 400, "with itself"),
        ("merge", {"other": "w_gone"}, 404, "no piece of work 'w_gone'"),
        ("split", {"turn": "gone"}, 400, "not in this piece"),
        ("split", "{not JSON", 400, "Cannot parse"),
    ):
        answer = api.post(
            f"/api/v1/work/{before.id}/{action}", body, content_type="application/json"
        )
        assert (answer.status_code, cause in answer.json()["detail"]) == (status, True), action
    assert work() == [before]
