import json
from datetime import date

import pytest

from claims.consolidate.meaning import Ruled, Verdict
from claims.ingest import changes, pipeline, watch
from claims.ingest.pipeline import ingest
from claims.ingest.redate import redate
from claims.models import Claim, Job, Mention, Project, Source, Turn
from claims.rulings.renames import exclude_project, merge_projects, rename_project
from claims.store.bulk import among
from tests.claims.ingest.histories import note
from tests.claims.sources.files import record, write
from tests.factories import FIXTURES, chat_line, claim, hits

pytestmark = pytest.mark.django_db
PROJECTS = FIXTURES / "claude-code" / "projects"


def texts():
    return sorted(Claim.objects.values_list("text", flat=True))


def test_ingesting_twice_or_from_a_copy_adds_nothing(tmp_path):
    for folder in ("one", "copy"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "2026-10-09.md").write_text("Sold the bike today.\n")
    assert ingest([tmp_path / "one"]).claims.added == 1
    assert ingest([tmp_path / "one"]).unchanged == 1
    assert ingest([tmp_path / "copy"]).turns == 0
    assert Mention.objects.count() == 1


@pytest.mark.parametrize("path", sorted(PROJECTS.glob("*/*.jsonl")), ids=lambda p: p.name[:8])
def test_a_transcript_read_as_it_grows_gives_what_it_gives_whole(path, tmp_path):
    whole, growing = path.read_bytes(), tmp_path / path.name
    for size in range(3000, len(whole) + 3000, 3000):
        growing.write_bytes(whole[:size])
        assert ingest([growing]).problems == []
    piecemeal = texts()
    Claim.objects.all().delete()
    Source.objects.all().delete()
    ingest([path])
    assert piecemeal == texts() != []


def test_text_removed_from_a_note_is_withdrawn_but_a_deleted_file_withdraws_nothing(tmp_path):
    note = tmp_path / "2026-10-09.md"
    note.write_text("I sold the bike today.\n\nI painted the shed today.\n")
    (tmp_path / "2026-10-10.md").write_text("I baked a pie today.\n")
    ingest([tmp_path])
    note.write_text("I painted the shed today.\n")
    (tmp_path / "2026-10-10.md").unlink()
    ingest([tmp_path])
    assert texts() == ["The user baked a pie.", "The user painted the shed."]


def test_a_ruling_follows_its_sentence_when_the_paragraph_is_edited(tmp_path):
    note = tmp_path / "2026-10-09.md"
    note.write_text("I sold the bike today. I piantd the shed today.\n")
    ingest([note])
    claim("bike").mentions.update(ruled=Ruled(Verdict.REJECT).to_json())
    note.write_text("I sold the bike today. I painted the shed today.\n")
    ingest([note])
    assert (claim("bike").anchor, claim("bike").verdict) == (None, "reject")


def test_a_rewritten_chat_turn_replaces_its_claims_and_a_trimmed_log_loses_none(tmp_path):
    chat = tmp_path / "chat.jsonl"
    kept = chat_line("I fixed the gate today.", "2026-10-01", id="1")
    chat.write_text(kept + chat_line("I sold the bike today.", "2026-10-02", id="2"))
    ingest([chat])
    chat.write_text(chat_line("I sold the canoe today.", "2026-10-03", id="2"))
    ingest([chat])
    assert texts() == ["The user fixed the gate.", "The user sold the canoe."]


def test_a_bad_file_is_named_with_its_line_and_the_rest_go_on(tmp_path, command):
    lines = [chat_line(f"I sold the {thing} today.", "2026-10-02") for thing in ("bike", "van")]
    (tmp_path / "bad.jsonl").write_text("{broken\n".join(lines))
    (tmp_path / "2026-10-09.md").write_text("I baked a pie today.\n")
    (tmp_path / "package.json").write_text(json.dumps({"name": "not a source"}))
    ran = command("ingest", tmp_path, "--json")
    assert ran.status == 1
    assert [(p["path"], p["line"]) for p in ran.json["problems"]] == [(f"{tmp_path}/bad.jsonl", 2)]
    assert "bad.jsonl:2" in ran.err
    assert len(texts()) == 3


def test_a_missing_path_is_a_wrong_call_and_an_empty_folder_a_failure(tmp_path, command):
    assert command("ingest", tmp_path / "nowhere").status == 2
    ran = command("ingest", tmp_path)
    assert ran.status == 1
    assert "holds no transcript" in ran.err


