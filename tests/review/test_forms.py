"""The ruling forms and the hints around them."""

import json
from datetime import date

import pytest

from claims.models import Ruling, Run
from tests.factories import claim, say

HTMX = {"HX-Request": "true"}


def post(owner, found, **fields):
    return owner.post(f"/review/claims/{found.key}/ruling/", fields, headers=HTMX)


def as_opened(found, **changed):
    """What the form of a claim dated 2019 sends back."""
    dates = {"start": "2019", "first_start": "2019", "end": "", "first_end": ""}
    fields = {"verdict": "correct", "text": found.text, "kind": "event", "mood": "actual"}
    return fields | dates | changed


@pytest.fixture
def internship(db):
    say("I interned at a lab in 2019.", "2026-10-14")
    return claim("lab")


@pytest.mark.parametrize(
    ("changed", "text", "start", "verdict"),
    [
        (
            {"text": "The user interned at a lab in 2018."},
            "at a lab in 2018.",
            (2018, 1),
            "correct",
        ),
        (
            {"text": "The user interned at a zoo in 2019."},
            "at a zoo in 2019.",
            (2019, 1),
            "confirm",
        ),
        ({"start": "2018"}, "at a lab.", (2018, 1), "correct"),
        ({"start": "June 2019"}, "at a lab in 2019.", (2019, 6), "correct"),
    ],
)
def test_words_and_date_stay_in_step(owner, internship, changed, text, start, verdict):
    assert post(owner, internship, **as_opened(internship, **changed)).status_code == 200
    now = claim("interned")
    assert (now.text, now.start) == (f"The user interned {text}", date(*start, 1))
    assert now.verdict == verdict


@pytest.mark.parametrize(
    ("changed", "field", "cause"),
    [
        ({"start": "whenever"}, "start", "whenever"),
        ({"end": "31 February"}, "end", "31 February"),
        ({"text": " "}, "text", "cannot be empty"),
        ({"text": "a\0b"}, "text", "Null"),
        ({"kind": "habit"}, "kind", "no kind"),
        ({"verdict": ""}, "verdict", "no verdict"),
        ({"verdict": "split", "text1": "One.", "text2": ""}, "text2", "cannot be empty"),
    ],
)
def test_a_refusal_names_its_field_and_records_nothing(owner, internship, changed, field, cause):
    refused = post(owner, internship, **as_opened(internship, **changed))
    wrong = json.loads(refused["X-Field-Errors"])
    assert (refused.status_code, list(wrong), Ruling.objects.count()) == (400, [field], 0)
    assert cause in wrong[field] and cause in refused.text


@pytest.mark.parametrize(("typed", "shown"), [("March 2018", "Mar"), ("whenever", "whenever")])
def test_a_correction_is_previewed_as_it_is_typed(owner, internship, typed, shown):
    url = f"/review/claims/{internship.key}/preview/"
    assert shown in owner.post(url, as_opened(internship, start=typed)).text


@pytest.mark.parametrize("doing", ["cycled to work", "done yoga", "played chess"])
def test_each_part_of_a_split_is_dated_by_its_own_words(owner, internship, doing):
    parts = {"text1": internship.text, "text2": f"The user has {doing} since 2022."}
    post(owner, internship, verdict="split", **parts)
    assert (claim(doing).kind, claim(doing).start) == ("state", date(2022, 1, 1))


def test_the_links_of_an_undone_split_lead_to_the_whole(owner, internship):
    post(owner, internship, verdict="split", text1="The user interned.", text2="It was a lab.")
    part = claim("it was a lab").key
    owner.post(f"/review/rulings/{Ruling.objects.get().key}/undo/")
    history = owner.get("/review/history/").text
    assert part not in history and internship.key in history


def test_an_offer_to_generalise_shows_where_the_ruling_was_made(owner):
    for place in ("lab", "zoo", "bank", "farm"):
        say(f"I interned at a {place} in 2019.", "2026-10-14")
    pages = [post(owner, claim(place), verdict="reject").text for place in ("lab", "zoo", "bank")]
    assert ["Your rulings agree" in page for page in pages] == [False, False, True]


def test_the_hint_follows_the_backfill_and_its_rollback(owner, command, run_jobs, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "In 2019 the user interned at a lab."}\n')
    command("import", tmp_path / "in.jsonl")
    assert "run the backfill on claims" in owner.get("/review/").text
    owner.post("/review/backfill/", headers=HTMX)
    run_jobs()
    finished = owner.get("/review/backfill/", headers=HTMX).text
    assert 'id="drawing" hx-swap-oob' in finished and "The latest backfill (1 date)" in finished
    owner.post(f"/review/runs/{Run.objects.get().key}/", {"state": "rolled-back"})
    assert "can undo a rollback" in owner.get("/review/").text
