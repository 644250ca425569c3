"""What a tombstone recognises, and what it must leave alone."""

from dataclasses import replace
from datetime import date

import pytest

from claims.errors import InputError
from claims.sources.turns import Outcome, Role, ToolCall, Turn, Voice
from claims.store import epoch
from claims.store.tombstones import (
    Tombstones,
    blank,
    bury,
    checked,
    export_tombstones,
    for_passage,
    for_turn,
)

SECRET = "I pawned the ring"
SAID = Turn("a1", "s", "1", Role.OWNER, f"{SECRET}. It rained.", date(2026, 10, 8))
GONE = "█" * len(SECRET)


def left_of(turn, forgotten=SAID, length=None, own_date=True):
    stones = for_passage(forgotten, 0, length or len(SECRET), own_date=own_date)
    return [each.text for each in Tombstones(stones).sift([turn])]


def copy(text, **changes):
    return replace(SAID, key="a2", text=text, **changes)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"Sadly {SECRET} today.", f"Sadly {GONE} today."),
        ("i PAWNED the Ring, too", f"{GONE}, too"),
        ("So I pawned\n*the* ring.", f"So {GONE}██."),
        (f"{SECRET} and {SECRET}", f"{GONE} and {GONE}"),
        ("I pawned the ringer.", "I pawned the ringer."),
        ("I pawned the", "I pawned the"),
    ],
)
def test_a_copy_of_that_day_loses_the_passage_in_any_case_and_spacing(text, left):
    assert left_of(copy(text)) == [left]


def test_the_same_words_on_another_day_are_news():
    assert left_of(copy(f"{SECRET} again.", said=date(2026, 10, 9))) == [f"{SECRET} again."]


@pytest.mark.parametrize("changes", [{"said": None}, {"voice": Voice.MEMORY, "said": date.max}])
def test_a_copy_with_no_date_of_its_own_loses_it(changes):
    assert left_of(copy(f"{SECRET} once.", **changes)) == [f"{GONE} once."]


def test_words_whose_date_was_only_given_are_gone_on_every_day():
    later = copy(f"{SECRET} once.", said=date(2027, 1, 1))
    assert left_of(later, own_date=False) == [f"{GONE} once."]


def test_two_common_words_are_not_hunted_in_undated_text():
    undated = copy("I pawned a watch.", said=None)
    assert left_of(undated, length=len("I pawned")) == ["I pawned a watch."]
    assert left_of(SAID, length=len("I pawned")) == ["████████ the ring. It rained."]


def test_a_turn_with_nothing_left_goes_but_a_prompt_stays_to_part_its_episodes():
    assert left_of(copy(f"{SECRET}!")) == []
    assert left_of(copy(f"{SECRET}!", voice=Voice.CODING)) == [f"{GONE}!"]


def test_a_command_is_not_blanked():
    call = copy(f"echo {SECRET}", tool=ToolCall("Bash", Outcome.DONE))
    assert left_of(call) == [f"echo {SECRET}"]


@pytest.mark.parametrize(
    ("said", "is_kept"), [(date(2026, 10, 8), False), (None, False), (date(2026, 10, 9), True)]
)
def test_a_forgotten_paragraph_is_known_in_a_note_of_another_name(said, is_kept):
    paragraph = replace(SAID, voice=Voice.JOURNAL)
    elsewhere = replace(paragraph, key="a2", said=said)
    assert Tombstones(for_turn(paragraph)).sift([elsewhere]) == [elsewhere] * is_kept


def test_a_short_paragraph_is_known_only_by_its_own_key():
    heading = replace(SAID, voice=Voice.JOURNAL, text="To do")
    other = replace(heading, key="a2")
    assert Tombstones(for_turn(heading)).sift([heading, other]) == [other]


@pytest.mark.parametrize(
    ("spans", "left"),
    [([(4, 6), (0, 2)], "██cd██"), ([(0, 3), (2, 4)], "████ef"), ([(0, 5), (1, 2)], "█████f")],
)
def test_blanking_keeps_every_offset_however_the_spans_lie(spans, left):
    assert blank("abcdef", spans) == left


@pytest.mark.django_db
def test_only_news_makes_work_under_way_start_again():
    before = epoch.current()
    bury([])
    bury(for_turn(SAID), news=False)
    assert epoch.current() == before
    bury(for_turn(SAID))
    assert epoch.current() != before


@pytest.mark.django_db
def test_exported_tombstones_hold_no_word_and_work_elsewhere():
    bury(for_passage(SAID, 0, len(SECRET), own_date=True))
    exported = list(export_tombstones())
    assert "pawned" not in str(exported)
    assert Tombstones(map(checked, exported)).blanked(SAID).text == f"{GONE}. It rained."


@pytest.mark.parametrize(
    "damage",
    [
        {"kind": "thought"},
        {"digest": "I pawned it"},
        {"digest": "a" * 17},
        {"scope": None},
        {"words": -1},
        {"words": True},
        {"lead": 2**31},
    ],
)
def test_a_malformed_tombstone_is_refused(damage):
    whole = {"kind": "passage", "digest": "ab12", "scope": "", "words": 4, "lead": 7}
    assert checked(whole).words == 4
    with pytest.raises(InputError, match="malformed"):
        checked(whole | damage)
