"""The transcripts that the real client wrote, against what a reader expects of them."""

import json
from pathlib import Path

import pytest

from claims.dating.conventions import Conventions
from claims.extract.rules import extract
from claims.sources.reading import read_source
from claims.sources.turns import Role

SAMPLES = Path(__file__).parents[3] / "fixtures" / "claude-code"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())


def episodes(turns):
    starts = [at for at, turn in enumerate(turns) if at == 0 or turn.role is Role.OWNER]
    return [turns[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


@pytest.fixture(scope="module")
def week():
    """Each claim's day and text. A forked session repeats its turns, which count once."""
    conventions = Conventions(EXPECTED["tz"])
    found = {}
    for path in SAMPLES.rglob("*.jsonl"):
        for episode in episodes(read_source(path, conventions).turns):
            for finding in extract(episode, conventions):
                statement, anchor = finding.statement, finding.placement.anchor
                day = str(anchor.start) if anchor else ""
                found[statement.turn, statement.text] = day, statement.text.lower()
    return list(found.values())


def matching(week, words, day=None):
    return [text for on, text in week if day in (None, on) and all(w in text for w in words)]


@pytest.mark.parametrize("expected", EXPECTED["days"], ids=lambda expected: expected["day"])
def test_each_day_holds_its_work_and_no_other(week, expected):
    day = expected["day"]
    assert [words for words in expected["gold"] if not matching(week, words, day)] == []
    assert [text for words in expected["leave_out"] for text in matching(week, words, day)] == []


@pytest.mark.parametrize("words", EXPECTED["exactly_once"], ids=" ".join)
def test_one_piece_of_work_is_one_claim(week, words):
    assert len(matching(week, words)) == 1
