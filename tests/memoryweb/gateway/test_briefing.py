"""The text that stands in for what was cut, and the rules that choose its facts."""

import pytest

from memoryweb.gateway.archive import Archive
from memoryweb.gateway.briefing import briefing, recalled, search_results
from memoryweb.gateway.key_facts import facts_in_output, facts_in_speech
from memoryweb.gateway.levers import ALL, Lever
from tests.memoryweb.gateway.messages import assistant, ran, user


@pytest.mark.parametrize(
    ("sentence", "by_user", "kind"),
    [
        ("We decided on drip lines.", False, "decision"),
        ("Let’s keep the old valve.", True, "decision"),
        ("Never water at noon.", True, "decision"),
        ("The loop never ends.", False, None),
        ("Should we go with port 8443?", True, None),
        ("The gateway listens on 8443.", False, "value"),
        ("Set PUMP_MODE before you start.", False, "value"),
        ("Remember that the shed is blue.", True, "value"),
        ("There are 3 beds in the yard.", True, None),
    ],
)
def test_a_sentence_is_a_decision_an_exact_value_or_neither(sentence, by_user, kind):
    decisions, values = facts_in_speech(f"Hello there, friend. {sentence} That is all.", by_user)
    assert (decisions, values) == (
        (sentence,) * (kind == "decision"),
        (sentence,) * (kind == "value"),
    )


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("Opened ORC-12", True),
        ("[main 9fae342] Add a timer", True),
        ("Installed pump 1.20.3", True),
        ("Serving https://beds.example.org", True),
        ("The wall was defaced", False),
        ("Wrote 1234567 bytes", False),
    ],
)
def test_of_long_output_only_a_line_with_an_exact_value_is_kept(line, is_kept):
    filler = "nothing to see\n" * 20
    assert facts_in_output(f"{filler}{line}\n{filler}") == (line,) * is_kept


def test_a_table_of_values_is_left_to_search():
    table = "".join(f"ticket ORC-{n} is open\n" for n in range(30))
    assert facts_in_output(f"{table}Deployed 2.4.1") == ("Deployed 2.4.1",)


@pytest.fixture
def archive():
    return Archive(
        [
            user("Dig the bed. Never water at noon."),
            *ran("make beds", "Opened ORC-12"),
            assistant("I chose the north side."),
        ]
    )


def test_a_briefing_names_each_episode_and_who_said_each_fact(archive):
    assert briefing(archive, ALL, 4000).split("\n\n")[1:] == [
        "Episodes:\n1. user: Dig the bed. Never water at noon. | tools: Bash make beds"
        " | assistant: I chose the north side.",
        "Decisions:\n- (episode 1, user) Never water at noon.\n"
        "- (episode 1, assistant) I chose the north side.",
        "Exact values:\n- (episode 1, tool output of Bash make beds) Opened ORC-12\n</archive>",
    ]


@pytest.mark.parametrize(
    ("lever", "gone"),
    [
        (Lever.EPISODES, "Episodes:"),
        (Lever.DECISIONS, "Decisions:"),
        (Lever.SEARCH, "search_archive"),
    ],
)
def test_a_lever_takes_out_only_its_own_part(archive, lever, gone):
    told = briefing(archive, ALL - {lever}, 4000)
    parts = ("Episodes:", "Decisions:", "search_archive", "Exact values:")
    assert [part for part in parts if part not in told] == [gone]


def test_where_room_is_short_the_users_words_and_then_the_latest_stay():
    sides = ("north", "south", "east", "west")
    replies = [assistant(f"I chose the {side} side.") for side in sides]
    told = briefing(Archive([user("Never water at noon."), *replies]), ALL, 400)
    assert (
        "Decisions (3 more are archived):\n- (episode 1, user) Never water at noon.\n"
        "- (episode 1, assistant) I chose the west side.\n"
    ) in told


def test_a_decision_that_is_said_again_stands_once_in_its_later_place():
    prompts = ("We chose drip lines.", "We chose sprinklers.", "We chose drip lines.")
    told = briefing(Archive([*map(user, prompts)]), frozenset({Lever.DECISIONS}), 4000)
    assert told.splitlines()[-3:-1] == [
        "- (episode 2, user) We chose sprinklers.",
        "- (episode 3, user) We chose drip lines.",
    ]


def test_a_prompts_question_recalls_lines_and_its_other_sentences_do_not():
    archive = Archive([user("The gasket is size 40."), user("Tables need a heading.")])
    told, count = recalled(archive, "Which gasket size? Answer in tables, with a heading.", "", 999)
    assert (count, told.splitlines()[2:-1]) == (1, ["- (episode 1, user) The gasket is size 40."])


def test_nothing_is_recalled_that_is_in_view_does_not_fit_or_does_not_match():
    archive = Archive([user("The gasket is size 40.")])
    assert recalled(archive, "Which gasket?", "… The gasket is size 40. …", 999) == ("", 0)
    assert recalled(archive, "Which gasket?", "", 20) == ("", 0)
    assert recalled(archive, "Which hose?", "", 999) == ("", 0)


def test_at_most_six_lines_are_recalled():
    archive = Archive([user(f"The gasket size of pump {n}.") for n in range(9)])
    assert recalled(archive, "Which gasket size?", "", 9999)[1] == 6


def test_a_whole_episode_fits_its_room_and_still_ends_with_its_reply():
    long = "word " * 500
    archive = Archive([user(long), *ran(long, long), assistant(f"{long}The end."), user("Next")])
    told = search_results(archive, " ", 1, 1200)
    assert told.count("[episode 1, ") == 4 and told.endswith("The end.") and len(told) <= 1200


def test_results_stay_within_their_room_and_a_miss_says_what_to_try(archive):
    many = Archive([user(f"pump {n} " + "word " * 30) for n in range(20)])
    told = search_results(many, "pump", 0, 500)
    assert told.startswith("[episode 20, user]") and 300 < len(told) <= 500
    assert search_results(archive, "", 7, 500).startswith("No archived line matches")
