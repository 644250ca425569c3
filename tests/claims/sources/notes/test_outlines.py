"""Obsidian and Logseq outlines: what a heading or a parent bullet says of the lines under it."""

from datetime import date

import pytest

from claims.dating.conventions import Conventions
from claims.extract.rules import extract
from claims.sources.notes.blocks import split_markdown
from claims.sources.notes.clocks import clocked
from claims.sources.notes.front_matter import split_front_matter
from claims.sources.notes.labels import LABELS, Label, opening_label, read_label
from claims.sources.notes.pasted import split_message
from claims.sources.turns import Entry, Voice

DAY = "2025-03-11"


@pytest.mark.parametrize(
    "parent",
    [
        "- [[Article: Why Teams Fail]]",
        "- Book: The Sea Around Us",
        "- [How we rebuilt the harbour](https://example.org/harbour)",
        "## Career Timeline",
        "## Résumé",
        "**Reading notes**",
        "- TODO plan the trip",
        "### Goals for the quarter",
    ],
)
def test_what_stands_under_anothers_work_or_a_life_story_is_not_the_days(entries, parent):
    assert entries(f"{parent}\n\t- Built the pier", f"{DAY}.md")["- Built the pier"] is None


@pytest.mark.parametrize(
    "parent",
    [
        "- [[Harbour Wall Repair Project]]",
        "- Worked on [the harbour wall plan](https://example.org/plan)",
        "## Work",
        "- DONE plan the trip",
        "- Bookshelf: the top board",
    ],
)
def test_what_stands_under_a_project_is(entries, parent):
    assert entries(f"{parent}\n\t- Built the pier", f"{DAY}.md")["- Built the pier"] == DAY


def test_a_parent_reaches_its_grandchildren_and_not_its_siblings(entries):
    found = entries("- Ideas\n\t- A\n\t\t- B\n- C\n\t- D", f"{DAY}.md")
    assert [found[f"- {name}"] for name in "ABCD"] == [None, None, DAY, DAY]


def test_a_heading_ends_an_outline(entries):
    assert entries("- Ideas\n\t- A\n## Log\n\t- B", f"{DAY}.md")["- B"] == DAY


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## 👥 Attendees", Label(is_attendance=True)),
        ("**What did I do yesterday?**", Label(is_yesterday=True, voice=Voice.DONE)),
        ("- Tomorrow's priorities:", Label(is_plan=True, voice=Voice.TOMORROW)),
        ("- [-] Paint the hall", Label(is_aside=True)),
        ("- Petra Marsh", Label("Petra Marsh")),
        ("- Update from Petra", Label("Petra")),
        ("- [[Petra]]", Label("Petra", is_met=True)),
        ("- 1:1 with Zorbek", Label("Zorbek", is_met=True)),
        ("- Zorbek", Label()),
        ("- Petra and the drains", Label()),
        ("- Plans changed twice", Label()),
    ],
)
def test_a_label_is_read_without_its_markup(text, expected):
    assert read_label(text) == expected


def test_yesterday_is_the_day_before_a_day_and_no_time_before_a_week():
    label, day = Label(is_yesterday=True), date(2025, 3, 1)
    assert label.shifted(Entry(day, day)) == Entry(date(2025, 2, 28), date(2025, 2, 28))
    assert label.shifted(Entry(day, date(2025, 3, 7))) is None


def blocks(text, is_text=False):
    found = split_markdown(text.split("\n"), 0, lambda line: False, is_text)
    return [("code" if each.is_code else each.level, each.text) for each in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("##Monday\nA", [(2, "Monday"), (0, "A")]),
        ("#2025-03-11\nA", [(1, "2025-03-11"), (0, "A")]),
        ("#garden dug", [(0, "#garden dug")]),
        ("## Shed ##", [(2, "Shed")]),
        ("Shed\n====\nA", [(1, "Shed"), (0, "A")]),
        ("It rained.\n---\nA", [(0, "It rained."), (0, "A")]),
        ("A\nB\n* * *\nC", [(0, "A\nB"), (0, "C")]),
        ("- A\n  more\n- B", [(0, "- A\nmore"), (0, "- B")]),
        ("DONE A\nTODO B\n✅ C", [(0, "DONE A"), (0, "TODO B"), (0, "✅ C")]),
        ("Yesterday:\n- A\n- B", [(0, "Yesterday:\n- A\n- B")]),
        ("A\n> [!note]\n> B", [(0, "A"), (0, "> [!note]\n> B")]),
        ("A\n<!--\n# B\n-->\nC", [(0, "A"), (0, "C")]),
        ("A\n%%\nB\n%%\nC", [(0, "A"), (0, "C")]),
        ("```\n# A\n\n- B\n```\nC", [("code", "```\n# A\n\n- B\n```"), (0, "C")]),
    ],
)
def test_markdown_is_split_as_people_write_it(text, expected):
    assert blocks(text) == expected


