import pytest

from claims.dating.conventions import DateOrder
from claims.sources.turns import Role, SourceKind, Voice
from tests.claims.sources.files import read, record, texts, write


@pytest.fixture
def note(tmp_path):
    return lambda text, name="diary.md", **conventions: read(tmp_path / name, text, **conventions)


def days(document):
    return [str(turn.said)[:10] if turn.said else None for turn in document.turns]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A\n## 2026-10-07\nB\n### Work\nC\n## Ideas\nD", [None, "2026-10-07", "2026-10-07", None]),
        ("2026-10-07\n# Work\nA\n\n2026-10-08\n# Work\nB", ["2026-10-07", "2026-10-08"]),
        ("7 October 2026\n=====\nA\n\n**8 Oct 2026**\nB", ["2026-10-07", "2026-10-08"]),
        ("Wed 7 Oct 2026\n---\nA\n8 Oct 2026\n---\nB", ["2026-10-07", "2026-10-08"]),
        ("2026-10-07: A\n[2026-10-08 09:00] B\n\nC", ["2026-10-07", "2026-10-08", "2026-10-08"]),
        ("- 2026-10-07: A\n- B", ["2026-10-07", None]),
        ("# 2026-10-07\n- 2026-11-01: dentist\n- B", ["2026-10-07", "2026-10-07"]),
        ("# 2026-10-07\n## Due 3 November\nA", ["2026-10-07"]),
        ("# 2026-10-07\n7 May 2019 was hot.\n```\n# 2020-01-01\n```\nB", ["2026-10-07"] * 3),
        ("# 2026-10-07\nThe lease ends on\n3 May 2027.\n\nB", ["2026-10-07"] * 2),
        ("# 2025-12-29\n## 2 January\nA", ["2026-01-02"]),
        ("---\nCreated: 'Oct 7, 2026'\ntags: [a\n---\nA\n# 9 Oct\nB", ["2026-10-07", "2026-10-09"]),
        (
            "# October 2026\nA\n## Wednesday 7th\nB\n## Notes\nC",
            ["2026-10-31", "2026-10-07", "2026-10-31"],
        ),
        ("# Week of 2026-10-05\nA\n## Tuesday\nB", ["2026-10-11", "2026-10-06"]),
        ("# 2026-10-07\n## Friday\nA\n## Wednesday\nB", [None, "2026-10-07"]),
        ("# Release 1.2.3\nA\n# Part 1/2\nB\n# Ubuntu 22.04.10\nC", [None] * 3),
        ("# The seventh of October 2026\nA", ["2026-10-07"]),
        ("# Friday 03/04/2026\nA", ["2026-04-03"]),
    ],
)
def test_the_nearest_dated_heading_gives_the_reference_date(note, text, expected):
    document = note(text)
    assert (days(document), document.problems) == (expected, ())


@pytest.mark.parametrize(
    ("heading", "cause"),
    [
        ("03/04/2026", "day first or month first"),
        ("2026-02-30", "not a day"),
        ("2026-02-05 to 2026-10-09", "more than one day"),
        ("Monday 7 October", "weekday"),
    ],
)
def test_an_unclear_heading_is_reported_and_gives_no_date(note, heading, cause):
    document = note(f"# 2026-01-05\nA\n## {heading}\nB")
    assert days(document) == ["2026-01-05", None]
    [problem] = document.problems
    assert (cause in problem.message, problem.line) == (True, 3)


def test_the_date_order_settles_a_numeric_heading(note):
    assert days(note("# 03/04/2026\nA", date_order=DateOrder.DAY_FIRST)) == ["2026-04-03"]
    assert days(note("# 03/04/2026\nA", date_order=DateOrder.MONTH_FIRST)) == ["2026-03-04"]


@pytest.mark.parametrize(
    "name",
    ["2026-10-07 trip.md", "2026_10_07.txt", "2026/10/07.md", "2026/Oct 7.md", "20261007.md"],
)
def test_the_files_name_comes_after_front_matter(note, name):
    assert days(note("A", name)) == ["2026-10-07"]
    assert days(note("---\ndate: 2024-10-08\n---\nA", name)) == ["2024-10-08"]


def test_keys_survive_an_edit_and_tell_repeats_apart(note):
    before = note("# 2026-10-07\n- Ran.\n- Ran.\n# 2026-10-08\n- Ran.").turns
    after = note("New.\n\n# 2026-10-07\n- Ran.\n- Ran.\n# 2026-10-08\n- Ran.").turns
    assert len({turn.key for turn in before}) == 3
    assert [turn.key for turn in after[1:]] == [turn.key for turn in before]


def test_labels_give_roles_and_hold_until_the_next(note):
    text = "# Session 11, 2026-10-08\n\n**User:** Hi.\nAssistant: Hello.\n\nOption: I left.\n"
    turns = note(text + "\nHUMAN:\n\nBye.", "11.md").turns
    assert [(turn.ref, turn.role, turn.text) for turn in turns] == [
        ("1", Role.OWNER, "Hi."),
        ("2", Role.AGENT, "Hello."),
        ("3", Role.AGENT, "Option: I left."),
        ("4", Role.OWNER, "Bye."),
    ]
    assert {(turn.session, turn.voice) for turn in turns} == {("11", Voice.CHAT)}


def test_a_reply_with_a_dated_heading_stays_the_agents(note):
    reply = "Assistant: Here.\n# Trip\n## 2026-11-01\nI land at six.\n"
    document = note(f"# 2026-10-07\n{reply}User: Thanks.\n{reply}# 2026-10-08\nRan.")
    assert texts(document, Role.OWNER) == ["Thanks.", "Ran."]
    assert days(document) == ["2026-10-07"] * 5 + ["2026-10-08"]


def test_names_that_take_turns_are_people_and_field_names_are_not(note):
    chat = note("Noor: I moved.\nSam: Where?\nNoor: Bergen.").turns
    assert [turn.speaker for turn in chat] == ["Noor", "Sam", "Noor"]
    for labels in (("Mood", "Work"), ("Garden", "Piano")):
        day = "{}: I did well.\n{}: I did more.\n".format(*labels)
        journal = note(f"# 2026-10-07\n{day}# 2026-10-08\n{day}").turns
        assert {(turn.role, turn.voice) for turn in journal} == {(Role.OWNER, Voice.JOURNAL)}


def test_a_memory_folder_is_the_agents_notes_on_its_project(note, tmp_path):
    folder = "projects/-example-orchard"
    write(tmp_path / folder / "s1.jsonl", [{"type": "mode"}, record("user", "u1", "Hi.")])
    fact = note("---\nname: Role\ntype: user\n---\nThe user grows pears.", f"{folder}/memory/a.md")
    [turn] = fact.turns
    assert (fact.kind, turn.role, turn.voice) == (SourceKind.MEMORY, Role.AGENT, Voice.MEMORY)
    assert (turn.project.root, turn.said) == ("/example/orchard", None)
    index = note("- [Role](a.md) — grows pears\n- Uses uv.", f"{folder}/memory/MEMORY.md")
    assert texts(index) == ["- Uses uv."]
