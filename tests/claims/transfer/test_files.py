"""What import takes and refuses, line by line, and where export writes."""

import json
import os
import threading
from datetime import date

import pytest

from claims.models import Claim, Mention, Run, Turn
from claims.sources import limits
from tests.claims.transfer.test_round_trip import write
from tests.factories import claim, say, state

pytestmark = pytest.mark.django_db
RULING = {"key": "r", "verdict": "reject", "claim_key": "c_1", "ruled_at": "2026-10-09T00:00:00Z"}
RULING |= {"before": {}, "after": []}


@pytest.fixture
def take(command, tmp_path):
    """Imports these lines."""
    return lambda *lines: command("import", write(tmp_path / "in.jsonl", *lines), "--json")


def particle(id, content, **fields):
    return {"id": id, "content": content, "asserted_at": "2026-01-01T00:00:00Z", **fields}


@pytest.mark.parametrize(
    "written", ["2026-10-14", "2026/10/14", "14 October 2026", "Oct 14, 2026 9:30 am", 1791970200]
)
def test_said_at_is_read_as_ingest_reads_it(take, written):
    assert take({"text": "One.", "said_at": written}).status == 0
    assert Claim.objects.get().said_on == date(2026, 10, 14)


@pytest.mark.parametrize(
    ("anchor", "expected"),
    [
        ({"kind": "event", "start": "2019"}, ("2019-01-01", "2019-12-31", "year")),
        ({"kind": "event", "start": "2019-02"}, ("2019-02-01", "2019-02-28", "month")),
        ({"kind": "event", "end": "2019-02-03"}, ("None", "2019-02-03", "day")),
        ({"kind": "state", "start": "2019-02"}, ("2019-02-01", "None", "month")),
    ],
)
def test_an_anchor_that_is_given_in_part_is_completed(take, anchor, expected):
    assert take({"text": "One.", "anchor": {"basis": "stated", **anchor}}).status == 0
    found = Claim.objects.get()
    assert (str(found.start), str(found.end), found.precision) == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"words": "Two."}, 'no "text"'),
        ({"text": 2}, "must be a string"),
        ({"text": " "}, "is empty"),
        ({"text": "x" * (limits.MAX_TURN_CHARS + 1)}, "longer than the limit"),
        ({"text": "Two.", "status": "gone"}, "active or retired"),
        ({"text": "Two.", "said_at": "some day"}, "not a date"),
        ({"text": "Two.", "anchor": "2019"}, "anchor"),
        ({"text": "Two.", "anchor": {"basis": "stated", "kind": "event"}}, "start"),
        (
            {"text": "Two.", "anchor": {"basis": "stated", "kind": "event", "start": "2019-13"}},
            "start",
        ),
        ({"memoryweb": {"projects": [{"root": "/a"}]}}, "projects.0.name"),
        ({"memoryweb": {"work_edits": [{"kind": "rename"}]}}, "no kind of edit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_names_its_cause_and_costs_no_other(take, line, cause):
    ran = take({"text": "One."}, line)
    (problem,) = ran.json["problems"]
    assert (ran.status, problem["line"], Claim.objects.count()) == (1, 2, 1)
    assert cause in problem["message"]


@pytest.fixture
def exported(command, tmp_path):
    """The lines of an export, and a store that is empty again."""

    def run():
        command("export", tmp_path / "out.jsonl")
        for model in (Claim, Turn, Run):
            model.objects.all().delete()
        return [json.loads(line) for line in (tmp_path / "out.jsonl").open()]

    return run


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": 99}, "ends before it starts"),
        ({"anchor": {"basis": "stated"}}, "it has no"),
        ({"anchor": state("2026-10-08", "2001-01-01").to_json()}, "sure of a day outside"),
        ({"rulings": [RULING | {"before": {"anchor": {"start": "2026-10-08"}}}]}, "0.before"),
        ({"rulings": [RULING | {"after": [{"said_at": "today"}]}]}, "0.after"),
        ({"ruled": {"spared_from": 3}}, "mentions.0.ruled"),
        ({"recorded_at": "0001-01-01T00:00:00Z"}, "year from 1000"),
        ({"ruled": {"x": json.loads("[" * 30 + "]" * 30)}}, "nested too deeply"),
    ],
)
def test_a_damaged_record_of_our_own_is_refused(take, exported, change, cause):
    say("I sold the bike today.", "2026-10-08")
    (line,) = exported()
    line["memoryweb"]["mentions"][0] |= change
    ran = take(line)
    assert (ran.status, cause in ran.err, Turn.objects.count()) == (1, True, 0)


def test_a_long_turn_is_written_once_and_a_line_without_it_still_imports(take, exported):
    text = f"I sold the bike today. {'Why? ' * 900}I baked a pie today."
    say(text, "2026-10-08")
    first, second = exported()
    assert second["memoryweb"]["mentions"][0]["turn"]["text"] is None
    take(second)
    assert claim("pie").quote in Turn.objects.get().text and "bike" not in Turn.objects.get().text
    take(first)
    assert (Turn.objects.get().text, Claim.objects.count()) == (text, 2)


