"""Two stores that decided differently, and exports that arrive damaged, shuffled or in part."""

import json
import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from django.db import transaction

from claims.consolidate.rebuild import Consolidation, consolidate_all
from claims.errors import MemorywebError
from claims.forget.requests import forget_sources
from claims.ingest.pipeline import ingest
from claims.models import Claim, Mention, Project, Ruling, Run, Source, Turn
from claims.models.overrides import Override
from claims.rulings.corrections import Correction
from claims.rulings.record import undo
from claims.rulings.renames import exclude_project, rename_project
from claims.transfer import importing
from claims.transfer.exporting import export_lines
from claims.transfer.importing import import_file
from tests.claims.ingest.histories import BIKE, PIE, SHED, note, prompts, rule, texts
from tests.claims.transfer.test_round_trip import write
from tests.factories import claim, event, say

pytestmark = pytest.mark.django_db


def elsewhere(*steps):
    """The export of this store after the steps, which are then taken back."""
    with transaction.atomic():
        for step in steps:
            step()
        lines = [json.loads(line) for line in export_lines()]
        transaction.set_rollback(True)
    return lines


@pytest.fixture
def take(tmp_path):
    return lambda lines, **options: import_file(write(tmp_path / "in.jsonl", *lines), **options)


def memory():
    claims = Claim.objects.order_by("key")
    return [(c.key, c.text, c.status, c.verdict, c.successor, c.anchor) for c in claims]


def a_life():
    say("I live in Delhi. I smoke.", "2026-01-05")
    say("I quit smoking yesterday.", "2026-03-03")
    say("I moved to Mumbai today.", "2026-10-09")
    say("I live in Mumbai.", "2026-11-01")
    rule("lives in mumbai", "correct", correction=Correction(start="2026-08-01"))


def test_the_order_and_the_batches_of_an_exports_lines_change_nothing(take, monkeypatch):
    expected = []
    lines = elsewhere(a_life, lambda: expected.extend(memory()))
    monkeypatch.setattr(importing, "_LINES", 1)
    for order in (lines[::-1], random.Random(1).sample(lines * 2, 2 * len(lines))):
        with transaction.atomic():
            take(order)
            assert memory() == expected
            transaction.set_rollback(True)


def test_an_import_that_was_stopped_is_sound_and_can_be_run_again(take, monkeypatch):
    def stop(done, total):
        raise InterruptedError

    expected = []
    lines = elsewhere(a_life, lambda: expected.extend(memory()))
    monkeypatch.setattr(importing, "_LINES", 2)
    with pytest.raises(InterruptedError):
        take(lines, progress=stop)
    assert (Claim.objects.count(), consolidate_all()) == (2, Consolidation())
    assert take(lines).to_json()["known"] == 2
    assert memory() == expected


def places_in(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key)
            yield from places_in(inner, (*path, key))


def test_no_damaged_value_gives_more_than_a_bad_line(take):
    rng = random.Random(8)
    (line,) = (each for each in elsewhere(a_life) if "lives in Mumbai" in each["text"])
    places = list(places_in(line["memoryweb"]["mentions"]))
    for *path, last in rng.sample(places, 25):
        damaged = json.loads(json.dumps(line))
        holder = damaged["memoryweb"]["mentions"]
        for key in path:
            holder = holder[key]
        holder[last] = rng.choice([None, "", "a\0\ud800", "8999-12-31", 2**70, [], {}])
        with transaction.atomic():
            with suppress(MemorywebError):
                take([damaged])
            assert consolidate_all() == Consolidation(), path
            transaction.set_rollback(True)


def test_of_two_rulings_on_one_claim_the_later_stands_and_both_are_kept(take):
    say(BIKE, "2026-10-08")
    earlier = elsewhere(lambda: rule("bike", "reject"))
    rule("bike", "correct", correction=Correction(when="2026-10-01"))
    take(earlier)
    assert (str(claim("bike").start), Ruling.objects.count()) == ("2026-10-01", 2)
    later = elsewhere(lambda: undo(Ruling.objects.get(verdict="correct").key))
    take(later)
    assert claim("bike").anchor is None


def test_a_ruling_that_both_stores_undid_is_undone_once(take):
    say(BIKE, "2026-10-08")
    rule("bike", "reject")
    key = Ruling.objects.get().key
    theirs = elsewhere(lambda: undo(key))
    undo(key)
    take(theirs)
    assert (claim("bike").verdict, Ruling.objects.exclude(undoes=None).count()) == ("", 1)


def backfill(key, year, state=Run.State.OPEN):
    """A run in that year, which dated the store's one claim to that year."""
    began = datetime(year, 1, 1, tzinfo=UTC)
    run = Run.objects.create(key=key, rules_version="2", started_at=began, state=state)
    Mention.objects.update(run=run, anchor=event(f"{year}-01-01").to_json())
    consolidate_all()


