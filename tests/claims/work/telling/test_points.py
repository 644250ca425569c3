"""Which of the many things that a session says become the points of its piece."""

import pytest

from claims.work.telling.replies.findings import remarks
from claims.work.telling.replies.outline import outline
from tests.claims.extract.coding.episodes import DENIED, FAILED, agent, bash, edit, owner
from tests.claims.work.telling.told import commit, lines, piece, plan, points, read, signal, todos

# The owner's own name for the session keeps every other line free to be a point.
NAMED = signal("title", "Spring jobs", by_owner="true")
WORK = (NAMED, owner("add frost alerts"), edit("frost.py"), agent("Added frost alerts by text."))
PLAN = plan("# Plan: Offline seed catalogue\n\n## Steps\n1. Cache it")


def after_other_work(*turns):
    told = points(*WORK, *turns)
    assert told[0] == "Added frost alerts by text"
    return told[1:]


def test_each_thing_that_was_asked_and_done_has_one_point():
    assert after_other_work(
        owner("the rain gauge should use millimetres"),
        edit("rain.py"),
        agent("Switched the rain gauge to millimetres.\n- Tidied the spacing of its legend"),
        owner("and water the orchard beds at dawn"),
        edit("pump.py"),
        agent("The pump now waters the orchard beds at dawn."),
    ) == ["Switched the rain gauge to millimetres", "The pump now waters the orchard beds at dawn"]


def test_a_reply_gives_a_second_point_for_a_second_thing_that_was_asked():
    assert after_other_work(
        owner("the rain gauge is in inches, and the compost timer rings at night"),
        edit("app.py"),
        agent("Switched the rain gauge from inches. Moved the compost timer off the night."),
    ) == ["Switched the rain gauge from inches", "Moved the compost timer off the night"]


def test_a_request_and_its_report_are_not_both_told():
    assert after_other_work(
        owner("sort the seed packets alphabeticaly"),
        edit("seeds.py"),
        agent("The seed packets on each shelf are now listed from A to Z."),
    ) == ["The seed packets on each shelf are now listed from A to Z"]


def test_the_request_tells_a_change_that_the_reply_does_not():
    asked = owner("ok, can you cache the almanac tables?")
    assert after_other_work(asked, edit("almanac.py"), agent("Done.")) == [
        "Cache the almanac tables"
    ]


def test_a_request_that_nothing_bears_out_is_not_told_as_done():
    asked = owner("cache the almanac tables")
    assert after_other_work(asked, edit("pump.py"), agent("Which ones do you mean?")) == []


def test_an_interrupted_request_is_told_once_a_later_reply_covers_it():
    assert after_other_work(
        owner("export the harvest weights as spreadsheets"),
        edit("harvest.py"),
        owner("wait, the pump comes first"),
        edit("pump.py"),
        agent("Raised the pump pressure limit for the upper terrace."),
    ) == [
        "Export the harvest weights as spreadsheets",
        "Raised the pump pressure limit for the upper terrace",
    ]


def test_an_offer_that_the_owner_took_up_tells_the_change():
    assert after_other_work(
        owner("what about hail?"),
        agent("Nothing covers it. Want me to add hail warnings for the vineyard?"),
        owner("yes"),
        edit("hail.py"),
        agent("Done."),
    ) == ["Add hail warnings for the vineyard"]


@pytest.mark.parametrize(
    "prompt",
    [
        "address 28 and 37",
        "fix the three top items",
        "make sure the linter is passing",
        "clean up the orchard db and try again",
        "review the orchard pump driver",
        "make a pr for the orchard pump and reply to the discussion",
    ],
)
def test_steering_is_not_told_as_a_change(prompt):
    assert after_other_work(owner(prompt), edit("orchard/pump.py"), agent("Done.")) == []


@pytest.mark.parametrize(
    "comment",
    [
        "Stale tiles survive a cache purge\nMedium Severity\n\nThe purge skips the tile folder.",
        "I got this feedback: Stale tiles survive a cache purge\n\nLow Severity\nIt skips them.",
        "[P1] Stale tiles survive a cache purge\nThe purge skips the tile folder.",
    ],
)
def test_a_pasted_review_comment_is_told_by_its_heading(comment):
    assert after_other_work(owner(comment), edit("tiles.py"), agent("Done.")) == [
        "Addressed in review: stale tiles survive a cache purge"
    ]


