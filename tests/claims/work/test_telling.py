"""A session, told as work: its title, points, state and what it left open."""

import pytest

from claims.models import Claim, Turn
from claims.work.report import open_work, piece
from claims.work.sessions import sessions
from tests.claims.work.sessions import PULL, Session, shipped, texts, titles, work
from tests.factories import window

pytestmark = pytest.mark.django_db

ASKED = "the sowing dates are late in the south, can you shift the southern calendar?"


def fixed():
    return Session().ask(ASKED).edit()


@pytest.mark.parametrize(
    ("session", "title"),
    [
        (lambda: fixed().say("Done."), "Shift the southern calendar"),
        (lambda: fixed().commit("Fix southern sowing dates"), "Fix southern sowing dates"),
        (
            lambda: Session().ask("go").edit().commit("wip").named("Late sowing dates"),
            "Late sowing dates",
        ),
        (lambda: fixed().commit("Shift dates").propose("Southern sowing"), "Southern sowing"),
        (lambda: fixed().propose("Southern sowing").named("Mine", by_owner=True), "Mine"),
        (
            lambda: (
                Session().ask("go").plan("# Plan: Offline seeds").edit().say("- Added `os` import")
            ),
            "Offline seeds",
        ),
        (
            lambda: (
                Session().ask("review pr 77").read().say("## PR #77 Review: Frost alerts\nFine.")
            ),
            "Reviewed PR #77: Frost alerts",
        ),
        (lambda: Session(branch="ada/frost-alerts").ask("go").edit(), "Frost alerts"),
        (lambda: Session().ask("go").edit("src/pump.py"), "Changed pump.py"),
    ],
)
def test_the_title_is_the_best_that_someone_wrote(session, title):
    assert session().piece().title == title
    assert [its.title for its in sessions(window("2026-03-02..2026-03-02"))] == [title]


def test_a_name_given_before_the_work_was_known_loses_to_its_commit():
    session = Session().ask("look at issue 12").read().say("It asks for a frost map.")
    session.named("Issue 12 analysis", by_owner=True).ask("do it").edit()
    assert session.commit("Add a frost map").piece().title == "Add a frost map"


def test_points_say_what_came_of_it_and_cite_where():
    session = Session(branch="ada/sowing").ask("why are the sowing dates late in the south?").read()
    session.say("## Root cause\nThe calendar table assumes northern seasons.").ask("fix it").edit()
    session.commit("Fix southern sowing dates").run("git push").propose("Fix southern sowing dates")
    session.ask("ci is red").edit().commit("fix lint").run("git merge main").run("git push")
    session.ask("and the almanac").edit().commit("Mirror the almanac's moon phases")
    found = session.piece()
    assert (found.state, found.links) == ("open", (f"{PULL}/7",))
    assert texts(found.points) == [
        "The calendar table assumes northern seasons",
        "Mirror the almanac's moon phases",
    ]
    for point in (found.source, *found.points):
        assert point.text in Turn.objects.get(key=point.turn).text
        assert any(point.text in Claim.objects.get(key=key).text for key in point.claims)


@pytest.mark.parametrize(
    "session",
    [
        lambda: Session().ask("tidy up").edit(".gitignore").commit("Tidy the settings")
        .say("Key changes in this commit:\n- Enabled retries in the pump configuration"),
        lambda: Session().ask("go").edit("notes.py").edit("retries.py", refused=True)
        .say("I enabled retries in the pump configuration."),
        lambda: Session().ask("what happened so far?").read()
        .say("I enabled retries in the pump configuration."),
        lambda: Session().ask("go").edit().say("I deployed the pump retries to the greenhouse."),
        lambda: Session().ask("go").edit().run("pytest", "== 2 failed, 3 passed in 1s ==", True)
        .say("All retries tests are now passing."),
        lambda: Session().ask("go").edit().say("I enabled retries in the pump configuration.")
        .ask("no, do not enable retries in the pump configuration").edit()
        .say("I moved the backoff into the valve driver."),
    ],
)  # fmt: skip
def test_a_reply_is_believed_only_as_far_as_the_calls_allow(session):
    session().save()
    told = [text for its in work() for text in (its.title, *texts(its.points))]
    assert not [text for text in told if "retries" in text.lower() and "not enable" not in text]


def test_an_amended_commit_is_told_once_in_its_last_words():
    session = (
        fixed().commit("Shift the calender").ask("typo").commit("Shift the calendar", "--amend")
    )
    session.save()
    (listed,) = sessions(window("2026-03-02..2026-03-02"))
    assert texts(listed.commits) == ["Shift the calendar"]