def test_a_statement_that_another_release_cut_otherwise_is_not_doubled(take, exported):
    say("I sold the bike today.", "2026-10-08")
    (line,) = exported()
    say("I sold the bike today.", "2026-10-08")
    line["memoryweb"]["mentions"][0] |= {"key": "0123456789abcdef", "start": 2}
    assert (take(line).json["known"], Mention.objects.count()) == (1, 1)


def test_the_other_stores_backfill_and_its_rollback_arrive(take, exported, command):
    plain = {"text": "In 2019 the user interned at a lab."}
    take(plain)
    command("validity")
    (line,) = exported()
    take(plain)
    take(line)
    assert claim("interned").start == date(2019, 1, 1)
    own = line["memoryweb"]
    for run in (*own["runs"], own["mentions"][0]["run"]):
        run |= {"state": "rolled-back", "decided_at": "2030-01-01T00:00:00Z"}
    take(line)
    assert claim("interned").anchor is None


def test_a_claim_that_was_retired_since_is_retired_here(take):
    line = {"text": "The user rows.", "project": "boats"}
    take(line)
    assert take(line | {"status": "retired"}).json["known"] == 1
    assert (claim("rows").status, claim("rows").project.name) == ("retired", "boats")


def test_a_dated_line_replaces_its_undated_twin(take):
    take({"text": "The user rowed."})
    take(
        {"text": "The user rowed.", "anchor": {"basis": "stated", "kind": "event", "start": "2019"}}
    )
    assert claim("rowed").start == date(2019, 1, 1)


def test_a_secret_in_an_imported_claim_is_redacted(take):
    take({"text": "The token is ghp_" + "a1B2" * 9 + "."})
    assert "a1B2" not in Turn.objects.get().text + Claim.objects.get().text


@pytest.mark.parametrize("name", ["extraction:polarity", "polarity"])
def test_what_particles_marks_as_declined_or_supposed_is_no_fact(take, name):
    marks = ("ASSERTED", "DECLINED", "HYPOTHETICAL")
    ran = take(*(particle(mark, f"It is {mark}.", properties={name: mark}) for mark in marks))
    assert (ran.json["skipped"], Claim.objects.get().text) == (2, "It is ASSERTED.")


@pytest.mark.parametrize(("then", "end"), [("2021-06-01", "2021-06-01"), (None, "2020-01-01")])
def test_a_superseded_state_does_not_hold_for_ever(take, then, end):
    take(
        particle("a", "The user lives in Delft.", valid_from="2020-01-01", status="SUPERSEDED"),
        particle("b", "The user lives in Leiden.", valid_from=then, supersedes="a"),
    )
    assert (claim("delft").status, str(claim("delft").end)) == ("retired", end)


@pytest.mark.parametrize("count_first", [True, False])
@pytest.mark.parametrize(("count", "warned"), [(250, True), (2, False)])
def test_one_page_of_mem0_says_that_there_are_more(take, count, warned, count_first):
    rows = {"results": [{"id": n, "memory": f"Likes tea number {n}"} for n in range(2)]}
    ran = take({"count": count, "next": None} | rows if count_first else rows | {"count": count})
    assert (ran.status, ran.json["added"], "2 of 250" in ran.err) == (0, 2, warned)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"SQLite format 3\0", "use restore"),
        (b"\x1f\x8b\x08", "compressed"),
        (b'{"@type": "Bundle", "formatVersion": "2.0"}', "version 2.0"),
        (None, "does not exist"),
    ],
)
def test_a_file_of_another_kind_is_pointed_elsewhere(command, tmp_path, content, cause):
    if content:
        (tmp_path / "file").write_bytes(content)
    ran = command("import", tmp_path / "file")
    assert (ran.status, cause in ran.err) == (1, True)
    assert "use ingest" in command("import", tmp_path).err


def test_a_line_over_the_limit_is_skipped(take, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINE_BYTES", 100)
    ran = take({"text": "x" * 300}, {"text": "One."})
    assert (ran.json["added"], "longer than the limit" in ran.err) == (1, True)


def test_an_export_goes_through_a_pipe_with_each_claim_on_one_line(command, tmp_path):
    command("import", "-", stdin=json.dumps({"text": "One\u2028two, café."}))
    os.mkfifo(pipe := tmp_path / "pipe")
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_text()))
    reader.start()
    assert command("export", pipe).status == 0
    reader.join()
    assert [json.loads(line)["text"] for line in received[0].splitlines()] == [
        "One\u2028two, café."
    ]


def test_an_export_replaces_no_folder_and_nothing_of_the_stores(command, tmp_path, settings):
    settings.MEMORYWEB_HOME.mkdir()
    (settings.MEMORYWEB_HOME / "token").write_text("mine")
    targets = {tmp_path: 2, settings.MEMORYWEB_HOME / "token": 2, tmp_path / "no/a.jsonl": 1}
    assert {target: command("export", target).status for target in targets} == targets
    assert (settings.MEMORYWEB_HOME / "token").read_text() == "mine"
