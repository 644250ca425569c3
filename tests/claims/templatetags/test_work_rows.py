"""A piece of work as a row."""

from datetime import date

import pytest
from django.template.loader import render_to_string

from claims.templatetags.work_rows import clock, piece_row, piece_rows
from claims.work.pieces import Point, State
from tests.claims.views.showing import link, piece, selection, words

DAY = date(2026, 10, 6)
DONE = Point("Primed it", DAY, ("c_1",), "s1", "k1")
LEFT = Point("Test it", DAY, ("c_2",), "s1", "k2")


def row(shown, during="2026-W41", name_agents=False, elsewhere=False):
    return piece_row(shown, selection(during), name_agents, elsewhere)


@pytest.mark.parametrize(
    ("during", "days", "shown"),
    [
        ("2026-10-06", [6], ""),
        ("2026-W41", [6], "Tue"),
        ("2026-W41", [6, 7], "Tue, Wed"),
        ("2026-W41", [6, 7, 8], "Tue–Thu"),
        ("2026-W41", [5, 7, 8], "Mon, Wed, Thu"),
        ("2026-10", [6], "6 Oct"),
        ("2026-10", [6, 20], "6–20 Oct"),
        ("2025..2026-10-07", [6], "6 Oct 2026"),
    ],
)
def test_its_days_are_as_short_as_the_window_allows(during, days, shown):
    assert row(piece(*days), during).days == shown


def test_away_from_its_week_it_has_its_date_its_project_and_what_is_left():
    earlier = row(piece(points=(DONE,), open=(LEFT,)), "2027-W02", elsewhere=True)
    assert (earlier.days, earlier.badges[0], earlier.lead) == (
        "6 Oct 2026",
        ("", "tide"),
        "Test it",
    )
    assert row(piece(points=(DONE,), open=(LEFT,))).lead == "Primed it"


@pytest.mark.parametrize(
    ("fields", "badges"),
    [
        ({}, []),
        ({"state": State.MERGED}, ["merged"]),
        ({"open": (LEFT, LEFT)}, ["2 left"]),
        ({"state": State.UNFINISHED, "open": (LEFT,)}, ["unfinished"]),
        ({"title_by": "owner", "hidden": True}, ["hidden"]),
        (
            {"title_by": "owner", "points": (Point("Dug", DAY, written_by="qwen"),)},
            ["worded by a model"],
        ),
    ],
)
def test_its_badges_say_only_what_is_out_of_the_ordinary(fields, badges):
    assert [word for _, word in row(piece(**fields)).badges] == badges


def test_a_point_opens_its_claim_and_any_other_leads_to_its_turn():
    bare = Point("Read the <log>", DAY, (), "s2", "k3")
    points = row(piece(points=(DONE, bare), open=(LEFT,))).points
    assert [link(points, name) for name in ("Primed", "Read the <log>", "still open Test")] == [
        "/claims/c_1/",
        "/sessions/s2/?turn=k3#t-k3",
        "/sessions/s1/?turn=k2#t-k2",
    ]


def test_its_links_are_web_addresses_five_sessions_and_its_page():
    addresses = ("https://github.com/acme/tide/pull/7", "javascript:alert(1)", "file:///etc/hosts")
    shown = piece(links=addresses, branch="<b>drip", sessions=tuple("abcdefg"), folded=2)
    links = row(shown).links
    assert words(links) == "#7 <b>drip Session 1Session 2Session 3Session 4Session 52 more points"
    assert (link(links, "#7"), link(links, "2 more")) == (addresses[0], "/work/w_1/")


def test_in_a_long_list_a_slight_piece_shows_its_title_alone():
    def leads(count):
        pieces = [
            piece(points=(DONE,), minutes=minutes) for minutes in (16, 15, *[0] * (count - 2))
        ]
        return [each.lead for each in piece_rows(pieces, selection())["rows"][:3]]

    assert leads(10) == ["Primed it"] * 3
    assert leads(11) == ["Primed it", "", "Primed it"]  # commits alone have no time


def test_a_title_from_a_transcript_stays_text():
    shown = piece(title='Fix "<img src=x>" in `a<b`', points=(Point("<script>", DAY),), minutes=65)
    html = render_to_string("claims/work/row.html", piece_rows([shown], selection()))
    assert "<img" not in html and "<script" not in html and "<code>a&lt;b</code>" in html
    assert "Tue 1 h 5 min" in words(html)


def test_the_plots_hours_are_not_a_time_of_day():
    assert [clock(minutes) for minutes in (5, 60, 1505)] == ["0:05", "1:00", "25:05"]
