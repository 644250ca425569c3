"""A store that imports another's exports, one after the other."""

import json
from datetime import date

import pytest
from django.utils import timezone

from claims.ingest.pipeline import ingest
from claims.ingest.redate import redate
from claims.models import Claim, Preferences, Project, Ruling, Source, Subject, Turn
from claims.models.overrides import Override
from claims.models.sources import READING, Copy
from claims.models.work import WorkPiece
from claims.rulings.corrections import Correction
from claims.rulings.renames import (
    exclude_project,
    merge_projects,
    merge_subjects,
    rename_project,
    rename_subject,
)
from claims.work.edits import retitle
from claims.work.report import piece
from memoryweb.evals.scratch import scratch_store
from tests.claims.forget.test_forget import SECRET, TRANSCRIPTS, tables_holding
from tests.claims.ingest.histories import BIKE, PIE, SHED, note, prompts, rule, save, texts
from tests.factories import claim, say, seed_claim

pytestmark = pytest.mark.django_db


@pytest.fixture
def exports(command, tmp_path):
    """Runs each step in another store, and gives the export that follows each."""

    def run(*steps):
        files = [tmp_path / f"export-{number}.jsonl" for number in range(len(steps))]
        with scratch_store():
            for step, file in zip(steps, files, strict=True):
                step()
                assert command("export", file).status == 0
        return files

    return run


def dated():
    return sorted((c.text, str(c.start)) for c in Claim.objects.all())


@pytest.mark.parametrize("order", [1, -1], ids=["in order", "the later first"])
@pytest.mark.parametrize("change", ["heading", "name"])
def test_a_note_that_was_redated_in_between_is_not_doubled(
    command, exports, tmp_path, change, order
):
    path = tmp_path / "2026-10-08.md"

    def redated():
        if change == "name":
            ingest([note(path.rename(tmp_path / "2026-10-20.md"), BIKE, SHED)])
        else:
            ingest([note(path, "# 2026-10-20", BIKE, SHED)])

    def first():
        ingest([note(path, BIKE, SHED, PIE)])
        rule("pie", "reject")

    for file in exports(first, redated)[::order]:
        assert command("import", file).status == 0
    assert [day for _, day in dated()] == ["2026-10-20"] * 2
    assert (Turn.objects.count(), Source.objects.count(), Ruling.objects.count()) == (2, 1, 1)


def test_a_date_that_was_given_in_between_arrives(command, exports, tmp_path):
    files = exports(
        lambda: ingest([note(tmp_path / "loose.txt", "I sold the bike yesterday.")]),
        lambda: redate(list(Source.objects.all()), said_at=date(2026, 5, 2)),
    )
    for file in files:
        command("import", file)
    assert dated() == [("The user sold the bike.", "2026-05-01")]


def test_a_later_export_with_lines_cut_out_withdraws_nothing(command, exports, tmp_path):
    path = tmp_path / "2026-10-08.md"
    first, later = exports(
        lambda: ingest([note(path, BIKE, SHED)]), lambda: ingest([note(path, BIKE, SHED, PIE)])
    )
    save(later, "".join(line for line in later.open() if '"The user painted' not in line))
    command("import", first)
    command("import", later)
    assert len(texts()) == 3


def test_the_file_on_this_disk_outranks_an_export_of_it(command, exports, tmp_path):
    (file,) = exports(lambda: ingest([note(tmp_path / "2026-10-08.md", BIKE, SHED)]))
    ingest([note(tmp_path / "2026-10-08.md", f"{BIKE} {PIE}")])
    command("import", file)
    assert texts() == ["The user baked a pie.", "The user sold the bike."]


def test_copies_and_rulings_that_wait_for_their_passage_are_carried(command, exports, tmp_path):
    path = tmp_path / "notes/2026-10-08.md"

    def history():
        prompts(tmp_path / "notes/a.jsonl", "a", {1: SHED})
        prompts(tmp_path / "notes/b.jsonl", "b", {1: SHED, 2: PIE})
        ingest([note(path, BIKE).parent])
        rule("bike", "split", parts=(Correction("The frame went."), Correction("The bell went.")))
        ingest([note(path)])

    command("import", *exports(history))
    assert (Copy.objects.get().session, claim("shed").session) == ("b", "a")
    ingest([note(path, BIKE)])
    assert texts()[:2] == ["The bell went.", "The frame went."] and len(texts()) == 4


def test_a_fork_by_import_gives_the_credit_to_its_parent_here(command, exports, tmp_path):
    (file,) = exports(lambda: ingest([prompts(tmp_path / "p.jsonl", "parent", {1: SHED})]))
    ingest([prompts(tmp_path / "f.jsonl", "fork", {1: SHED, 2: PIE})])
    command("import", file)
    assert claim("shed").session == "parent"


@pytest.mark.parametrize("what", ["claim", "source", "project"])
def test_what_the_other_store_forgot_goes_once_the_owner_agrees(command, exports, tmp_path, what):
    path = prompts(tmp_path / "a.jsonl", "a", {1: SECRET}, "/srv/secret")

    def forget():
        name = {"claim": claim("zanzibar").key, "source": path, "project": "secret"}[what]
        assert command("forget", f"--{what}", name, "--yes").status == 0

    first, later = exports(lambda: (ingest([path]), say(BIKE, "2026-10-08")), forget)
    command("import", first)
    ran = command("import", later, "--json")
    assert (ran.status, ran.json["forgotten_there"]["claims"]) == (0, 1)
    assert "forget --imported" in ran.err and claim("zanzibar")
    assert command("forget", "--imported", "--yes").status == 0
    assert command("import", first, "--json").json["forgotten_there"] is None
    assert (tables_holding("zanzibar"), texts()) == ([], ["The user sold the bike."])
    assert what == "claim" or not Source.objects.filter(path=path)


