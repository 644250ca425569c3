"""A blog's dated posts: which are a record of their own days, and which only came out then."""

import pytest

from claims.dating.conventions import Conventions
from claims.extract.rules import extract

TOLD = "We took the ferry to the island. I hired a bicycle."
ARGUED = "A ferry is the best way to an island. Bicycles are cheap there."
LAST = "I saw a heron."


def post(text, fields=""):
    return f"---\nlayout: post\n{fields}\n---\n{text}\n\n{LAST}"


@pytest.fixture
def blog(tmp_path, entries):
    """The entry of the last post, after others on these days of March 2025."""

    def of(days, text=TOLD, fields="", earlier=TOLD, name="{word}"):
        folder = tmp_path / "a/b/_posts"
        folder.mkdir(parents=True, exist_ok=True)
        words = ["quay", "dunes", "harbour", "cliffs"]
        names = [f"2025-03-{d:02}-{name.format(word=words[at])}.md" for at, d in enumerate(days)]
        for each in names[:-1]:
            (folder / each).write_text(f"---\nlayout: post\n---\n{earlier}")
        return entries(post(text, fields), f"a/b/_posts/{names[-1]}")[LAST]

    return of


@pytest.mark.parametrize(
    ("days", "entry"),
    [
        ((9, 10, 11), "2025-03-11"),
        ((6, 7, 8, 11), "2025-03-08..2025-03-11"),
        ((4, 7, 10, 11), "2025-03-08..2025-03-11"),
        ((2, 11, 20), "2025-03-13..2025-03-20"),
        ((11,), None),
        ((10, 11), None),
        ((1, 2, 3, 20), None),
        ((1, 15, 29, 30), None),
    ],
)
def test_a_post_in_a_run_records_the_days_since_the_last(blog, days, entry):
    assert blog(days) == entry


@pytest.mark.parametrize(
    "post",
    [
        {"text": ARGUED * 20},
        {"text": f"Three years ago the bridge was shut. {TOLD}"},
        {"text": f"{TOLD} You should book your seat. You will want your coat."},
        {"fields": "tags: fiction"},
        {"fields": "rating: 4"},
        {"earlier": ARGUED * 30},
    ],
)
def test_an_essay_a_memory_or_a_review_is_no_record_even_in_a_run(blog, post):
    assert blog((9, 10, 11), **post) is None


@pytest.mark.parametrize(
    ("name", "entry"), [("thanks", "2025-03-14..2025-03-21"), ("{word}", None)]
)
def test_a_weekly_column_records_its_week_however_seldom_it_comes_out(blog, name, entry):
    assert blog((1, 21), f"It has been a good week. {TOLD}", name=name) == entry


def test_later_posts_do_not_date_an_earlier_one(blog, entries):
    assert blog((9, 10, 11)) == "2025-03-11"
    assert entries(post(TOLD), "a/b/_posts/2025-03-08-pier.md")[LAST] is None


def test_posts_that_are_folders_are_dated_by_their_front_matter(entries):
    found = [
        entries(post(TOLD, f"date: 2025-03-{day}"), f"a/b/{name}/index.md")[LAST]
        for name, day in (("quay", 10), ("dunes", 11), ("cliffs", 12))
    ]
    assert found == [None, None, "2025-03-12"]


def test_a_neighbour_that_cannot_be_read_or_dated_is_passed_over(blog, tmp_path):
    folder = tmp_path / "a/b/_posts"
    (folder / "2025-03-07-folder.md").mkdir(parents=True)
    (folder / "2025-03-08-gone.md").symlink_to(folder / "nowhere")
    (folder / "2025-02-30-absurd.md").write_text(TOLD)
    (folder / "undated.md").write_bytes(b"\xff\xfe\x00")
    assert blog((9, 10, 11)) == "2025-03-11"


def test_today_in_a_post_of_several_days_is_its_own_day(blog, note):
    assert blog((2, 5, 8)) == "2025-03-05..2025-03-08"
    text = post(f"{TOLD}\n\nThe inn is old.\n\nThe quay is long.\n\nI swam yesterday.")
    found = extract(note(text, "a/b/_posts/2025-03-11-inn.md").turns, Conventions())
    days = {f.statement.text: (a.start.day, a.end.day) for f in found if (a := f.placement.anchor)}
    assert (days["The user swam."], days["The user saw a heron."]) == ((10, 10), (8, 11))


@pytest.mark.parametrize(("weekday", "day"), [("Wednesday", 14), ("Sunday", 18)])
def test_a_weekday_in_a_tuesdays_weeknotes_lies_in_their_days(note, weekday, day):
    text = f"---\ntitle: Weeknotes\ndate: 2026-10-20\n---\nI swam on {weekday}."
    (found,) = extract(note(text).turns, Conventions())
    assert found.placement.anchor.start.day == day
