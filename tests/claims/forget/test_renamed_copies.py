"""Two copies of a note are forgotten, and either is then renamed to another date."""

import pytest

from claims.ingest.pipeline import ingest
from claims.models import Turn
from tests.claims.ingest.histories import note

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("renamed", [0, 1])
@pytest.mark.parametrize("together", [True, False])
def test_neither_copy_brings_the_words_back(command, tmp_path, together, renamed):
    copies = [
        note(tmp_path / f"{name}/2026-10-08.md", "I painted the boathouse today.") for name in "ab"
    ]
    ingest([tmp_path])
    if together:
        assert command("forget", "--source", copies[0], "--everywhere", "--yes").status == 0
    else:
        for copy in copies:
            assert command("forget", "--source", copy, "--yes").status == 0

    report = ingest([copies[renamed].rename(copies[renamed].with_name("2026-10-20.md"))])

    assert (report.forgotten, list(Turn.objects.all())) == (1, [])
