"""Joining the parts of several sessions into pieces, and showing one. No store is needed."""

from datetime import date, timedelta

import pytest

from claims.work.markdown import link_name, report_markdown
from claims.work.minutes import active_spans, describe_minutes, minutes_by_day
from claims.work.report import Report
from tests.claims.extract.coding.episodes import START, agent, bash, edit, owner
from tests.claims.work.telling.told import (
    commit,
    parts,
    piece,
    pieces_of,
    plan,
    propose,
    read,
    signal,
    window,
)

FIGS = signal("branch", "ada/figs")
CROPS = [
    "apple",
    "pear",
    "quince",
    "medlar",
    "damson",
    "cherry",
    "walnut",
    "hazel",
    "almond",
    "peach",
    "apricot",
    "mulberry",
]


def session(name, day, *turns):
    return parts(*turns, session=name, start=START + timedelta(days=day))


def made(subject):
    return owner("go"), edit("a.py"), commit(subject)


def joined(*sessions, **how):
    return pieces_of([part for its in sessions for part in its], **how)


def together(first, later, days):
    return len(joined(session("a", 0, *first), session("b", days, *later))) == 1


def texts(points):
    return [point.text for point in points]


@pytest.mark.parametrize(
    ("first", "later", "within"),
    [
        ((FIGS, *made("Add the fig table")), (FIGS, *made("Sort by ripeness")), 21),
        (made("Add the fig table"), made("Add the fig table"), 30),
        (made("BED-4: Add the fig table"), made("BED-4: Sort by ripeness"), 60),
        ((plan("# Offline seeds", accepted=False),), (plan("# Offline seeds"), edit()), 21),
    ],
)
def test_a_name_joins_work_only_for_a_while(first, later, within):
    assert together(first, later, within)
    assert not together(first, later, within + 1)


def test_a_pull_request_joins_work_at_any_distance():
    assert together((*made("Add figs"), propose("Figs")), (owner("go"), bash("gh pr merge 7")), 400)


def test_the_same_request_twice_in_a_day_is_one_piece():
    tried = (owner("draw a frost map of the orchard"), edit("map.py"))
    assert together(tried, tried, 0.1)
    assert not together(tried, tried, 1)


def test_a_question_asked_on_a_branch_does_not_join_its_work():
    asked = (FIGS, owner("why is the pump job so slow?"), read(), agent("Hard to say."))
    assert not together((FIGS, *made("Add the fig table")), asked, 0.1)


def test_work_in_two_projects_never_joins():
    first, (later,) = (
        session("a", 0, *made("Add the fig table")),
        session("b", 0, *made("Add the fig table")),
    )
    later.project = 2
    assert len(joined(first, [later])) == 2


def test_a_plan_that_a_later_session_carried_out_is_open_only_until_then():
    planned = session("a", 0, owner("plan it"), plan("# Offline seeds", accepted=False))
    built = session("b", 1, plan("# Offline seeds"), edit(), agent("Done."))
    (then,) = joined(planned, built, window=window("2026-03-02..2026-03-02"))
    (now,) = joined(planned, built)
    assert texts(then.open) == ["Planned, not begun: Offline seeds"]
    assert (now.state, now.open) == ("done", ())


def test_a_later_push_settles_an_earlier_sessions_unpushed_commits():
    first = session("a", 0, FIGS, *made("Add the fig table"), agent("I haven't pushed."))
    later = session("b", 1, FIGS, *made("Sort by ripeness"), bash("git push"))
    monday = window("2026-03-02..2026-03-02")
    assert texts(joined(first, window=monday)[0].open) == ["Not pushed yet"]
    assert joined(first, later, window=monday)[0].open == ()


def test_the_longer_session_names_a_piece_whose_titles_are_as_good():
    short = session("a", 0, FIGS, *made("Rename the plot column"))
    long = session("b", 1, FIGS, *[read()] * 40, *made("Add a ripeness table"))
    assert joined(short, long)[0].title == "Add a ripeness table"


def test_a_short_follow_up_does_not_name_the_piece_by_fitting_itself_well():
    first = session("a", 0, FIGS, owner("build a ripeness table"), *[edit()] * 50, agent("Done."))
    named = signal("title", "Copy ripeness table to quinces")
    later = session("b", 0.2, FIGS, named, owner("copy the ripeness table to quinces"), edit())
    assert joined(first, later)[0].title == "Build a ripeness table"


