import io
import json
import zipfile

import pytest

from claims.sources import limits
from claims.sources.reading import UnknownFormatError
from claims.sources.turns import Role, SourceError
from tests.claims.sources.files import read, texts


def node(parent, role, *parts, kind="text", **fields):
    content = {"content_type": kind, "parts": list(parts)}
    message = {"author": {"role": role}, "content": content, "create_time": 1791970200.5}
    return {"parent": parent, "message": message | fields}


def entry(uuid, parent, sender, text, minute):
    return {
        "uuid": uuid,
        "parent_message_uuid": parent,
        "sender": sender,
        "text": "Reasoning. " + text,
        "content": [{"type": "thinking"}, {"type": "new"}, {"type": "text", "text": text}],
        "created_at": f"2026-10-14T09:0{minute}:00Z",
    }


CHATGPT = {
    "id": "c1",
    "current_node": "e",
    "mapping": {
        "root": {"parent": None, "message": None},
        "a": node("root", "user", "Bio.", metadata={"is_visually_hidden_from_conversation": True}),
        "old": node("a", "user", "I flew."),
        "b": node("a", "user", {"asset_pointer": "x"}, "I swam {.", kind="multimodal_text"),
        "c": node("b", "assistant", "search()", recipient="web"),
        "d": node("c", "assistant", "Hm.", kind="thoughts"),
        "e": node("d", "assistant", "Good. \ue200cite\ue202turn0\ue201", create_time=None),
    },
}
CLAUDE = {
    "uuid": "c2",
    "chat_messages": [
        entry("a", "none", "human", "I rowed.", 1),
        entry("b", "a", "assistant", "Retried.", 2),
        entry("c", "a", "assistant", "Far?", 3),
    ],
}


def zipped(**members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, value in members.items():
            archive.writestr(f"export/{name}.json", json.dumps(value))
    return data.getvalue()


def test_chatgpt_gives_the_visible_branch(tmp_path):
    turns = read(tmp_path / "conversations.json", json.dumps([CHATGPT])).turns
    assert [(turn.role, turn.text, turn.said and turn.said.day) for turn in turns] == [
        (Role.OWNER, "I swam {.", 14),
        (Role.AGENT, "Good.", None),
    ]


@pytest.mark.parametrize("value", [[CLAUDE], CLAUDE, {"conversations": [CLAUDE]}])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_claude_gives_the_latest_branch(tmp_path, value, encoding):
    document = read(tmp_path / "saved.json", json.dumps(value, indent=1).encode(encoding))
    assert texts(document) == ["I rowed.", "Far?"]


def test_a_zip_gives_all_its_files_with_the_keys_of_the_unzipped(tmp_path):
    data = zipped(conversations=[CHATGPT], conversations_1=[CLAUDE], user={"id": "u"})
    document = read(tmp_path / "export.zip", data)
    assert document == read(tmp_path / "conversations.json", json.dumps([CHATGPT, CLAUDE]))
    assert len(document.turns) == 4


def test_a_bad_conversation_fails_alone(tmp_path):
    parts = ['{"title": "Odd", "mapping": 3}', '{"mapping": oops}', json.dumps(CLAUDE), '{"cut": "']
    document = read(tmp_path / "conversations.json", "[" + ",\n".join(parts))
    assert texts(document) == ["I rowed.", "Far?"]
    assert [problem.line for problem in document.problems] == [1, 2, 4]
    assert "'Odd'" in document.problems[0].message


@pytest.mark.parametrize("shift", range(5))
def test_escapes_and_braces_survive_the_edge_of_a_chunk(tmp_path, shift):
    text = "x" * shift + '\\"}' * 20_000
    value = {"uuid": "c", "chat_messages": [{"uuid": "m", "sender": "human", "text": text}]}
    assert texts(read(tmp_path / "conversations.json", json.dumps([value, CLAUDE])))[:2] == [
        text,
        "I rowed.",
    ]


@pytest.mark.parametrize(
    ("data", "kind", "cause"),
    [
        (zipped(conversations=[]), SourceError, "no conversation with any text"),
        (zipped(conversations=[CLAUDE])[:-30], SourceError, "damaged or incomplete"),
        (zipped(package={"name": "a"}), UnknownFormatError, "no Claude.ai or ChatGPT"),
    ],
    ids=["empty", "cut", "other"],
)
def test_finding_nothing_is_an_error(tmp_path, data, kind, cause):
    with pytest.raises(SourceError, match=cause) as raised:
        read(tmp_path / "export.zip", data)
    assert raised.type is kind


def test_a_zip_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNZIPPED_BYTES", limits.MB)
    with pytest.raises(SourceError, match="limit of 1 MB"):
        read(tmp_path / "export.zip", zipped(conversations=" " * 2 * limits.MB))


def test_the_portals_zip_of_zips_is_read(tmp_path):
    inner, outer = zipped(**{"conversations-000": [CHATGPT]}), io.BytesIO()
    with zipfile.ZipFile(outer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("User Online Activity/Conversations_1-chatgpt-0001.zip", inner)
    unwrapped = read(tmp_path / "inner.zip", inner)
    assert read(tmp_path / "outer.zip", outer.getvalue()).turns == unwrapped.turns != ()


def test_a_manifest_of_links_says_what_to_download(tmp_path):
    files = [{"filename": "conversations-000.zip", "export_url": "https://example.org/1"}]
    with pytest.raises(SourceError, match="download the conversations zip"):
        read(tmp_path / "manifest-9d86.json", json.dumps({"data_files": files}))


def turns_of(tmp_path, *conversations):
    return read(tmp_path / "conversations.json", json.dumps(conversations)).turns


def test_with_no_branch_named_chatgpt_gives_the_newest(tmp_path):
    mapping = {
        "new": node("a", "user", "I swam.", create_time=1791970300),
        "a": node(None, "user", "Hello."),
        "old": node("a", "user", "I flew.", create_time=1791970250),
    }
    found = turns_of(tmp_path, {"mapping": mapping, "current_node": "deleted"})
    assert [turn.text for turn in found] == ["Hello.", "I swam."]


def test_parents_in_a_circle_end_the_branch(tmp_path):
    mapping = {"a": node("b", "user", "One."), "b": node("a", "user", "Two.")}
    found = turns_of(tmp_path, {"mapping": mapping, "current_node": "b"})
    assert [turn.text for turn in found] == ["One.", "Two."]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (node("a", "user", {"content_type": "audio_transcription", "text": "I swam."}), "I swam."),
        (node("a", "assistant", "It rained【4:0†source】 there【注】."), "It rained there【注】."),
        (node("a", "assistant", "Let me think.", channel="analysis"), None),
        (node("a", "user", "I am a nurse.", metadata={"is_user_system_message": True}), None),
        (node("a", "user", "I am a nurse.", kind="user_editable_context"), None),
        (node("a", "tool", "I moved to Oslo."), None),
        (node("a", "system", "I moved to Oslo."), None),
    ],
)
def test_of_chatgpts_messages_only_what_was_spoken_is_a_turn(tmp_path, message, expected):
    mapping = {"a": node(None, "user", "Hello."), "b": message}
    _, *rest = turns_of(tmp_path, {"mapping": mapping, "current_node": "b"})
    assert [turn.text for turn in rest] == [expected] * bool(expected)


