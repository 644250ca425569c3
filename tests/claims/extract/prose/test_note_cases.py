"""One invented note for each kind of fault that real journals showed, from file to timeline.

Some hit holds all the words of each `must`. No hit that began holds all those of a `must_not`,
and with `any_reading` no hit at all does.
"""

import json

import pytest

from claims.ingest.pipeline import ingest
from tests.factories import FIXTURES, hits

NOTES = FIXTURES / "notes"
CASES = [json.loads(line) for line in (NOTES / "cases.jsonl").read_text().splitlines()]


def holding(words, found):
    return [hit.text for hit in found if all(word in hit.text.lower() for word in words)]


@pytest.mark.django_db
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_a_note_gives_what_its_writer_meant(case):
    ingest([NOTES / name for name in case["files"]])
    found = hits(case["during"])
    offending = [hit for hit in found if hit.reading == "began" or case.get("any_reading")]
    assert [words for words in case["must"] if not holding(words, found)] == []
    assert [text for words in case["must_not"] for text in holding(words, offending)] == []
