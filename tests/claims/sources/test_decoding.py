"""Bytes, as programs save them, become text and JSON values."""

from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from claims.sources.decoding import JsonLine, decode_text, iter_json_lines, parse_json
from claims.sources.fields import as_count, as_json, as_said, block_texts, parse_stored_json
from tests.claims.sources.files import write

TEXT = "Café at the quay, £4 – “lovely”\n"


def lines(tmp_path, content, unwanted=b""):
    """Each value, or "!" for a problem, after its line's number."""
    found = iter_json_lines(write(tmp_path / "a.jsonl", content), unwanted)
    return [(item.line, item.value if isinstance(item, JsonLine) else "!") for item in found]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_the_same_in_any_encoding(encoding):
    assert decode_text(TEXT.encode(encoding)) == TEXT


def test_a_file_that_two_editors_wrote_keeps_both_their_accents():
    assert decode_text("naïve ".encode() + "café".encode("cp1252")) == "naïve café"


def test_a_few_nuls_do_not_make_a_file_utf_16():
    assert decode_text(b"a long enough line\0 with a stray byte").startswith("a long enough")


def test_each_kind_of_line_end_is_one_line_feed():
    assert decode_text(b"a\r\nb\rc\n\r\nd") == "a\nb\nc\n\nd"


@pytest.mark.parametrize(
    ("data", "value"),
    [
        (b'{"a": "tab\there"}', {"a": "tab\there"}),
        (b'{"a": "\\ud83d"}', {"a": "\ud83d"}),
        (b'{"a": "caf\xe9"}', {"a": "café"}),
        (b'\xef\xbb\xbf{"a": 1}', {"a": 1}),
        (b'\0\0\0{"a": 1}', {"a": 1}),
    ],
    ids=["control character", "half an emoji", "Windows-1252", "byte order mark", "hole"],
)
def test_json_that_a_strict_parser_refuses_is_read(data, value):
    assert parse_json(data) == value


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"a": "secret', r"\(Unterminated string starting at column 7\)$"),
        (b"[" * 200_000, "nested more than 200 levels"),
        (b'["\t", ' + b"9" * 5000 + b"]", "a number is too long"),
    ],
    ids=["cut", "deep", "long number"],
)
def test_json_that_cannot_be_read_names_the_fault(data, cause):
    with pytest.raises(ValueError, match=cause):
        parse_json(data)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b'{"a":1}\n\n \r\n{"a":2}', [(1, {"a": 1}), (4, {"a": 2})]),
        (b'{"a":1}\r{"a":2}\r', [(1, {"a": 1}), (2, {"a": 2})]),
        (b'{"a":1}{"a":2} {"a":3}\n', [(1, {"a": 1}), (1, {"a": 2}), (1, {"a": 3})]),
        (b'{"a":1}{"a":\n{"a":3}\n', [(1, {"a": 1}), (1, "!"), (2, {"a": 3})]),
        (b'{"a":1}\n{"a":', [(1, {"a": 1})]),
        (b'{"a":\n{"a":2}\n', [(1, "!"), (2, {"a": 2})]),
        ('{"a":"x\u2028y"}\n'.encode("utf-16"), [(1, {"a": "x\u2028y"})]),
    ],
    ids=["blanks", "old Mac", "two writers", "second cut", "being written", "cut", "separator"],
)
def test_lines_keep_their_numbers_and_fail_alone(tmp_path, content, expected):
    assert lines(tmp_path, content) == expected


def test_an_unwanted_record_takes_no_other_with_it(tmp_path):
    late = b'{"a":"' + b"x" * 900 + b'","noise":1}\n'
    content = b'{"noise":1}\n{"noise":2}{"a":2}\n' + late
    assert [number for number, _ in lines(tmp_path, content, b'"noise"')] == [2, 2, 3]


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ("2026-03-02", date(2026, 3, 2)),
        ("2026-03-02t10:00:00z", datetime(2026, 3, 2, 10, tzinfo=UTC)),
        ("2026-03-02 10:00-05:00", datetime(2026, 3, 2, 10, tzinfo=timezone(timedelta(hours=-5)))),
        (1772445600, datetime(2026, 3, 2, 10, tzinfo=UTC)),
        (1772445600500, datetime(2026, 3, 2, 10, 0, 0, 500_000, tzinfo=UTC)),
        (0, None),
        (42, None),
        (True, None),
        (1772445600_000_000, None),
        (float("nan"), None),
        ("0001-01-01T00:00:00Z", None),
        ("2026-02-30", None),
        ({"seconds": 1772445600}, None),
    ],
)
def test_a_time_is_read_in_its_usual_forms_and_never_guessed(value, said):
    assert as_said(value) == said


@pytest.mark.parametrize(("value", "count"), [(0, 0), (2.0, 2), (2.5, None), (True, None)])
def test_an_exit_status_is_a_whole_number(value, count):
    assert as_count(value) == count


@pytest.mark.parametrize(
    ("value", "record"), [(' {"a": 1}', {"a": 1}), ('{"a":', {}), ("[1]", {}), (None, {})]
)
def test_an_object_may_be_json_inside_a_string(value, record):
    assert as_json(value) == record


def test_only_text_blocks_are_a_messages_words():
    blocks = [{"type": "thinking", "text": "hm"}, "stray", {"type": "text", "text": "Done."}]
    assert block_texts(blocks) == ["Done."]


def test_stored_json_may_hold_half_an_emoji():
    assert parse_stored_json('{"output": "\\ud83d"}') == {"output": "\ud83d"}
