from claims.models import Preferences, Project, Source, Subject
from tests.factories import event, seed_claim


def test_a_missing_folder_is_refused_with_its_cause(owner, home):
    response = owner.post("/sources/folders/", {"path": str(home / "gone")})
    assert response.status_code == 400
    assert "cannot be opened" in response.text


def test_a_failure_shows_file_line_and_cause_and_can_be_retried(owner):
    Source.objects.bulk_create(Source(key=n, path=f"/{n}.md", state="done") for n in range(2000))
    problems = [{"line": 7, "message": "Not JSON."}]
    bad = Source.objects.create(key="bad", path="/bad.jsonl", state="failed", problems=problems)
    page = owner.get("/sources/").text
    assert "/bad.jsonl" in page and "Line 7: Not JSON." in page
    assert len(page) < 20_000
    owner.post("/sources/retry/", {"source": bad.pk})
    assert Source.objects.get(key="bad").state == "pending"


def test_projects_are_renamed_merged_and_excluded(owner):
    keep, other = (seed_claim(n, event("2020-10-06"), project=n).project for n in ("tide", "ebb"))
    assert "ebb" in owner.get(f"/names/projects/{keep.pk}/").text
    owner.post(f"/names/projects/{keep.pk}/", {"name": "Tides"})
    owner.post(f"/names/projects/{other.pk}/", {"into": keep.pk})
    owner.post(f"/sources/projects/{keep.pk}/exclude/", {"excluded": "yes"})
    assert Project.objects.get(name="Tides", excluded=True).claims.count() == 2


def test_subjects_are_merged_by_name(owner):
    seed_claim("Bombay is Mumbai.", subjects=("Bombay", "Mumbai"))
    url = f"/names/subjects/{Subject.objects.get(name='Bombay').pk}/"
    assert "no subject named" in owner.post(url, {"subject": "Pune"}).text
    owner.post(url, {"subject": "Mumbai"})
    assert Subject.objects.get().name == "Mumbai"


def test_settings_are_checked_and_saved(owner, settings):
    settings.MEMORYWEB_TZ = ""
    assert owner.post("/settings/", {"time_zone": "Mars"}).status_code == 400
    owner.post("/settings/", {"time_zone": "asia/tokyo", "week_start": 6, "date_order": "dmy"})
    assert (Preferences.load().time_zone, Preferences.load().week_start) == ("Asia/Tokyo", 6)
    settings.MEMORYWEB_TZ = "UTC"
    assert "overrides this setting" in owner.get("/settings/").text
