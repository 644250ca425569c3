"""Notes as people keep them: which period each paragraph is a record of, and whose it is."""

import json
import zipfile
from datetime import date

import pytest

from claims.dating.conventions import Conventions
from claims.sources.finding import find_files
from claims.sources.notes.pasted import CLIENTS
from claims.sources.notes.vault import period_in_name
from claims.sources.reading import read_source
from claims.sources.turns import Role, SourceError, Voice
from tests.claims.sources.files import read, write

DAY, WEEK, MONTH = "2025-03-11", "2025-03-10..2025-03-16", "2025-03-01..2025-03-31"
EVE, NEXT = "2025-03-10", "2025-03-12"


@pytest.fixture
def note(tmp_path):
    return lambda text, name="a/b/c/a.md", **conventions: read(tmp_path / name, text, **conventions)


def shown(entry):
    return entry and "..".join(dict.fromkeys(map(str, (entry.first, entry.last))))


def entries(document):
    return [shown(turn.entry) for turn in document.turns]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("2025-03-11.md", DAY),
        ("journals/2025_03_11.md", DAY),
        ("Mar 11th, 2025.md", DAY),
        ("2025/03/11-the-depot.md", DAY),
        ("2025/March/11.md", DAY),
        ("2025-03-11/index.md", DAY),
        ("March 11, 2025 0123456789abcdef2024010189abcdef.md", DAY),
        ("2025-W11.md", WEEK),
        ("2025/week-11.md", WEEK),
        ("Week 11, 2025.md", WEEK),
        ("week of 2025-03-10.md", WEEK),
        ("weeknote-3-10-to-16-march-2025.md", WEEK),
        ("2025-03-16 weeknotes.md", WEEK),
        ("2025-03.md", MONTH),
        ("2025/03.md", MONTH),
        ("March 2025 review.md", MONTH),
        ("week-11.md", None),
        ("202503110930 Ospreys.md", None),
        ("_posts/2025-03-11-on-ospreys.md", None),
    ],
)
def test_a_files_name_gives_its_entry(note, name, expected):
    assert entries(note("A", f"a/b/c/{name}")) == [expected]


@pytest.mark.parametrize(
    ("fields", "said", "entry"),
    [
        ("date: 2025-03-11", DAY, DAY),
        ("title: 11 March 2025", DAY, DAY),
        ("year: 2025\nmonth: 3\nday: 11", DAY, DAY),
        ("created: 2025-03-11", DAY, None),
        ("created: 2025-03-11\ntags:\n  - journal", DAY, DAY),
        ("date: 2025-03-11\nlayout: post\ntitle: On ospreys", DAY, None),
        ("date: 2025-03-14\ntitle: Weeknotes 3", "2025-03-14", "2025-03-10..2025-03-14"),
        ("date: 2025-03-17\ntags: [weeknotes]", "2025-03-16", WEEK),
        ("date: 2025-03-20\ntitle: 10 to 16 March 2025", "2025-03-16", WEEK),
        ("date: 03/04/2025\ntitle: 10 to 16 March 2025", "2025-03-16", WEEK),
        ("date: {{date}}", "None", None),
    ],
)
def test_a_date_in_the_front_matter_does_not_always_make_a_journal(note, fields, said, entry):
    [turn] = note(f"---\n{fields}\n---\nA").turns
    assert (str(turn.said), shown(turn.entry)) == (said, entry)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Choir\n### Date: 3/11/25\n### 3/18/25\nA", ["2025-03-18"]),
        ("# Choir\n### Date: 11 March 2025\n### Place\n## Notes\nA", [DAY]),
        ("# Choir\n## Details\n- **Date**: 2025-03-11\n## Notes\nA", [DAY]),
        ("# Minutes, 2025-03-11\nA\n# Decisions\nB", [DAY, DAY]),
        ("## One\n### Date: 2025-03-11\n### Notes\nA\n## Two\nDate: 2025-03-12\nB", [DAY, NEXT]),
        ("# Depot\n\nCreated: March 1, 2025 9:15 PM\nDate: March 11, 2025\n\nA", [None, DAY]),
        ("# Ospreys\n\nCreated: March 11, 2025 9:15 PM\n\nA", [None, None]),
        ("## Day 3\nA\n9:15 PM · Mar 11, 2025\n## Day 4\nB\n\nMar 12, 2025", [DAY, NEXT]),
        ("## 1\nA\n\nMar 11, 2025\n## 2\nB\n\nMar 12, 2025\n## 3\nC", [DAY, NEXT, None]),
        ("A\n\n11 March 2025\n\nB\n\n12 March 2025", [DAY, NEXT]),
        ("A\n\n11 March 2025\n\nB\n\n12 March 2025\nC", [None, DAY, NEXT]),
        ("Work log for 2025-03-11: A\nNotes - 12 March 2025\nB", [DAY, NEXT]),
        ("**Day 5: March 11, 2025**\nA", [DAY]),
        ("[2025-03-11 09:15:00 PM] A\nB\n\n[2025-03-12 08:00] C", [DAY, NEXT]),
        ("# 2025-W11\nA\n\n**Tuesday**\nB\n\nWednesday:\n- C", [WEEK, DAY, NEXT]),
        ("# 2025-W11\n## Tuesday - the depot\nA\n## Reading\nB", [DAY, WEEK]),
        ("# March 2025\n- 2025-03-11: A\n  - B\n- C", [DAY, DAY, MONTH]),
        ("# 11.03.2025\nA\n# 26.03.2025\nB", [DAY, "2025-03-26"]),
    ],
)
def test_dates_inside_a_note_give_their_entries(note, text, expected):
    assert entries(note(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[2025-03-10]] | [[2025-03-12]]\n\nA", [DAY, DAY]),
        ("- [[Mar 20th, 2025]]\n- A", [DAY, DAY]),
        ("- 2025-04-01: dentist\n- A", [None, DAY]),
        ("## 🎯 Goals\n- A\n- [x] B\n## Log\n- C", [None, DAY, DAY]),
        ("Plans for the weekend:\n- A\n\nB", [DAY, None, DAY]),
        ("- [ ] Plan the trip\n  - A\n  - [x] B\n- C", [DAY, None, DAY, DAY]),
        ("## Yesterday\n- A\n## Today\n- B\n## Tomorrow\n- C", [EVE, DAY, None]),
        ("- Yesterday\n\t- A\n- B", [DAY, EVE, DAY]),
        ("Party!\nWhen: 5 April 2025\n\nA", [DAY, None, DAY]),
        ("## April\nA", [None]),
        ("-first\n-second\n-5 degrees", [DAY, DAY]),
    ],
)
def test_what_a_daily_note_does_not_record_of_its_day(note, text, expected):
    assert entries(note(text, f"{DAY}.md")) == expected


