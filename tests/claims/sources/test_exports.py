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
