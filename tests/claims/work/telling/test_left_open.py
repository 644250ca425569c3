"""What a session leaves to do."""

import pytest

from claims.work.telling.left_open.signs import REMAINS
from tests.claims.extract.coding.episodes import FAILED, agent, bash, edit, of_kind, owner
from tests.claims.work.telling.told import (
    commit,
    left_open,
    piece,
    plan,
    propose,
    read,
    signal,
    todos,
)

WORK = (owner("add frost alerts by text"), edit("frost.py"))
ASKED = (owner("why do the pump tests fail?"), read())
OPTIONS = (
    "**Option 1: Remove `t.Parallel()`** (simplest)\n- x\n\n"
    "**Option 2: Pass the folder in**\n- y\n\nWhich do you prefer?"
)


@pytest.mark.parametrize(
    ("reply", "left"),
    [
        ("The hail sensor still needs a driver.", "The hail sensor still needs a driver"),
        (
            "However, the push is blocked by an expired token.",
            "The push is blocked by an expired token",
        ),
        ("I couldn't run the browser tests here.", "I couldn't run the browser tests here"),
        ("**Next step:** Translate the almanac.", "Translate the almanac"),
        ("## Remaining\n- **Hail**: Wire the roof sensor", "Hail: wire the roof sensor"),
        ("[P1] Remove the generated tile cache", "Remove the generated tile cache"),
        (
            "This takes effect at dawn, so it is worth checking the valve log.",
            None,
        ),
        ("If you want, the hail sensor still needs a driver.", None),
        ("Does the hail sensor still need a driver?", None),
        ("## Next steps\n- Let me know what you think of the frost texts", None),
        ("## Next steps\n- Review the frost diff and commit when ready", None),
        ("## Changes\n- The hail sensor still needs a driver", None),
        ("It still needs one.", None),
        ("Two review threads are still unanswered.", "Two review threads are still unanswered"),
        ("Nothing else is blocked on the hail sensor.", None),
        ("Waiting on completion.", None),
        ("Renamed `not yet` in the frost template.", None),
    ],
)
def test_what_the_last_reply_says_remains(reply, left):
    assert left_open(*WORK, agent(f"Done.\n\n{reply}")) == [left] * bool(left)


def test_what_remains_outlasts_a_question_and_not_more_work():
    said = (*WORK, agent("The hail sensor still needs a driver."))
    assert left_open(*said, owner("which roof?"), agent("The barn.")) == [
        "The hail sensor still needs a driver"
    ]
    assert left_open(*said, owner("go ahead"), agent("Ok.")) == []
    assert left_open(*said, owner("and the barn"), edit("hail.py"), agent("Ok.")) == []


def test_no_more_than_three_things_are_left_and_none_twice():
    items = ["Wire the hail sensor", "Wire the hail sensor again", "Paint the shed", "Oil the gate"]
    reply = "## Next steps\n" + "\n".join(f"- {item}" for item in [*items, "Prune the vines"])
    assert left_open(*WORK, agent(reply)) == [items[0], *items[2:]]


def test_a_choice_that_got_no_answer_is_open():
    assert left_open(*ASKED, agent(OPTIONS)) == [
        "To decide: remove `t.Parallel()`; or pass the folder in"
    ]


@pytest.mark.parametrize(
    "turns",
    [
        (agent(OPTIONS), owner("1"), edit(), agent("Done.")),
        (agent(OPTIONS.replace("Which do you prefer?", "Both work.")),),
        (agent("**Option 1: Remove the flag**\n- x\n\nIs that all right?"),),
    ],
)
def test_a_choice_that_was_made_or_never_put_is_not(turns):
    assert left_open(*ASKED, *turns) == []


@pytest.mark.parametrize(
    ("offer", "left"),
    [
        ("Want me to isolate the pump fixtures?", ["Proposed: isolate the pump fixtures"]),
        ("Want me to explain the pump fixtures?", []),
        ("Want me to do that for you?", []),
    ],
)
def test_an_offer_after_an_enquiry_is_open_if_it_names_work(offer, left):
    assert left_open(*ASKED, agent(f"They share a folder. {offer}")) == left


def test_after_a_change_only_an_offer_of_the_rest_is_open():
    assert left_open(*WORK, agent("Done. Want me to add hail alerts?")) == []
    assert left_open(*WORK, agent("Done. Want me to convert the remaining sensor drivers?")) == [
        "Proposed: convert the remaining sensor drivers"
    ]


def test_the_last_list_of_items_counts():
    first = todos("[ ] Write the exporter", "[ ] Write the importer")
    last = todos("[x] Write the exporter", "[~] Write the importer", "[ ] Finalize: lint and push")
    found = piece(*WORK, first, last)
    assert (found.state, [its.text for its in found.open]) == ("unfinished", ["Write the importer"])


