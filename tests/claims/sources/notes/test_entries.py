"""From a note on disk to its claims' days, where more than a paragraph's own words decide them.

All the text is invented. The expected values are model-labelled.
"""

import pytest

from claims.dating.conventions import Conventions
from claims.extract.rules import extract
from claims.ingest.pipeline import ingest
from claims.ingest.redate import redate
from claims.models import Claim

EVE, DAY, MORROW = "2025-03-10", "2025-03-11", "2025-03-12"
DAILY = f"a/b/c/{DAY}.md"


@pytest.fixture
def dated(note):
    """Each claim's text, with its first day and a "?" if it is a plan."""

    def shown(anchor):
        return anchor and f"{anchor.start}{'?' * (anchor.mood == 'planned')}"

    def of(text, name=DAILY):
        found = extract(note(text, name).turns, Conventions())
        return {each.statement.text: shown(each.placement.anchor) for each in found}

    return of


def log(*entries, title="Dev log"):
    days = (f"## 2025-03-{10 + at}\n{entry}\n" for at, entry in enumerate(entries))
    return f"# {title}\n" + "".join(days)


class TestUnderALabelForWhatWasDone:
    @pytest.mark.parametrize(
        "label",
        [
            "## What I did today",
            "## What I Worked On",
            "### Done",
            "**Accomplishments**",
            "Today's progress:",
            "# ✅ Completed tasks",
        ],
    )
    def test_a_topic_or_a_bare_verb_was_done(self, dated, label):
        assert dated(f"{label}\n- Tide tables\n- sand the door\n- Oiled the gate") == {
            "Done: Tide tables.": DAY,
            "Done: Sand the door.": DAY,
            "The user oiled the gate.": DAY,
        }

    def test_each_line_of_a_paragraph_counts(self, dated):
        assert dated("## Done\nTide tables\nKnot course") == {
            "Done: Tide tables.": DAY,
            "Done: Knot course.": DAY,
        }

    def test_under_yesterday_it_was_done_the_day_before(self, dated):
        assert dated("## Yesterday\n- sand the door") == {"Done: Sand the door.": EVE}

    @pytest.mark.parametrize(
        "line",
        [
            "- Nothing much",
            "- Barely anything",
            "- [ ] sand the door",
            "- sand the door next",
            "- sand the door?",
            "- Hinges:",
        ],
    )
    def test_what_says_otherwise_was_not(self, dated, line):
        assert DAY not in dated(f"## Done\n{line}").values()

    def test_an_items_children_only_explain_it(self, dated):
        assert list(dated("## Done\n- Tide tables\n  - spring tides")) == ["Done: Tide tables."]

    def test_the_label_ends_with_its_section(self, dated):
        assert list(dated("## Done\n- Tide tables\n## Notes\n- Knots")) == ["Done: Tide tables."]

    def test_a_note_with_no_entry_has_nothing_to_put_it_on(self, dated):
        assert dated("## Done\n- Tide tables", "a/b/c/boats.md") == {}

    @pytest.mark.django_db
    def test_the_archive_remembers_the_label_when_the_file_is_gone(self, tmp_path):
        path = tmp_path / f"{DAY}.md"
        path.write_text("## Done\n- Tide tables\n## Tomorrow\n- Sand the door")
        ingest([path])
        path.unlink()
        redate()
        assert {each.text: str(each.anchor.start) for each in Claim.objects.all()} == {
            "Done: Tide tables.": DAY,
            "Sand the door.": MORROW,
        }


