"""Schemathesis calls each route of a real server, as the OpenAPI description allows and not."""

import subprocess
import sys
from pathlib import Path

from tests.factories import FIXTURES

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,ignored_auth"
)


def test_the_routes_keep_to_their_description(server, tmp_path):
    assert server.run("ingest", FIXTURES / "stories/trip-vs-move/sessions").returncode == 0
    ran = subprocess.run(
        [
            Path(sys.executable).with_name("schemathesis"),
            *("run", f"{server.url}/api/v1/openapi.json", "--checks", CHECKS),
            *("--header", f"Authorization: Bearer {server.token}"),
            *("--max-examples", "10", "--seed", "1", "--phases", "coverage,fuzzing", "--no-color"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout[-6000:]
