"""How the candidates for an exchange's line are weighed against each other."""

import pytest

from claims.work.telling.episodes import episodes_of
from claims.work.telling.exchanges import exchanges_of
from claims.work.telling.points import given_options, point_options
from claims.work.telling.replies.said import GIVEN, NAMES, Form
from claims.work.telling.worth.choosing import told_at_first
from claims.work.telling.worth.signals import beside, seen
from claims.work.telling.worth.weights import WEIGHTS, Scale
from tests.claims.extract.coding.episodes import agent, edit, owner
from tests.claims.work.telling.test_points import after_other_work
from tests.claims.work.telling.told import (
    commit,
    parts,
    piece,
    pieces_of,
    read,
    signal,
    steps,
    title,
)

ASKED = "the frost warnings are missing from the morning digest"


def rated(*turns):
    """The options for points, each with its signals, and the lines that are shown in any case."""
    (part,), exchanges = parts(*turns), exchanges_of(episodes_of(steps(*turns), "UTC"))
    found = seen(part, exchanges, [*given_options(part, exchanges), *point_options(exchanges)])
    return [its for its in found if its.option.form not in GIVEN], told_at_first(found, None)


def ranked(*turns):
    scale, (options, told) = Scale("point"), rated(*turns)
    odds = {
        its.option.line.text: scale.weigh(its)
        + scale.total(its.option.form.sort, beside(its.option, told))
        for its in options
    }
    return dict(sorted(odds.items(), key=lambda pair: -pair[1]))


def worth(sentence, *more):
    return ranked(owner(ASKED), edit("digest.py"), *more, agent(f"{sentence}."))[sentence]


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("Moved frost warnings into the morning digest", "Moved pump timings into the valve log"),
        (
            "Added frost warnings to the digest",
            "Added a `frostRows` field to the `DigestRow` struct",
        ),
        ("Fixed the frost warnings in the digest", "Fixed the lint warnings in the digest"),
        ("Added frost warnings to the morning digest", "Added frost tests for the morning digest"),
    ],
)
def test_a_plain_line_on_what_was_asked_is_worth_more(better, worse):
    assert worth(better) > worth(worse)


def test_a_line_is_worth_less_where_a_commit_tells_the_change():
    line = "Moved frost warnings into the morning digest"
    assert worth(line, commit("Put frost warnings in the digest")) < worth(line)


def test_the_deed_that_answers_the_request_leads():
    reply = "Changes:\n- Renamed the pump logger\n- Moved frost warnings into the morning digest"
    best = next(iter(ranked(owner(ASKED), edit("digest.py"), agent(reply))))
    assert best == "Moved frost warnings into the morning digest"


def test_of_the_items_that_continue_one_opening_the_nearest_to_the_request_is_offered():
    reply = "The morning digest now:\n- Loads the region first\n- Lists frost warnings at the top"
    offered = ranked(owner(ASKED), edit("digest.py"), agent(reply))
    assert [text for text in offered if " now " in text] == [
        "The morning digest now lists frost warnings at the top"
    ]


@pytest.mark.parametrize("form", Form)
def test_every_form_has_a_weight(form):
    assert f"form {form}" in WEIGHTS[f"title: {form.sort}"]
    assert form in GIVEN | NAMES or WEIGHTS[f"point: {form.sort}"][f"form {form}"]


def test_every_weight_has_a_signal_and_every_signal_a_weight():
    marked = (
        "Added the same lint test for the stale frost docs.\n\n"
        "Your digest is now complete, because the fix will not check safe rows."
    )
    options, told = rated(owner("add frost rows to the digest"), edit("digest.py"), agent(marked))
    shown = {name for its in options for name in its.own | its.shared | beside(its.option, told)}
    weighted = {name for weights in WEIGHTS.values() for name in weights}
    assert {name for name in weighted ^ shown if not name.startswith("form ")} == set()


def test_a_sentence_that_claims_a_change_is_no_finding_where_nothing_was_changed():
    reply = agent("The morning digest now lists the frost warnings first.")
    exchanges = exchanges_of(episodes_of(steps(owner("check the digest"), read(), reply), "UTC"))
    assert [*point_options(exchanges)] == []


def test_a_review_may_say_what_the_code_now_does():
    finding = "The morning digest now drops the frost warnings of the upper beds"
    told = piece(owner("can you review the staged changes"), read(), agent(f"{finding}."))
    assert (told.title, [its.text for its in told.points]) == ("Reviewed the changes", [finding])


def test_advice_that_was_looked_up_is_a_point():
    advice = agent("I'd recommend drip lines for the clay beds of the upper terrace.")
    assert after_other_work(owner("should we use drip lines on clay?"), read(), advice) == [
        "Recommended drip lines for the clay beds of the upper terrace"
    ]


def test_of_a_try_that_did_not_help_only_the_fault_is_told():
    assert after_other_work(
        owner("the valve timer doesn't work"),
        edit("valve.py"),
        agent("Doubled the valve pulse length."),
        owner("still doesn't work"),
        edit("valve.py"),
        agent("Reversed the relay polarity."),
    ) == ["Worked on: the valve timer doesn't work", "Reversed the relay polarity"]


def test_a_piece_shows_three_findings_at_most():
    causes = ("pump is dry", "valve has rusted", "tank has a leak", "timer lost its battery")
    beds = ("north orchard", "south vineyard", "east meadow", "west nursery")
    turns = [
        turn
        for bed, cause in zip(beds, causes, strict=True)
        for turn in (
            owner(f"why is the {bed} parched?"),
            read(),
            agent(f"**Cause:** The {bed} {cause}."),
        )
    ]
    assert len(after_other_work(*turns)) == 3


@pytest.mark.parametrize("name", ["I'll start by reading the frost notes", "## Conversation Title"])
def test_a_title_in_which_the_model_chatters_is_passed_over(name):
    turns = (owner("add frost alerts by text"), signal("title", name), edit(), agent("Done."))
    assert title(*turns) == "Add frost alerts by text"


def test_upkeep_is_named_with_its_branch():
    turns = (signal("branch", "frost-alerts"), owner("fix the failing tests"), edit(), agent("Ok."))
    assert title(*turns) == "Fix the failing tests: frost alerts"


def test_a_first_phase_does_not_name_the_whole():
    phases = ("Schema and types", "Sensor drivers", "Text alerts", "Weekly digest")
    commits = [commit(f"[Phase {at}] {name}") for at, name in enumerate(phases, 1)]
    turns = (signal("branch", "frost-alerts"), owner("go"), edit(), *commits, agent("Done."))
    assert title(*turns) == "Frost alerts"


def test_a_fault_that_opens_like_a_request_is_not_told_as_done():
    asked = owner("reset does not open the frost form")
    assert "Reset does not open the frost form" not in after_other_work(
        asked, edit("frost_form.py"), agent("Done.")
    )


def test_a_busy_session_does_not_crowd_out_another_of_its_piece():
    crops = "apple pear quince medlar damson cherry walnut hazel plum fig peach grape olive"
    branch = signal("branch", "pruning-guides")
    commits = [commit(f"Prune {crop} {crop}wood") for crop in crops.split()]
    busy = parts(branch, owner("go"), edit(), *commits)
    deed = "Moved the ladder checklist to the first page"
    quiet = parts(branch, owner("go"), edit("ladder.py"), agent(f"{deed}."), session="t")
    (both,) = pieces_of([*busy, *quiet])
    assert deed in [point.text for point in both.points]
