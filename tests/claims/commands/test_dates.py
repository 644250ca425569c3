import json

import pytest

from claims.extract.prose.vetoes import VETOES


def test_each_line_in_gives_one_line_out_even_a_bad_one(command):
    lines = [
        json.dumps({"text": "Rohan visited yesterday.", "said_at": "2026-10-14"}),
        "not json",
        json.dumps({"text": "I opened port 2019.", "said_at": "2026-10-14"}),
    ]
    ran = command("dates", stdin="\n".join(lines))
    dated, bad, dateless = map(json.loads, ran.out.splitlines())
    day = {"start": "2026-10-13", "end": "2026-10-13", "precision": "day"}
    assert dated["expressions"] == [{"cue": "yesterday", **day}]
    assert dated["anchor"].items() >= {**day, "basis": "stated", "kind": "event"}.items()
    assert "error" in bad
    assert (dateless["expressions"], dateless["anchor"]) == ([], None)
    assert ran.status == 1
    assert "line 2" in ran.err


def explained(command, text, **fields):
    line = json.dumps({"text": text, "said_at": "2026-10-14", **fields})
    return command("dates", stdin=line + "\n").json


@pytest.mark.parametrize("name", VETOES)
def test_a_phrase_that_dates_something_else_is_set_aside_with_its_reason(command, name):
    line = explained(command, VETOES[name].example)
    assert [each["why"] for each in line["set_aside"]] == [VETOES[name].reason]
    assert line["backfill"] is None


@pytest.mark.parametrize(
    ("text", "fields", "why"),
    [
        ("I swam on Monday.", {}, "A weekday is the nearest"),
        ("I swam on Monday.", {"said_at": None}, "that is not known"),
        ("I swam.", {}, "No time phrase"),
        ("I swam.", {"entry": True}, "Your journal tells of it"),
        ("Meera is my sister.", {}, "general fact"),
        ("I swam on 03/04/2026.", {}, "set a date order"),
        ("I swam on 3 March 2206.", {}, "none that go with its tense"),
    ],
)
def test_each_claim_says_why_it_has_its_date_or_none(command, text, fields, why):
    assert why in explained(command, text, **fields)["claims"][0]["why"]


def test_the_backfills_reading_is_shown_beside_the_anchor(command):
    line = explained(command, "The user will start at Monzo on 2027-02-01.")
    assert (line["anchor"]["rule"], line["backfill"]["rule"]) == ("iso-date", "scheduled-event")


def test_an_entry_needs_its_day(command):
    assert "needs its day" in explained(command, "Gym", entry=True, said_at=None)["error"]
