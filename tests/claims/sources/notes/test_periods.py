"""The week, month or run of days that a title gives, and the notes that are a record of none."""

import random
from datetime import date, timedelta

import pytest

from claims.dating.conventions import Conventions
from claims.sources.notes import periods
from claims.sources.turns import Entry

USUAL = Conventions()


def between(first, last):
    return Entry(date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize(
    ("title", "monday"),
    [
        ("2025-W01", "2024-12-30"),
        ("2020-W53", "2020-12-28"),
        ("2025 week 11", "2025-03-10"),
        ("KW 11, 2025", "2025-03-10"),
        ("Week 11 of 2025", "2025-03-10"),
        ("2025-W53", None),
        ("Week 11", None),
        ("Week 3 2025-01-15", None),
        ("Review 11 2025", None),
    ],
)
def test_a_numbered_week_needs_its_year(title, monday):
    found = periods.numbered_week(title)
    assert (found and str(found.first)) == monday


@pytest.mark.parametrize(
    ("written", "week_start", "expected"),
    [
        ("2025-03-10", 0, ("2025-03-03", "2025-03-09")),
        ("2025-03-11", 0, ("2025-03-03", "2025-03-09")),
        ("2025-03-12", 0, ("2025-03-05", "2025-03-12")),
        ("2025-03-13", 0, ("2025-03-06", "2025-03-13")),
        ("2025-03-14", 0, ("2025-03-10", "2025-03-14")),
        ("2025-03-16", 0, ("2025-03-10", "2025-03-16")),
        ("2025-03-16", 6, ("2025-03-09", "2025-03-15")),
    ],
)
def test_weeknotes_tell_of_the_week_so_far_or_the_one_just_over(written, week_start, expected):
    conventions = Conventions(week_start=week_start)
    assert periods.week_told_on(date.fromisoformat(written), conventions) == between(*expected)


def test_weeknotes_never_tell_of_days_after_they_were_written():
    rng = random.Random(12)
    for _ in range(200):
        day, start = date(2020, 1, 1) + timedelta(rng.randrange(2000)), rng.randrange(7)
        week = periods.week_told_on(day, Conventions(week_start=start))
        assert week.first.weekday() in (start, day.weekday())
        assert day - timedelta(8) <= week.first <= week.last <= day


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("February 2024", ("2024-02-01", "2024-02-29")),
        ("Monthly review: February", ("2025-02-01", "2025-02-28")),
        ("December in review", ("2025-12-01", "2025-12-31")),
        ("Notes for 2025-04", ("2025-04-01", "2025-04-30")),
        ("March on the town hall", None),
    ],
)
def test_a_month_is_named_alone_or_as_a_review(title, expected):
    assert periods.month_named(title, date(2025, 6, 1)) == (expected and between(*expected))


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("5-9 October 2026", ("2026-10-05", "2026-10-09")),
        ("26 Oct to 1 Nov", ("2025-10-26", "2025-11-01")),
        ("Week 6 (3 November to 9 November)", ("2025-11-03", "2025-11-09")),
        ("29 Dec 2025 – 4 Jan 2026", ("2025-12-29", "2026-01-04")),
        ("1 January to 30 June 2025", None),
    ],
)
def test_a_run_of_days_is_an_entry_if_it_is_short(title, expected):
    found = periods.run_of_days(title, date(2025, 1, 1), USUAL)
    assert found == (expected and between(*expected))


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("w/c 10 March 2025", "2025-03-10..2025-03-16"),
        ("Week ending 16 March 2025", "2025-03-10..2025-03-16"),
        ("Due 10 March 2025", None),
        ("Next meeting: 10 March 2025", None),
        ("Plans for 10 March 2025", None),
    ],
)
def test_the_words_before_a_date_say_what_it_is_the_date_of(entries, heading, expected):
    assert entries(f"## {heading}\nA") == {"A": expected}