def test_an_item_under_way_is_taken_for_done_once_a_reply_follows_more_changes():
    listed = todos("[~] Write the exporter", "[ ] Write the importer")
    assert left_open(*WORK, listed, edit("export.py"), agent("Here is the first half.")) == [
        "Write the importer"
    ]


@pytest.mark.parametrize(
    ("recap", "left"),
    [
        ("Frost alerts work. Next: wire the hail sensor.", ["Wire the hail sensor"]),
        ("Frost alerts work. Next step is to wire the hail sensor.", ["Wire the hail sensor"]),
        ("Frost alerts work. Next: nothing, unless hail matters.", []),
        ("Frost alerts work. Next: your call on the hail sensor.", []),
    ],
)
def test_a_recap_ends_with_the_next_step(recap, left):
    assert left_open(*WORK, agent("Done."), signal("recap", recap)) == left


def test_a_list_is_stale_once_a_subagent_has_done_the_work():
    listed, handed = todos("[ ] Write the importer"), of_kind("delegate", "Write the importer")
    assert left_open(*WORK, listed, handed, agent("Done: it imports.")) == []


def test_a_recap_is_stale_once_work_follows_it():
    recap = signal("recap", "Next: wire the hail sensor.")
    assert left_open(*WORK, recap, edit("hail.py"), agent("Done.")) == []


def test_a_plan_is_open_until_something_is_changed_after_it():
    planned = (*WORK, agent("Done."), owner("plan the rest"), plan("# Hail nets for vines"))
    assert left_open(*planned) == ["Planned, not begun: Hail nets for vines"]
    assert left_open(*planned, edit("hail.py")) == []


def test_a_plan_that_was_revised_after_work_on_it_has_been_begun():
    begun = (owner("plan it"), plan("# Hail nets for vines"), edit("hail.py"), owner("and pears"))
    assert left_open(*begun, plan("# Hail nets for vines and pears", accepted=False)) == []


def test_a_last_request_with_no_answer_is_open():
    assert left_open(*WORK, agent("Done."), owner("add hail nets to the vineyard map"), read()) == [
        "Asked for, not begun: add hail nets to the vineyard map"
    ]


def test_a_last_request_whose_changes_break_off_is_unfinished():
    found = piece(*WORK, agent("Done."), owner("add hail nets to the vineyard map"), edit("map.py"))
    assert (found.state, found.points) == ("unfinished", ())
    assert found.open[0].text == "Begun, not finished: add hail nets to the vineyard map"


def test_failing_tests_are_open_only_if_the_last_run_failed():
    failed = bash("pytest", "== 2 failed, 3 passed in 1s ==", FAILED)
    passed = bash("pytest", "== 5 passed in 1s ==")
    assert left_open(*WORK, passed, failed) == ["The last test run failed"]
    assert left_open(*WORK, failed, passed) == []


def test_commits_that_were_not_pushed_name_their_pull_request():
    opened = (*WORK, commit("Add frost alerts"), propose("Frost alerts"), owner("and hail"))
    more = (edit("frost.py"), commit("Warn of hail too"))
    said = agent("Committed. Want me to push?")
    assert left_open(*opened, *more, said) == ["Push the last commits to PR #7"]
    assert left_open(*opened, *more, bash("git push"), said) == []


def test_with_no_commit_there_is_nothing_to_push():
    assert left_open(*WORK, agent("I haven't pushed.")) == []


def test_a_subagents_session_leaves_nothing_open():
    started = signal("folder", "/home/dev/orchard", parent="another")
    assert left_open(started, *WORK, agent("The hail sensor still needs a driver.")) == []


@pytest.mark.parametrize(
    ("reply", "left"),
    [
        (
            "The hail sensor isn't wired to the roof yet.",
            "The hail sensor isn't wired to the roof yet",
        ),
        (
            "The valve branches will need a force-push.",
            "The valve branches will need a force-push",
        ),
        (
            "Once the pump patch merges, repin the valve driver.",
            "Once the pump patch merges, repin the valve driver",
        ),
        ("Notes:\n- The hail sensor still needs a driver", "The hail sensor still needs a driver"),
        ("## Remaining manual steps\n- Wire the roof sensor", "Wire the roof sensor"),
        ("## Changes\n- x\n\nYou'll need to:\n1. Wire the roof sensor", "Wire the roof sensor"),
        ("## Before merging (for you)\n- Wire the roof sensor", "Wire the roof sensor"),
        ("Tell me the valve's error if it still fails.", None),
        ("If you're still seeing it, the pump server needs to be restarted.", None),
        ("## Next steps\n- I can extend the frost examples", None),
    ],
)
def test_other_ways_to_say_what_remains(reply, left):
    assert left_open(*WORK, agent(f"Done.\n\n{reply}")) == [left] * bool(left)


