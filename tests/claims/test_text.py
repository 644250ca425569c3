"""The one text cleaner."""

import pytest

from claims.text import is_storable, one_line, printable_line, storable


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("  Fixed\tthe\r\n\r\ntap ", "Fixed the tap"),
        ("no\xa0break\u2028or\u3000wide", "no break or wide"),
        (" \n", ""),
    ],
)
def test_white_space_of_any_kind_becomes_one_space(text, line):
    assert one_line(text) == printable_line(text) == line


@pytest.mark.parametrize("control", ["\0", "\x1b", "\x7f", "\x9b", "\u202e", "\u2066", "\ud83d"])
def test_a_printable_line_has_nothing_that_steers_a_terminal(control):
    assert printable_line(f"{control}one{control}{control}two") == "one two"


@pytest.mark.parametrize(
    ("text", "kept"), [("a\0b", "ab"), ("cut \ud83d", "cut ?"), ("\udc80é\0", "?é")]
)
def test_what_no_database_holds_is_noticed_and_mended(text, kept):
    assert (is_storable(text), storable(text), is_storable(kept)) == (False, kept, True)


def test_other_scripts_and_joined_emoji_are_left_alone():
    text = "नमस्ते שלום 👩\u200d🔧"
    assert storable(text) == printable_line(text) == text
