"""Ways of writing dates that are plain only beside the other dates of a file or a folder."""

from datetime import date

import pytest

from tests.claims.sources.notes.test_logs import DAYS, log

EARLY = {"A": "2025-03-04", "B": "2025-03-14", "C": "2025-03-19"}
MARCH = "2025-03-01..2025-03-31"


@pytest.fixture
def folder(tmp_path, entries):
    """The entry of each of several notes, which are all there before any is read."""

    def of(*names):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).touch()
        return [entries("A", name)["A"] for name in names]

    return of


@pytest.mark.parametrize(
    "stamp",
    [
        "## %y-%m-%d",
        "## %y%m%d",
        "%y%m%d",
        "## %-m-%-d-%y",
        "## %d%b%y",
        "## %Y%b%d",
        "## %b %-d '%y",
        "#%B %-d, %Y",
        "#Day 3: %B %-d, %Y",
        "[[%Y-%m-%d]]",
        "%Y-%m-%d\n~~~~~~~~~~",
        "~~~~~~~~\n%Y-%m-%d\n~~~~~~~~",
        "# %B %Y\n%-dth",
        "# %Y\n**%B %-d**:",
    ],
)
def test_each_entry_is_on_its_day(entries, stamp):
    assert entries(log(stamp, EARLY)) == EARLY


@pytest.mark.parametrize(
    "name",
    [
        "%y-%m-%d",
        "%y%m%d",
        "%-m-%-d-%y",
        "%d%m%Y",
        "log%Y%m%d",
        "%Y/%m%d",
        "%Y/board-%m-%d",
        "%Y/%m/%m-%d",
        "%Y-%m/%B-%d",
        "%B %Y/%-dth",
        "%Y/%B/%a %d",
        "%Y/%m/%d/notes",
        "%Y-%m-%d-a-walk/index",
    ],
)
def test_a_name_is_read_with_its_folders_and_neighbours(folder, name):
    days = [*EARLY.values()]
    assert folder(*(f"{date.fromisoformat(day):{name}}.md" for day in days)) == days


@pytest.mark.parametrize(
    "names",
    [
        ["2025/03-04.md", "2025/03-05.md"],
        ["2025/0101.md", "2025/0113.md", "2025/0145.md"],
        ["2025/03.md", "2025/17.md"],
        ["104511.md", "104512.md", "104513.md"],
    ],
)
def test_numbers_that_may_be_anything_are_no_days(folder, names):
    assert set(folder(*names)) == {None}


def test_a_number_over_twelve_shows_that_names_count_weeks(folder):
    assert folder("2025-10.md", "2025-14.md")[0] == "2025-03-03..2025-03-09"


def test_a_year_may_still_come_last(entries):
    assert entries(log("## %d-%m-%y")) == DAYS


@pytest.mark.parametrize("name", ["2025-03-Mar.md", "2025/03 March.md", "March2025.md"])
def test_a_month_that_is_written_twice_is_no_day(entries, name):
    assert entries("A", name) == {"A": MARCH}
    assert entries("* 2025\n** 2025-03 March\nA", "tree.org") == {"A": MARCH}


def test_a_run_of_days_takes_its_year_whatever_follows_it(entries):
    text = "* Week 1: Mar 03 - Mar 09    :Q1:\nA"
    assert entries(text, "2025-03.org")["A"] == "2025-03-03..2025-03-09"


def test_a_week_that_is_named_for_its_first_day_is_all_of_the_note(entries):
    text = "# March 3 - March 9\n\n# Paint\n\nA"
    assert entries(text, "2025-03-03.md") == {"A": "2025-03-03..2025-03-09"}


def test_the_date_order_shows_in_lines_of_any_length(entries):
    text = f"Date: 19/02/2025\n{'A' * 50}\n\nDate: 04/03/2025\n{'B' * 50}"
    assert entries(text, "diary.txt")["B" * 50] == "2025-03-04"


def test_a_table_of_contents_dates_nothing(entries):
    text = "- [2025-03-14](#one)\n- [2025-03-19](#two)\n\nAbout this log"
    assert set(entries(text).values()) == {None}


def test_a_link_in_an_entry_that_a_plain_date_began_is_no_new_entry(entries):
    assert entries("2025-03-14\n\n[[2025-03-02]]\n\nA")["A"] == "2025-03-14"


def test_a_long_fence_that_names_its_language_holds_code(entries):
    assert entries("2025-03-14\n\n~~~~~~~~ sh\nls\n~~~~~~~~\n\nA") == {
        "~~~~~~~~ sh": None,
        "A": "2025-03-14",
    }


def test_each_row_of_a_time_sheet_is_an_entry(entries):
    text = (
        "| Date      | Task | Hours |\n|---|---|---|\n| 4/3/25    | A | 2 |\n| | B | 1 |\n"
        "| later | C | 1 |\n| 17/3/25-19/3/25 | D | |\n\nTotals follow"
    )
    found = entries(text)
    assert [found[key] for key in ("A", "B", "later", "D", "Totals follow")] == [
        "2025-03-04",
        "2025-03-04",
        None,
        "2025-03-17..2025-03-19",
        None,
    ]


def test_a_time_sheet_may_be_set_out_with_spaces(note):
    text = "Date      Start   Comments\n9/03/25   21:00   Sanded it\n14/03/25  9:00    Oiled it"
    turns = note(text, "diary.txt").turns[1:]
    assert [(turn.text, turn.line, str(turn.entry.first)) for turn in turns] == [
        ("21:00\n\nSanded it", 2, "2025-03-09"),
        ("9:00\n\nOiled it", 3, "2025-03-14"),
    ]


def test_a_syllabus_is_no_time_sheet(entries):
    text = "| Date | Topic |\n|---|---|\n| 2025-03-14     | Knots |\n| 2025-03-21     | Tides |"
    assert set(entries(text, "course.md").values()) == {None}
