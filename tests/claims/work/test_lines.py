"""The rules that read one reply, prompt or name. They need no store."""

import pytest

from claims.work.telling.branches import branch_words, is_topic, tickets_in
from claims.work.telling.plans import heading_of
from claims.work.telling.prompts import offer_in, requests
from claims.work.telling.replies import deeds as reading
from claims.work.telling.replies.findings import findings
from claims.work.telling.replies.outline import outline
from claims.work.telling.wording import closed, plain, shortened


def deeds(reply):
    return [said.text for said in reading.deeds(outline(reply))]


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        ("Perfect! I've successfully written a frost parser.", ["Wrote a frost parser"]),
        ("Done — switched the gauge to millimetres.", ["Switched the gauge to millimetres"]),
        (
            "The seed importer has been rewritten to stream.",
            ["Rewrote the seed importer to stream"],
        ),
        ("All screenshot tests are now passing.", ["Fixed the screenshot tests"]),
        ("The pump timer now survives a restart.", ["The pump timer now survives a restart"]),
        ("I've added a font step that will:\n```\nx\n```", ["Added a font step"]),
        (
            "The seed form now:\n- Loads the region first",
            ["The seed form now loads the region first"],
        ),
        ("**`docs/a/SOIL.md`** — Added a compost recipe", ["`SOIL.md`: added a compost recipe"]),
        ("**`src/a/soil.py`** — Added a compost recipe", ["Added a compost recipe"]),
    ],
)
def test_a_deed_is_told_whole_and_without_its_speaker(reply, told):
    assert deeds(reply) == told


@pytest.mark.parametrize(
    "reply",
    [
        "All tests pass. Here's a summary of the changes:",
        "- Added `os` import",
        "## Next steps\n- Added rain gauges to every bed",
        "## Phase 2\n- Top row: added / removed, a shared gauge partial",
        "1. **Combined Bed Pages** (several beds at once):",
        "Cached rows are reused between frost checks.",
        "Each field is resolved independently through the cascade.",
        "I already added the frost parser yesterday.",
        "The start page will now show:\n```\nWelcome\n```",
        "The start page now displays at the bottom:\n```\nWelcome\n```",
        "It now handles frost and rain alike.",
        "You can now water the beds remotely.",
        "Set the pump timeout to five seconds.",
        "```\nAdded a frost parser\n```\n> Added a rain parser\n\n| Added a snow parser |",
        "`★ Insight ─────────`\nThe frost parser now streams.\n`─────────────`",
    ],
)
def test_what_is_no_deed(reply):
    assert deeds(reply) == []


def test_a_deed_knows_its_place_in_the_reply():
    reply = "Changes:\n- Renamed the pump logger\n- Moved frost warnings into the morning digest"
    for said in reading.deeds(outline(reply)):
        assert reply[slice(*said.span)] == f"- {said.text}"
    assert len(deeds(reply)) == 2


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        ("## Root Cause\nThe sowing table assumes northern seasons.", True),
        ("**Bug:** The sowing table assumes northern seasons.", True),
        ("The crash was caused by an empty seed packet list.", True),
        ("The crash is probably caused by an empty seed packet list.", False),
        ("## Options\nThe problem is that pumps share one timer file.", False),
        ("## Root cause\nThe nightly sowing job does, in order:\n1. Reads", False),
    ],
)
def test_a_cause_is_a_finding_and_a_guess_is_not(reply, found):
    assert any(findings(outline(reply))) == found


@pytest.mark.parametrize(
    ("text", "most", "shorter"),
    [
        ("Added a frost map to the page, which shows each bed", 8, "Added a frost map to the page"),
        ("Added a map (drawn by hand last spring) to the page", 6, "Added a map to the page"),
        ('Renamed the flag to "dry, so that nothing is watered at all"', 8, ""),
        ("Waters every bed in the orchard unless the soil is frozen", 8, ""),
    ],
)
def test_a_sentence_ends_early_only_where_it_stays_whole(text, most, shorter):
    assert shortened(text, most) == shorter


def test_markup_goes_and_quotations_stay():
    marked = '✅ **Moved** "Run 🚀" in [ci.yml](.github/ci.yml) and `a/b/c/pump.py:12` (lines 3-9)'
    assert plain(marked) == 'Moved "Run 🚀" in ci.yml and `pump.py`'
    assert plain("see `*args` and http://host:8080/a/b/c.html") == (
        "see `*args` and http://host:8080/a/b/c.html"
    )
    assert closed("The page works like this:") == ""


@pytest.mark.parametrize(
    ("prompt", "title", "is_task"),
    [
        ("ok, can you please add a frost map?", "Add a frost map", True),
        ("The map is stale, could we cache the tiles", "Cache the tiles", True),
        (
            "Make --list the default. Its help says:\n\nDelete old rows.",
            "Make --list the default",
            True,
        ),
        ("Write a frost report with:\n\n- a map\n- a table", "Write a frost report", True),
        ("Add a pump check that will:\n\n- ring the bell", "Add a pump check", True),
        ("Fix date parsing:\n\n- leap years", "Fix date parsing", True),
        ("please port this to the pump driver", "Port this to the pump driver", False),
        ("why is the frost job so slow?", "Why is the frost job so slow?", False),
    ],
)
def test_a_request_keeps_the_owners_words(prompt, title, is_task):
    best = requests(prompt)[0]
    assert (best.text, best.is_task) == (title, is_task)


@pytest.mark.parametrize("prompt", ["yes", "redo it", "commit and push", "[12:01 ~/x] make lint"])
def test_steering_is_no_request(prompt):
    assert requests(prompt) == []


def test_an_offer_ends_before_its_alternative():
    offer = offer_in(outline("Two are left.\nWant me to add the rain gauges, or leave it?"))
    assert (offer.text, offer.is_task) == ("Add the rain gauges", True)


@pytest.mark.parametrize(
    ("plan", "heading"),
    [
        ("# Plan: Offline seed catalogue\n## Context", "Offline seed catalogue"),
        ("## Frost alerts - Implementation Plan", "Frost alerts"),
        ("## Refactoring Plan\n### Phase 1", ""),
        ("1. Cache it", ""),
    ],
)
def test_a_plans_heading(plan, heading):
    assert heading_of(plan) == heading


def test_branches():
    assert [is_topic(b) for b in ("main", "next", "release/2.1", "ada", "ada/figs")] == [
        *[False] * 4,
        True,
    ]
    assert branch_words("ada/BED-412-frost-alerts") == "frost alerts"
    names = ("ada/bed-412-frost", "fix-2-bugs", "utf-8-names", "BED-412: Frost", "top-10 beds")
    assert [tickets_in(name) for name in names] == [["BED-412"], [], [], ["BED-412"], []]
