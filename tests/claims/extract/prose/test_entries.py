"""The `entry` basis, from a note on disk to the timeline and the owner's word on it."""

from datetime import date

import pytest

from claims.dating.conventions import Conventions
from claims.dating.explaining import explain
from claims.extract.prose.entries import BACKGROUND
from claims.extract.rules import extract
from claims.ingest.pipeline import ingest
from claims.ingest.redate import redate
from claims.models import Claim, Folder, Source
from claims.models import Turn as StoredTurn
from claims.models.overrides import Override
from claims.sources.turns import Entry, Role, Turn, Voice
from review.strata import count_strata, unreviewed
from tests.claims.extract.prose.notation import outline, read
from tests.factories import claim, readings

DAY = "2025-03-11"


def note(folder, name, text):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text)
    ingest([folder / name])
    return folder / name


@pytest.mark.parametrize("name", BACKGROUND)
def test_background_is_a_claim_with_no_date(name):
    assert {outline(each) for each in read(BACKGROUND[name].example, "entry")} == {"-"}


@pytest.mark.parametrize(
    ("text", "days", "rule"),
    [
        ("Repainted the hall", (10, 16), "entry-act"),
        ("Lunch with Sam", (10, 16), "entry-fragment"),
        ("- [x] send the invoice", (10, 16), "entry-task"),
        ("The boiler broke.", (10, 16), "entry-happening"),
        ("Yesterday I swam.", (10, 16), "entry-day"),
        ("On Tuesday I swam.", (11, 11), "weekday"),
        ("On Sunday I swam.", (16, 16), "weekday"),
        ("Last Sunday I swam.", (9, 9), "last-named"),
        ("Monday: workshop in Leeds", (10, 10), "weekday"),
        ("On Sunday I will swim.", (23, 23), "weekday"),
        ("Next week I will swim.", (17, 23), "next-period"),
        ("Tomorrow I will swim.", None, None),
    ],
)
def test_a_weeks_note_dates_no_closer_than_it_can(text, days, rule):
    week = Entry(date(2025, 3, 10), date(2025, 3, 16))
    turn = Turn("k", "s", "1", Role.OWNER, text, week.last, voice=Voice.JOURNAL, entry=week)
    (anchor,) = (found.placement.anchor for found in extract([turn], Conventions()))
    assert (anchor and (anchor.start.day, anchor.end.day), anchor and anchor.rule) == (days, rule)


@pytest.mark.django_db
def test_each_kind_of_line_has_its_stratum_and_its_reason(tmp_path):
    note(tmp_path, f"{DAY}.md", "- Fixed the tap\n- Lunch with Sam\n- [x] send the invoice\n")
    assert sorted(count_strata(unreviewed(None))) == [
        ("entry", rule, "day") for rule in ("entry-act", "entry-fragment", "entry-task")
    ]
    assert "ticked off under this date" in explain(claim("invoice").anchor)


@pytest.mark.django_db
def test_the_same_line_on_two_days_is_two_events(tmp_path):
    note(tmp_path, "log.md", "## 2025-03-11\n\nGym\n\n## 2025-03-12\n\nGym\n")
    assert readings("2025-03-10..2025-03-16", "gym") == ["began", "began"]


def test_a_folder_can_be_switched_off_and_on(owner, tmp_path):
    root = tmp_path.resolve()
    note(root / "books", f"{DAY}.md", "Sailed to Troy\n\nI swam today.\n\nBuilt a horse")
    note(root / "books-and-diary", f"{DAY}.md", "Fixed the tap")
    confirm = {"verdict": "confirm"}
    owner.post(f"/review/claims/{claim('horse').key}/ruling/", confirm)
    folder = Folder.objects.create(path=str(root / "books"))

    def switch(on):
        fields = {"folder": folder.pk, "on": on}
        page = owner.post("/review/entries/", fields, headers={"HX-Request": "true"})
        dated = [word for word in ("troy", "swam", "horse", "tap") if readings(DAY, word)]
        return dated, "Switch on" in page.text

    assert switch("") == (["swam", "horse", "tap"], True)
    note(root / "books", "2025-03-12.md", "Burned the city")
    assert claim("burned").anchor is None
    assert switch("1") == (["troy", "swam", "horse", "tap"], False)
    assert owner.post("/review/entries/", {"folder": folder.pk + 1}).status_code == 404


def test_the_whole_basis_can_be_rolled_back_and_brought_back(owner, tmp_path):
    note(tmp_path, f"{DAY}.md", "- Fixed the tap\n- Lunch with Sam\n- I swam today\n")
    assert "Roll back all entry dates" in owner.get("/review/verdict/").text
    owner.post("/review/rules/roll-back/", {"basis": "entry", "rule": "*"})
    assert list(Claim.objects.exclude(basis="").values_list("text", flat=True)) == [
        "The user swam."
    ]
    assert "the basis entry are left undated" in owner.get("/review/verdict/").text
    owner.post(f"/review/overrides/{Override.objects.get().key}/undo/")
    assert readings(DAY) == ["began"] * 3


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("name", "text", "dated"),
    [
        (f"{DAY}.md", "Fixed the tap", True),
        ("log.md", f"## {DAY}\n\nFixed the tap\n\n## 2025-03-12\n\nSwam", True),
        ("essay.md", f"---\ndate: {DAY}\n---\nFixed the tap", False),
    ],
)
def test_an_old_note_whose_file_is_gone_is_an_entry_only_if_it_shows(tmp_path, name, text, dated):
    note(tmp_path, name, text).unlink()
    StoredTurn.objects.update(entry_first=None, entry_last=None, digest="of the old text")
    redate()
    assert readings(DAY, "tap") == []
    Source.objects.update(reading=0)
    redate()
    assert readings(DAY, "tap") == ["began"] * dated
    Source.objects.update(reading=99)
    redate()
    assert readings(DAY, "tap") == ["began"] * dated
