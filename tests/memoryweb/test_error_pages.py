"""The owner's errors reach a browser, htmx and a program, each in its own form."""

import json

import pytest
from django.db import OperationalError

from claims.errors import ConflictError, InputError, MemorywebError, NotFoundError
from memoryweb.middleware import ErrorPages
from tests.claims.views.showing import HTMX


@pytest.mark.parametrize(
    ("error", "status", "told"),
    [
        (InputError("No <day>."), 400, "No <day>."),
        (NotFoundError("No <claim>."), 404, "No <claim>."),
        (ConflictError("It <changed>."), 409, "It <changed>."),
        (MemorywebError("It <failed>."), 500, "It <failed>."),
        (OSError(28, "No space left on device"), 503, "That was not done. The disk is full"),
    ],
)
def test_each_error_has_its_status_and_its_message_stays_text(rf, error, status, told):
    requests = rf.get("/timeline/"), rf.get("/timeline/", headers=HTMX), rf.get("/api/v1/query")
    page, bare, document = (
        ErrorPages(print).process_exception(request, error) for request in requests
    )
    assert {page.status_code, bare.status_code, document.status_code} == {status}
    assert told.replace("<", "&lt;").replace(">", "&gt;") in page.text
    assert bare["Content-Type"].startswith("text/plain") and bare.text.startswith(told)
    assert json.loads(document.text) == {"detail": bare.text}


def test_an_unknown_route_answers_in_json_and_no_answer_is_cached(api, owner):
    missing = api.get("/api/v1/nothing")
    assert (missing.status_code, missing.json()) == (
        404,
        {"detail": "There is nothing at this address."},
    )
    assert {answer["Cache-Control"] for answer in (missing, owner.get("/names/"))} == {"no-store"}


def test_health_fails_while_the_store_cannot_be_read(client, monkeypatch):
    def refuse():
        raise OperationalError("unable to open database file")

    monkeypatch.setattr("claims.models.Preferences.objects.exists", refuse)
    answer = client.get("/health")
    assert (answer.status_code, answer.json()) == (503, {"status": "no store"})
