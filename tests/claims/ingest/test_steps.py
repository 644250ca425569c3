"""The steps of ingest that need no store: episodes, lots, digests, order and pace."""

import os
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from datetime import UTC, date, datetime
from functools import partial

import pytest

from claims.dating.conventions import Conventions
from claims.ingest.scheduling import pace
from claims.ingest.scheduling.pool import Ready, in_order
from claims.ingest.steps import (
    Extracted,
    chunked,
    digest_of,
    episodes_of,
    extract_episodes,
    last_written,
    read_file,
    with_date,
)
from claims.ingest.storing import Part
from claims.sources.turns import (
    Document,
    Entry,
    Outcome,
    ProjectRef,
    Role,
    SourceKind,
    ToolCall,
    ToolKind,
    Turn,
    Voice,
)

DAY = date(2026, 3, 2)
CALL = ToolCall("Bash", Outcome.DONE, "3 passed", {"cwd": "/srv/beds"}, ToolKind.SHELL)
PROMPT = Turn("k", "s", "r", Role.OWNER, "prompt", DAY, voice=Voice.CODING)
TURNS = {
    "p": PROMPT,
    "r": replace(PROMPT, role=Role.AGENT),
    "t": replace(PROMPT, role=Role.TOOL, tool=CALL),
    "d": replace(PROMPT, role=Role.TOOL, tool=CALL, delegated=True),
    "h": replace(PROMPT, role=Role.TOOL, tool=replace(CALL, details={"handed_over": "1"})),
    "c": replace(PROMPT, role=Role.AGENT, voice=Voice.CHAT),
}


@pytest.mark.parametrize(
    "episodes",
    [
        pytest.param("prtr ptr", id="a prompt takes the work that follows it"),
        pytest.param("p p pr", id="each prompt opens one"),
        pytest.param("tr pr", id="a file can begin in the middle"),
        pytest.param("pt ddd tr", id="a subagent's work stands apart"),
        pytest.param("pr htr", id="a plan that was handed over opens one"),
        pytest.param("p c c", id="a chat's replies stand alone"),
        pytest.param("", id="nothing"),
    ],
)
def test_episodes(episodes):
    turns = [replace(TURNS[kind], ref=kind) for kind in episodes.replace(" ", "")]
    found = ["".join(turn.ref for turn in episode) for episode in episodes_of(turns)]
    assert found == episodes.split()


def test_a_lot_never_parts_an_episode():
    episodes = [[PROMPT] * size for size in (299, 500, 10, 20)]
    assert [[len(each) for each in lot] for lot in chunked(episodes)] == [[299, 500], [10, 20]]


def test_prose_fills_a_lot_by_its_length_and_a_pasted_log_in_a_prompt_does_not():
    long = replace(PROMPT, text="x" * 5000)
    assert [len(lot) for lot in chunked([[replace(long, voice=Voice.JOURNAL)]] * 5)] == [2, 2, 1]
    assert [len(lot) for lot in chunked([[long]] * 5)] == [5]