def test_the_names_in_a_folder_show_their_date_order(note):
    assert "day first or month first" in note("A", "a/b/11.03.2025.md").problems[0].message
    note("A", "c/d/26.03.2025.md")
    assert entries(note("A", "c/d/11.03.2025.md")) == [DAY]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("- #Nadia [[1:1]]\n\t- going on leave\n\t- I agreed\n- Ran", ["", "Nadia", "", ""]),
        ("## Petra\n- I printed them\n## Kestrel\n- Fixed it", ["Petra", ""]),
        ("@zuberi:\n- shipped it\n- [x] thank him", ["", "zuberi", ""]),
        ("- **Petra**: will print them\n- Garden: dug", ["Petra", ""]),
        ("- Lunch with Sam\n  - ate noodles", ["", ""]),
    ],
)
def test_a_bullet_under_a_name_is_that_persons(note, text, speakers):
    assert [turn.speaker for turn in note(text, f"{DAY}.md").turns] == speakers


@pytest.mark.parametrize("client", CLIENTS, ids=lambda client: client.name)
def test_a_pasted_message_is_its_senders_and_has_no_date(note, client):
    _, pasted, after = note(f"News.\n\n{client.example}\n\nI rang her.", f"{DAY}.md").turns
    assert (pasted.role, pasted.speaker, pasted.text) == (Role.PERSON, "Marta", "Hello")
    assert (pasted.said, after.role, shown(after.entry)) == (None, Role.OWNER, DAY)


@pytest.mark.parametrize(
    ("text", "name", "verbatim"),
    [
        ("A\n\n    I deployed today\n\nB", "a.md", [False, True, False]),
        ("A\n\n    I deployed today\n\nB", "a.txt", [False, False, False]),
        ("A\n\n\t- B", "a.md", [False, False]),
        ("- A\n\t- ```\n\t  I ran\n\n\t  - B\n\t  ```\n- C", "a.md", [False, True, False]),
        ("Absent today:\n- [x] Petra\n\nA", "a.md", [True, True, False]),
        ("## Attendees\n- Petra\n## Notes\nA", "a.md", [True, False]),
        ("I ran today.", "Templates/day.md", [True]),
    ],
)
def test_code_templates_and_attendance_are_kept_but_not_read(note, text, name, verbatim):
    assert [turn.voice is Voice.VERBATIM for turn in note(text, name).turns] == verbatim


@pytest.mark.parametrize(
    ("name", "tokens", "expected"),
    [
        ("Daily/25-03.11-Tu", "YY-MM.DD-dd", DAY),
        ("11-03-2025", "DD-MM-YYYY", DAY),
        ("03-11-2025", "MM-DD-YYYY", DAY),
        ("2025/03-March/Tuesday 11th", "YYYY/MM-MMMM/dddd Do", DAY),
        ("2025-W11", "GGGG-[W]WW", WEEK),
        ("2025-W11", "gggg-[W]ww", "2025-03-09..2025-03-15"),
        ("03.2025", "MM.YYYY", MONTH),
        ("31-02-2025", "DD-MM-YYYY", None),
        ("Ospreys", "DD-MM-YYYY", None),
    ],
)
def test_a_vaults_format_reads_a_name(name, tokens, expected):
    assert shown(period_in_name(name, tokens, week_start=6)) == expected


