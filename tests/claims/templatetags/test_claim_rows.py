"""A claim as a row: its words, its warnings, its date and its bar."""

import re
from dataclasses import replace
from datetime import date

import pytest

from claims.dating.anchor import Kind, Mood
from claims.templatetags.claim_rows import claim_rows, project_rows
from claims.views.timeline.days import Day, SessionDay
from tests.claims.views.showing import TODAY, hit, link, selection, words
from tests.factories import event, state

TEN_DAYS = selection("2026-10-01..2026-10-10").window


@pytest.mark.parametrize(
    ("anchor", "fields", "badges"),
    [
        (event("2026-10-06"), {}, []),
        (event("2026-10-13", mood=Mood.PLANNED), {}, ["unconfirmed"]),
        (event("2026-10-14", mood=Mood.PLANNED), {}, []),
        (
            event("2026-10-06", mood=Mood.PLANNED),
            {"status": "retired", "retired_as": "cancelled"},
            ["cancelled"],
        ),
        (
            state("2026-01-01"),
            {"status": "retired", "verdict": "correct"},
            ["retired", "corrected"],
        ),
        (None, {"verdict": "reject"}, ["date rejected"]),
    ],
)
def test_a_row_says_what_a_reader_must_know(anchor, fields, badges):
    row = claim_rows([hit(anchor=anchor, **fields)], TODAY)
    assert re.findall(r'class="badge[^>]*>([^<]+)', row) == badges


def test_a_row_has_its_date_and_project_unless_its_heading_says_them():
    met = hit(anchor=event("2026-10-06"), project="<tide>")
    assert words(claim_rows([met], TODAY)) == "Sam called. happened on Tue 6 Oct 2026 · <tide>"
    assert words(claim_rows([met], TODAY, under_day=True)) == "Sam called."
    began = met._replace(anchor=state("2026-10-06"))
    assert (
        words(claim_rows([began], TODAY, under_day=True))
        == "Sam called. has held since Tue 6 Oct 2026"
    )


def test_an_undated_row_gives_the_day_on_which_it_was_said_as_such():
    rows = claim_rows([hit(said_on=date(2026, 10, 6)), hit()], TODAY)
    assert words(rows) == "Sam called. undated, said on Tue 6 Oct 2026 Sam called. undated"


def test_a_row_is_in_the_owners_words_and_they_stay_text():
    said = hit("The user fixed the <tap> in `a&b`.", quote="Fixed the <tap> in `a&b`")
    row = claim_rows([said], TODAY, under_day=True)
    assert "Fixed the &lt;tap&gt; in " in row and "a&amp;b" in row
    assert link(row, "Fixed") == "/claims/c_1/"


def closed(anchor, sure_until, end):
    return replace(anchor, sure_until=date(2026, 10, sure_until), end=date(2026, 10, end))


@pytest.mark.parametrize(
    ("anchor", "stretches"),
    [
        (event("2026-10-03", "2026-10-04"), {"maybe": (20, 20)}),
        (state("2020-01-01"), {"maybe": (0, 100), "sure": (0, 100)}),
        (state("2026-10-02", "2026-10-06"), {"maybe": (10, 90), "sure": (50, 50)}),
        (state("2026-10-01", "2026-10-31"), {"maybe": (0, 100)}),
        (closed(state("2020-01-01"), 2, 7), {"maybe": (0, 70), "sure": (0, 20)}),
        (
            replace(closed(state("2026-10-09"), 12, 12), kind=Kind.SPAN, mood=Mood.PLANNED),
            {"maybe": (80, 20)},
        ),
    ],
)
def test_the_bar_is_solid_only_where_the_claim_surely_held(anchor, stretches):
    row = claim_rows([hit(anchor=anchor)], TODAY, TEN_DAYS)
    drawn = re.findall(r'class="(maybe|sure)" x="(\d+)\.0%" width="(\d+)\.0%"', row)
    assert {name: (int(x), int(width)) for name, x, width in drawn} == stretches
    assert row.count("<line") == 9


@pytest.mark.parametrize(
    ("during", "mood"),
    [("2026-10-06", Mood.ACTUAL), ("2026-10..", Mood.ACTUAL), ("2026-10", Mood.NEGATED)],
)
def test_there_is_no_bar_for_one_day_an_open_window_or_what_did_not_happen(during, mood):
    assert "<svg" not in claim_rows(
        [hit(anchor=event("2026-10-06", mood=mood))], TODAY, selection(during).window
    )


def test_a_days_sessions_are_folded_under_their_project_and_a_short_note_is_not():
    day = event("2026-10-06")
    changed = hit("The agent changed api.py in <tide>.", day, topic="files", project="<tide>")
    coding = SessionDay("k", "s 1", "Mend `<api>`", "1 claim", [changed])
    note = SessionDay("n", "diary", "", "1 claim", [hit(anchor=day)])
    its = Day(day.start, [("<tide>", [coding]), ("", [note])])
    html = project_rows(its, selection(), {"<tide>": "hue-3"}, unfolded=False)
    assert words(html) == (
        "<tide> Mend <api> 1 claim Files Changed api.py Read it all Notes and chats Sam called."
    )
    assert (html.count("<details"), html.count("hue-3"), " open" in html) == (1, 1, False)
    assert link(html, "Read it all") == "/sessions/s%201/"
    assert link(html, "<tide>").endswith("&project=%3Ctide%3E")
    assert 'id="s-k" open' in project_rows(its, selection(), {}, unfolded=True)
