"""Which line names a piece of work."""

import pytest

from tests.claims.extract.coding.episodes import agent, bash, edit, owner
from tests.claims.work.telling.told import commit, lines, piece, plan, propose, read, signal, title

BRIEF = "# Implement plan\n\n## When invoked\nParse the mode from arguments.\n## Then"


@pytest.mark.parametrize(
    ("prompt", "name"),
    [
        ("Be concise — under 500 words. Add frost alerts by text.", "Add frost alerts by text"),
        ("Don't touch the pump driver. Cache the almanac tables.", "Cache the almanac tables"),
        ("There's a bug in the frost map legend", "A bug in the frost map legend"),
        ("I noticed that the rain gauge doesn't load", "The rain gauge doesn't load"),
        ("could we change this to use the local frost date", "Use the local frost date"),
        ("lint seems fine; let's add hail warnings", "Add hail warnings"),
        ("fix the frost map legend: https://example.org/issues/a", "Fix the frost map legend"),
    ],
)
def test_a_terse_or_chatty_prompt_names_its_work(prompt, name):
    assert title(owner(prompt), edit(), agent("Done.")) == name


def test_a_commands_template_names_nothing():
    assert title(owner(BRIEF), edit("frost.py"), agent("Done.")) == "Changed frost.py"


def test_a_pasted_specification_is_named_by_its_heading():
    spec = "# Frost alerts by text\n\n## Goal\nWarn growers.\n\n## Out of scope\nAdd hail nets."
    assert title(owner(spec), edit(), agent("Done.")) == "Frost alerts by text"


def test_once_files_were_changed_the_change_outranks_the_look_that_led_to_it():
    asked = owner("Review the release config. Add the frost tool to the build")
    assert title(asked, edit(), agent("Done.")) == "Add the frost tool to the build"


def test_a_request_outranks_a_sentence_on_the_code():
    assert (
        title(
            owner("fix the lint errors"),
            edit(),
            agent("Added a `nolint` marker for the unchecked `client.Enqueue` call."),
        )
        == "Fix the lint errors"
    )


def test_a_plain_deed_outranks_a_prompt_that_only_points():
    assert (
        title(
            owner("can you sort this out like we did with those?"),
            edit(),
            agent("Moved the frost warnings into the morning digest."),
        )
        == "Moved the frost warnings into the morning digest"
    )


def test_the_first_request_outranks_the_tweaks_that_follow():
    assert (
        title(
            owner("build a frost map for the orchard"),
            edit("map.py"),
            edit("tiles.py"),
            agent("Done."),
            owner("make the legend bigger"),
            edit("map.py"),
            agent("Done."),
        )
        == "Build a frost map for the orchard"
    )


def test_the_whole_is_named_where_each_of_many_commits_names_a_step():
    steps = ["Scaffold the site", "Store packet rows", "Draw shelf pages", "Send welcome mail"]
    turns = [turn for subject in steps for turn in (edit(), commit(subject))]
    assert lines(owner("build a seed swap for the village"), *turns) == [
        "Build a seed swap for the village",
        *steps,
    ]


@pytest.mark.parametrize("upkeep", ["fix lint", "chore: bump the tile library", "wip"])
def test_a_commit_of_upkeep_does_not_name_the_work(upkeep):
    turns = (owner("go"), edit(), commit(upkeep), edit(), commit("Draw the frost map"))
    assert lines(*turns) == ["Draw the frost map"]


def test_many_changes_to_one_document_are_named_by_it():
    labels = "I've added:\n1. **Frost map** - x\n2. **Rain log** - y\n3. **Hail nets** - z"
    assert lines(
        owner("do 1-3"),
        edit("docs/GUIDE.md"),
        agent(labels),
        owner("now 4"),
        edit("docs/GUIDE.md"),
        agent("Done."),
    ) == ["Updated `GUIDE.md`", "Added: frost map; rain log; hail nets"]


def test_a_change_to_one_document_names_the_document():
    turns = (owner("go"), edit("GUIDE.md"), agent("Added a compost recipe section."))
    assert lines(*turns) == ["`GUIDE.md`: added a compost recipe section"]


def test_a_long_line_is_cut_where_it_stays_whole_and_is_not_told_twice():
    deed = (
        "Moved the frost warnings for every orchard bed (north, south and the walled garden) "
        "into the morning digest"
    )
    assert lines(owner("go"), edit(), agent(f"{deed}.")) == [
        "Moved the frost warnings for every orchard bed into the morning digest"
    ]


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("PR #7 Review: Frost alerts - Code Review", "Reviewed PR #7: Frost alerts"),
        ("Code Review: PR #7 - Add the `frost` tool", "Reviewed PR #7: Add the `frost` tool"),
        ("Code Review: `frost list` refactor", "Reviewed `frost list` refactor"),
        ("PR #7 Review", "Reviewed PR #7"),
    ],
)
def test_a_review_is_named_by_what_was_reviewed(heading, name):
    assert title(owner("have a look"), read(), agent(f"## {heading}\nFine.")) == name