@pytest.mark.parametrize(
    ("ours", "theirs", "year"),
    [
        ((2020, "open"), (2021, "open"), 2021),
        ((2021, "open"), (2020, "open"), 2021),
        ((2021, "open"), (2020, "accepted"), 2020),
        ((2020, "accepted"), (2021, "open"), 2020),
    ],
)
def test_of_two_backfills_the_one_that_was_judged_stands_or_else_the_later(
    take, ours, theirs, year
):
    take([{"text": "The user rowed."}])
    lines = elsewhere(lambda: backfill("theirs", *theirs))
    backfill("ours", *ours)
    take(lines)
    assert claim("rowed").start.year == year


def test_an_older_decision_on_a_run_or_an_override_does_not_replace_a_later_one(take):
    take([{"text": "The user rowed."}])
    backfill("run", 2020)
    Override.objects.create(key="o", basis="stated", rule="*", becomes="undated")

    def decide(state, year):
        Run.objects.update(state=state, decided_at=datetime(year, 1, 1, tzinfo=UTC))

    lines = elsewhere(lambda: decide("rolled-back", 2024))
    decide("accepted", 2025)
    Override.objects.update(undone_at=datetime(2025, 1, 1, tzinfo=UTC))
    take(lines)
    assert (Run.objects.get().state, Override.objects.get().undone_at.year) == ("accepted", 2025)


def test_a_retirement_in_a_third_store_arrives_through_an_export(take):
    since = {"basis": "stated", "kind": "state", "start": "2020-01-01"}
    line = {"text": "The user rows.", "anchor": since}
    take([line])
    retired = line | {"status": "retired", "anchor": since | {"end": "2021-01-01"}}
    take(elsewhere(lambda: take([retired])))
    assert (claim("rows").status, str(claim("rows").end)) == ("retired", "2021-01-01")


def test_a_plain_line_that_repeats_an_extracted_claim_adds_nothing_unless_its_day_differs(take):
    say(BIKE, "2026-10-08")
    same = {"text": claim("bike").text}
    lines = [same, same | {"said_at": "2026-10-08"}, same | {"said_at": "2026-11-20"}]
    report = take(lines).to_json()
    assert (report["known"], report["added"]) == (2, 1)


def test_what_this_store_excluded_stays_out_of_an_import(take, tmp_path):
    ingest([prompts(tmp_path / "a.jsonl", "a", {1: BIKE})])
    lines = elsewhere(lambda: ingest([prompts(tmp_path / "b.jsonl", "b", {2: SHED})]))
    exclude_project(Project.objects.get(), True)
    report = take([*lines, {"text": "The user rowed.", "project": "beds"}]).to_json()
    assert (report["skipped"], texts()) == (2, ["The user sold the bike."])
    assert Source.objects.count() == 1


def test_a_name_given_here_is_not_taken_back_by_an_older_export(take, tmp_path):
    ingest([prompts(tmp_path / "a.jsonl", "a", {1: BIKE})])
    project = Project.objects.get()
    rename_project(project, "garden")
    older = elsewhere()
    rename_project(project, "allotment")
    take(older)
    assert Project.objects.get().name == "allotment"


def test_a_ruling_that_quotes_a_file_forgotten_here_is_left_out(take, tmp_path, run_jobs):
    path = tmp_path / "2026-10-08.md"
    ingest([note(path, BIKE, PIE)])
    rule("bike", "reject")
    ingest([note(path, PIE)])
    lines = elsewhere()
    assert [ruling["verdict"] for ruling in lines[0]["memoryweb"]["rulings"]] == ["reject"]
    forget_sources(list(Source.objects.all()))
    run_jobs()
    take(lines)
    assert [model.objects.count() for model in (Ruling, Turn, Source)] == [0, 0, 0]


def test_a_file_that_is_forgotten_during_an_import_does_not_come_back_with_its_rest(
    take, tmp_path, monkeypatch, run_jobs
):
    def forget_once(done, total):
        if sources := list(Source.objects.all()):
            forget_sources(sources)
            run_jobs()

    lines = elsewhere(lambda: ingest([note(tmp_path / "2026-10-08.md", BIKE, SHED, PIE)]))
    monkeypatch.setattr(importing, "_LINES", 1)
    report = take(lines, progress=forget_once).to_json()
    assert (report["skipped"], Turn.objects.count(), Source.objects.count()) == (2, 0, 0)


def test_a_store_with_no_claim_still_exports_its_archive(take):
    (line,) = elsewhere(lambda: say("What is the time?", "2026-10-08"))
    assert "text" not in line
    assert take([line]).to_json()["claims"] == 0
    assert Turn.objects.get().text == "What is the time?"


def test_a_claim_follows_its_sentence_into_a_paragraph_that_was_edited_elsewhere(take, tmp_path):
    path = tmp_path / "2026-10-08.md"
    first = elsewhere(lambda: ingest([note(path, BIKE)]))
    later = elsewhere(
        lambda: ingest([note(path, BIKE)]), lambda: ingest([note(path, f"{PIE} {BIKE}")])
    )
    path.unlink()
    take(first)
    key = claim("bike").key
    take(later)
    bike = claim("bike")
    assert bike.key == key
    assert bike.mentions.get().turn.text == Turn.objects.get().text == f"{PIE} {BIKE}"
