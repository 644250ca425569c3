"""A blog's dated posts: which are a record of their own days, and which only came out then."""

import pytest

from claims.dating.conventions import Conventions
from claims.dating.said import day_of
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


def placed(document):
    found = extract(document.turns, Conventions())
    return [(a := each.placement.anchor) and (str(a.start), str(a.end)) for each in found]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("I painted the hall this week.", ("2026-10-14", "2026-10-21")),
        ("Petra's birthday is today.", ("2026-10-14", "2026-10-21")),
        ("I will paint the hall this week.", ("2026-10-21", "2026-10-25")),
    ],
)
def test_a_wednesdays_weeknotes_are_not_narrowed_to_the_calendar(note, text, days):
    assert placed(note(f"---\ntitle: Weeknotes\ndate: 2026-10-21\n---\n{text}")) == [days]


@pytest.mark.parametrize(
    ("title", "entry"), [("Today's thoughts", "2025-03-11"), ("Today's web", None)]
)
def test_a_post_may_say_in_its_title_that_it_is_of_its_day(entries, title, entry):
    assert entries(post(ARGUED, f"title: {title}\ndate: 2025-03-11"))[LAST] == entry


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2025-03-11T07:20:00+09:00", "2025-03-11"),
        ("2025-03-11T22:20:00-08:00", "2025-03-11"),
        ("2025-03-11T02:20:00Z", "2025-03-10"),
    ],
)
def test_a_note_written_abroad_is_of_the_day_that_it_was_there(note, written, day):
    (turn,) = note(f"---\ndate: {written}\n---\n{LAST}", time_zone="America/New_York").turns
    assert str(turn.entry.first) == str(day_of(turn.said, "America/New_York")) == day


def test_pelicans_headers_are_front_matter(entries):
    text = f"Title: Weekly roundup\nDate: 2026-10-16 09:42\nTags: boats\n\n{LAST}"
    assert entries(text) == {LAST: "2026-10-12..2026-10-16"}


def test_headers_that_say_more_than_pelicans_stay_in_the_note(note):
    turns = note(f"Title: Choir\nDate: 2026-10-16\nVenue: the old hall\n\n{LAST}").turns
    assert any("the old hall" in turn.text for turn in turns)
    assert str(turns[-1].entry.first) == "2026-10-16"


@pytest.mark.parametrize(
    "tag",
    [
        '{% include figure.html src="a.jpg"\ncaption="I climbed the mast" %}',
        '{{< figure src="a.jpg" caption="I climbed the mast" >}}',
    ],
)
def test_a_site_generators_tag_gives_no_claim(note, tag):
    turns = note(f"{tag}\n\n{LAST}", "2025-03-11.md").turns
    assert [f.statement.text for f in extract(turns, Conventions())] == ["The user saw a heron."]


def test_a_post_whose_title_opens_with_its_date_records_that_day(blog):
    assert blog((11,), ARGUED, "title: Tue. Mar 11, 2025 ferry trials") == "2025-03-11"
    assert blog((11,), ARGUED, "title: What ferries did after 11 March 2025") is None
