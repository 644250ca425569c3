"""Each page makes a fixed number of SQL queries, however much the store holds."""

from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from claims.models import Project, Subject
from memoryweb.demo import seed
from tests.factories import claim, say

PAGES = {
    "/timeline/?during=2026-W42": 32,
    "/sessions/?during=2026-W42": 9,
    "/timeline/held/?during=2026-W42": 4,
    "/timeline/markdown/?during=2026-W42": 8,
    "/timeline/search/?text=user": 6,
    "/claims/{claim}/": 7,
    "/sources/": 14,
    "/sources/files/": 4,
    "/names/": 3,
    "/names/projects/{project}/": 4,
    "/names/subjects/{subject}/": 2,
    "/settings/": 9,
    "/settings/ledger/": 6,
    "/forget/": 2,
    "/forget/claims/{claim}/": 19 if connection.vendor == "sqlite" else 16,
    "/ask/": 4,
    "/review/": 19,
    "/review/doubts/": 5,
    "/review/verdict/": 12,
    "/review/history/": 6,
}


@pytest.mark.django_db
def test_the_number_of_queries_of_each_page(owner, api):
    seed(now=datetime(2026, 10, 21, 12, tzinfo=UTC))
    names = {
        "claim": claim("moved to mumbai").key,
        "project": Project.objects.first().pk,
        "subject": Subject.objects.first().pk,
    }

    def rule_on(count):
        for item in api.get("/api/v1/review/sample").json()["items"][:count]:
            path = f"/api/v1/review/claims/{item['id']}/ruling"
            api.post(path, {"verdict": "confirm"}, content_type="application/json")

    def counts():
        found = {}
        for page in PAGES:
            with CaptureQueriesContext(connection) as queries:
                assert owner.get(page.format(**names)).status_code == 200, page
            found[page] = len(queries)
        return found

    rule_on(2)
    assert counts() == PAGES
    for number in range(10):
        say(f"I met Person{number} in Town{number} today.", "2026-03-02", session=str(number))
    rule_on(10)
    assert counts() == PAGES