class TestUnderALabelForPlans:
    @pytest.mark.parametrize("label", ["## Tomorrow", "## For tomorrow", "Tomorrow's goals:"])
    def test_an_order_is_a_plan_for_tomorrow(self, dated, label):
        assert dated(f"{label}\n- Sand the door") == {"Sand the door.": f"{MORROW}?"}

    def test_an_order_is_a_plan_for_next_week(self, dated):
        found = dated("## Next week\n- Sand the door", "a/b/c/2025-W11.md")
        assert found == {"Sand the door.": "2025-03-17?"}

    def test_a_weeks_note_has_no_one_tomorrow(self, dated):
        assert dated("## Tomorrow\n- Sand the door", "a/b/c/2025-W11.md") == {}

    def test_what_came_of_a_task_is_the_days_record(self, dated):
        assert dated("## Tasks\n- Oiled the gate\n- Gym") == {"The user oiled the gate.": DAY}

    def test_so_is_a_closing_paragraph(self, dated):
        closing = "After a slow start I oiled the gate by the barn for an hour."
        assert DAY in dated(f"## Next steps\n- Gym\n\n{closing}").values()

    def test_a_goal_is_not_reached_by_being_worded_so(self, dated):
        assert DAY not in dated("## Goals\n- Painted the whole house").values()


class TestALogKeptLikeCommits:
    ENTRIES = ("- Add the parser", "- fix crash on exit\n- Tidied the tests", "- Remove old flags")

    def test_its_orders_were_carried_out(self, dated):
        assert dated(log(*self.ENTRIES), "a/b/c/notes.md") == {
            "Done: Add the parser.": EVE,
            "Done: Fix crash on exit.": DAY,
            "The user tidied the tests.": DAY,
            "Done: Remove old flags.": MORROW,
        }

    @pytest.mark.parametrize(
        "text",
        [
            log(*ENTRIES, title="Things to see to"),
            log(*ENTRIES[:2]),
            log(*(f"### Next steps\n{entry}" for entry in ENTRIES)),
            log(*(f"{entry}\n- Tide tables\n- Knots\n- Spring tides" for entry in ENTRIES)),
            log(*["- [ ] Add the parser"] * 3),
        ],
        ids=["no log", "too short", "plans", "mostly notes", "open tasks"],
    )
    def test_elsewhere_they_are_still_to_do(self, dated, text):
        assert not [claim for claim in dated(text, "a/b/c/notes.md") if "Done" in claim]


class TestAStoryAboutYesterday:
    OPENING = "Yesterday I drove to the coast.\n\n"

    def test_it_goes_on_in_the_paragraphs_that_follow_from_it(self, dated):
        found = dated(f"{self.OPENING}Then I hired a boat.\n\nAfterwards I ate chips.")
        assert list(found.values()) == [EVE] * 3

    def test_a_paragraph_that_starts_afresh_ends_it(self, dated):
        found = dated(f"{self.OPENING}Oiled the gate.\n\nThen I swept the yard.")
        assert list(found.values()) == [EVE, DAY, DAY]

    def test_it_is_over_once_today_is_named(self, dated):
        found = dated("Yesterday I drove home. Today I slept in.\n\nThen I swept the yard.")
        assert list(found.values()) == [EVE, DAY, DAY]

    def test_a_paragraph_of_both_days_dates_only_what_names_its_day(self, dated):
        found = dated(f"{self.OPENING}Then I hired a boat. Today I slept in.")
        assert list(found.values()) == [EVE, None, DAY]

    def test_it_ends_with_its_entry(self, dated):
        found = dated(log(self.OPENING, "Then I hired a boat."), "a/b/c/log.md")
        assert list(found.values()) == ["2025-03-09", DAY]