def test_what_remains_outlasts_a_commit_and_a_push():
    said = (*WORK, agent("The hail sensor still needs a driver."))
    chores = (owner("commit"), commit("Add frost alerts"), agent("Committed."))
    pushed = (owner("push"), bash("git push"), agent("Pushed."))
    assert left_open(*said, *chores, *pushed) == ["The hail sensor still needs a driver"]


def test_a_reviews_grave_findings_are_open_until_something_is_changed():
    review = agent(
        "Findings:\n1. High: the pump ignores an empty tank.\n2. Low: the valve log is noisy."
    )
    reviewed = (owner("review the changes"), read(), review)
    assert left_open(*reviewed) == ["The pump ignores an empty tank"]
    assert left_open(*reviewed, owner("fix it"), edit("pump.py"), agent("Done.")) == []


def test_a_choice_may_be_a_list_after_either():
    reply = (
        "The fix is to either:\n1. Remove the shared folder\n2. Or pass the folder in\n\n"
        "Which do you prefer?"
    )
    assert left_open(*ASKED, agent(reply)) == [
        "To decide: remove the shared folder; or pass the folder in"
    ]


@pytest.mark.parametrize(
    ("question", "is_open"),
    [
        ("Should the pump fixtures share one temporary folder?", True),
        ("Go with drip lines for the terrace, or keep the old sprinklers?", True),
        ("Is there another pump fixture or valve folder to examine?", False),
        ("Which one?", False),
    ],
)
def test_a_closing_question_is_open_if_it_names_a_choice(question, is_open):
    left = left_open(*ASKED, agent(f"They share a folder. {question}"))
    assert left == [f"To decide: {question[0].lower()}{question[1:]}"] * is_open


def test_a_fault_that_was_reported_last_is_open():
    assert left_open(*WORK, agent("Done."), owner("the vineyard map doesn't load :( again")) == [
        "Reported, not fixed: the vineyard map doesn't load"
    ]


def test_a_reply_that_only_announces_the_work_does_not_close_it():
    asked = (*WORK, agent("Done."), owner("add hail nets to the vineyard map"))
    assert left_open(*asked, agent("Good idea. Let me check the map first.")) == [
        "Asked for, not begun: add hail nets to the vineyard map"
    ]


@pytest.mark.parametrize(
    ("reply", "left"),
    [
        ("Remaining unchecked:\n- [ ] Look at the frost page", "Look at the frost page"),
        ("Outstanding for whenever you want it: the hail sensor", "The hail sensor"),
        ("Recap:\n- 1 pending item: the hail sensor table", "The hail sensor table"),
        (
            "The manual frost checks are still unchecked.",
            "The manual frost checks are still unchecked",
        ),
        ("Once you merge, tag the orchard release.", "Once you merge, tag the orchard release"),
        ("You can always add hail warnings for the vines later.", None),
    ],
)
def test_what_remains_may_stand_after_a_label(reply, left):
    assert left_open(*WORK, agent(f"Done.\n\n{reply}")) == [left] * bool(left)


def test_a_change_that_was_not_committed_is_open_only_beside_commits():
    more = (owner("fix the build"), edit("Dockerfile"), agent("Fixed. Nothing was committed."))
    assert left_open(*WORK, commit("Add frost alerts"), *more) == ["Not committed yet"]
    assert left_open(*WORK, *more) == []


def test_an_unticked_phase_is_open_by_its_name():
    assert left_open(*WORK, todos("[ ] Phase 2: wire the hail sensor")) == ["Wire the hail sensor"]


@pytest.mark.parametrize(
    "remains",
    [
        "The hail sensor's calibration remains pending",
        "The moisture probe is the one remaining piece",
        "The pump controller needs a restart to load the schedule",
        "Don't forget to renew the almanac key",
        "The browser tests of the frost map were not run",
        "I could not validate the valve wiring from this machine",
    ],
)
def test_what_remains_in_other_words(remains):
    reply = agent(f"Added frost alerts by text. {remains}.")
    assert left_open(owner("go"), edit(), reply) == [remains]


@pytest.mark.parametrize("heading", ["Deferred work", "Minor open items", "Required setup"])
def test_what_stands_under_a_heading_of_open_work(heading):
    reply = agent(f"Added frost alerts.\n\n## {heading}\n- Calibrate the hail sensor")
    assert left_open(owner("go"), edit(), reply) == ["Calibrate the hail sensor"]


@pytest.mark.parametrize(
    "said", ["The branch is 2 commits ahead of origin.", "次は `git push` です。"]
)
def test_a_commit_that_the_reply_leaves_to_be_pushed(said):
    assert left_open(owner("go"), edit(), commit("Draw the frost map"), agent(said)) == [
        "Not pushed yet"
    ]