def test_said_at_dates_only_text_that_has_no_date(tmp_path, command):
    (tmp_path / "loose.txt").write_text("I sold the bike yesterday.\n")
    (tmp_path / "2026-03-02.md").write_text("I baked a pie yesterday.\n")
    command("ingest", tmp_path)
    assert claim("bike").anchor is None
    command("ingest", tmp_path, "--said-at", "2026-10-10")
    assert (claim("bike").start, claim("pie").start) == (date(2026, 10, 9), date(2026, 3, 1))


def test_several_processes_give_what_one_does(monkeypatch):
    monkeypatch.setattr(pipeline, "_PARALLEL_FROM", 0)
    ingest([PROJECTS])
    parallel = texts()
    report = redate()
    assert (report.added, report.withdrawn, report.moves) == (0, 0, [])
    assert texts() == parallel != []


def test_an_excluded_project_is_not_read_until_it_is_let_in():
    project = Project.objects.create(root="/home/dev/recipe-box", name="recipe-box", excluded=True)
    ingest([PROJECTS])
    assert not project.turns.exists()
    exclude_project(project, False)
    watch.read_pending(lambda done, total: None)
    assert project.claims.exists()


def test_renamed_and_merged_projects_carry_their_claims():
    ingest([PROJECTS])
    tides, recipes = (Project.objects.get(name=name) for name in ("tidewatch", "recipe-box"))
    rename_project(tides, "seaside")
    merge_projects(tides, recipes)
    redate()
    assert {hit.project for hit in hits("2026-10")} == {"seaside"}
    assert "seaside" in claim("quarter", "spoons").text


def test_a_watched_folder_queues_what_changed(tmp_path):
    watch.add_folder(str(tmp_path))
    assert not Job.objects.exists()
    (tmp_path / "2026-10-09.md").write_text("I baked a pie today.\n")
    changes.Changes().look()
    changes.Changes().look()
    watch.tend()
    assert Job.objects.get().kind == "read-sources"
    assert watch.read_pending(lambda done, total: None)["read"] == 1
    assert claim("pie")


def test_an_upload_is_deleted_once_it_is_archived(settings):
    watch.add_upload("../2026-10-09.md", [b"I baked a pie ", b"today.\n"])
    watch.read_pending(lambda done, total: None)
    assert Turn.objects.get().said_on == date(2026, 10, 9)
    assert list((settings.MEMORYWEB_HOME / "uploads").iterdir()) == []


def test_no_ids_match_nothing_and_exclude_nothing():
    Project.objects.create(root="/srv/beds", name="beds")
    assert not Project.objects.filter(pk__in=among([])).exists()
    assert Project.objects.exclude(pk__in=among([])).exists()


def test_lines_follow_an_edit_of_the_label_above_them(tmp_path):
    path = tmp_path / "2026-10-08.md"
    for label, days in {"Tomorrow": [9], "Next week": [12], "What I did": [8], "Notes": []}.items():
        ingest([note(path, f"{label}:", "- Repaint the shed door")])
        assert [claim.start.day for claim in Claim.objects.exclude(start=None)] == days


def test_a_session_that_wanders_through_projects_obeys_what_was_said_of_each(tmp_path):
    Project.objects.create(root="/srv/vault", name="vault", excluded=True)
    Project.objects.create(root="/srv/pump", name="Waterworks")
    folders = ["/srv/beds", "/srv/vault", "/srv/pump", "/srv/pump", "/srv/beds"]
    asked = [
        record("user", f"u{number}", f"Add a timer to row {number}.", cwd=folder)
        for number, folder in enumerate(folders)
    ]

    ingest([write(tmp_path / "a.jsonl", asked)])

    prompts = Turn.objects.filter(role="owner").values_list("ref", "project__name")
    assert dict(prompts) == {"u0": "beds", "u2": "Waterworks", "u3": "Waterworks", "u4": "beds"}
    assert sum("Waterworks" in text for text in texts()) == 2


def test_a_transcript_that_grew_a_little_starts_no_other_process(tmp_path, monkeypatch):
    wanted, workers = [], pipeline.workers
    monkeypatch.setattr(pipeline, "workers", lambda it: wanted.append(it) or workers(False))
    records = [record("user", "u1", "Add a timer.", padding=" " * 1_000_000)]
    ingest([write(tmp_path / "a.jsonl", records)])
    ingest([write(tmp_path / "a.jsonl", [*records, record("user", "u2", "Test the timer.")])])
    assert wanted == [True, False]
