"""What an agent reads: each line's meaning, and the size of a reply."""

from datetime import date

import pytest
from django.db import OperationalError
from mcp.server.mcpserver.exceptions import ToolError

from claims.dating.anchor import Mood
from claims.dating.readings import Reading
from claims.errors import InputError
from claims.query.result import Answer, Coverage, Event, Passage, Result
from memoryweb.mcp import server, wording
from tests.claims.views.showing import hit, selection
from tests.factories import event, state

WEEK = selection().window
PLAN = event("2026-10-06", mood=Mood.PLANNED)


@pytest.mark.parametrize(
    ("fields", "notes"),
    [
        ({"said_on": date(2026, 10, 6)}, "undated; said on Tue 6 Oct 2026"),
        ({"project": "tide"}, "undated; said on an unknown day; project tide"),
        ({"anchor": PLAN}, "planned for Tue 6 Oct 2026; not known to have happened"),
        (
            {"anchor": PLAN, "status": "retired", "retired_as": "cancelled"},
            "planned for Tue 6 Oct 2026; cancelled",
        ),
    ],
)
def test_a_claim_carries_what_keeps_an_agent_from_misdating_it(fields, notes):
    assert wording.remembered([hit(**fields)]) == f"Remembered:\n- Sam called. ({notes}) [c_1]"


def test_a_long_claim_is_clipped_and_keeps_its_date_and_id():
    line = wording.remembered([hit("word\n" * 999, event("2026-10-06"))]).splitlines()[1]
    assert line.endswith("word… (happened on Tue 6 Oct 2026) [c_1]") and len(line) < 450


def test_a_page_of_a_listing_counts_the_whole_window_and_ends_with_its_cursor():
    began = hit(anchor=event("2026-10-06"), reading=Reading.BEGAN)
    held = hit("Sam rows.", state("2020-01-01"), reading=Reading.HELD)
    counts = {"by_reading": {"began": 7, "held": 2}, "by_day": {"2026-10-06": 4, "2026-10-07": 3}}
    coverage = Coverage(active=50, undated=11, admitted=9, returned=3, **counts)
    lines = wording.listing(
        Result(WEEK, coverage, (began, began, held), ("One\nwarning",), "3")
    ).splitlines()
    assert [line for line in lines if not line.startswith("- ")] == [
        "Window: 2026-10-05..2026-10-11 (origin: given)",
        "Began, by day: 2026-10-06 (4), 2026-10-07 (3)",
        "Began (7):",
        "Held (2):",
        "Shown: 3 of 9 admitted claims. 11 of the store's 50 are undated, and in no window.",
        "Note: One warning",
        'For the next page, call again with the same arguments and cursor="3".',
    ]


@pytest.mark.parametrize(("found", "label"), [(True, "Sessions"), (False, "Closest sessions")])
def test_an_answer_says_where_to_read_on_and_lists_only_what_it_does_not_cite(found, label):
    quoted = Passage("s1", "k1", None, "owner", "It leaks.")
    answer = Answer(
        "It leaks. [c_1]", ("c_1",), found=found, sessions=("s1", "s2"), passages=(quoted, quoted)
    )
    result = Result(None, Coverage(), (hit(), hit("Ana rows.", id="c_2")), answer=answer)
    assert wording.answer(result).splitlines()[:-1] == [
        "It leaks. [c_1]",
        f"{label}: s1, s2",
        "Turns, for `read_around`: [k1]",
        "Other evidence:",
        "- Ana rows. (undated; said on an unknown day) [c_2]",
    ]


def test_a_window_that_was_worked_out_names_the_claim_that_it_rests_on():
    moved = Event("the week after I moved", "found", hit("Sam moved.", event("2026-10-04")))
    told = wording.answer(Result(WEEK, Coverage(), (), event=moved))
    assert told.splitlines()[1] == "It rests on: Sam moved. (happened on Sun 4 Oct 2026) [c_1]"


@pytest.mark.parametrize("line", ["A line of a report.\n", "One endless line. "])
def test_the_last_resort_keeps_as_much_as_fits_and_says_that_it_cut(line):
    assert wording.bounded(fitting := (line * 999)[: wording.LONGEST]) == fitting
    kept, _, notice = wording.bounded(line * 999).rpartition("\n")
    assert wording.LONGEST - 200 < len(kept) + len(notice) < wording.LONGEST
    assert notice.startswith("The rest is left out") and (
        "\n" not in line or kept.endswith("report.")
    )


@pytest.fixture
def guarded(monkeypatch):
    monkeypatch.setattr(
        server, "connection", type("Connection", (), {"close": staticmethod(tuple)})
    )
    return lambda tool: server._guarded(tool)()


def test_a_reply_stays_within_its_size_once_its_controls_are_spelt_out(guarded):
    told = guarded(lambda: "\u202e\n" * 7000)
    assert told.startswith("\\u202e\n") and len(told) <= wording.LONGEST


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (InputError("\x1b" + "x" * 5000), "\\u001bxxx"),
        (OperationalError("locked"), "The store cannot be used: locked"),
    ],
)
def test_a_failure_reaches_the_agent_as_a_short_tool_error(guarded, error, told):
    def fail():
        raise error

    with pytest.raises(ToolError) as raised:
        guarded(fail)
    assert str(raised.value).startswith(told) and len(str(raised.value)) < 1100
