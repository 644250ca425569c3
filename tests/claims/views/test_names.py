"""The pages that list, rename and merge projects and subjects."""

import re

import pytest

from claims.consolidate.rebuild import consolidate
from claims.models import Project, Subject
from claims.views.sources import names
from tests.claims.views.showing import link, words
from tests.factories import seed_mention


@pytest.fixture
def named(db):
    seed_mention("Ana met Bo.", None, subjects=("Ana", "Bo"), project="Yard")
    seed_mention("Bo met Anatol.", None, subjects=("Bo", "Anatol"), project="tide")
    seed_mention("Bo rowed.", None, subjects=("Bo",), project="tide")
    consolidate()
    projects = {p.name: f"/names/projects/{p.pk}/" for p in Project.objects.all()}
    return projects | {s.name: f"/names/subjects/{s.pk}/" for s in Subject.objects.all()}


def test_projects_are_listed_by_name_and_subjects_by_their_claims(owner, named):
    shown = words(owner.get("/names/").text)
    assert "tide /example/tide 2 claims Yard /example/Yard 1 claim" in shown
    assert "Bo 3 claims Ana 1 claim Anatol 1 claim" in shown


def test_the_next_page_keeps_the_search_and_drops_the_notice(owner, named, monkeypatch):
    monkeypatch.setattr(names, "PAGE_OF_SUBJECTS", 1)
    first = owner.get("/names/?text=ANA&done=merged").text
    second = owner.get(f"/names/{link(first, 'Next')}")
    assert [subject.name for subject in second.context["listed"]] == ["Anatol"]
    assert "Merged." in first and "Merged." not in second.text


def test_a_merged_subject_is_suggested_by_either_name_and_lists_both(owner, named):
    assert owner.post(named["Anatol"], {"subject": "bo"}).url == "/names/?done=merged"
    suggested = owner.get("/names/suggestions/", {"subject": "natol"}).text
    assert re.findall(r'value="(\w+)"', suggested) == ["Bo"]
    assert sorted(re.findall(r"“(\w+)”", owner.get(named["Bo"]).text)) == ["Anatol", "Bo"]


def test_a_merged_projects_page_leads_to_the_one_that_has_its_claims(owner, named):
    owner.post(named["Yard"], {"into": Project.objects.get(name="tide").pk})
    assert owner.get(named["Yard"]).url == named["tide"]
    kept = owner.get(named["tide"]).text
    assert "/example/tide, /example/Yard" in kept and "Merge into" not in kept
    assert owner.get(link(kept, "See its claims")).context["count"] == 3


@pytest.mark.parametrize(
    ("name", "fields", "status", "cause"),
    [
        ("Ana", {"name": "Bo"}, 409, "already called 'Bo': merge the two"),
        ("Ana", {"name": "  "}, 400, "Give a name."),
        ("Ana", {"subject": "Ana"}, 400, "cannot be merged with itself"),
        ("tide", {"into": "99999"}, 400, "Choose the project"),
        ("tide", {"name": "x" * 999}, 400, "at most"),
    ],
)
def test_a_refusal_stands_beside_its_field_and_changes_nothing(
    owner, named, name, fields, status, cause
):
    answer = owner.post(named[name], fields)
    [(field, typed)] = fields.items()
    assert answer.status_code == status
    assert cause in words(re.search(f'id="{field}_error".*', answer.text)[0].partition(">")[2])
    assert field == "into" or f'value="{typed}"' in answer.text
    assert {each.name for model in (Project, Subject) for each in model.objects.all()} == set(named)


@pytest.mark.parametrize("path", ["projects/7", "subjects/7", f"projects/{10**30}"])
def test_one_that_is_gone_is_not_found(owner, path):
    assert owner.get(f"/names/{path}/").status_code == 404