def test_a_review_comment_is_told_only_once_something_was_changed_for_it():
    comment = owner("Stale tiles survive a cache purge\nLow Severity\nWhat do you think?")
    talk = (comment, agent("Fair. Shall I?"))
    assert after_other_work(*talk) == []
    assert after_other_work(*talk, owner("yes"), edit("tiles.py"), agent("Done.")) == [
        "Addressed in review: stale tiles survive a cache purge"
    ]


def test_the_insides_of_the_code_are_folded_beneath_a_plan():
    turns = (
        PLAN,
        edit("seeds.py"),
        agent("Added a `cachedAt` field to `SeedRow` for expiry checks."),
    )
    assert lines(*turns) == ["Offline seed catalogue"]
    assert points(*turns, whole=True) == ["Added a `cachedAt` field to `SeedRow` for expiry checks"]


def test_what_a_user_would_notice_is_shown_beneath_a_plan():
    reply = agent("Packets now stay readable for a week without a network.")
    assert points(PLAN, edit("seeds.py"), reply) == [
        "Packets now stay readable for a week without a network"
    ]


def test_a_reply_that_repeats_its_commit_adds_nothing():
    assert lines(
        owner("go"),
        edit("frost.py"),
        agent("Added frost alerts for the orchard."),
        owner("commit"),
        commit("Add orchard frost alerts"),
    ) == ["Add orchard frost alerts"]


def test_an_earlier_change_that_the_commit_does_not_name_keeps_its_point():
    assert lines(
        owner("the gauge is in inches"),
        edit("rain.py"),
        agent("Switched the rain gauge to millimetres."),
        owner("now frost alerts, and commit"),
        edit("frost.py"),
        commit("Add orchard frost alerts"),
    ) == ["Add orchard frost alerts", "Switched the rain gauge to millimetres"]


def test_a_plan_is_told_with_the_fault_that_it_mends():
    text = (
        "# Chain the hooks\n\n## Context\n\nInstalling overwrites custom hooks without warning.\n"
    )
    assert points(plan(text), edit("hooks.py"), agent("Done.")) == [
        "Why: installing overwrites custom hooks without warning"
    ]


def test_a_ticked_item_tells_a_change_whose_reply_does_not():
    ticked = todos("[x] Run the tests", "[x] Add expiry dates to stored packets", "[x] Commit")
    assert after_other_work(owner("go"), edit("seeds.py"), ticked, agent("Done.")) == [
        "Add expiry dates to stored packets"
    ]
    assert points(PLAN, edit("seeds.py"), ticked, agent("Done.")) == [
        "Add expiry dates to stored packets"
    ]


@pytest.mark.parametrize("answer", ["still doesn't work", "hm, it still did not respond"])
def test_a_try_that_did_not_help_is_folded(answer):
    assert after_other_work(
        owner("the valve stays shut"),
        edit("valve.py"),
        agent("Doubled the valve pulse length."),
        owner(answer),
        edit("valve.py"),
        agent("Reversed the valve relay polarity."),
    ) == ["Reversed the valve relay polarity"]


def test_a_change_that_the_owner_had_undone_is_gone_from_the_whole_piece_too():
    turns = (
        *WORK,
        owner("the valve stays shut"),
        edit("valve.py"),
        agent("Doubled the valve pulse length."),
        owner("no, don't double the pulse length"),
        edit("valve.py"),
        agent("Done."),
    )
    assert "Doubled the valve pulse length" not in points(*turns, whole=True)


def test_a_change_that_the_owner_quotes_back_with_an_objection_is_gone():
    deed = "`water` now opens the north valve and the south valve by default"
    quoted = owner(f"- {deed.replace('`', '')}\n\nThis should not be changed")
    turns = (owner("go"), edit("valve.py"), agent(f"{deed}."), quoted, edit("valve.py"))
    assert after_other_work(*turns, agent("Done.")) == []


def test_a_reviewers_never_is_no_objection_to_the_change_before_it():
    nits = "Two more things about the valve pulse length, both small: its counter is never read."
    assert after_other_work(
        owner("the valve stays shut"),
        edit("valve.py"),
        agent("Extended the valve pulse length."),
        owner(nits),
        edit("valve.py"),
        agent("Done."),
    ) == ["Extended the valve pulse length"]


def test_the_upkeep_of_tests_is_folded():
    reply = agent("Split the frost cases into parallel groups.")
    assert after_other_work(owner("could those be faster?"), edit("tests/frost.py"), reply) == []