def test_a_sentence_forgotten_there_goes_without_its_neighbour(command, exports, tmp_path):
    path = note(tmp_path / "2026-10-08.md", f"{SECRET} {BIKE}")
    first, later = exports(
        lambda: ingest([path]), lambda: command("forget", "--claim", claim("zanzibar").key, "--yes")
    )
    command("import", first)
    command("import", later)
    assert command("forget", "--imported", "--yes").status == 0
    assert (tables_holding("zanzibar"), texts()) == ([], ["The user sold the bike."])


def test_on_the_page_the_owner_can_keep_it_or_agree(command, exports, owner, tmp_path, run_jobs):
    path = note(tmp_path / "2026-10-08.md", SECRET, BIKE)
    first, later = exports(
        lambda: ingest([path]), lambda: command("forget", "--claim", claim("zanzibar").key, "--yes")
    )
    for file in (first, later):
        command("import", file)
    assert "/forget/imported/" in owner.get("/sources/import/state/").text
    assert "Zanzibar" in owner.get("/forget/imported/").text
    owner.post("/forget/imported/", {"decline": "yes"})
    ingest([path])
    assert claim("zanzibar") and owner.get("/forget/imported/").status_code == 302
    command("import", later)
    owner.post("/forget/imported/")
    run_jobs()
    assert tables_holding("zanzibar") == []


def test_forgettings_that_remove_nothing_here_keep_things_out_at_once(command, exports):
    def forget():
        say(SECRET, "2026-10-08")
        command("forget", "--claim", claim("zanzibar").key, "--yes")

    say(BIKE, "2026-10-08")
    assert command("import", *exports(forget), "--json").json["forgotten_there"] is None
    say(SECRET, "2026-10-08")
    assert tables_holding("zanzibar") == []


def test_an_exports_time_zone_is_taken_or_else_named(command, exports, settings):
    def in_tokyo():
        Preferences.objects.update(time_zone="Asia/Tokyo", date_order="mdy")
        say(BIKE, "2026-10-08")

    (file,) = exports(in_tokyo)
    settings.MEMORYWEB_TZ = ""
    Preferences(pk=1, date_order="dmy").save()
    ran = command("import", file)
    assert (Preferences.load().time_zone, Preferences.load().date_order) == ("Asia/Tokyo", "dmy")
    assert "date order (mdy) was not taken over" in ran.err and "time zone" not in ran.err
    Preferences.objects.update(time_zone="Europe/Oslo")
    assert "time zone (Asia/Tokyo)" in command("import", file).err


def test_the_owners_edits_switches_and_names_are_carried(command, exports):
    made = {}

    def decide():
        made["piece"] = retitle(WorkPiece.objects.earliest("key").key, "Harbour work")
        Override.objects.create(
            key="o", basis="entry", rule="folder", pattern="/n", becomes="undated"
        )
        tides, recipes = (Project.objects.get(name=name) for name in ("tidewatch", "recipe-box"))
        rename_project(tides, "tides")
        exclude_project(recipes, True)
        merge_projects(tides, recipes)

    for file in exports(lambda: command("ingest", TRANSCRIPTS), decide):
        assert command("import", file).status == 0
    assert piece(made["piece"]).title == "Harbour work"
    assert (Override.objects.get().rule, Override.objects.get().pattern) == ("folder", "/n")
    recipes = Project.objects.get(name="recipe-box")
    assert (recipes.excluded, recipes.merged_into.name) == (True, "tides")
    assert (recipes.merged_into.excluded, recipes.merged_into.former_names) == (
        False,
        ["tidewatch"],
    )


def test_an_import_never_has_a_file_read_that_it_names(command, exports, tmp_path, run_jobs):
    from claims.ingest import watch

    path = tmp_path / "2026-10-08.md"
    (file,) = exports(lambda: ingest([note(path, BIKE)]))
    lines = file.read_text().replace(f'"reading":{READING}', '"reading":1')
    assert json.loads(lines)["memoryweb"]["sources"][0]["reading"] == 1
    note(path, SECRET)
    command("import", save(file, lines))
    watch.retry_source(Source.objects.get())
    watch.tend()
    run_jobs()
    assert texts() == ["The user sold the bike."]


def test_merged_subjects_and_an_undone_override_are_carried(command, exports):
    def first():
        seed_claim("Bombay is Mumbai.", subjects=("Bombay", "Mumbai"))
        Override.objects.create(key="o", basis="stated", rule="x", becomes="undated")

    def decide():
        merge_subjects(*(Subject.objects.get(name=name) for name in ("Mumbai", "Bombay")))
        rename_subject(Subject.objects.get(), "Mumbai City")
        Override.objects.update(undone_at=timezone.now())

    for file in exports(first, decide):
        command("import", file)
    assert Subject.objects.get().name == "Mumbai City" and Override.objects.get().undone_at
