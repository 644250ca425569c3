"""Minutes and other notes in a series: whose each line is, and which lines only stand there."""

import pytest

from claims.dating.conventions import Conventions
from claims.extract.rules import extract
from claims.sources.turns import Role, Voice

STANDING = "Compiled from the issues and pull requests that were labelled before the meeting began."
DAY = "2025-03-11"


def speakers(document):
    spoken = (turn for turn in document.turns if turn.voice is not Voice.VERBATIM)
    return [turn.speaker for turn in spoken]


@pytest.mark.parametrize(
    "present",
    [
        "## Present\n- Zorbek Qill\n- Ysolde Varn (chair)\n## Notes",
        "**Attendees:**\n* [Zorbek Qill](https://example.org/z)\n* Ysolde Varn\n# Notes",
        "Present: Zorbek Qill, Ysolde Varn",
    ],
)
@pytest.mark.parametrize("label", ["Zorbek", "- Zorbek", "ZQ", "- QILL"])
def test_someone_listed_as_present_speaks_under_any_part_of_their_name(note, present, label):
    filler = "\n\nThe hall is booked." * 4
    document = note(f"{present}\n\n{label}: I wrote the draft.{filler}", f"{DAY}.md")
    assert speakers(document) == [label.removeprefix("- "), "", "", "", ""]


def test_a_label_that_is_not_on_the_list_is_the_owners(note):
    text = "Present: Zorbek Qill\n\n- Postgres: I moved the data.\n- Roof: we mended it."
    assert speakers(note(text, f"{DAY}.md")) == ["", ""]


def test_the_list_ends_at_the_next_paragraph(note):
    text = "Present:\n- Zorbek Qill\n\nTopics\n- Drains\n\n- Drains: I cleared them."
    assert set(speakers(note(text, f"{DAY}.md"))) == {""}


def test_a_speakers_line_is_theirs_on_the_meetings_day(note):
    turn = note("Present: Zorbek\n\n- Zorbek: fixed the roof", f"{DAY}.md").turns[-1]
    assert (turn.role, turn.text, str(turn.entry.first)) == (Role.PERSON, "fixed the roof", DAY)


def test_a_line_that_the_last_minutes_had_too_is_not_the_days_record(entries):
    assert entries(STANDING, "m/2025-03-04.md") == {STANDING: "2025-03-04"}
    assert entries(f"{STANDING}\n\nA", f"m/{DAY}.md") == {STANDING: None, "A": DAY}


def test_a_standing_line_keeps_its_reference_date(note):
    note(STANDING, "m/2025-03-04.md")
    assert str(note(STANDING, f"m/{DAY}.md").turns[0].said) == DAY


@pytest.mark.parametrize(
    "line",
    [
        "Walked the dog",
        "I walked the dog along the canal and back through the park before work.",
        "Walked my dog along the canal and back through the park before work began.",
    ],
)
def test_a_short_or_personal_line_may_truly_recur(entries, line):
    entries(line, "m/2025-03-10.md")
    assert entries(line, f"m/{DAY}.md") == {line: DAY}


@pytest.mark.parametrize("other", ["m/2025-03-18.md", "m/agenda 2025-03-04.md", "n/2025-03-04.md"])
def test_only_an_earlier_note_of_the_same_series_counts(entries, other):
    entries(STANDING, other)
    assert entries(STANDING, f"m/{DAY}.md") == {STANDING: DAY}


def test_a_series_that_names_the_day_first_is_in_order_over_new_year(entries):
    entries(STANDING, "m/30.12.2024.md")
    assert entries(STANDING, "m/14.01.2025.md") == {STANDING: None}


def test_a_link_to_a_file_elsewhere_is_not_followed(entries, note, tmp_path):
    note(STANDING, "elsewhere/a.md")
    (tmp_path / "m").mkdir()
    (tmp_path / "m/2025-03-04.md").symlink_to(tmp_path / "elsewhere/a.md")
    assert entries(STANDING, f"m/{DAY}.md") == {STANDING: DAY}


def test_an_earlier_note_that_is_not_text_does_no_harm(entries, tmp_path):
    (tmp_path / "m").mkdir()
    (tmp_path / "m/2025-03-04.md").write_bytes(bytes(range(256)))
    assert entries(STANDING, f"m/{DAY}.md") == {STANDING: DAY}


def test_what_org_logs_by_itself_is_no_turn(entries):
    text = """* <2025-03-11 Tue>
** DONE Sand the door
:LOGBOOK:
- State "DONE"       from "TODO"       [2025-03-12 Wed 14:26]
- Note taken on [2025-03-12 Wed 14:20] \\\\
:END:
Used the coarse paper.
"""
    assert list(entries(text, "journal.org")) == ["DONE Sand the door", "Used the coarse paper."]


@pytest.mark.parametrize("form", ["* [{}] ", "<{}> "])
def test_a_name_in_brackets_is_who_spoke(note, form):
    said = (("ines", "I asked the printer."), ("zorbek", "I can call."), ("anil", "We agreed."))
    text = "\n".join(form.format(name) + words for name, words in said)
    document = note(f"{text}\n\nThe hall is booked.", f"{DAY}.md")
    assert speakers(document) == ["Ines", "Zorbek", "Anil", ""]
    assert document.turns[0].text == "I asked the printer."


def test_a_tag_in_brackets_names_nobody(note):
    text = "- [bug] Fixed the pump\n- [backend] Added a cache\n- [anil] Paired on the importer"
    assert speakers(note(text, f"{DAY}.md")) == ["", "", ""]


@pytest.mark.parametrize(
    ("name", "opening", "claim"),
    [
        (f"club/meetings/{DAY}.md", "", "Sent the agenda."),
        (f"a/b/{DAY}.md", "# Minutes of the choir", "Sent the agenda."),
        (f"a/b/{DAY}.md", "Present: Zorbek Qill, Ysolde Varn", "Sent the agenda."),
        (f"a/b/{DAY}.md", "", "The user sent the agenda."),
        (f"a/b/{DAY}.md", "# 20 minutes of scales", "The user sent the agenda."),
        (f"a/journal/{DAY}.md", "# Meeting with the choir", "The user sent the agenda."),
    ],
)
def test_a_line_of_minutes_with_no_subject_is_dated_but_not_the_owners(note, name, opening, claim):
    turns = note(f"{opening}\n\n- Sent the agenda\n- I booked the hall", name).turns
    found = extract(turns, Conventions())
    assert [(each.statement.text, str(each.placement.anchor.start)) for each in found] == [
        (claim, DAY),
        ("The user booked the hall.", DAY),
    ]