@pytest.mark.parametrize(
    ("parent", "day"),
    [
        ("Why boats sink https://example.org/boats", None),
        ("#article Why boats sink", None),
        ("[[Literature notes]]", None),
        ("Reviewed https://example.org/boats", DAY),
        ("Boats https://example.org/boats/pull/3", DAY),
    ],
)
def test_what_stands_under_anothers_page_may_be_copied_from_it(dated, parent, day):
    assert dated(f"- {parent}\n  - I patched the hull.")["The user patched the hull."] == day


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('<h2 align="center">Day 3: March 11, 2025</h2>\nOiled the gate', "log.md"),
        ("**20250311 Repairs**\n- Oiled the gate", "2025-03-14.md"),
        ("# Meeting (11/03/2025)\nOiled the gate", f"{DAY}.md"),
        ("Started on [March 11, Tuesday, 2025].\n### Day 1: March 11\nOiled the gate", "log.md"),
        (f"### {DAY}\n## Work\nOiled the gate\n### {MORROW}\n## Work\nRain", "log.md"),
        ("On Tuesday I oiled the gate", f"{DAY}.md"),
        ("---\nlayout: post\n---\nOiled the gate", f"lab-notebook/_posts/{DAY}-gates.md"),
    ],
)
def test_other_ways_to_head_an_entry(dated, text, name):
    claim = "Oiled the gate." if "Meeting" in text else "The user oiled the gate."
    assert dated(text, f"a/b/c/{name}")[claim] == DAY


@pytest.mark.parametrize(
    ("line", "days"),
    [
        ("Week beginning Monday, 10th March 2025.", "2025-03-10..2025-03-16"),
        ("Week ending: 16 March 2025", "2025-03-10..2025-03-16"),
        ("Week of 10 March 2025 was the wettest on record.", None),
    ],
)
def test_a_line_that_names_the_week(entries, line, days):
    text = f"Week 850\n========\n\n{line}\n\nOiled the gate"
    assert entries(text, "a/b/c/week-850.md")["Oiled the gate"] == days


def test_one_empty_entry_does_not_take_in_the_next_chapter(dated):
    text = f"### {EVE}\nSwam\n### {DAY}\n## Appendix\nOiled the gate"
    assert dated(text, "a/b/c/log.md")["The user oiled the gate."] is None


def test_a_pasted_dialogue_makes_no_speaker_of_a_logs_own_label(note):
    dialogue = "Zorb: Are you there?\nKlax: I am.\nZorb: Can you sing?\nKlax: No.\n"
    turns = note(log("**Details**:\nI oiled the gate.", dialogue), "a/b/c/log.md").turns
    assert [turn.speaker for turn in turns] == ["", "Zorb", "Klax", "Zorb", "Klax"]


class TestALogThatWritesNoYear:
    @pytest.mark.parametrize(
        "entry",
        [
            "{day}-Mar\t{act}",
            "Mar {day}: {act}",
            "March {day}th - {act}",
            "- {day}/03: {act}",
            "3/{day} - {act}",
            "### Day 4 - 3/{day}\n{act}",
            "3/{day}\n{act}",
        ],
    )
    @pytest.mark.parametrize(
        "opening",
        ["# 2025", "Started on [March 11, Tuesday, 2025].", "**Duration**: March 11-27, 2025"],
    )
    def test_its_year_comes_from_above(self, dated, opening, entry):
        acts = {11: "Oiled the gate", 12: "Swept the yard", 14: "Sanded the door"}
        lines = "\n".join(entry.format(day=day, act=act) for day, act in acts.items())
        found = dated(f"{opening}\n\n{lines}", "a/b/c/log.md")
        assert list(found.items())[-3:] == [
            ("The user oiled the gate.", DAY),
            ("The user swept the yard.", MORROW),
            ("The user sanded the door.", "2025-03-14"),
        ]

    @pytest.mark.parametrize(
        ("opening", "dates"),
        [
            ("# 2025", "3/4 4/5 5/6"),
            ("# 2025", "1/20 2/20 3/20"),
            ("# 2025", "3/14 3/15"),
            ("# 2025", "3/20 1/14 9/25 2/16"),
            ("# 2025", "3/14 3/15 30/40"),
            ("# Log", "3/14 3/15 3/16"),
            ("Started on [February 17, Monday, 2025].", "3/14 3/15 3/16"),
        ],
        ids=["either order", "a count", "two", "no order", "no day", "no year", "a template"],
    )
    def test_what_is_not_sure_stays_undated(self, dated, opening, dates):
        lines = "".join(f"### Part - {each}\nOiled the gate\n" for each in dates.split())
        assert dated(f"{opening}\n{lines}", "a/b/c/log.md")["The user oiled the gate."] is None

    def test_a_schedule_in_a_days_note_heads_no_entries(self, dated):
        text = f"---\ndate: {DAY}\n---\n3/14: gym\n3/15: gym\n3/16: gym\n\nOiled the gate"
        assert dated(text, "a/b/c/log.md")["The user oiled the gate."] == DAY


