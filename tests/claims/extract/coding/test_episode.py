import random
from dataclasses import replace

from claims.dating.timing import Aspect, Tense
from claims.extract.coding import extract_acts
from tests.claims.extract.coding.episodes import (
    DENIED,
    FAILED,
    agent,
    bash,
    call,
    claims,
    commit,
    edit,
    episode,
    next_day,
    of_kind,
    owner,
    statements,
)

LONG_SESSION = (
    owner("Can you add CSV export to the harvest page? Also fix the typo in the footer."),
    agent("I'll look at the page first."),
    call("Grep", "harvest", "src/harvest.rs:1"),
    edit("src/export.rs", created="1"),
    bash("cargo test 2>&1 | tail -5", "test result: FAILED. 11 passed; 1 failed"),
    agent("I missed the header row. Fixing that."),
    edit("src/harvest.rs"),
    bash("cargo test", "test result: ok. 12 passed; 0 failed"),
    commit("Stream rows through a writer"),
    commit("Add a download button"),
    commit("Fix the footer typo"),
    bash("git push -u origin csv", " * [new branch] csv -> csv"),
    bash("gh pr create -t 'Downloads' -b ''", "https://github.com/acme/orchard/pull/9"),
    agent("I added a download button. I also escaped commas in variety names. All tests pass."),
)


def test_a_long_session_reads_as_its_work():
    assert claims(*LONG_SESSION) == [
        "The user asked the agent to add CSV export to the harvest page in orchard.",
        "The agent created src/export.rs and changed src/harvest.rs in orchard.",
        "The agent ran cargo test in orchard, and all 12 tests passed.",
        'The agent committed "Stream rows through a writer" in orchard.',
        'The agent committed "Add a download button" in orchard.',
        'The agent committed "Fix the footer typo" in orchard.',
        'The agent opened pull request acme/orchard#9, "Downloads", in orchard.',
        "The agent reported in orchard: “I also escaped commas in variety names”.",
    ]


def test_every_statement_is_a_past_act_with_a_span_of_its_own():
    found = statements(*LONG_SESSION)
    assert {(s.timing.tense, s.timing.aspect) for s in found} == {(Tense.PAST, Aspect.ACT)}
    assert len({(s.turn, s.start, s.end) for s in found}) == len(found)


def test_batches_and_commits_keep_their_place_as_the_episode_grows():
    def places(turns):
        kept = ("files", "tests", "commit", "pull-request")
        return {(s.turn, s.start, s.end) for s in statements(*turns) if s.topic in kept}

    for size in range(len(LONG_SESSION)):
        assert places(LONG_SESSION[:size]) <= places(LONG_SESSION[: size + 1])


def test_a_commit_speaks_for_the_task_and_the_report_that_it_repeats():
    turns = owner("Make the heartbeat quieter."), commit("Throttle the heartbeat")
    assert claims(*turns, agent("I slowed the heartbeat to 5 s.")) == [
        'The agent committed "Throttle the heartbeat" in orchard,'
        " when asked to make the heartbeat quieter."
    ]


def test_a_task_stays_on_its_day_when_its_commit_comes_on_the_next():
    found = statements(owner("Throttle the heartbeat."), next_day(commit("Throttle the heartbeat")))
    assert [s.topic for s in found] == ["task", "commit"]


def test_a_request_whose_act_was_denied_or_failed_is_left_out():
    tag = bash("git tag kingfisher", "", DENIED)
    assert claims(owner("Tag the preview as kingfisher."), tag) == []
    assert claims(owner("Drop the staging database."), bash("dropdb staging", "", DENIED)) == []
    assert claims(owner("Deploy to staging."), bash("fly deploy", "Error", FAILED)) == []


def test_only_the_thwarted_part_of_a_request_is_left_out():
    prompt = owner("Add ounces to the table and open a PR titled Marzipan.")
    assert claims(prompt, edit("a.py"), bash("gh pr create -t Marzipan", "", DENIED)) == [
        "The user asked the agent to add ounces to the table in orchard.",
        "The agent changed a.py in orchard.",
    ]


def test_turns_need_no_time_and_no_project():
    bare = [replace(turn, said=None, project=None) for turn in episode(*LONG_SESSION)]
    assert 'The agent committed "Add a download button".' in [
        statement.text for statement in extract_acts(bare, "UTC")
    ]


def test_mangled_turns_still_give_well_formed_statements():
    rng = random.Random(3)
    pieces = [piece for turn in LONG_SESSION for piece in turn.text.split()]
    pieces += [
        "\n",
        "\x00",
        "İ",
        "**",
        "`",
        '"',
        "$(",
        "<<E",
        ":",
        "- ",
        "--",
        "-m",
        "😀",
        "sed -i",
    ]

    def mangled(turn):
        words = turn.text.split(" ")
        for _ in range(rng.randrange(4)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randrange(3)] = [rng.choice(pieces)]
        return replace(turn, text=" ".join(words))

    assert all(statements(*map(mangled, LONG_SESSION)) for _ in range(150))


def test_a_plan_that_was_turned_down_leaves_the_task_standing():
    assert claims(owner("Add dark mode."), call("ExitPlanMode", "", "", DENIED)) == [
        "The user asked the agent to add dark mode in orchard."
    ]


def test_a_failed_command_thwarts_an_order_but_not_an_inquiry():
    failed = bash("python almanac.py", "Exit code 1", FAILED)
    assert claims(owner("Run the almanac import."), failed) == []
    assert len(claims(owner("Run the almanac import."), failed, bash("python3 almanac.py"))) == 1
    assert len(claims(owner("Debug the almanac import."), failed)) == 1


def test_a_failed_push_leaves_the_task_standing():
    push = bash("git push origin dark-mode", "fatal", FAILED)
    assert len(claims(owner("Add dark mode."), edit("a.css"), push, topic="task")) == 1


def test_an_issue_with_a_commits_title_is_no_pull_request():
    issue = bash("gh issue create -t 'Handle timeouts'", "https://github.com/acme/orchard/issues/7")
    assert claims(commit("Handle timeouts"), issue) == [
        'The agent committed "Handle timeouts" in orchard.',
        'The agent opened issue acme/orchard#7, "Handle timeouts", in orchard.',
    ]


def test_an_issue_about_a_request_does_not_stand_for_a_push():
    issue = bash("gh issue create -t 'A request hangs'", "https://github.com/acme/orchard/issues/7")
    assert len(claims(bash("git push origin fix", " * [new branch] fix -> fix"), issue)) == 2


def test_a_call_counts_by_its_kind_whatever_its_name():
    turns = (
        of_kind("edit", "old.py", deleted="1"),
        of_kind("shell", "git commit -m Fig", "[1a2b3c4] Fig"),
    )
    assert claims(*turns) == [
        "The agent deleted old.py in orchard.",
        'The agent committed "Fig" in orchard.',
    ]


def test_a_command_with_no_exit_status_counts_only_by_its_output():
    assert claims(bash("pytest", "Timed out", by_owner="1", no_status="1")) == []
    assert claims(bash("pytest", "2 passed in 1s", by_owner="1", no_status="1")) == [
        "The user ran pytest in orchard, and both tests passed."
    ]
