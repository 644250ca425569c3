"""Every claim of the demo and the fixtures, held to a file.

A change that is meant to alter them rewrites the files, and its diff shows what users will see:
MEMORYWEB_TEST_REWRITE=1 python3 bootstrap.py test tests/test_golden.py
"""

import os
from datetime import UTC, datetime
from pathlib import Path

import pytest

from claims.ingest.pipeline import ingest
from claims.models import Claim
from memoryweb.demo import seed
from tests.factories import FIXTURES

GOLDEN = Path(__file__).parent / "golden"
INPUTS = {
    "demo": lambda: seed(now=datetime(2026, 10, 16, 20, tzinfo=UTC)),
    "claude-code": lambda: ingest([FIXTURES / "claude-code" / "projects"]),
    "trip-vs-move": lambda: ingest([FIXTURES / "stories" / "trip-vs-move" / "sessions"]),
}


@pytest.mark.django_db
@pytest.mark.parametrize("name", INPUTS)
def test_the_claims_are_those_of_the_golden_file(name):
    INPUTS[name]()
    fields = ("start", "end", "basis", "kind", "mood", "status", "text")
    rows = Claim.objects.values_list(*fields)
    found = sorted(" | ".join(str(value or "-") for value in row) for row in rows)
    path = GOLDEN / f"{name}.txt"
    if os.environ.get("MEMORYWEB_TEST_REWRITE"):
        path.write_text("\n".join(found) + "\n", encoding="utf-8")
    assert found == path.read_text(encoding="utf-8").splitlines()