@pytest.mark.parametrize("field", ["pubDatetime", "published_at", "datePublished", "createdAt"])
def test_a_site_generators_own_field_dates_its_weeknotes(dated, field):
    text = f"---\ntitle: Week notes 2\n{field}: 2025-03-16T09:00:00Z\n---\nOiled the gate"
    assert dated(text, "a/b/c/two.md") == {"The user oiled the gate.": EVE}


def test_a_ticked_task_in_another_language_was_done(dated):
    assert list(dated("- [x] llamar a la tienda por el pedido").values()) == [DAY]


def test_an_entrys_number_opens_no_run_of_days(dated):
    text = "## Entry 1 – March 11, 2025 3:30 AM: Gates\nOiled the gate"
    assert dated(text, "a/b/c/log.md") == {"The user oiled the gate.": DAY}


def test_the_last_meetings_minutes_are_not_this_ones(dated):
    text = "## Last week's minutes\n- Oiled the gate\n## Agenda\n- Swept the yard"
    assert list(dated(text).values()) == [None, DAY]


@pytest.mark.parametrize(("folder", "repeats"), [("minutes", False), ("journal", True)])
def test_a_short_line_recurs_in_a_journal_but_is_part_of_the_form_in_minutes(
    dated, folder, repeats
):
    for day in (EVE, DAY, MORROW):
        found = dated(f"- Reviewed the budget\n- Paid bill {day[-2:]}", f"a/b/{folder}/{day}.md")
        assert day in found.values()
    assert ("The user reviewed the budget." in found) is repeats


def test_a_post_that_was_published_later_is_of_its_stated_day(dated):
    found = dated(f"---\ndate: {DAY}\n---\nI patched the hull.", f"journal/{MORROW}-the-hull.md")
    assert found == {"The user patched the hull.": DAY}


@pytest.mark.parametrize("week", ["Last week", "This week"])
def test_weeknotes_of_a_monday_tell_of_the_week_before_by_either_name(dated, week):
    found = dated(f"---\ndate: {EVE}\n---\n{week} I patched the hull.", "weeknotes/weeknotes-12.md")
    assert found == {"The user patched the hull.": "2025-03-03"}


POST = "---\nlayout: post\ntitle: {title}\ndate: 2026-10-14\n---\n\n{opening}\n\nI saw a heron."


@pytest.mark.parametrize(
    ("title", "opening", "entry"),
    [
        ("Day 3 in Porto", "Rain again.", "2026-10-14"),
        ("A flare-up", "Today I woke with a stiff neck.", "2026-10-14"),
        ("Rain", "We finally walked to the weir this morning.", "2026-10-14"),
        ("On herons", "Today I will show how herons fish.", None),
        ("On herons", "Herons are still common today.", None),
    ],
)
def test_a_post_is_an_entry_if_it_tells_of_its_own_day(entries, title, opening, entry):
    assert entries(POST.format(title=title, opening=opening))["I saw a heron."] == entry


@pytest.mark.parametrize("opening", ["<details>\n  <summary>", "<details open><summary>"])
def test_the_summary_of_a_fold_dates_what_it_holds(entries, opening):
    def fold(day, done):
        return f"{opening}Day 7: Oct {day}, 2026</summary>\n\n### Notes\n* {done}\n\n</details>\n"

    found = entries(fold(13, "Oiled the pump") + fold(14, "Cut the hedge"))
    assert (found["* Oiled the pump"], found["* Cut the hedge"]) == ("2026-10-13", "2026-10-14")
