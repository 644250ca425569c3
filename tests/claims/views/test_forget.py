"""The pages that ask before forgetting, and the one that follows it."""

import pytest

from claims.models import Claim, Job, Project, Source
from tests.claims.views.showing import HTMX, link, words
from tests.factories import seed_claim


@pytest.fixture
def addresses(db):
    found = seed_claim("Sam sold the <kiln>.", project="tide")
    return {
        "claim": f"/forget/claims/{found.key}/",
        "source": f"/forget/sources/{Source.objects.get().pk}/",
        "project": f"/forget/projects/{Project.objects.get().pk}/",
    }


@pytest.mark.parametrize(
    ("what", "named", "back"),
    [
        ("claim", "Sam sold the <kiln>.", "/claims/c_"),
        ("source", "/example/seeded.jsonl", "/sources/files/"),
        ("project", "tide (/example/tide)", "/names/projects/"),
    ],
)
def test_opening_the_page_names_what_would_go_and_forgets_nothing(
    owner, addresses, what, named, back
):
    shown = owner.get(addresses[what]).text
    assert f"Forget this {what}? {named}" in words(shown) and "cannot be undone" in shown
    assert link(shown, "Keep it").startswith(back)
    assert Claim.objects.count() == 1 and not Job.objects.filter(kind="forget").exists()


def test_it_warns_that_a_file_which_waits_may_hold_the_same(owner, addresses):
    assert "still to be read" not in owner.get(addresses["claim"]).text
    Source.objects.create(key="new", path="/example/new.md")
    assert "1 file is still to be read" in owner.get(addresses["claim"]).text


def test_forgetting_a_merged_project_names_the_whole_that_would_go(owner, addresses):
    part = Project.objects.create(
        name="ebb", root="/example/ebb", merged_into=Project.objects.get()
    )
    assert "tide (/example/tide)" in owner.get(f"/forget/projects/{part.pk}/").text


@pytest.mark.parametrize(
    ("job", "heading", "polls"),
    [
        ({"state": "running", "done": 1, "total": 5}, "Removing it", True),
        ({"state": "running", "done": 5, "total": 5}, "Checking the store", True),
        ({"state": "cancelled"}, "It stopped before the end It was cancelled.", False),
        ({"state": "done"}, "All that you asked to forget is gone", False),
    ],
)
def test_it_is_called_gone_only_when_its_job_is_done(owner, job, heading, polls):
    Job.objects.create(kind="forget", **job)
    shown = owner.get("/forget/", headers=HTMX).text
    assert words(shown).startswith(heading) and ("hx-get" in shown) == polls


def test_an_earlier_failure_is_not_hidden_by_a_later_success_and_can_be_tried_again(owner):
    failed = Job.objects.create(kind="forget", state="failed", error="The disk is full.")
    Job.objects.create(kind="forget", state="done")
    assert "The disk is full." in owner.get("/forget/").text
    owner.post("/forget/")
    failed.refresh_from_db()
    assert failed.state == "queued"


@pytest.mark.parametrize("path", ["claims/c_0000000000000000", "sources/7", "projects/7"])
def test_what_does_not_exist_cannot_be_forgotten(owner, path):
    assert owner.post(f"/forget/{path}/").status_code == 404
    assert not Job.objects.exists()
