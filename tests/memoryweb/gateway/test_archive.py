"""Searching the turns that were cut."""

import random

import pytest

from memoryweb.gateway.archive import Archive
from tests.memoryweb.gateway.messages import assistant, ran, tool_use, user


def lines(archive, query, episode=0):
    return [found.line for found in archive.search(query, episode)]


def holding(*rows):
    return Archive([user("\n".join(rows))])


def test_each_entry_says_who_wrote_it_and_in_which_episode():
    archive = Archive(
        [
            user("<system-reminder>Use tabs.</system-reminder>", "Dig"),
            {"role": "system", "content": "This one is kept, so it is not archived."},
            *ran("make\n  beds", "ok"),
            assistant({"type": "thinking", "thinking": "I wonder."}, "Dug."),
            user("Sow"),
            assistant(tool_use("Ping")),
        ]
    )
    assert [(entry.origin, entry.text) for entry in archive.entries] == [
        ("episode 1, client", "<system-reminder>Use tabs.</system-reminder>"),
        ("episode 1, user", "Dig"),
        ("episode 1, tool call of Bash make beds", "command: make\n  beds"),
        ("episode 1, tool output of Bash make beds", "ok"),
        ("episode 1, assistant", "Dug."),
        ("episode 2, user", "Sow"),
        ("episode 2, tool call of Ping", "Ping"),
    ]


@pytest.mark.parametrize(
    ("query", "line", "is_found"),
    [
        ("libraries", "Pin the library.", True),
        ("migrating", "The MIGRATION failed.", True),
        ("port", "The export failed.", False),
        ("ORC-12", "See orc_12 for more.", True),
        ("ORC-12", "ORC 7 took 12 days.", False),
        ("pump.py", "Edit src/pump.py now.", True),
        ("東京", "明日は東京タワーへ", True),
        ("valve", "İİİİİİİİİİİİ\nThe valve", True),
        ("what is the", "What is the matter?", False),
        (".* (", "Anything at all.", False),
    ],
)
def test_a_word_is_found_by_its_start_and_an_identifier_whole(query, line, is_found):
    assert lines(holding("Nothing here.", line), query) == [line.split("\n")[-1]] * is_found


def test_more_words_then_their_order_then_lateness_rank_a_line():
    rows = ["drip valve one", "drip valve two", "valve for the drip", "a valve"]
    assert lines(holding(*rows), "drip valve") == [rows[1], rows[0], rows[2], rows[3]]


def test_a_rare_word_outweighs_a_common_one():
    archive = holding("the gasket", *(f"pump {n}" for n in range(5)))
    best, second, *_ = archive.search("pump gasket")
    assert (best.line, best.telling, second.telling) == ("the gasket", True, False)
    assert best.share > 0.5 and best.share + second.share == pytest.approx(1)


def test_a_line_that_was_printed_again_is_given_once():
    assert lines(holding(*["pump failed"] * 9), "pump") == ["pump failed"]


def test_an_episode_confines_the_search():
    archive = Archive(
        [user("pump one"), assistant("Ok."), user("pump two"), assistant("pump three")]
    )
    assert lines(archive, "pump", 1) == ["pump one"]
    assert lines(archive, "pump", 2) == ["pump three", "pump two"]
    assert lines(archive, "pump", 3) == []


def test_a_passage_has_the_line_before_and_two_after():
    [found] = holding("one", "two", "the valve", "four", "five", "six").search("valve")
    assert found.passage == "two\nthe valve\nfour\nfive"


def test_of_an_endless_line_only_the_part_around_the_word_is_given():
    [line] = lines(holding("x " * 5000 + "valve" + " y" * 5000), "valve")
    assert "x valve y" in line and len(line) == 400


def test_a_unique_word_leads_to_its_own_line_in_any_archive():
    chance = random.Random(1)
    for _ in range(40):
        entries = [
            [
                " ".join(chance.choices(["Ärger", "ß", "bed", "🌱", "İz", "-"], k=4))
                for _ in range(3)
            ]
            for _ in range(4)
        ]
        entry, row = chance.randrange(4), chance.randrange(3)
        entries[entry][row] = chance.choice(["needle {}", "{} needle"]).format(entries[entry][row])
        [found] = Archive([user("\n".join(rows)) for rows in entries]).search("needle")
        assert (found.entry.episode, found.line) == (entry + 1, entries[entry][row])