def test_many_pull_requests_are_counted():
    opened = [propose(name, at) for at, name in enumerate(("Seal the tank", "Oil it", "Prune"), 1)]
    assert lines(owner("go"), edit(), *opened) == [
        "3 pull requests, from “Seal the tank” on",
        "Oil it",
        "Prune",
    ]


def test_a_clients_handle_is_read_as_words_and_loses_to_a_plan():
    handle = signal("title", "frost-alert-texts", by_owner="true")
    assert title(handle, owner("go"), edit()) == "Frost alert texts"
    assert title(handle, plan("# Warn of frost by text"), edit()) == "Warn of frost by text"


@pytest.mark.parametrize(
    "name", ["**Check the frost config**", '**Conversation Title:** "Check the frost config"']
)
def test_a_clients_title_loses_its_markup(name):
    assert title(signal("title", name), owner("go"), edit()) == "Check the frost config"


def test_a_one_word_handle_loses_to_a_commit():
    handle = signal("title", "powwow", by_owner="true")
    assert title(handle, owner("go"), edit(), commit("Draw the frost map")) == "Draw the frost map"


def test_a_branch_that_was_made_for_other_work_names_nothing():
    assert (
        title(
            signal("branch", "ada/hail-nets"),
            owner("go"),
            edit(),
            agent("The pump now waters the orchard beds at dawn."),
        )
        == "The pump now waters the orchard beds at dawn"
    )


def test_commits_outrank_the_look_at_the_branch_that_led_to_them():
    looked = (signal("branch", "ada/figs"), owner("review the branch"), read(), agent("Hm. " * 90))
    fixed = (owner("go"), edit(), commit("Keep old variety names"), commit("Sort by ripeness"))
    assert title(*looked) == "Reviewed the branch ada/figs"
    assert title(*looked, *fixed) == "Keep old variety names"


def test_a_name_that_is_only_a_number_loses_to_what_was_done():
    reply = agent("Added the missing names to three hidden seed packets.")
    turns = (signal("title", "Fix issue 6"), owner("fix issue 6"), edit(), reply)
    assert title(*turns) == "Added the missing names to three hidden seed packets"


def test_answering_a_review_is_named_with_its_branch():
    turns = (owner("can you address the PR comments?"), edit(), agent("Done."))
    assert title(*turns) == "Address the PR comments"
    assert "hail nets" in title(signal("branch", "ada/hail-nets"), *turns).lower()


def test_resolved_conflicts_name_a_session_that_did_nothing_else():
    turns = (owner("help"), edit("pump.py"), bash("git rebase --continue"))
    assert title(*turns) == "Resolved rebase conflicts in `pump.py`"


def test_with_no_words_to_go_by_the_files_name_the_work():
    edits = [edit(f"src/{name}.py") for name in ("pump", "valve", "tank", "hose")]
    assert title(owner("go"), *edits) == "Changed pump.py, valve.py and 2 more"


def test_a_title_never_holds_a_terminals_controls():
    named = signal("title", "Frost\x1b[2J alerts\u202e\nby text", by_owner="true")
    assert title(named, owner("go"), edit()) == "Frost [2J alerts by text"


def test_a_remark_does_not_name_changes():
    turns = (owner("I'm moving my seedlings onto another shelf"), edit("shelf.py"))
    assert title(*turns, agent("Sorted the trays by sowing date.")) == (
        "Sorted the trays by sowing date"
    )


def test_a_reviewed_pull_request_names_the_work_before_a_commit_on_it():
    reviewed = (owner("have a look"), read(), agent("## PR #7 Review: Frost alerts\nFine."))
    mended = (owner("go"), edit(), commit("Warn when the frost sensor is silent"))
    assert title(*reviewed, *mended) == "Reviewed PR #7: Frost alerts"


def test_what_a_title_leaves_off_its_sentence_is_a_point():
    deed = "Added an earlier frost guard to the nightly watering schedule of the terrace"
    effect = "cold valves now shut before the pump starts to fill the hoses"
    found = piece(owner("go"), edit(), agent(f"{deed}, so {effect}."))
    assert (found.title, [its.text for its in found.points]) == (deed, [effect.capitalize()])


def test_many_pull_requests_with_a_long_first_title_are_named_by_it():
    first = "Seal the rain tank and the overflow of the northern terrace before the autumn storms"
    opened = [propose(text, n) for n, text in enumerate([first, "Oil the gate", "Prune vines"], 1)]
    assert title(owner("go"), edit(), *opened) == first


def test_a_name_that_a_script_gave_the_session_is_passed_over():
    named = signal("title", "home_orchard-968728", by_owner="true")
    assert title(named, owner("go"), edit(), commit("Draw the frost map")) == "Draw the frost map"
