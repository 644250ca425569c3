import random
import re
from datetime import date

import pytest

from claims.english.markup import MARKUP, Task, plain


@pytest.mark.parametrize("markup", MARKUP, ids=lambda markup: markup.name)
def test_each_kind_of_markup_is_dropped(markup):
    assert plain(markup.example).text == markup.reads_as


@pytest.mark.parametrize(
    ("raw", "text", "task"),
    [
        ("- [x] Post the keys", "Post the keys", Task.DONE),
        ("1. [X] Post the keys", "Post the keys", Task.DONE),
        ("- DONE [#A] post the keys", "post the keys", Task.DONE),
        ("- {{[[DONE]]}} post the keys", "post the keys", Task.DONE),
        ("✅ Post the keys", "Post the keys", Task.DONE),
        ("- [ ] Post the keys", "Post the keys", Task.OPEN),
        ("- [>] Moved the class", "Moved the class", Task.OPEN),
        ("- [/] Paint", "Paint", Task.OPEN),
        ("- LATER paint", "paint", Task.OPEN),
        ("- [-] Paint", "Paint", Task.CANCELLED),
        ("- CANCELED paint", "paint", Task.CANCELLED),
        ("-yesterday I painted", "yesterday I painted", None),
        ("-5 degrees outside", "-5 degrees outside", None),
        ("*Painted* the door", "Painted the door", None),
        ("- [a](https://example.org) is down", "a is down", None),
        ("Done with the door", "Done with the door", None),
        ("> [!note] Log\n> I mended it.\n> It works.", "I mended it.\nIt works.", None),
        ("> I moved to Oslo", "> I moved to Oslo", None),
        ("Fixed `a_b_c` and snake_case_name, 2 * 3 * 4", None, None),
        ("Read https://example.org/a_b_/#top in C#, for PR #12", None, None),
        ("<a href='x'>**Emma**</a><br/>I read on.", "Emma\nI read on.", None),
        ("<li>Dug</li><li>Sowed</li>", "Dug\nSowed", None),
        ("Typed `<br/>x` twice", None, None),
        ("Saw [the weir]({% post_url\n2010-weir %}) again", "Saw the weir again", None),
        ("Set the key to [REDACTED] and read a[I] or [1] [sic]", None, None),
        ("Fish &amp; chips", "Fish & chips", None),
        ("Lunch with #Nadia", "Lunch with Nadia", None),
        (
            "Off on [[Mar 17th, 2025]] and [[2025/03/18]]",
            "Off on Mar 17th, 2025 and 2025/03/18",
            None,
        ),
    ],
)
def test_words_and_tasks(raw, text, task):
    found = plain(raw)
    assert (found.text, found.task) == (text or raw, task)


@pytest.mark.parametrize(
    "raw",
    [
        "- [x] Renew it [created:: 2025-03-03] [completion:: 2025-03-11]",
        "- [x] Renew it 📅 2025-03-05 ✅ 2025-03-11",
        "DONE Renew it\nCLOSED: [2025-03-11 Tue 10:00] SCHEDULED: <2025-03-05 Wed>",
        "- Renew it @done(2025-03-11)",
    ],
)
def test_a_task_has_its_own_completion_date(raw):
    found = plain(raw)
    assert (found.text, found.task, found.done_on) == ("Renew it", Task.DONE, date(2025, 3, 11))


def test_links_and_tags_are_subjects_but_days_and_files_are_not():
    raw = "Met [[People/Oskar|him]] on [[2025-03-11]] ![[a.png]] [[b.pdf]] `#x` #sport/cycling"
    assert [subject.name for subject in plain(raw).subjects] == ["Oskar", "cycling"]


@pytest.mark.parametrize("seed", range(20))
def test_every_character_leads_back_to_where_it_was_written(seed):
    rng = random.Random(seed)
    pieces = [markup.example for markup in MARKUP] + [*"[]()*_#\n` "]
    raw = "".join(rng.choice(pieces) + rng.choice(["", " "]) for _ in range(12))
    found = plain(raw)
    assert "".join(raw[at] for at in found.offsets) == found.text
    assert list(found.offsets) == sorted(set(found.offsets))


@pytest.mark.parametrize("markup", MARKUP, ids=lambda markup: markup.name)
def test_text_without_a_markups_signs_cannot_hold_it(markup):
    rng, pattern = random.Random(1), re.compile(markup.pattern)
    pieces = [piece for each in MARKUP for piece in (each.example, *each.example.split(" "))]
    for _ in range(200):
        text = " ".join(rng.choices(pieces, k=2))
        assert any(sign in text for sign in markup.signs) or not pattern.search(text)


@pytest.mark.parametrize(
    ("raw", "titles"),
    [
        ("Read [Why We Sleep](https://example.org) again", ["Why We Sleep"]),
        ("- [why we sleep](https://example.org)", ["why we sleep"]),
        ("Read [[why we sleep]] and [[On Tides Of Old]]", ["why we sleep", "On Tides Of Old"]),
        ("Read [[https://example.org][Why We Sleep]]", ["Why We Sleep"]),
        ("I [mended the gate](https://example.org) at last", []),
        ("- [Mended the gate](https://example.org)", []),
        ("Saw [[Gates|the gate I mended]]", []),
        ("Met [[Petra Marsh]]", []),
    ],
)
def test_a_links_words_are_a_title_unless_they_are_the_writers(raw, titles):
    found = plain(raw)
    assert [found.text[start:end] for start, end in found.titles] == titles
