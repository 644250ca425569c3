"""Titles and points by a model: checked against the turns, paid for once, and outranked."""

from datetime import UTC, datetime, timedelta

import pytest

from claims.models import Project
from claims.models.ledger import ModelSettings
from claims.work import edits
from claims.work.report import report
from claims.work.worded import jobs
from tests.anthropic_server import Fail
from tests.claims.views.scripted_work import session
from tests.factories import claim, window

STEPS = (
    {"ask": "the pump log is slow, also add a solar panel to the shed"},
    {"edit": ["pump/log.py"]},
    {"commit": "Index the pump log by day"},
    {"say": "I cut the time to read the pump log from 40 s to 2 s. I did not test the old format."},
)
CUT = {"turn": 3, "quote": "cut the time to read", "text": "Cut the log's reading time to 2 s."}
INDEX = {"turn": 2, "quote": "Index the pump log by day", "text": "Indexed the pump log by day."}
GOOD = {"title": "Index the slow pump log", "points": [INDEX, CUT]}


def ago(**time):
    return f"{datetime.now(UTC) - timedelta(**time):%Y-%m-%dT%H:%M}"


def the_piece():
    (piece,) = report(window("2020..")).work
    return piece


@pytest.fixture
def worded(db, tmp_path, run_jobs):
    """There is one piece, of two days ago. Each call does what is due, and returns the piece."""
    session(tmp_path, ago(days=2)[:10] + "T09:00", *STEPS)
    ModelSettings.objects.update_or_create(pk=1, defaults={"titles": True})

    def run():
        the_piece()
        jobs.wake()
        assert [job.error for job in run_jobs() if job.error] == []
        return the_piece()

    return run


def test_they_are_cited_marked_and_paid_for_once(claude, worded, owner):
    claude.respond = GOOD
    piece = worded()
    assert (piece.title, piece.title_by) == (GOOD["title"], "claude-sonnet-5-6")
    assert [point.text for point in piece.points] == [INDEX["text"], CUT["text"]]
    assert piece.points[0].claims and all(point.turn for point in piece.points)
    assert "worded by a model" in owner.get(f"/timeline/?during={piece.days[0]}").text
    edits.retitle(piece.id, "Mine")
    assert (worded().title, len(claude.requests)) == ("Mine", 1)


@pytest.mark.parametrize(
    "point",
    [
        CUT | {"quote": "made it a lot faster"},
        CUT | {"text": "Cut the time to read the pump log to 4 s."},
        CUT | {"text": "Migrated the billing database to Postgres."},
        {"turn": 1, "quote": "add a solar panel", "text": "Added a solar panel to the shed."},
        {"turn": 3, "quote": "test the old format", "text": "Tested the old format."},
        "nonsense",
    ],
)
def test_a_point_that_the_turns_do_not_bear_out_leaves_the_rules_points(local_model, worded, point):
    before = the_piece()
    local_model.respond = GOOD | {"points": [INDEX, point]}
    after = worded()
    assert (after.title, after.points) == (GOOD["title"], before.points)


@pytest.mark.parametrize(
    "answer", ["No.", "[]", {"title": "Retry the invoice upload", "points": 3}, Fail(400)]
)
def test_a_useless_reply_changes_nothing_and_is_not_asked_for_again(
    local_model, worded, owner, answer
):
    before = the_piece()
    local_model.respond = answer
    worded()
    after = worded()
    assert (after.title, after.points, len(local_model.requests)) == (
        before.title,
        before.points,
        1,
    )
    assert "by a model" not in owner.get(f"/timeline/?during={after.days[0]}").text


@pytest.mark.parametrize("cause", ["off", "budget", "excluded", "hidden", "old", "growing"])
def test_nothing_is_sent(claude, worded, monkeypatch, cause):
    ModelSettings.objects.update(titles=cause != "off", budget=1 if cause == "budget" else 10**7)
    Project.objects.update(excluded=cause == "excluded")
    monkeypatch.setattr(jobs, "RECENT", timedelta(days=1 if cause == "old" else 31))
    monkeypatch.setattr(jobs, "SETTLED", 10**6 if cause == "growing" else 60)
    if cause == "hidden":
        edits.hide(the_piece().id)
        jobs.word_job(lambda *_: None)
    else:
        worded()
    assert claude.requests == []
    assert ("budget" in ModelSettings.load().halted) == (cause == "budget")


def test_forgetting_anything_that_it_read_takes_its_words_too(claude, worded, command):
    claude.respond = GOOD
    assert worded().title_by
    assert command("forget", "--claim", claim("pump/log.py").key, "--yes").status == 0
    assert not the_piece().title_by