def test_a_message_with_no_time_does_not_take_its_conversations(tmp_path):
    mapping = {"a": node(None, "user", "I swam yesterday.", create_time=None)}
    (turn,) = turns_of(tmp_path, {"mapping": mapping, "create_time": 1791970200})
    assert turn.said is None


def test_a_conversation_that_was_branched_off_repeats_no_turn(tmp_path):
    more = CHATGPT["mapping"] | {"f": node("b", "user", "I dived.")}
    found = turns_of(tmp_path, CHATGPT, {"id": "c3", "current_node": "f", "mapping": more})
    assert [(turn.session, turn.text) for turn in found] == [
        ("c1", "I swam {."),
        ("c1", "Good."),
        ("c3", "I dived."),
    ]


def test_claude_gives_the_branch_that_was_left_showing(tmp_path):
    found = turns_of(tmp_path, CLAUDE | {"current_leaf_message_uuid": "b"})
    assert [turn.text for turn in found] == ["I rowed.", "Retried."]


def test_an_older_export_of_claudes_is_a_plain_list_and_reasoning_is_never_a_reply(tmp_path):
    messages = [
        {"uuid": "a", "sender": "human", "text": "I rowed.", "content": [{"type": "voice"}]},
        {"uuid": "b", "sender": "assistant", "text": "Far?"},
        {"uuid": "c", "sender": "assistant", "text": "Hm.", "content": [{"type": "thinking"}]},
        {"uuid": "d", "sender": "system", "text": "Be brief."},
    ]
    found = turns_of(tmp_path, {"uuid": "c", "chat_messages": messages})
    assert [(turn.role, turn.text) for turn in found] == [
        (Role.OWNER, "I rowed."),
        (Role.AGENT, "Far?"),
    ]


def test_a_conversation_over_the_limit_fails_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINE_BYTES", 2000)
    large = CLAUDE | {"summary": "x" * 3000}
    document = read(tmp_path / "conversations.json", json.dumps([large, CHATGPT]))
    assert (len(document.turns), "over the limit" in document.problems[0].message) == (2, True)


def test_a_file_in_the_zip_that_is_damaged_is_named_and_the_others_are_read(tmp_path):
    data = bytearray(zipped(conversations=[CHATGPT], conversations_1=[CLAUDE]))
    data[80:90] = bytes(10)
    document = read(tmp_path / "export.zip", bytes(data))
    assert texts(document) == ["I rowed.", "Far?"]
    assert "export/conversations.json cannot be unzipped" in document.problems[0].message


def test_a_zip_that_was_packed_again_by_another_method_says_to_unzip_it(tmp_path):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("conversations.json", json.dumps([CLAUDE]))
    with pytest.raises(SourceError, match="unzip it first"):
        read(tmp_path / "export.zip", data.getvalue())


def test_an_export_of_which_nothing_can_be_read_gives_the_first_cause(tmp_path):
    with pytest.raises(SourceError, match=r"conversation 1 \('Trip'\).*is not a list"):
        turns_of(tmp_path, {"name": "Trip", "chat_messages": {}}, {"other": 1})
