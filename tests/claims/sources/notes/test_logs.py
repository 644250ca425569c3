"""One file of many entries: each way of stamping them, and the lines that only look like stamps."""

import random
from datetime import date, timedelta

import pytest

from claims.dating.conventions import DateOrder
from claims.sources.notes.date_lines import date_label, split_date_line

DAYS = {"A": "2025-03-14", "B": "2025-03-19", "C": "2025-03-21"}
STAMPS = [
    "%Y-%m-%d",
    "=== %Y-%m-%d ===",
    "%a %b %d 14:02:11 CET %Y",
    "%A %d/%m/%y (2 hours):",
    "samK -- %Y-%m-%d 10:41",
    "%Y-%m-%d  Sam King  <sam@example.org>",
    "%Y-%m-%d Sam",
    "[Sam] %Y-%m-%d",
    "Sam King, %d %B %Y",
    "%d/%m/%Y 1611 UK time",
    "Session 4: %d %B %Y",
    "Entry #12: %B %d, %Y",
    "R1D12 - %m/%d/%y",
    "UPDATE (%d/%m/%Y):",
    "Lisbon, %d %B %Y",
    "// %Y-%m-%d",
]


def log(stamp, days=DAYS, gap="\n\n"):
    return gap.join(f"{date.fromisoformat(day):{stamp}}\n{text}" for text, day in days.items())


@pytest.mark.parametrize("stamp", STAMPS)
@pytest.mark.parametrize("gap", ["\n\n", "\n"], ids=["spaced", "tight"])
def test_a_log_is_dated_by_its_own_kind_of_stamp(entries, stamp, gap):
    assert entries(log(stamp, gap=gap), "work.txt") == DAYS


@pytest.mark.parametrize("seed", range(8))
def test_any_log_in_either_order_puts_each_entry_on_its_day(entries, seed):
    rng = random.Random(seed)
    first = date(2019, 1, 1) + timedelta(rng.randrange(2000))
    offsets = sorted(rng.sample(range(200), 12), reverse=seed % 2)
    days = {f"Entry {chr(65 + at)}": str(first + timedelta(n)) for at, n in enumerate(offsets)}
    stamp = rng.choice([each for each in STAMPS if "%m/%d" not in each])
    assert entries(log(stamp, days), "work.txt", date_order=DateOrder.DAY_FIRST) == days


def test_a_line_may_hold_its_whole_entry(entries):
    text = "".join(f"{day} painted wall {name}\n" for name, day in DAYS.items())
    assert entries(text) == {f"painted wall {name}": day for name, day in DAYS.items()}


def test_stamps_out_of_order_are_things_that_have_dates(entries):
    text = "Passport 2031-05-02\n\nLease 2026-01-31\n\nLicence 2029-08-15\n\nBoiler 2025-11-20\n\nA"
    assert set(entries(text).values()) == {None}


def test_the_fields_of_a_record_are_no_stamps(entries):
    text = "Leak\nopened 2025-03-01\nclosed 2025-03-04\n\nDraught\nopened 2025-03-09\n\nA"
    assert set(entries(text).values()) == {None}


def test_deadlines_are_no_stamps(entries):
    text = "Due 2025-03-14\nA\n\nDue 2025-03-19\nB\n\nDue 2025-03-21\nC"
    assert set(entries(text).values()) == {None}


def test_dated_lines_in_a_daily_note_are_its_appointments(entries):
    text = "Dentist 2025-03-14\n\nVet 2025-03-19\n\nBank 2025-03-21\n\nA"
    assert entries(text, "2025-03-11.md")["A"] == "2025-03-11"


@pytest.mark.parametrize("line", ["Sam, 21 March 2025", "Friday", "Friday 21st"])
def test_a_line_that_may_start_another_day_ends_the_entry_above(entries, line):
    found = entries(f"2025-03-10\nA\n\n2025-03-11\nB\n\n{line}\n\nC")
    assert (found["B"], found["C"]) == ("2025-03-11", None)


