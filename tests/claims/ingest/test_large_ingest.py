"""What only a large ingest does: it works in several processes, the newest sessions first."""

import os

import pytest

from claims.ingest import pipeline
from claims.models import Turn
from claims.models.word_index import SEGMENT_TURNS, Segment
from claims.store.word_index import building
from tests.claims.sources.files import record, write

pytestmark = pytest.mark.django_db


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="one core works alone")
def test_other_processes_pack_the_index_as_the_writer_would(tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "build_missing", lambda: None)
    replies = [record("assistant", f"a{n}", f"Row {n}.") for n in range(SEGMENT_TURNS + 9)]
    pipeline.ingest([write(tmp_path / "s1.jsonl", replies)])
    packed = Segment.objects.order_by("number").last()
    assert bytes(packed.content) == building.content_of(packed.number)


def test_sessions_are_read_by_their_own_times_and_not_their_files(tmp_path):
    for age, (name, day) in enumerate([("a", 1), ("b", 3), ("c", 2)]):
        said = record("user", name, name, sessionId=name, timestamp=f"2026-03-0{day}T10:00:00Z")
        os.utime(write(tmp_path / f"{name}.jsonl", [said]), (0, 1_900_000_000 - age))
    pipeline.ingest([tmp_path])
    assert [turn.text for turn in Turn.objects.filter(role="owner").order_by("pk")] == [*"bca"]