@pytest.mark.parametrize(
    ("session", "state", "left"),
    [
        (
            lambda: fixed().todos(Write_the_exporter="completed", Write_the_importer="pending"),
            "unfinished",
            ["Write the importer"],
        ),
        (lambda: fixed().todos(Write_the_importer="pending").edit().say("Done."), "done", []),
        (lambda: fixed().todos(Run_the_tests="in_progress"), "done", []),
        (
            lambda: Session().ask("plan it").read().plan("# Plan: Offline seeds", accepted=False),
            "unfinished",
            ["Planned, not begun: Offline seeds"],
        ),
        (
            lambda: fixed().run("pytest", "== 2 failed, 3 passed in 1s ==", True),
            "unfinished",
            ["The last test run failed"],
        ),
        (
            lambda: fixed().say("Done.\n## Next steps\n- Translate the almanac\n- It depends"),
            "done",
            ["Translate the almanac"],
        ),
        (
            lambda: fixed().commit("Shift dates").say("I haven't pushed."),
            "done",
            ["Not pushed yet"],
        ),
        (
            lambda: (
                fixed().commit("Shift dates").say("I haven't pushed.").ask("ok").run("git push")
            ),
            "done",
            [],
        ),
        (
            lambda: (
                fixed().say("The almanac still needs new moon tables.").ask("go").edit().say("Ok.")
            ),
            "done",
            [],
        ),
        (
            lambda: Session().ask(ASKED).read().say("It is the table. Want me to apply the fix?"),
            "done",
            ["Proposed: apply the fix"],
        ),
        (lambda: fixed().propose("Sowing").run("gh pr merge 7 --squash"), "merged", []),
    ],
)
def test_state_and_what_is_left_open(session, state, left):
    found = session().piece()
    assert (found.state, texts(found.open)) == (state, left)
    assert [its.id for its in open_work()] == [found.id] * bool(left)


def test_a_cause_found_before_an_interruption_is_kept():
    analysis = "## Root cause\nTwo tests change the working folder in parallel.\n\n" + "More. " * 60
    session = Session().ask("why do the pump tests fail?").read().say(analysis).edit(refused=True)
    assert "Two tests change the working folder in parallel" in texts(session.piece().points)


def test_a_decision_keeps_the_owners_words():
    session = fixed().say("Done.").ask("ok, let's go with Parcel")
    assert texts(session.piece().points) == ["Decided: “let's go with Parcel”"]


def test_a_greeting_is_a_session_and_no_work():
    Session().ask("hello").say("Hello! What shall we do?").save()
    assert work() == []
    assert [its.title for its in sessions(window("2026-03-02..2026-03-02"))] == ["Hello"]


def test_sessions_join_by_branch_ticket_request_or_plan_and_not_by_main():
    shipped("a", "Add the fig table", branch="ada/figs").save()
    shipped("b", "Sort figs by ripeness", "2026-03-04T10:00", "ada/figs").save()
    shipped("c", "Draw the frost map", branch="bed-412-map").save()
    shipped("d", "Send frost texts", "2026-03-05T10:00", "ada/BED-412-texts").save()
    Session("e").ask("plan it").read().plan("# Offline seeds", accepted=False).save()
    Session("f", "2026-03-03T10:00").ask("go").plan("# Offline seeds").edit().say("Done.").save()
    shipped("g", "Oil the pump bearings").save()
    shipped("h", "Paint the shed door").save()
    shipped("i", "Graft quince onto pear", "2026-05-20T10:00", "ada/figs").save()
    assert sorted("".join(its.sessions) for its in work()) == ["ab", "cd", "ef", "g", "h", "i"]
    assert open_work() == []


def test_a_window_holds_only_its_own_days_points_and_time():
    first = shipped("a", "Add a sugar table", branch="ada/figs").propose("Figs by variety")
    first.say("The fig importer still needs a size limit.").save()
    shipped("b", "Sort by ripeness", "2026-03-09T10:00", "ada/figs").save()
    (early,), (late,) = work("2026-03-02..2026-03-08"), work("2026-03-09..2026-03-15")
    assert early.id == late.id and early.title == late.title == "Figs by variety"
    assert (early.sessions, texts(early.points)) == (("a",), ["Add a sugar table"])
    assert (late.sessions, texts(late.points)) == (("b",), ["Sort by ripeness"])
    assert (texts(early.open), late.open) == (["The fig importer still needs a size limit"], ())
    assert (early.minutes, late.minutes, piece(early.id).minutes) == (5, 3, 8)
    assert work("2026-03-03..2026-03-08") == []


def test_a_long_session_is_cut_where_it_turns_to_other_work():
    session = shipped("a", "Add the fig table", file="figs.py")
    session.ask("the fig table should show ripeness").edit("figs.py").commit("Show fig ripeness")
    session.ask("now add rainfall alerts for greenhouse sensors").edit("rain.py")
    session.commit("Add rainfall alerts").save()
    assert titles() == ["Add rainfall alerts", "Add the fig table"]


def test_a_growing_session_keeps_its_pieces_id():
    session = fixed().say("Done.")
    before = session.piece()
    after = session.ask("commit").commit("Fix southern sowing dates").piece()
    assert (after.id, after.title) == (before.id, "Fix southern sowing dates")


def test_the_owners_rulings_on_a_claim_reach_its_point(api):
    session = shipped("a", "Add the fig table").ask("more").edit("a.py").commit("Sort by ripeness")
    (point,) = session.piece().points
    address = f"/api/v1/review/claims/{point.claims[0]}/ruling"
    ruling = {"verdict": "correct", "text": "Sorted the figs by colour."}
    assert api.post(address, ruling, content_type="application/json").status_code == 200
    assert texts(work()[0].points) == ["Sorted the figs by colour."]
