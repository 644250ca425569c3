"""The owner's word on names, on settings, and on whole rules."""

from dataclasses import replace

import pytest

from claims.consolidate.rebuild import Consolidation, consolidate_all
from claims.consolidate.recasting import Recast
from claims.dating.anchor import Basis
from claims.dating.words import describe
from claims.errors import ConflictError, InputError, NotFoundError
from claims.extract.statement import Ending, Slot
from claims.ingest.pipeline import ingest
from claims.models import Claim, Job, Preferences, Project, Subject
from claims.rulings import rule_decisions
from claims.rulings.preferences import save_preferences
from claims.rulings.renames import merge_projects, merge_subjects, rename_project, rename_subject
from claims.rulings.rule_decisions import find_run, override, switch_entries, undo_override
from tests.claims.ingest.histories import note, rule
from tests.factories import claim, event, hits, seed_claim, state

pytestmark = pytest.mark.django_db
IN_2019 = replace(state("2019-01-01", "2019-12-31"), cue="in 2019", rule="in-year-state")


def subject(name):
    return Subject.objects.get(name=name)


def lives_in(city, since):
    slot = Slot("residence", city)
    return seed_claim(f"In {city}.", state(since), holder="user", slot=slot, subjects=(city,))


def test_two_names_of_one_city_are_no_move_once_they_are_merged():
    lives_in("Bombay", "2026-01-01")
    lives_in("Mumbai", "2026-02-01")
    assert claim("bombay").status == "retired"
    merge_subjects(subject("Mumbai"), subject("Bombay"))
    assert (Claim.objects.get().status, Claim.objects.get().mentions.count()) == ("active", 2)
    assert lives_in("Bombay", "2026-03-01") == Claim.objects.get()
    assert consolidate_all() == Consolidation()


def test_an_ending_under_one_name_closes_the_state_under_the_other():
    seed_claim("Mel rows.", state("2026-01-01"), holder="Mel", terms=("row",), subjects=("Mel",))
    ending = {"holder": "Melanie", "ending": Ending(("row",)), "subjects": ("Melanie",)}
    seed_claim("Melanie quit.", event("2026-02-01"), **ending)
    merge_subjects(subject("Mel"), subject("Melanie"))
    assert claim("rows").retired_as == "ended"


def test_a_renamed_subject_answers_to_both_names_and_keeps_the_owners():
    seed_claim("Met Acme.", event("2026-10-06"), subjects=("Acme",))
    rename_subject(subject("Acme"), " The\nAnvil Shop ")
    seed_claim("Rang Acme Ltd.", event("2026-10-07"), subjects=("Acme Ltd",))
    assert Subject.objects.get().name == "The Anvil Shop"
    assert [len(hits("2026-10", subject=name)) for name in ("Acme", "The Anvil Shop")] == [2, 2]


def test_a_name_that_is_taken_or_empty_is_refused():
    seed_claim("Ana met Ravi.", subjects=("Ana", "Ravi"))
    with pytest.raises(ConflictError, match="merge the two"):
        rename_subject(subject("Ana"), "ravi")
    with pytest.raises(InputError, match="with itself"):
        merge_subjects(subject("Ana"), subject("Ana"))
    for name in (" \0 ", "x" * 201):
        with pytest.raises(InputError, match="1 to 200 characters"):
            rename_subject(subject("Ana"), name)


def test_projects_merged_in_a_chain_all_lead_to_the_last_and_never_in_a_circle():
    for name in "abc":
        seed_claim(f"Built {name}.", event("2026-10-06"), project=name)
    a, b, c = Project.objects.order_by("name")
    merge_projects(b, a)
    merge_projects(c, b)
    assert [project.merged_into for project in Project.objects.order_by("name")] == [c, c, None]
    assert seed_claim("Built more.", event("2026-10-07"), project="a").project == c
    assert len(hits("2026-10", project="c")) == 4
    with pytest.raises(InputError, match="with itself"):
        merge_projects(a, c)