@pytest.mark.parametrize(
    ("above", "heading", "expected"),
    [
        ("March 2025", "11th", "2025-03-11"),
        ("March 2025", "Tuesday 11", "2025-03-11"),
        ("March 2025", "Tuesday", None),
        ("March 2025", "Monday 11", None),
        ("2025-W11", "Sunday evening", "2025-03-16"),
        ("2025", "11 March", "2025-03-11"),
    ],
)
def test_a_part_of_a_date_counts_where_it_can_be_only_one_day(entries, above, heading, expected):
    assert entries(f"# {above}\n## {heading}\nA") == {"A": expected}


@pytest.mark.parametrize(
    ("name", "fields", "is_entry"),
    [
        ("blog/a.md", "layout: post", False),
        ("blog/a.md", "layout: post\ncategories: diary", True),
        ("diary/a.md", "layout: post", True),
        ("blog/Tuesday.md", "slug: a", True),
        ("catalogue/a.md", "draft: true", False),
        ("lab/a.md", "author: Sam", True),
    ],
)
def test_an_article_is_an_entry_only_if_it_calls_itself_a_journal(entries, name, fields, is_entry):
    found = entries(f"---\ndate: 2025-03-11\n{fields}\n---\nA", f"x/y/{name}")
    assert found == {"A": "2025-03-11" if is_entry else None}


def test_a_daily_note_that_was_made_ahead_is_for_the_day_in_its_name(note):
    [turn] = note("---\ncreated: 2025-03-09\n---\nA", "2025-03-11.md").turns
    assert turn.entry == between("2025-03-11", "2025-03-11")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("2025-02-30.md", "A", "no date"),
        ("a.md", "---\ndate: 03/04/2025\n---\nA", "day first or month first"),
        ("a.md", "## 11 March\nA", "has no year"),
    ],
)
def test_a_date_that_cannot_be_read_is_reported_and_not_guessed(note, name, text, cause):
    document = note(text, name)
    assert [turn.said for turn in document.turns] == [None]
    assert cause in document.problems[0].message


class TestAnotherDayThanTheEntrys:
    def test_a_post_that_is_titled_this_week_is_of_its_week(self, entries):
        text = "---\ntitle: This week at the yard\ndate: 2026-10-16\n---\nWe launched the ferry."
        assert entries(text) == {"We launched the ferry.": "2026-10-12..2026-10-16"}

    def test_today_in_late_weeknotes_reaches_to_their_date(self, entries):
        text = "---\ntitle: Weeknotes\ndate: 2026-10-20\n---\nI rowed.\n\nI swam today."
        assert entries(text) == {
            "I rowed.": "2026-10-13..2026-10-20",
            "I swam today.": "2026-10-13..2026-10-20",
        }
        assert entries(text.replace("10-20", "10-19")) == {
            "I rowed.": "2026-10-12..2026-10-18",
            "I swam today.": "2026-10-12..2026-10-19",
        }

    def test_a_tuesdays_weeknotes_that_say_last_week_are_of_that_week(self, entries):
        text = "---\ntitle: Weeknotes\ndate: 2026-10-20\n---\nLast week was wet.\n\nI rowed."
        assert entries(text)["I rowed."] == "2026-10-12..2026-10-18"

    def test_a_story_of_an_earlier_day_goes_on_in_no_entry(self, entries):
        text = "On Saturday we sailed.\n\nThen we swam.\n\nFixed the tap."
        found = entries(text, "2026-10-14.md")
        assert [found["Then we swam."], found["Fixed the tap."]] == [None, "2026-10-14"]

    def test_a_post_with_an_excerpt_is_an_article(self, entries):
        text = "---\ntitle: To the island\nexcerpt: A trip\ndate: 2026-10-14\n---\nWe sailed."
        assert entries(text) == {"We sailed.": None}


def test_each_row_of_a_time_sheet_is_its_days_entry(entries):
    acts = {"21": "Sanded the hull", "22": "Painted the hull", "27": "Oiled the mast"}
    text = "\n".join(f"2026-09-{day}\t15:00\t19:00\t{act}" for day, act in acts.items())
    found = {said.rpartition("\t")[2]: day for said, day in entries(text, "sheet.txt").items()}
    assert found == {act: f"2026-09-{day}" for day, act in acts.items()}