def test_a_block_knows_its_line_and_its_depth():
    found = split_markdown(
        ["---", "---", "", "- A", "\t- B", "  - C"], 2, lambda line: False, False
    )
    assert [(each.line, each.indent) for each in found] == [(4, 0), (5, 4), (6, 2)]


@pytest.mark.parametrize(
    ("text", "fields", "body"),
    [
        ('---\nTitle: "A: B"\ndate: 2025-03-11\n---\nC', {"title": "A: B", "date": DAY}, 4),
        ("+++\ndate = 2025-03-11\n+++\nC", {"date": DAY}, 3),
        ("\n---\ntags:\n  - diary\n  - sea\n...\nC", {"tags": "diary sea"}, 6),
        ("---\ndate: 2025-03-11\ndate: 2025-03-12\n---", {"date": DAY}, 4),
        ("#+TITLE: Log\n#+DATE: 2025-03-11\nC", {"title": "Log", "date": DAY}, 0),
        ("title:: Log\n- C", {"title": "Log"}, 0),
        ("---\n# shown in lists\ndate: 2025-03-11\n---\nC", {"date": DAY}, 4),
        ("---\n# Tuesday\nWeather: fine\n---\nC", {}, 0),
        ("---\nIt rained.\n---\nC", {}, 0),
        ("---\ndate: 2025-03-11\nC", {}, 0),
        ("Date: 2025-03-11\nC", {}, 0),
    ],
)
def test_front_matter_is_read_whether_or_not_it_is_valid_yaml(text, fields, body):
    assert split_front_matter(text.split("\n")) == (fields, body)


def test_a_task_is_clocked_once_a_day_but_not_on_the_day_that_it_was_done():
    clocks = ["2025-03-10 Mon 09:00", "2025-03-10 Mon 14:00", "2025-02-30 Sun 09:00"]
    lines = [f"CLOCK: [{start}]--[{start}] => 0:00" for start in [*clocks, "2025-03-11 Tue 09:00"]]
    text = "\n".join(["DONE Paint the **hall**", ":LOGBOOK:", *lines, ":END:"])
    assert list(clocked(text)) == [(date(2025, 3, 10), 'Clocked time on "Paint the hall".')]


@pytest.mark.parametrize(
    "text",
    [
        "Lunch 12:30\nwith Marta",
        "18:12 Marta rang",
        "[09/03] Marta: Hello",
        "Marta: see you at 6:12",
    ],
)
def test_a_time_beside_a_name_is_not_always_a_pasted_message(text):
    assert split_message(text) is None


def test_a_handle_on_the_list_of_those_present_is_a_speaker(note):
    text = "### Attendees\n- Ysolde Varn (@yvarn)\n### Notes\n- Yvarn: I like the licence"
    assert note(text, f"{DAY}.md").turns[-1].speaker == "Yvarn"


@pytest.mark.parametrize(("label", "example"), [(label, example) for label, _, example in LABELS])
def test_a_label_reads_the_same_as_a_heading_and_before_a_colon(label, example):
    assert read_label(f"## {example}") == label
    assert opening_label(f"{example}: tides") == (label, len(example) + 2)


@pytest.mark.parametrize(
    ("parent", "entry"),
    [
        ("- The regatta #memories", None),
        ("- I still remember the regatta", None),
        ("- I remember to water the beans now", "2025-03-11"),
        ("I remember the regatta.\n", "2025-03-11"),
    ],
)
def test_what_stands_under_a_memory_is_not_of_the_day(entries, parent, entry):
    found = entries(f"{parent}\n  - I rowed at bow", "2025-03-11.md")
    assert found["- I rowed at bow"] == entry


@pytest.mark.parametrize(
    ("task", "closed", "days"),
    [("DONE", "", [14]), ("DONE", "CLOSED: [2025-03-15 Sat 09:00]\n", [15]), ("TODO", "", [])],
)
def test_an_org_task_is_done_when_its_log_last_says_so(note, task, closed, days):
    log = """:LOGBOOK:
- State "DONE"       from "WAITING"    [2025-03-14 Fri 17:33]
- State "WAITING"    from "DONE"       [2025-03-13 Thu 17:52] \\\\
- State "DONE"       from "TODO"       [2025-03-12 Wed 08:00]
:END:"""
    turns = note(f"* 2025-03-11\n** {task} Oil the gate\n{closed}{log}", "log.org").turns
    assert [each.placement.anchor.start.day for each in extract(turns, Conventions())] == days