@pytest.mark.parametrize(
    ("said", "left"),
    [
        (
            "PR #7 is approved and ready for your merge.",
            ["PR #7 is approved and ready for your merge"],
        ),
        ("Ready to commit.", ["Ready to commit"]),
        ("The guide is ready to post whenever you are.", ["The guide is ready to post"]),
        ("The pump is ready to push water uphill.", []),
        ("The guide is not ready to post.", []),
    ],
)
def test_what_only_awaits_the_owner(said, left):
    assert left_open(owner("go"), edit(), agent(f"Added frost alerts by text. {said}")) == left


def test_what_needed_no_change_is_not_open():
    reply = agent("Added frost alerts by text. The pump driver was left unchanged.")
    assert left_open(owner("go"), edit(), reply) == []


@pytest.mark.parametrize("example", [example for _, example in REMAINS])
def test_each_stock_phrase(example):
    assert left_open(*WORK, agent(f"Added frost alerts. {example}.")) == [example]


@pytest.mark.parametrize(
    "said",
    [
        "Cleaned up, so commits won't be blocked by this",
        "All 16 checks passed, and I confirmed the head before merging",
        "Applied the valve fixes and filed the hose nit as a follow-up",
    ],
)
def test_a_stock_phrase_in_what_is_done_leaves_nothing_open(said):
    assert left_open(*WORK, agent(f"Added frost alerts. {said}.")) == []


def test_what_remains_needs_no_stock_phrase():
    said = "Restart the pump server to apply the frost schedule"
    assert left_open(*WORK, agent(f"Added frost alerts. {said}.")) == [said]


@pytest.mark.parametrize(
    "said",
    [
        "The hail sensor still needs a driver — say the word and I'll write it",
        "The frost thresholds are written down in the orchard guide and in the notes of the barn; "
        "the hail sensor still needs a driver",
    ],
)
def test_only_the_words_that_say_what_remains_are_kept(said):
    assert left_open(*WORK, agent(f"Done. {said}.")) == ["The hail sensor still needs a driver"]


def test_an_unpushed_commit_is_no_repeat_of_what_else_is_not_done_yet():
    reply = agent("Not pushed. The vineyard map isn't wired to the roof yet.")
    assert set(left_open(*WORK, commit("Add frost alerts"), reply)) == {
        "The vineyard map isn't wired to the roof yet",
        "Not pushed yet",
    }


def test_a_commit_for_another_pull_request_is_not_laid_to_the_first():
    opened = (*WORK, commit("Add frost alerts"), propose("Frost alerts"), commit("Drop the poll"))
    assert left_open(*opened, agent("Want me to push it and open a PR?")) == ["Not pushed yet"]


def test_a_merge_ends_what_was_waiting_for_it():
    waits = (*WORK, propose("Frost alerts"), agent("The frost and hail checks are still running."))
    assert left_open(*waits) == ["The frost and hail checks are still running"]
    assert left_open(*waits, owner("CI passed"), bash("gh pr merge 7"), agent("Merged.")) == []


def test_a_last_remark_is_not_taken_for_the_name_of_unfinished_work():
    assert left_open(*WORK, agent("Done."), owner("here's the valve logs"), edit("map.py")) == []


@pytest.mark.parametrize(
    ("asked", "calls", "is_open"),
    [
        ("open a PR, wait for CI, then merge it", [], True),
        ("open a PR and merge it", [bash("gh pr merge 7")], False),
        ("open a PR, but don't merge it", [], False),
        ("open a PR, and merge main first", [], False),
    ],
)
def test_a_merge_that_was_asked_for_and_not_seen(asked, calls, is_open):
    left = left_open(*WORK, agent("Done."), owner(asked), propose("Frost alerts"), *calls)
    assert left == ["PR #7 is not known to be merged"] * is_open


def test_a_fault_whose_mending_breaks_off_is_told_once():
    found = piece(*WORK, agent("Done."), owner("the vineyard map is broken"), edit("map.py"))
    assert [its.text for its in found.points] == ["Worked on: the vineyard map is broken"]
    assert found.open == ()


def test_a_plan_that_was_only_written_down_is_a_point_and_still_open():
    planned = (*WORK, commit("Add frost alerts"), owner("and hail?"))
    found = piece(*planned, plan("# Hail nets for vines", accepted=False), edit("hail-plan.md"))
    assert "Planned: Hail nets for vines" in [its.text for its in found.points]
    assert [its.text for its in found.open] == ["Planned, not begun: Hail nets for vines"]


def test_tests_that_fail_after_the_last_reply_are_open():
    failed = bash("pytest", "== 2 failed, 3 passed in 1s ==", FAILED)
    assert left_open(*WORK, agent("Done."), failed) == ["The last test run failed"]