def test_a_days_own_weekday_does_not(entries):
    assert entries("2025-03-10\nA\n\n2025-03-11\n\nTuesday\n\nB")["B"] == "2025-03-11"


@pytest.mark.parametrize(
    "line",
    ["14/03/2025 - 21/03/2025", "2025-03-14 to 2025-03-21", "14 March 2025 – 21 March 2025:"],
)
def test_a_run_of_days_is_one_entry(entries, line):
    assert entries(f"2025-03-11\nA\n\n{line}\nB")["B"] == "2025-03-14..2025-03-21"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("11 March 2025", "March 21", "2025-03-21"),
        ("30 December 2025", "2 January", "2026-01-02"),
        ("2 January 2026", "30 December", "2025-12-30"),
        ("11 March 2025", "21 September", None),
    ],
)
def test_a_year_that_is_written_once_serves_the_entries_near_it(entries, first, second, expected):
    assert entries(f"## Day 1: {first}\nA\n## Day 2: {second}\nB")["B"] == expected


def test_an_entry_too_far_to_borrow_a_year_is_reported(note):
    [problem] = note("## 11 March 2025\nA\n## 21 September\nB").problems
    assert (problem.line, "has no year" in problem.message) == (3, True)


def test_one_file_of_weeknotes_has_a_week_under_each_date(entries):
    text = "# Team weeknotes\n## 21 March 2025\nA\n## 14 March 2025\nB\n## 4 March 2025\nC"
    assert entries(text) == {
        "A": "2025-03-17..2025-03-21",
        "B": "2025-03-10..2025-03-14",
        "C": "2025-02-25..2025-03-04",
    }


@pytest.mark.parametrize(
    ("title", "second"), [("Weeknotes", "18 March 2025"), ("Choir minutes", "24 March 2025")]
)
def test_daily_headings_or_weekly_meetings_are_days(entries, title, second):
    assert entries(f"# {title}\n## 17 March 2025\nA\n## {second}\nB")["A"] == "2025-03-17"


@pytest.mark.parametrize(
    ("name", "title", "expected"),
    [
        ("a.md", "Weeknote 6 - 26 Oct to 1 Nov 2024", "2024-10-26..2024-11-01"),
        ("weeknote-6-26-oct-to-1-nov-2024.md", "Six", "2024-10-26..2024-11-01"),
        ("2025-03-23-weeknotes-to-mar-22.md", "Spring", "2025-03-17..2025-03-23"),
        ("_posts/2025-03-21-twelve.md", "Week 12", "2025-03-17..2025-03-21"),
        ("2025-03-21-twelve.md", "Week 12, day 5", "2025-03-21"),
    ],
)
def test_a_weeks_number_is_not_one_of_its_days(entries, name, title, expected):
    assert entries(f"---\ntitle: {title}\n---\nA", name) == {"A": expected}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("**11 March 2025**", ("11 March 2025", "")),
        ("- 2025-03-11: swam", ("2025-03-11", "swam")),
        ("2025-03-11 09:15 swam", ("2025-03-11", "swam")),
        ("Tuesday 11/03/25 (2 hours): swam", ("Tuesday 11/03/25", "swam")),
        ("Date: 11 March 2025 at the hall\nswam", ("11 March 2025", "swam")),
        ("11 March was a good day", None),
        ("11 March: dentist", None),
        ("11 March 2025.", None),
        ("[[2025-03-10]] | [[2025-03-12]]", None),
        ("We met on 11 March 2025", None),
    ],
)
def test_a_date_line_is_split_from_its_entry(line, expected):
    assert split_date_line(line) == expected


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Meeting date: 2025-03-11", "date"),
        ("- **Date & time**: 2025-03-11 10:00", "date"),
        ("Created at: 2025-03-11", "created"),
        ("When: 2025-03-11", "created"),
        ("2025-03-11", ""),
        ("Due date: 2025-03-11", ""),
    ],
)
def test_a_label_says_how_strong_its_date_is(line, kind):
    assert date_label(line) == kind