def test_work_that_is_all_tests_is_no_upkeep():
    assert points(
        NAMED,
        owner("go"),
        edit("tests/frost.py"),
        agent("Added a frost simulator for cold nights."),
        owner("could it be faster?"),
        edit("tests/frost.py"),
        agent("Moved the slow scenarios into parallel groups."),
    )[1:] == ["Moved the slow scenarios into parallel groups"]


@pytest.mark.parametrize(
    ("turns", "point"),
    [
        (
            [agent("The new test `TestPump_StopsWhenDry` covers it.")],
            "Added a test: pump, stops when dry",
        ),
        (
            [agent("Added `test_pump_stops_when_dry`.")],
            "Added a test: pump stops when dry",
        ),
        (
            [bash("go test -run TestStopPump ./..."), agent("All 6 pass.")],
            "Wrote tests for `StopPump`",
        ),
    ],
)
def test_a_test_that_was_asked_for_is_told_by_its_name(turns, point):
    asked = owner("then add some tests for that")
    assert after_other_work(asked, edit("pump_test.go"), *turns) == [point]


def test_a_test_that_was_there_already_is_not_told_as_new():
    reply = agent("`TestPump_StopsWhenDry` covers it.")
    assert after_other_work(owner("is there a test for that?"), edit("pump_test.go"), reply) == []


@pytest.mark.parametrize(("more_minutes", "shown"), [(0, 1), (10, 1), (90, 2)])
def test_a_session_shows_one_detail_unless_long_work_would_look_bare(more_minutes, shown):
    turns = [
        turn
        for name, what in (
            ("tileAge", "tile expiry"),
            ("rowKey", "bed lookups"),
            ("maxGap", "drip"),
        )
        for turn in (
            owner("next"),
            edit(f"{name}.py"),
            agent(f"Changes:\n- Added a `{name}` field to `{name}Row` for faster {what}"),
        )
    ]
    turns[1:1] = [read()] * more_minutes
    assert len(after_other_work(*turns)) == shown
    assert len(points(*WORK, *turns, whole=True)) == 4


def test_a_cause_is_told_beside_its_fix():
    assert after_other_work(
        owner("Error: no tiles found"),
        edit("tiles.py"),
        agent("The tile index was getting overwritten by the nightly purge.\n\n"
              "Moved the index out of the purged folder."),
    ) == [
        "The tile index was getting overwritten by the nightly purge",
        "Moved the index out of the purged folder",
    ]  # fmt: skip


def test_an_answer_that_rests_on_nothing_is_talk():
    asked = owner("why do drip lines clog, generally?")
    answer = agent("Drip lines clog when hard water leaves scale inside the emitters.")
    assert after_other_work(asked, answer) == []
    assert after_other_work(asked, read(), read("drip.py"), answer) == [
        "Drip lines clog when hard water leaves scale inside the emitters"
    ]


def test_what_the_owner_pasted_is_evidence_enough():
    pasted = owner("$ cat valve.log\nnorth valve opened\nsouth valve opened")
    answer = agent("Uh oh! Both valves opened during one watering cycle.")
    assert after_other_work(pasted, answer) == ["Both valves opened during one watering cycle"]


def test_a_later_finding_says_what_was_looked_into():
    answer = agent("The rotary pump uses half the power of the piston pump.\n\n" + "More. " * 120)
    assert after_other_work(owner("compare the rotary pump"), read(), read("b.py"), answer) == [
        "Compared the rotary pump: the rotary pump uses half the power of the piston pump"
    ]


@pytest.mark.parametrize(
    ("prompt", "told"),
    [
        ("audit the greenhouse sensors and tell me all", ["Audited the greenhouse sensors"]),
        ("investigate the following alarm", []),
        ("audit what I wrote on sensors", []),
    ],
)
def test_an_enquiry_with_no_quotable_answer_is_still_work(prompt, told):
    table = agent("| sensor | state |\n" * 50)
    assert after_other_work(owner(prompt), read(), table) == told


def test_changes_with_no_reply_are_only_worked_on():
    turns = (owner("add hail nets to the vineyard map"), edit("map.py"), owner("wait"))
    assert after_other_work(*turns) == ["Worked on: add hail nets to the vineyard map"]


