"""Chat logs and transcripts that are trimmed, rotated, rewritten or interrupted."""

import json

import pytest

from claims.ingest.pipeline import ingest
from claims.ingest.scheduling import pace
from claims.models import Claim, Source, Turn
from tests.claims.ingest.histories import BIKE, PIE, SHED, prompts, rule, save, texts
from tests.factories import claim

pytestmark = pytest.mark.django_db

SOLD, BAKED, PAINTED = (
    f"The user {did}." for did in ("sold the bike", "baked a pie", "painted the shed")
)


@pytest.fixture
def log(tmp_path):
    """Writes and reads a chat, each of whose turns is its words, time and perhaps id."""

    def read(*turns):
        records = (dict(zip(("text", "said_at", "id"), turn, strict=False)) for turn in turns)
        lines = (json.dumps({"speaker": "user"} | record) + "\n" for record in records)
        return ingest([save(tmp_path / "chat.jsonl", "".join(lines))])

    return read


def in_order():
    return list(Turn.objects.filter(role="owner").order_by("position").values_list("text"))


def test_a_log_that_starts_over_with_the_same_ids_replaces_nothing(log):
    log((BIKE, "2026-10-01", "1"), (SHED, "2026-10-02", "2"))
    log((PIE, "2026-11-01", "1"))
    assert texts() == [BAKED, PAINTED, SOLD]


def test_a_log_with_no_ids_that_drops_its_head_keeps_it_in_front(log):
    log((BIKE, "2026-10-01"), (SHED, "2026-10-01"))
    log((SHED, "2026-10-01"), (PIE, "2026-10-01"))
    assert in_order() == [(BIKE,), (SHED,), (PIE,)]


def test_a_turn_with_no_id_is_replaced_by_one_of_its_very_instant(log):
    log((BIKE, "2026-10-01T09:00:00Z"), (SHED, "2026-10-01T10:00:00Z"))
    log((BIKE, "2026-10-01T09:00:00Z"), (PIE, "2026-10-01T10:00:00Z"))
    assert texts() == [BAKED, SOLD]


def test_a_day_is_too_little_to_say_that_one_turn_replaced_another(log):
    log((BIKE, "2026-10-01"))
    log((PIE, "2026-10-01"))
    assert texts() == [BAKED, SOLD]


def test_a_corrected_time_moves_the_claim_and_doubles_nothing(log):
    log((BIKE, "2026-10-01", "1"), (PIE, "2026-10-05", "2"))
    log((BIKE, "2026-10-03", "1"), (PIE, "2026-10-05", "2"))
    assert (claim("bike").start.day, Turn.objects.count()) == (3, 2)


def test_a_turn_that_gains_a_time_keeps_its_claim_and_ruling(log):
    log((BIKE, None, "1"))
    key = rule("bike", "reject")
    log((BIKE, "2026-10-03", "1"))
    assert (claim("bike").key, claim("bike").verdict) == (key, "reject")


def test_a_log_that_is_emptied_withdraws_nothing(log):
    log((BIKE, "2026-10-01", "1"))
    log()
    assert texts() == [SOLD]


def test_a_transcript_that_is_cut_at_either_end_loses_nothing(tmp_path):
    said = {1: "Add a timer.", 2: "Test the timer.", 3: "Ship the timer."}
    ingest([prompts(tmp_path / "s.jsonl", "s", said)])
    ingest([prompts(tmp_path / "s.jsonl", "s", {2: said[2]})])
    assert in_order() == [(text,) for text in said.values()]


def test_an_interrupted_ingest_is_taken_up_where_it_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(pace, "_FEWEST_ROWS", 1)
    monkeypatch.setattr("claims.ingest.steps._CHUNK_PROSE", 1)
    path = save(tmp_path / "2026-10-09.md", f"{BIKE}\n\n{SHED}\n\n{PIE}\n")

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ingest([path], progress=interrupt)
    assert (Source.objects.get().state, Turn.objects.count()) == ("pending", 1)

    assert ingest([path]).turns == 2
    assert (texts(), Source.objects.get().state) == ([BAKED, PAINTED, SOLD], "done")


def test_progress_counts_every_byte_once_and_never_goes_back(tmp_path, monkeypatch):
    monkeypatch.setattr("claims.ingest.steps._CHUNK_PROSE", 1)
    files = [save(tmp_path / f"2026-10-0{day}.md", f"{BIKE}\n\n{PIE}\n") for day in (1, 2)]
    size, seen = files[0].stat().st_size, []

    ingest([tmp_path], progress=lambda done, total: seen.append((done, total)))

    assert seen == [(done, 2 * size) for done in (size // 2, size, size + size // 2, 2 * size)]
    assert Claim.objects.count() == 4
