"""Fitting someone's sentence to a report without changing what it says."""

import random

import pytest

from claims.work.telling.prompts import agrees, offer_in, requests
from claims.work.telling.replies.outline import outline
from claims.work.telling.wording import as_title, capital, closed, in_words, lower, plain, shortened

LONG = "for every bed in the orchard, the walled garden, the vineyard and the two old greenhouses"


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("Fixed https://github.com/acme/orchard/pull/12/files", "Fixed #12"),
        (
            "PR #12 (sync) — https://github.com/acme/orchard/pull/12 — waits",
            "PR #12 (sync) — waits",
        ),
        ("PR #1: https://github.com/acme/orchard/pull/12", "PR #1: #12"),
        ("Moved `src/beds/north/map.py`", "Moved `map.py`"),
        ("Added `.github/actions/sync/action.yml`", "Added `sync/action.yml`"),
        ("Kept docs/soil.md and and/or", "Kept docs/soil.md and and/or"),
        ("Changed pump.py:12-14 on line 12", "Changed pump.py"),
        ("Waters at 06:30 on port 8080", "Waters at 06:30 on port 8080"),
        ("Shows *all* of `a * b`", "Shows all of `a * b`"),
        ("Ready 🚀 (was ❌ before)", "Ready"),
        ("![map](a.png) of\tthe\x00 beds", "map of the beds"),
    ],
)
def test_plain_text(marked, text):
    assert plain(marked) == text


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Draw the frost map", "Draw the frost map"),
        (
            f"Draw a frost map of the hills before sending alerts {LONG}",
            "Draw a frost map of the hills",
        ),
        ("Draw the frost contours & " + "send more alerts " * 6, "Draw the frost contours"),
        (
            f'Added a "Frost (beta)" section (short) explaining alerts {LONG}',
            'Added a "Frost (beta)" section',
        ),
        (
            f"Read the rules from the guide rather than when guessing {LONG}",
            "Read the rules from the guide",
        ),
        ("Water " + "every single bed " * 9 + "daily", ""),
    ],
)
def test_a_title_may_go_without_its_purpose(text, title):
    assert as_title(text) == title


def test_a_bracket_in_a_quotation_or_in_code_stays():
    text = 'Renamed "Frost (beta)" and `draw (all)` (twice) for now'
    assert shortened(text, 8) == 'Renamed "Frost (beta)" and `draw (all)` for now'


def test_whatever_is_shortened_is_a_beginning_of_what_was_said():
    pick = random.Random(4).choices
    pool = ["frost", "map", "the", "beds,", "which", "because", "`a b`", '"so that x"', "—", "to"]
    for _ in range(300):
        text = " ".join(pick(pool, k=14))
        shorter = shortened(text, 8)
        assert text.startswith(shorter) and len(shorter.split()) <= 8
        assert shorter.count("`") % 2 == shorter.count('"') % 2 == 0


@pytest.mark.parametrize(
    ("sentence", "whole"),
    [
        ("Added a frost map!", "Added a frost map"),
        ("Updated the frost guide with the following sections:", "Updated the frost guide"),
        ("Added a frost section covering:", "Added a frost section"),
        ("Moved the frost map, so the page shows:", "Moved the frost map"),
        ("The message will now show:", ""),
    ],
)
def test_a_sentence_that_leads_into_a_list_ends_before_it(sentence, whole):
    assert closed(sentence) == whole


@pytest.mark.parametrize("name", ["go-git is used", "iOS builds", "`pump` runs", "API keys"])
def test_a_name_keeps_its_case(name):
    assert capital(name) == lower(name) == name


def test_the_words_of_a_sentence_leave_out_the_names_in_it():
    text = "Moved `a b` and drawMap from map_tiles to src/beds, twice"
    assert in_words(text).split() == ["Moved", "and", "from", "to", "twice"]


@pytest.mark.parametrize(
    ("prompt", "request_"),
    [
        ("I'd like you to add a frost map for me, thanks", "Add a frost map"),
        (
            "write notes for the frost release I'm planning to do",
            "Write notes for the frost release",
        ),
        ("read the notes and then add a frost map", "Add a frost map"),
        ("help me build a seed catalogue", "Build a seed catalogue"),
        ("Update @docs/soil.md with clay tips", "Update docs/soil.md with clay tips"),
        ("add a frost map, and let me know how it looks", "Add a frost map"),
        ("Nice work. Next, export the harvest weights.", "Export the harvest weights"),
        (
            f"add a frost map to the start page and then remove the old one {LONG}",
            "Add a frost map to the start page",
        ),
    ],
)
def test_a_request_is_found_among_courtesies(prompt, request_):
    best = requests(prompt)[0]
    assert (best.text, best.is_task) == (request_, True)


@pytest.mark.parametrize(
    "prompt",
    [
        "Be concise about the frost map",
        "Keep your answer on frost under 500 words",
        "Think hard about frost pockets",
        "Return only the frost table",
        "ask a subagent about frost pockets",
        "do 6, 7 and 8",
        "implement suggestion 4 for frost",
        "build that action",
        "thoughts on https://example.org/discussions/7",
    ],
)
def test_how_to_work_and_what_is_only_pointed_at_are_no_request(prompt):
    assert requests(prompt) == []


@pytest.mark.parametrize(
    "prompt",
    [
        "add 3 frost sensors",
        "fix 404 errors on the frost page",
        "add subagent logs to the frost page",
        "limit frost notes to 200 words",
    ],
)
def test_such_words_may_be_part_of_the_work(prompt):
    assert requests(prompt)[0].is_task


def test_what_follows_a_pasted_log_is_no_task_of_the_owners():
    prompt = "it says:\n\nDelete the stale frost records"
    assert not any(asked.is_task for asked in requests(prompt))


@pytest.mark.parametrize(
    ("prompt", "does"),
    [("yes please", True), ("Go ahead!", True), ("ok but first move the whole pump house", False)],
)
def test_agreeing(prompt, does):
    assert agrees(prompt) == does


def test_an_or_within_an_offer_is_no_alternative():
    offer = offer_in(outline("Want me to skip the tests when rain or hail is missing?"))
    assert offer.text == "Skip the tests when rain or hail is missing"


def test_only_a_closing_offer_counts():
    offer = "Want me to add rain gauges?"
    assert offer_in(outline(f"Done. {offer}")).text == "Add rain gauges"
    assert offer_in(outline(f"{offer} I did. It works. All is well.")) is None


def test_a_title_that_is_cut_short_ends_in_no_colon():
    assert as_title(f"Builds a sowing map: before spring it scans {LONG}") == "Builds a sowing map"