@pytest.mark.parametrize(
    ("path", "told"),
    [
        ("notes/2026-03-02-drip-line-survey.md", ["Updated `2026-03-02-drip-line-survey.md`"]),
        ("NOTES.md", []),
        ("drip_line_survey.py", []),
    ],
)
def test_a_documents_name_tells_a_change_that_nothing_else_does(path, told):
    assert after_other_work(owner("go"), edit(path), agent("Done.")) == told


def test_a_yes_or_no_that_was_looked_up_is_a_finding():
    asked = owner("do the greenhouse valves share that timer?")
    answer = agent("No, the greenhouse valves have timers of their own.")
    assert after_other_work(asked, answer) == []
    assert after_other_work(asked, read(), read("b.py"), answer) == [
        "The greenhouse valves have timers of their own"
    ]


@pytest.mark.parametrize(
    "failure",
    [edit("retries.py", DENIED), edit("retries.py", FAILED)],
)
def test_a_list_of_changes_is_not_believed_beyond_the_calls(failure):
    reply = agent(
        "I've added:\n1. **Pump retries** - x\n2. **Valve timers** - y\n3. **Hail nets** - z"
    )
    told = piece(*WORK, owner("go"), edit("valve.py"), failure, reply, whole=True).points
    assert not [point for point in told if "retries" in point.text]


def test_a_reply_with_no_change_behind_it_tells_no_deed():
    recap = agent("Switched the rain gauge to millimetres.")
    assert after_other_work(owner("where were we?"), read(), recap) == []


def test_a_command_can_bear_out_a_deed():
    turns = (
        owner("get rid of it"),
        bash("rm -r old-tiles"),
        agent("Deleted the stale tile folder."),
    )
    assert after_other_work(*turns) == ["Deleted the stale tile folder"]


def test_a_point_cites_the_turn_and_the_claim_at_its_words():
    (point,) = piece(*WORK).points
    assert (point.session, point.turn, point.claims) == ("s", "s3", ("c-s3-0",))


@pytest.mark.parametrize(
    "news",
    [
        "Now the sowing calendar shows the frost dates of each bed",
        "The sowing calendar will show the frost dates of each bed",
    ],
)
def test_a_change_is_told_by_a_plain_sentence_if_the_reply_has_no_deed(news):
    asked = owner("the sowing calendar has no frost dates")
    assert after_other_work(asked, edit("calendar.py"), agent(f"{news}.")) == [news]


@pytest.mark.parametrize(
    "aside",
    [
        "The sowing calendar could show the frost dates of each bed",
        "Yesterday the sowing calendar got the frost dates of each bed",
        "Replace the sowing calendar with the frost dates of each bed",
        "## Next steps\nThe sowing calendar gets the frost dates of each bed",
    ],
)
def test_no_plain_sentence_is_told_that_is_advice_or_of_another_time(aside):
    assert [*remarks(outline(f"{aside}."), after_changes=True)] == []


def test_a_second_try_that_is_told_in_the_same_words_is_one_point():
    told = "a switch that lets growers toggle between drip lines and the terrace sprinkler"
    first = agent(f"I've built {told} without opening the barn valve.")
    again = agent(f"I've created {told} without resetting any winter timer.")
    turns = (owner("add a sprinkler switch"), edit("a.py"), first)
    turns += (owner("keep the winter valve timer when toggling"), edit("b.py"), again)
    assert len(points(signal("title", "Spring jobs", by_owner="true"), *turns)) == 1


@pytest.mark.parametrize(
    ("answer", "path", "is_told"),
    [
        ("too wild, let's undo those last changes", "valve.py", False),
        ("no this was incorrect, I meant the barn", "valve.py", False),
        ("fine, don't revert that", "valve.py", True),
        ("revert this banner I made", "banner.py", True),
    ],
)
def test_a_change_that_the_owner_takes_back_whole(answer, path, is_told):
    tried = (owner("the valve stays shut"), edit("valve.py"), agent("Doubled the valve pulse."))
    told = points(*WORK, *tried, owner(answer), edit(path), agent("Done."), whole=True)
    assert ("Doubled the valve pulse" in told) is is_told


@pytest.mark.parametrize(
    "order", ["Load the frost page with the barn offline.", "Now restart the pump and the valves."]
)
def test_what_the_owner_is_told_to_do_is_no_point(order):
    asked = (owner("the frost page and pump valves hang"), edit("valve.py"), agent(order))
    assert order[:-1] not in points(*WORK, *asked, whole=True)