def test_an_obsidian_vault_gives_its_format_and_its_template(note, tmp_path):
    settings = {"format": "MM-DD-YYYY", "template": "Meta/Day"}
    write(tmp_path / ".obsidian/daily-notes.json", json.dumps(settings))
    template = note("Took my vitamins\n\n- [ ] Stretch", "Meta/Day.md")
    day = note("Took my vitamins\n\n- [x] Stretch", "Daily/03-11-2025.md")
    assert [turn.voice for turn in template.turns] == [Voice.VERBATIM] * 2
    assert [turn.voice for turn in day.turns] == [Voice.VERBATIM, Voice.JOURNAL]
    assert entries(day) == [None, DAY]


def test_a_logseq_graph_gives_its_format_and_its_backups_are_passed_over(note, tmp_path):
    write(tmp_path / "logseq/config.edn", '{\n :journal/file-name-format "dd_MM_yyyy"\n}')
    write(tmp_path / "logseq/bak/journals/old.md", "- A")
    clocks = "CLOCK: [2025-03-11 Tue 09:00]--[2025-03-12 Wed 10:00] =>  25:00"
    day = note(f"- DONE paint\n  :LOGBOOK:\n  {clocks}\n  :END:", "journals/11_03_2025.md")
    assert [(turn.text[:24], shown(turn.entry)) for turn in day.turns[1:]] == [
        ('Clocked time on "paint".', DAY)
    ]
    assert [file.path.name for file in find_files(tmp_path)] == ["11_03_2025.md"]


ORG = """#+TITLE: Journal
* 2025
** 2025-03-11 Tuesday
*** 18:20 Replaced the chain
    It took an hour.
    #+BEGIN_SRC sh
    echo I ran
    #+END_SRC
** <2025-03-12 Wed> Rode to the coast
* Tasks
** DONE Pay the rent by 2025-04-01
   CLOSED: [2025-03-11 Tue 13:36]
   Used the new account.
** Grant report
   :LOGBOOK:
   CLOCK: [2025-03-12 Wed 09:00]--[2025-03-12 Wed 10:00] =>  1:00
   :END:
** Idea
   :PROPERTIES:
   :CREATED: [2025-03-10 Mon 08:00]
   :END:
   Sketched a shed.
"""


def test_an_org_journal(note):
    turns = note(ORG, "journal.org").turns
    assert [(turn.text.split("\n")[0].strip(), shown(turn.entry)) for turn in turns] == [
        ("Replaced the chain", DAY),
        ("It took an hour.", DAY),
        ("echo I ran", None),
        ("Rode to the coast", NEXT),
        ("DONE Pay the rent by 2025-04-01", None),
        ("Used the new account.", None),
        ("Grant report", None),
        ('Clocked time on "Grant report".', NEXT),
        ("Sketched a shed.", EVE),
    ]


DAY_ONE = {
    "metadata": {"version": "1.0"},
    "entries": [
        {
            "uuid": "A1",
            "creationDate": "2025-03-10T21:30:00Z",
            "timeZone": "Australia/Sydney",
            "text": "# Swam at dawn\nIt was cold\\.",
        },
        {"uuid": "B2", "creationDate": "soon", "text": "Rested."},
    ],
}


@pytest.mark.parametrize("zipped", [False, True])
def test_day_one_dates_an_entry_where_it_was_written(tmp_path, zipped):
    path = tmp_path / ("export.zip" if zipped else "Journal.json")
    if zipped:
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("Journal.json", json.dumps(DAY_ONE))
    else:
        path.write_text(json.dumps(DAY_ONE, indent=2))
    document = read_source(path, Conventions())
    assert [turn.text for turn in document.turns] == ["Swam at dawn", "It was cold\\.", "Rested."]
    assert entries(document) == [DAY, DAY, None]
    assert "entry 2 has no date" in document.problems[0].message


def test_jrnls_json_and_a_cut_export(note):
    entry = {"title": "Swam.", "body": "", "date": DAY, "time": "09:00", "starred": False}
    [turn] = note(json.dumps({"tags": {}, "entries": [entry]}), "jrnl.json").turns
    assert (turn.text, turn.said) == ("Swam.", date(2025, 3, 11))
    with pytest.raises(SourceError, match="not valid JSON"):
        note(json.dumps(DAY_ONE)[:-20], "Journal.json")


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("Slept: 8h, I think\nWoke: 7\nSlept: 1h\n\nI ran.", {""}),
        ("User: admin\n\nI ran.\n\nI swam.\n\nI ate.\n\nI slept.", {""}),
        ("We met.\n\nSam: I will print them.\n\nI ran.\n\nI swam.\n\nI ate.", {"", "Sam"}),
    ],
)
def test_a_label_in_a_journal_does_not_take_over_what_follows(note, text, speakers):
    turns = note(text, f"{DAY}.md").turns
    assert {turn.speaker for turn in turns} == speakers
    assert (turns[-1].role, shown(turns[-1].entry)) == (Role.OWNER, DAY)
