"""Commits, pull requests, issues and releases as lines, and where a session is cut."""

import pytest

from claims.work.telling.acts import commit_weight
from claims.work.telling.part import SHOWN
from claims.work.telling.plans import items_of, reason_for
from tests.claims.extract.coding.episodes import FAILED, agent, bash, edit, owner
from tests.claims.work.telling.told import PULL, commit, parts, piece, plan, points, propose, signal

MERGED = '{"state":"MERGED"}'
WORK = (signal("title", "Spring jobs", by_owner="true"), owner("go"), edit("frost.py"))


def with_body(subject, body):
    return commit(f"{subject}\n\n{body}")


@pytest.mark.parametrize(
    ("subject", "worth"),
    [
        ("Draw the frost map", "shown"),
        ("feat(map): draw frost contours", "shown"),
        ("map: address review feedback on wording", "shown"),
        ("chore: bump the tile library", "folded"),
        ("Fix typo in the frost guide", "folded"),
        ("docs: add test results to plan", "folded"),
        ("Regenerate the route table", "folded"),
        ("Merge branch 'main' into ada/figs", "dropped"),
        ("fixup! Draw the frost map", "dropped"),
        ("fix(ci): fix lint errors", "dropped"),
        ("WIP", "dropped"),
    ],
)
def test_what_a_commit_is_worth(subject, worth):
    weight = commit_weight(subject)
    assert ("shown" if weight >= SHOWN else "folded" if weight else "dropped") == worth


@pytest.mark.parametrize(
    ("body", "is_told"),
    [
        ("Cold nights now trigger a text to each grower before dusk.", True),
        ("Send each grower a text before dusk on cold nights.", True),
        ("The orchard has twelve sensors along its northern wall.", False),
        ("This now sends each grower a text before dusk on cold nights.", False),
        ("Changes: texts now reach each grower before dusk on cold nights.", False),
    ],
)
def test_a_commits_body_is_told_if_it_opens_with_the_outcome(body, is_told):
    told = points(*WORK, with_body("Add frost alerts", body))
    assert sorted(told) == sorted(["Add frost alerts", *[body[:-1]] * is_told])


def test_three_commits_need_no_bodies():
    subjects = ["Add frost alerts", "Draw the hail map", "Oil the pump"]
    body = "Cold nights now trigger a text to each grower before dusk."
    assert points(*WORK, *(with_body(subject, body) for subject in subjects)) == subjects


def test_a_commit_that_was_refused_is_no_point():
    refused = bash('git commit -am "Add frost alerts"', "pre-commit hook failed", FAILED)
    assert points(*WORK, refused, whole=True) == []


def test_amending_a_commit_from_before_the_session_is_no_point():
    amended = bash("git commit --amend --no-edit", "[main 1a2b3c4] Plant the orchard rows")
    assert points(*WORK, amended, whole=True) == []


@pytest.mark.parametrize(
    ("call", "point"),
    [
        (
            bash('gh issue create --title "Hail nets sag"', "https://github.com/a/b/issues/9"),
            "Opened issue #9: Hail nets sag",
        ),
        (bash("gh pr merge 7 --squash"), "Merged PR #7"),
        (bash("gh pr close 7"), "Closed PR #7"),
        (bash("git tag v1.2.0"), "Tagged v1.2.0"),
        (bash("fly deploy"), "Deployed orchard to Fly.io"),
        (bash("git merge ada/figs", "Fast-forward"), "Merged the branch ada/figs into main"),
    ],
)
def test_what_was_shipped_is_a_point(call, point):
    assert points(*WORK, call) == [point]


@pytest.mark.parametrize(
    "call",
    [
        bash("git push", "To example.org\n   1a2b3c4..5d6e7f8  main -> main"),
        bash("git merge origin/main", "Fast-forward", branch="ada/figs"),
        bash("pytest", "== 5 passed in 1s =="),
    ],
)
def test_routine_is_evidence_and_no_point(call):
    assert points(*WORK, call, whole=True) == []


