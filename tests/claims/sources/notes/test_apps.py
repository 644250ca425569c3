"""org files, and the exports of Day One and jrnl."""

import json
import zipfile

import pytest

from claims.dating.conventions import Conventions
from claims.sources.notes.journal_apps import is_journal_json, is_journal_zip
from claims.sources.reading import read_source
from claims.sources.turns import SourceError, Voice

DAY = "2025-03-11"


@pytest.mark.parametrize(
    ("heading", "entry"),
    [
        ("** 18:20 Swam", "Swam"),
        ("** 6:20 pm Swam", "Swam"),
        ("** Swam to the buoy", "Swam to the buoy"),
        ("** DONE Swim", "DONE Swim"),
        ("** Swimming notes", None),
    ],
)
def test_an_org_heading_is_text_unless_it_is_only_a_label(entries, heading, entry):
    assert entries(f"* <{DAY} Tue>\n{heading}", "j.org") == ({entry: DAY} if entry else {})


def test_an_org_date_tree(entries):
    text = "* 2025\n** 2025-03 March\n*** 2025-03-11 Tuesday\nA\n*** 2025-03-12 Wed\nB\n* Misc\nC"
    assert entries(text, "j.org") == {"A": DAY, "B": "2025-03-12", "C": None}


def test_the_date_in_a_tasks_heading_does_not_date_what_is_below(entries):
    assert entries(f"* <{DAY} Tue>\n** TODO Pay by 2025-04-01\nA", "j.org")["A"] == DAY


@pytest.mark.parametrize("kind", ["SRC sh", "example", "QUOTE"])
def test_an_org_block_is_kept_but_not_read(note, kind):
    text = f"A\n#+BEGIN_{kind}\nI moved to Oslo\n#+END_{kind.split()[0]}\nB"
    verbatim = [turn.text for turn in note(text, "j.org").turns if turn.voice is Voice.VERBATIM]
    assert verbatim == ["I moved to Oslo"]


def test_an_org_block_that_never_closes_ends_at_the_next_heading(note):
    turns = note("* One\n#+BEGIN_SRC\nls\n* Two\nB", "j.org").turns
    assert [(turn.text, turn.voice) for turn in turns] == [
        ("ls", Voice.VERBATIM),
        ("B", Voice.JOURNAL),
    ]


def test_orgs_settings_and_comments_are_no_turns(entries):
    assert list(entries("#+STARTUP: indent\n# to tidy\nA\n#\n#hash stays", "j.org")) == [
        "A",
        "#hash stays",
    ]


def day_one(*entries):
    usual = {"creationDate": "2025-03-11T02:30:00Z", "text": "Swam."}
    listed = [usual | {"uuid": str(at)} | entry for at, entry in enumerate(entries)]
    return json.dumps({"metadata": {"version": "1.0"}, "entries": listed})


@pytest.mark.parametrize(
    ("zone", "day"),
    [
        ("America/Denver", "2025-03-10"),
        ("Asia/Tokyo", DAY),
        ("Mars/Olympus", DAY),
        ("../UTC", DAY),
        (None, DAY),
    ],
)
def test_an_entry_has_its_own_zones_day_or_else_the_owners(entries, zone, day):
    assert entries(day_one({"timeZone": zone}), "Journal.json") == {"Swam.": day}


def test_the_same_words_in_two_entries_are_two_turns(note):
    assert len(note(day_one({}, {}), "Journal.json").turns) == 2


def test_an_entry_keeps_its_key_in_a_later_export(note):
    [first] = note(day_one({}), "Journal.json").turns
    later = note(day_one({}, {"text": "Ran."}), "later/Export.json").turns
    assert later[0].key == first.key


def test_an_entry_with_no_text_gives_no_turn(note):
    assert len(note(day_one({"text": None}, {"text": ""}, {}), "Journal.json").turns) == 1


def test_labels_in_an_entry_count_as_they_do_in_a_note(entries):
    text = "Tuesday\n\n- Swam\n\n## Tomorrow\n- Row"
    found = entries(day_one({"text": text}), "Journal.json")
    assert (found["- Swam"], found["- Row"]) == (DAY, None)


def test_each_journal_in_a_zip_is_read_and_its_photos_are_not(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Home.json", day_one({}))
        archive.writestr("Work.json", day_one({"uuid": "w", "text": "Typed."}))
        archive.writestr("photos/a.jpeg", b"\xff\xd8")
        archive.writestr("settings.json", "{}")
    turns = read_source(tmp_path / "export.zip", Conventions()).turns
    assert [turn.text for turn in turns] == ["Swam.", "Typed."]


def test_a_zip_that_was_cut_short_is_no_journal(tmp_path):
    path = tmp_path / "export.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("Home.json", day_one({}))
    path.write_bytes(path.read_bytes()[:-30])
    assert not is_journal_zip(path)
    with pytest.raises(SourceError):
        read_source(path, Conventions())


@pytest.mark.parametrize(
    "text", ['{"log": {"entries": [{"request": {}}]}}', '[{"entries": [], "creationDate": 1}]', ""]
)
def test_other_json_with_entries_is_no_journal(text):
    assert not is_journal_json(text)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"{\\rtf1\\ansi Swam}", "Rich Text Format"), (b"Swam" + bytes(range(1, 9)) * 9, "binary")],
)
def test_a_note_that_is_not_text_says_what_it_is(note, content, cause):
    with pytest.raises(SourceError, match=cause):
        note(content, "a.txt")