@pytest.mark.parametrize(
    "change",
    [
        {"text": "another"},
        {"role": Role.PERSON},
        {"speaker": "Ada"},
        {"said": None},
        {"said": datetime(2026, 3, 2)},
        {"entry": Entry(DAY, DAY)},
        {"tool": replace(CALL, output="1 failed")},
        {"tool": replace(CALL, outcome=Outcome.FAILED)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_the_digest_changes_with_what_extraction_reads(change):
    assert digest_of(replace(TURNS["t"], **change)) != digest_of(TURNS["t"])


def test_a_forks_copy_of_a_turn_has_its_digest():
    assert digest_of(replace(PROMPT, session="fork", ref="other", line=9)) == digest_of(PROMPT)


def test_every_field_of_a_turn_reaches_another_process():
    values = ("k", "s", "r", Role.TOOL, "ls", DAY, "Ada", Voice.CODING, ProjectRef("/a", "a"))
    turn = Turn(*values, CALL, True, 7, "codex", Entry(DAY, DAY))
    assert all(getattr(turn, field.name) != field.default for field in fields(Turn))
    assert pickle.loads(pickle.dumps(turn)) == turn


def test_a_date_given_for_a_file_overrides_no_turns_own():
    document = Document(SourceKind.NOTE, (PROMPT, replace(PROMPT, said=None)))
    assert [t.said for t in with_date(document, "2026-10-09").turns] == [DAY, date(2026, 10, 9)]


@pytest.mark.parametrize(
    ("name", "content", "hour"),
    [
        ("a.jsonl", '{"timestamp":"2026-03-02T11:00:09Z"}\n{"timestamp":"2026-03-02T08:00Z"}', 11),
        ("a.jsonl", '{"timestamp": "2026-03-02T09:00:00+00:00"}', 9),
        ("a.jsonl", '{"timestamp":"2026-13-45T09:00:00Z"}', None),
        ("a.jsonl", '{"type":"summary"}', None),
        ("a.md", '"timestamp":"2026-03-02T11:00:00Z"', None),
    ],
)
def test_a_transcripts_age_is_its_latest_time_and_any_other_files_is_its_own(
    tmp_path, name, content, hour
):
    (path := tmp_path / name).write_text(content)
    expected = datetime(2026, 3, 2, hour, tzinfo=UTC).timestamp() if hour else 5
    assert last_written(str(path), 5 * 10**9) == expected


def test_a_pipe_is_not_opened_to_learn_its_age(tmp_path):
    os.mkfifo(pipe := tmp_path / "a.jsonl")
    assert last_written(str(pipe), 10**9) == 1


def test_a_fault_in_a_reader_is_one_files_problem_and_quotes_none_of_it(tmp_path, monkeypatch):
    def fail(path, conventions):
        raise KeyError("words from the file")

    monkeypatch.setattr("claims.sources.reading.read_source", fail)
    unread = read_file(str(tmp_path / "a.md"), Conventions())
    assert unread.problem.message == "The reader failed with KeyError."


def test_a_fault_in_the_rules_is_one_episodes_problem(monkeypatch):
    monkeypatch.setattr("claims.extract.rules.extract", lambda turns, _: [1 / len(turns[0].text)])
    good, bad = replace(PROMPT, text="a"), replace(PROMPT, key="bad", text="", line=12)

    found = extract_episodes([[good], [bad], [good]], Conventions())

    assert (found.findings, found.failed) == ([1, 1], {"bad"})
    assert [(p.line, "ZeroDivisionError" in p.message) for p in found.problems] == [(12, True)]


@pytest.mark.parametrize("threads", [0, 3])
def test_results_come_in_the_order_of_their_items(threads):
    def task(number):
        return Ready(-number) if number % 3 == 0 else partial(pow, number, 2)

    with ThreadPoolExecutor(3) as pool:
        results = list(in_order(pool if threads else None, range(8), task, ahead=2))

    assert results == list(enumerate([0, 1, 4, -3, 16, 25, -6, 49]))


def test_only_a_few_files_are_read_ahead_of_the_writer():
    taken = []

    def task(number):
        taken.append(number)
        return partial(abs, number)

    with ThreadPoolExecutor(1) as pool:
        next(in_order(pool, range(1000), task, ahead=4))

    assert taken == [0, 1, 2, 3, 4]


def sizes_of_transactions(monkeypatch, seconds_a_part, count):
    now = [0.0]
    monkeypatch.setattr(pace.time, "monotonic", lambda: now[0])
    paced, sizes = pace.Pace(), []
    parts = [(Part(None, [[PROMPT] * 90], 1), Extracted([], [], set()))] * count
    for together in paced.transactions(parts):
        with paced.timing():
            now[0] += seconds_a_part * len(together)
        sizes.append(len(together))
    return sizes


def test_transactions_grow_until_a_ruling_would_wait_too_long(monkeypatch):
    sizes = sizes_of_transactions(monkeypatch, 0.01, 100)
    assert (sizes[:3], sum(sizes)) == ([2, 4, 8], 100)
    assert 0.08 < max(sizes) * 0.01 < 0.2


def test_a_slow_machine_still_makes_headway(monkeypatch):
    assert sizes_of_transactions(monkeypatch, 5, 7) == [2, 2, 2, 1]
