"""The tables of sentences, all model-written and model-labelled, as said on Wed 2026-10-14.

In `worded.txt`, `VOICE: TEXT` is followed by its statements, indented. In the others `[VOICE]`
opens a group. `dated.txt` gives each text's distinct dates, slots and endings in `notation`.
Those in `undated.txt` may give claims but no date, and those in `silent.txt` give no claim.
"""

import re
from pathlib import Path

import pytest

from tests.claims.extract.prose.notation import outline, read

TABLES = Path(__file__).with_name("tables")
WORDED = re.split(r"\n(?! )", (TABLES / "worded.txt").read_text().strip())


def rows(name):
    found = []
    for line in (TABLES / name).read_text().splitlines():
        if group := re.match(r"\[([a-z]+)\] ", line):
            voice = group[1]
        else:
            found.append((voice, line.replace("\\n", "\n")))
    return found


@pytest.mark.parametrize("case", WORDED, ids=lambda case: case[:50])
def test_a_sentence_gives_its_statements(case):
    said, *expected = case.split("\n    ")
    voice, text = said.split(": ", 1)
    assert [f"{each.text} [{outline(each)}]" for each in read(text, voice)] == expected


@pytest.mark.parametrize(("voice", "row"), rows("dated.txt"))
def test_a_sentence_gets_its_dates(voice, row):
    text, expected = row.split(" | ")
    given = dict.fromkeys(outline(each) for each in read(text, voice))
    assert ", ".join(each for each in given if each != "-") == expected


@pytest.mark.parametrize(("voice", "text"), rows("undated.txt"))
def test_a_sentence_is_placed_on_no_day(voice, text):
    given = [outline(each).removeprefix("not ").split()[0] for each in read(text, voice)]
    assert set(given) <= {"-", "now"}


@pytest.mark.parametrize(("voice", "text"), rows("silent.txt"))
def test_a_sentence_gives_no_claim(voice, text):
    assert [each.text for each in read(text, voice)] == []
