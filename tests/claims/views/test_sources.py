"""The Sources page: files that need the owner, dropped files, and refused forms."""

import subprocess
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from claims.ingest.pipeline import ingest
from claims.models import Job, Project, Source, Subject
from claims.sources.limits import MAX_PROBLEMS
from claims.transfer import importing
from tests.claims.ingest.histories import BIKE, PIE, SHED, note, save, texts
from tests.factories import FIXTURES, chat_line, claim, seed_claim


def held(settings):
    folders = (settings.MEMORYWEB_HOME / name for name in ("uploads", "imports"))
    return [path for folder in folders for path in folder.rglob("*") if path.is_file()]


def test_a_deleted_note_is_shown_as_missing_until_it_is_kept_or_withdrawn(owner, tmp_path):
    paths = [note(tmp_path / f"2026-10-0{n}.md", t) for n, t in enumerate((BIKE, SHED, PIE), 1)]
    ingest([tmp_path])
    for path in paths:
        path.unlink()
    page = owner.get("/sources/").text
    assert "3 notes are missing" in page and "Up to date" not in page
    bike, shed, _ = Source.objects.order_by("path")
    owner.post("/sources/missing/", {"withdraw": bike.pk})
    owner.post("/sources/missing/", {"keep": shed.pk})
    assert "1 file<" in owner.get("/sources/files/", {"show": "missing"}).text
    owner.post("/sources/missing/")
    assert "missing" not in owner.get("/sources/progress/").text
    assert texts() == ["The user baked a pie.", "The user painted the shed."]
    note(paths[1], SHED)
    assert owner.get("/sources/files/").text.count("file gone, kept") == 1
    assert owner.post("/sources/missing/", {"withdraw": shed.pk}).status_code == 409


def test_a_note_with_no_date_says_so_and_takes_one(owner, command, tmp_path):
    path = note(tmp_path / "loose.txt", "I sold the bike yesterday.")
    note(tmp_path / "2026-10-01.md", PIE)
    ran = command("ingest", tmp_path, "--json")
    assert (ran.status, ran.json["undated"], "No date" in ran.err) == (0, [str(path)], True)
    assert "1 file gives no date" in owner.get("/sources/").text
    url = f"/sources/files/{Source.objects.get(undated=True).pk}/date/"
    refused = owner.post(url, {"said": "one fine day"})
    assert refused.status_code == 400
    assert 'value="one fine day"' in refused.text and 'id="said_error"' in refused.text
    for typed, day in ("14 October 2026", 13), ("2026-10-20", 19):
        owner.post(url, {"said": typed})
        assert claim("bike").start == date(2026, 10, day)
    assert "gives no date" not in owner.get("/sources/").text
    ingest([note(path, "I sold the bike yesterday.", SHED)])
    assert (claim("bike").start, claim("shed").start) == (date(2026, 10, 19), date(2026, 10, 20))


def test_a_refused_upload_is_deleted_at_once_named_plainly_and_dismissed(owner, run_jobs, settings):
    export = (FIXTURES / "exports/mem0.json").read_bytes()
    owner.post("/sources/upload/", {"files": SimpleUploadedFile("mem0.json", export)})
    assert len(held(settings)) == 1
    run_jobs()
    assert held(settings) == []
    page = owner.get("/sources/").text
    assert "“Import claims”" in page and ">mem0.json<" in page and "uploads/" not in page
    owner.post(f"/sources/files/{Source.objects.get().pk}/dismiss/")
    assert not Source.objects.exists()


def test_a_file_that_gave_claims_cannot_be_dismissed(owner, run_jobs):
    owner.post("/sources/upload/", {"files": SimpleUploadedFile("a.md", BIKE.encode())})
    run_jobs()
    assert owner.post(f"/sources/files/{Source.objects.get().pk}/dismiss/").status_code == 400


def test_an_import_that_crashes_or_is_cancelled_leaves_no_file(
    owner, run_jobs, settings, monkeypatch
):
    from claims.ingest.uploads import release_uploads

    monkeypatch.setattr(importing, "read_entries", lambda *_: 1 / 0)
    for _ in range(2):
        owner.post("/sources/import/", {"file": SimpleUploadedFile("a.jsonl", b'{"text": "A."}')})
    Job.objects.filter(pk=Job.objects.earliest("pk").pk).update(state="cancelled")
    release_uploads()
    assert len(held(settings)) == 1
    assert ([job.state for job in run_jobs()], held(settings)) == (["failed"], [])


def test_a_chat_export_under_import_is_pointed_to_the_right_place(owner, run_jobs):
    owner.post("/sources/import/", {"file": SimpleUploadedFile("chats.zip", b"PK\x03\x04...")})
    run_jobs()
    assert "“Drop files”" in owner.get("/sources/import/state/").text


def test_too_many_files_name_the_limit(owner, settings):
    files = [SimpleUploadedFile(f"{n}.md", b"Hello.") for n in range(101)]
    refused = owner.post("/sources/upload/", {"files": files})
    assert (refused.status_code, held(settings)) == (400, [])
    assert 'role="alert">One drop can hold 100 files' in refused.text


@pytest.mark.parametrize(
    ("page", "field", "typed", "status", "cause"),
    [
        ("folder", "path", "notes", 400, "full path"),
        ("project", "name", "n" * 201, 400, "at most 200"),
        ("subject", "name", "Pune", 409, "already called"),
        ("subject", "subject", "Goa", 400, "no subject named"),
    ],
)
def test_a_refused_form_keeps_what_was_typed_beside_the_cause(
    owner, page, field, typed, status, cause
):
    project = seed_claim("Bombay is no Pune.", subjects=("Bombay", "Pune"), project="maps").project
    url = {
        "folder": "/sources/folders/",
        "project": f"/names/projects/{project.pk}/",
        "subject": f"/names/subjects/{Subject.objects.get(name='Bombay').pk}/",
    }[page]
    refused = owner.post(url, {field: typed})
    assert refused.status_code == status
    assert f'value="{typed}"' in refused.text
    assert cause in refused.text.partition(f'id="{field}_error"')[2].partition("</p>")[0]


def test_a_files_problems_are_listed_up_to_the_documented_number(db, tmp_path):
    problems = ingest([save(tmp_path / "a.jsonl", chat_line(PIE, None) + "{\n" * 130)]).problems
    assert len(problems) == MAX_PROBLEMS + 1 and "30 more" in problems[-1].message


def test_commits_are_offered_where_a_project_has_a_repository(owner, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path / "beds"], check=True)
    beds = Project.objects.create(root=tmp_path / "beds", name="beds")
    gone = Project.objects.create(root=tmp_path / "gone", name="gone")
    assert owner.get("/sources/").text.count("Read my commits") == 1
    assert owner.post(f"/sources/projects/{gone.pk}/git/", {"follow": "yes"}).status_code == 400
    owner.post(f"/sources/projects/{beds.pk}/git/", {"follow": "yes"})
    assert "Stop reading my commits" in owner.get("/sources/").text