def test_a_day_is_named_by_its_own_work_unless_a_pull_request_names_it_all():
    first = (FIGS, *made("Add a variety table"))
    later = session("b", 1, FIGS, *made("Sort by ripeness"))
    tuesday = window("2026-03-03..2026-03-03")
    assert joined(session("a", 0, *first), later, window=tuesday)[0].title == "Sort by ripeness"
    proposed = session("a", 0, *first, propose("Figs by variety"))
    assert joined(proposed, later, window=tuesday)[0].title == "Figs by variety"


def test_a_long_piece_folds_points_that_its_own_page_shows():
    turns = [owner("go"), edit(), *(commit(f"Prune the {crop} trees") for crop in CROPS)]
    short, whole = piece(*turns), piece(*turns, whole=True)
    assert (len(short.points), short.folded) == (9, 2)
    assert (len(whole.points), whole.folded) == (11, 0)


def test_pull_requests_are_never_folded():
    opened = [propose(f"Prune the {crop} trees", at) for at, crop in enumerate(CROPS, 1)]
    found = piece(owner("go"), edit(), *opened)
    assert found.title == "12 pull requests, from “Prune the apple trees” on"
    assert texts(found.points) == [f"Prune the {crop} trees" for crop in CROPS[1:]]


def test_one_cause_in_two_wordings_is_told_once():
    first = agent("## Root cause\nThe sowing table assumes northern seasons.")
    again = agent("## Root cause\nThe sowing table wrongly assumes northern seasons everywhere.")
    named = signal("title", "Spring jobs", by_owner="true")
    found = piece(
        named, owner("why?"), read(), read(), first, owner("sure?"), read(), read(), again
    )
    assert len(found.points) == 1


def test_the_same_change_to_a_second_thing_is_a_point_of_its_own():
    assert texts(
        piece(
            plan("# Preserve unknown hook types"),
            edit("north.py"),
            agent("Done."),
            owner("the same for the greenhouse controller"),
            edit("greenhouse.py"),
            agent("The greenhouse controller now preserves unknown hook types."),
        ).points
    ) == ["The greenhouse controller now preserves unknown hook types"]


def markdown(*turns, during="2026-03-02..2026-03-08"):
    return report_markdown(Report(window(during), (piece(*turns),))).splitlines()[4:]


def test_an_open_plan_does_not_repeat_the_title():
    assert markdown(owner("go"), plan("# Offline seeds", accepted=False)) == [
        "- **Offline seeds** (unfinished, Mon, 1 min)",
        "  - Left open: planned, not begun",
    ]


def test_the_kind_of_what_is_open_stands_in_brackets():
    offer = agent("They share a folder. Want me to isolate the pump fixtures?")
    assert markdown(owner("why do the pump tests fail?"), read(), offer)[-1] == (
        "  - Left open (proposed): isolate the pump fixtures"
    )


def test_a_window_longer_than_a_week_gives_dates():
    (line,) = markdown(*made("Add the fig table"), during="2026-03-01..2026-03-31")
    assert line == "- **Add the fig table** (Mon 2 Mar 2026, 2 min)"


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("https://github.com/acme/orchard/pull/7", "#7"),
        ("https://gitlab.com/acme/orchard/-/merge_requests/7", "!7"),
        ("https://example.org/tickets/frost", "example.org/tickets/frost"),
    ],
)
def test_a_links_name(address, name):
    assert link_name(address) == name


def test_a_report_gives_each_days_minutes_with_parallel_work_once():
    found = joined(
        session("a", 0, *made("Add the fig table")),
        session("b", 0, *made("Oil the pump bearings"), read()),
        session("c", 2, *made("Paint the shed door")),
    )
    assert minutes_by_day(found) == {date(2026, 3, 2): 3, date(2026, 3, 4): 2}
    assert Report(window("2026-03-02..2026-03-08"), tuple(found)).to_json()["days"] == [
        {"day": "2026-03-02", "minutes": 3},
        {"day": "2026-03-04", "minutes": 2},
    ]


@pytest.mark.parametrize(
    ("moments", "busy", "spans"),
    [
        ([0], [], [(0, 60)]),
        ([0, 600], [], [(0, 600)]),
        ([0, 601], [], [(0, 60), (601, 661)]),
        ([0, 1500], [(0, 1500)], [(0, 1500)]),
    ],
)
def test_a_gap_counts_up_to_ten_minutes_or_while_the_agent_worked(moments, busy, spans):
    assert active_spans(moments, busy) == spans


@pytest.mark.parametrize(("minutes", "words"), [(59, "59 min"), (60, "1 h"), (190, "3 h 10 min")])
def test_minutes_in_words(minutes, words):
    assert describe_minutes(minutes) == words