def test_a_project_that_gets_its_name_back_does_not_count_it_as_a_former_one():
    project = seed_claim("Built it.", project="tides").project
    rename_project(project, "harbour")
    rename_project(project, "tides")
    assert Project.objects.values_list("name", "former_names").get() == ("tides", ["harbour"])


@pytest.mark.parametrize(
    ("fields", "jobs"),
    [
        ({"offline": True}, []),
        ({"week_start": 6}, ["redate"]),
        ({"date_order": "dmy"}, ["read-sources", "redate"]),
    ],
)
def test_a_setting_starts_only_the_work_that_it_makes_necessary(fields, jobs):
    seed_claim("Swam.")
    for _ in range(2):
        save_preferences(**fields)
    assert sorted(Job.objects.values_list("kind", flat=True)) == jobs


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"time_zone": "Mars/Olympus"}, "not a time zone"),
        ({"week_start": 7}, "from 0"),
        ({"date_order": "ymd"}, "not a date order"),
    ],
)
def test_a_wrong_setting_saves_none_of_the_others(fields, cause):
    with pytest.raises(InputError, match=cause):
        save_preferences(offline=True, **fields)
    assert not Preferences.load().offline


@pytest.mark.parametrize(
    ("scope", "covered"),
    [
        ({}, True),
        ({"rule": "*"}, True),
        ({"kind": "state", "pattern": "in <year>"}, True),
        ({"kind": "event"}, False),
        ({"pattern": "since <year>"}, False),
        ({"rule": "since-state"}, False),
        ({"basis": "prose"}, False),
    ],
)
def test_an_override_covers_only_anchors_that_match_all_of_it(scope, covered):
    seed_claim("Interned.", IN_2019)
    override(**{"basis": "stated", "rule": "in-year-state", **scope}, becomes=Recast.EVENT)
    assert (claim("interned").kind == "event") is covered


def test_a_generalisation_can_itself_be_rolled_back_and_each_step_undone():
    seed_claim("Interned.", IN_2019, said_at="2026-10-14")
    first = override("stated", "in-year-state", Recast.EVENT)
    second = override("stated", "generalised", Recast.UNDATED)
    seen = [describe(claim("interned").anchor)]
    for made in (second, first, first):
        undo_override(made.key)
        seen.append(describe(claim("interned").anchor))
    assert seen == ["undated", "happened some time in 2019", *["has held since 2019"] * 2]


def test_undating_an_ending_leaves_the_state_closed_by_the_day_it_was_said():
    seed_claim("Rows.", state("2026-01-01"), holder="user", terms=("row",))
    quitting = event("2026-02-01", rule="weekday")
    seed_claim("Quit.", quitting, said_at="2026-02-05", holder="user", ending=Ending(("row",)))
    override("stated", "weekday", Recast.UNDATED)
    assert (str(claim("rows").sure_until), str(claim("rows").end)) == ("2026-01-01", "2026-02-05")


def test_a_large_override_is_left_to_a_worker(monkeypatch, run_jobs):
    monkeypatch.setattr(rule_decisions, "_AT_ONCE", 0)
    seed_claim("Interned.", IN_2019)
    override("stated", "*", Recast.UNDATED)
    assert claim("interned").anchor
    run_jobs()
    assert claim("interned").anchor is None


def test_switching_off_a_folder_spares_its_neighbours_stated_dates_and_rulings(tmp_path):
    note(tmp_path / "log/2026-10-05.md", "Fixed the tap.", "Baked a pie.", "I swam yesterday.")
    note(tmp_path / "logbook/2026-10-06.md", "Painted the shed.")
    ingest([tmp_path])
    rule("pie", "confirm")
    switch_entries(str(tmp_path / "log"), on=False)
    bases = [claim(word).basis for word in ("tap", "pie", "swam", "shed")]
    assert bases == ["", Basis.ENTRY, Basis.STATED, Basis.ENTRY]
    switch_entries(str(tmp_path / "log"), on=True)
    assert claim("tap").basis == Basis.ENTRY


@pytest.mark.parametrize("find", [undo_override, find_run])
def test_an_unknown_key_is_not_found_whatever_it_holds(find):
    with pytest.raises(NotFoundError):
        find("no\0such\ud83d")