@pytest.mark.parametrize(
    ("calls", "state"),
    [
        ([propose("Frost alerts")], "open"),
        ([propose("Frost alerts"), bash("gh pr merge --squash")], "merged"),
        ([propose("Frost alerts"), bash("gh pr close 7")], "done"),
        ([propose("Frost alerts"), bash("gh pr view 7 --json state", MERGED)], "merged"),
        ([propose("Frost alerts"), bash("gh pr view 5 --json state", MERGED)], "open"),
        ([propose("Frost alerts"), owner("merged")], "merged"),
        ([propose("Frost alerts"), owner("ok, PR 7 is merged, pull main")], "merged"),
        ([propose("Frost alerts"), owner("I merged #5, so rebase")], "open"),
        ([propose("Frost alerts"), owner("merged cells look wrong")], "open"),
        ([propose("Frost alerts"), owner("it is merged?")], "open"),
        ([propose("Frost alerts"), bash("gh pr merge 7", "not mergeable", FAILED)], "open"),
        ([propose("Frost alerts"), propose("Hail nets", 8), bash("gh pr merge 7")], "open"),
    ],
)
def test_pull_requests_give_the_state(calls, state):
    assert piece(*WORK, *calls).state == state


def test_a_link_is_listed_once():
    linked = signal("link", f"{PULL}/7")
    assert piece(*WORK, propose("Frost alerts"), linked, linked).links == (f"{PULL}/7",)


FIGS = (owner("add a table of fig varieties"), edit("figs.py"), commit("Add the fig table"))
RAIN = (owner("now add rainfall alerts for greenhouse sensors"), edit("rain.py"))


@pytest.mark.parametrize(
    ("turns", "count"),
    [
        ((*FIGS, *RAIN), 2),
        ((*FIGS[:2], agent("Done."), *RAIN), 1),
        ((*FIGS, RAIN[0], edit("figs.py")), 1),
        ((*FIGS, RAIN[0], agent("Which sensors?")), 1),
        ((*FIGS, owner("and tidy up"), edit("rain.py")), 1),
        (
            (
                *FIGS,
                *RAIN,
                bash("git commit --amend --no-edit", "[main 1a2b3c4] Add the fig table"),
            ),
            1,
        ),
        ((*FIGS, owner("next"), plan("# Greenhouse rainfall alerts"), edit("figs.py")), 2),
    ],
)
def test_a_session_is_cut_only_after_a_commit_and_for_other_work(turns, count):
    assert len(parts(*turns)) == count


def test_a_session_is_cut_where_it_moves_to_another_topic_branch():
    figs, rain = signal("branch", "ada/figs"), signal("branch", "ada/rain")
    found = parts(figs, *FIGS, owner("more fig varieties"), rain, edit("figs.py"))
    assert [part.branch for part in found] == ["ada/figs", "ada/rain"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (
            "## Problem\nUnknown hook types are silently dropped.",
            "Unknown hook types are silently dropped",
        ),
        (
            "## Context\nWe have two pumps. The north pump fails at dawn.",
            "The north pump fails at dawn",
        ),
        ("## Context\nThe tool writes prompts to enrich missing guides.", None),
        ("## Steps\nThe north pump fails at dawn.", None),
        ("## Context\nThe nightly job is slow because:\n1. It polls", None),
        ("## Context\nThis breaks the north pump schedule.", None),
    ],
)
def test_a_plans_reason_is_a_whole_sentence_on_what_was_wrong(text, reason):
    found = reason_for(f"# Mend it\n{text}\n")
    assert (found and found[0]) == reason


def test_only_items_that_name_work_are_read_from_a_list():
    listed = "- [x] Write the **importer**.\n[~] Run the tests\n[ ] Phase 2\n[ ] Prune vines\nNotes"
    assert items_of(listed) == [("x", "Write the importer"), (" ", "Prune vines")]


def test_a_backlog_of_issues_is_counted_and_its_titles_are_folded():
    faults = ["Hail nets sag", "Pump hums", "Gate sticks", "Valve drips", "Shed leaks"]
    filed = [
        bash(f'gh issue create --title "{fault}"', f"https://github.com/a/b/issues/{number}")
        for number, fault in enumerate(faults, 9)
    ]
    assert points(*WORK, *filed) == ["Opened 5 issues, from #9 to #13"]
    assert "Opened issue #11: Gate sticks" in points(*WORK, *filed, whole=True)
    assert len(points(*WORK, *filed[:4])) == 4
