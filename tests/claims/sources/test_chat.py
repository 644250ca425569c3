import pytest

from claims.sources.turns import Role, SourceError
from tests.claims.sources.files import chat_line, read, texts


def test_speakers_give_roles(tmp_path):
    lines = [chat_line("Hi.", speaker=name) for name in ("User", "assistant", "Noor")]
    turns = read(tmp_path / "chat.jsonl", lines).turns
    assert [(turn.role, turn.speaker) for turn in turns] == [
        (Role.OWNER, ""),
        (Role.AGENT, ""),
        (Role.PERSON, "Noor"),
    ]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("2026-10-14", "2026-10-14"),
        ("2026-10-14 09:30", "2026-10-14T09:30:00"),
        ("10/14/2026 9:30 PM", "2026-10-14T21:30:00"),
        ("Wed, 14 Oct 2026 09:30:00 +0200", "2026-10-14T09:30:00+02:00"),
        ("2026-10-14 09:30:00 UTC", "2026-10-14T09:30:00+00:00"),
        (1791970200000, "2026-10-14T09:30:00+00:00"),
    ],
)
def test_times_keep_what_the_file_says(tmp_path, written, said):
    [turn] = read(tmp_path / "chat.jsonl", [chat_line("Hi.", said_at=written)]).turns
    assert turn.said.isoformat() == said


@pytest.mark.parametrize("written", ["soon", "03/04/2026", "14 Oct 2026 23:30 XST", 0, True])
def test_an_unreadable_time_is_reported_and_the_words_are_kept(tmp_path, written):
    document = read(tmp_path / "chat.jsonl", [chat_line("Hi.", said_at=written)])
    assert [turn.said for turn in document.turns] == [None]
    assert [problem.line for problem in document.problems] == [1]


def test_an_id_used_twice_loses_no_words(tmp_path):
    lines = [chat_line("One."), chat_line("Two."), chat_line("One."), {"speaker": "user"}]
    document = read(tmp_path / "chat.jsonl", lines)
    assert texts(document) == ["One.", "Two."]
    assert [problem.line for problem in document.problems] == [4]


def test_a_file_with_no_readable_turn_is_an_error(tmp_path):
    with pytest.raises(SourceError, match='needs a "speaker" and a "text"'):
        read(tmp_path / "chat.jsonl", [chat_line(None)])


def test_a_time_under_another_name_is_pointed_out(tmp_path):
    line = {"speaker": "user", "text": "Hi.", "timestamp": "2026-10-14"}
    [problem] = read(tmp_path / "chat.jsonl", [line]).problems
    assert 'rename "timestamp" to "said_at"' in problem.message


@pytest.mark.parametrize("name", ["chat.json", "chat.jsonl"])
def test_a_chat_saved_as_one_list_reads_as_its_lines_do(tmp_path, name):
    lines = [chat_line("Hi."), chat_line("Bye {for now}.", id="2")]
    expected = [turn.key for turn in read(tmp_path / "chat.ndjson", lines).turns]
    assert [turn.key for turn in read(tmp_path / name, [lines]).turns] == expected
    assert len(expected) == 2


def test_a_list_of_something_else_is_refused(tmp_path):
    with pytest.raises(SourceError, match="one object on each line"):
        read(tmp_path / "rows.jsonl", [[{"height": 3}]])
