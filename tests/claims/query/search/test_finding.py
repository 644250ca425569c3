import random

import pytest

from claims.errors import InputError
from claims.models import Project, Source, Turn
from claims.models.word_index import SEGMENT_TURNS, Segment
from claims.query.search.finding import search
from claims.query.search.request import Search
from claims.store.word_index import building
from claims.store.word_index.words import words_in
from tests.claims.query.search.sessions import session
from tests.factories import say

pytestmark = pytest.mark.django_db


def marks(text, **fields):
    passages = search(Search(text, **fields)).passages
    return [piece for passage in passages for piece, marked in passage.pieces() if marked]


def sessions(text, **fields):
    return [group[0].session for group in search(Search(text, **fields)).by_session()]


def archive(texts, ids=None):
    source = Source.objects.create(key="s", path="/example/s.jsonl")
    Turn.objects.bulk_create(
        Turn(pk=pk, key=f"k{pk}", source=source, session=f"s{pk % 7}", position=pk, text=text)
        for pk, text in zip(ids or range(1, len(texts) + 1), texts, strict=True)
    )


@pytest.mark.parametrize(
    ("said", "typed", "found"),
    [
        ("The curfew is at ten.", "curf", ["curf"]),
        ("Call parseTideTable first.", "tidetab", ["TideTab"]),
        ("On fix/ENT-221-retry now.", "ent-221", ["ENT-221"]),
        ("ENT 221 is not it.", "ENT-221", []),
        ("Use foo.bar_baz(1).", "oo.bar_ba", ["oo.bar_ba"]),
        ("Open web/src/a.tsx.", "src/a.tsx", ["src/a.tsx"]),
        ("東京タワーに行った。", "東京", ["東京"]),
        ("東京タワーに行った。", "ワー", ["ワー"]),
        ("서울에서 만났다", "서울", ["서울"]),
        ("मुझे हिन्दी पसंद है", "हिन्दी", ["हिन्दी"]),
        ("At the Café Größe.", "cafe GRÖßE", ["Café Größe"]),
        ("At the Cafe\u0301 again.", "café again", ["Café again"]),
        ("İSTANBUL and ΟΔΟΣ", "istanbul and οδος", ["İSTANBUL and ΟΔΟΣ"]),
        ("It didn’t—stop.", "didn't", ["didn’t"]),
        ("connection reset\n  by peer", "reset by peer", ["reset\n  by peer"]),
        ("100% of a_b", "0% of a_", ["0% of a_"]),
        ("axb", "a.b", []),
        ('{"error": "gone"}', '"error": "gone"', ['"error": "gone"']),
        ("peer was reset", "reset peer", ["peer", "reset"]),
        ("peer was reset", '"reset peer"', []),
        ("peer was reset today", '"was reset" peer', ["peer", "was reset"]),
        ("NEAR(a OR b) AND *", "NEAR(a OR", ["NEAR(a OR"]),
    ],
)
def test_what_is_found_and_marked(said, typed, found):
    archive([said])
    assert marks(typed) == found


def test_any_stretch_of_text_is_found_in_just_the_turns_that_hold_it():
    rng = random.Random(7)
    texts = ["".join(rng.choices("abcde01東京_-./→ ", k=rng.randrange(5, 300))) for _ in range(120)]
    texts = [" ".join(text.split()) for text in texts]
    ids = sorted(rng.sample(range(1, 3 * SEGMENT_TURNS), len(texts)))
    archive(texts, ids)
    for text in texts:
        start = rng.randrange(len(text))
        if words_in(typed := text[start : start + rng.randrange(1, 9)].strip()):
            holders = {f"k{pk}" for pk, other in zip(ids, texts, strict=True) if typed in other}
            assert {p.turn for p in search(Search(typed, limit=200)).passages} == holders


def test_a_fragment_of_a_great_many_words_is_still_found():
    archive([" ".join(f"w{n}x" for n in range(900)), "last zx", "none"])
    assert {passage.turn for passage in search(Search("x")).passages} == {"k1", "k2"}


def test_the_phrase_wins_unless_words_are_asked_for():
    archive(["the tide table", "a table of the tide"])
    assert marks("tide table") == ["tide table"]
    assert len(search(Search("tide table", words=True)).passages) == 2
    assert search(Search("table tide")).matched == "words"


def test_commands_output_paths_and_branches_are_searched(tmp_path):
    run = {"run": ["make graft", "ERR_SCION_7 at row 3"]}
    session(tmp_path, "2026-03-02", {"ask": "Go on."}, run, {"edit": ["src/rootstock.py"]})
    assert marks("make gra") == ["make gra"]
    assert marks("scion_7") == ["SCION_7"]
    assert marks("c/rootstock.py") and marks("main")


def test_sessions_come_latest_first_and_can_be_filtered(tmp_path):
    pear = session(tmp_path, "2026-03-09", {"ask": "Prune it."}, project="pear")
    old = session(tmp_path, "2026-03-02", {"run": ["prune -n", ""]}, {"say": "Pruned."})
    say("I pruned the roses.", "2026-03-05")
    assert sessions("prune") == [pear, "chat", old]
    assert [p.role for p in search(Search("prune", session=old)).passages] == ["agent", "tool"]
    assert sessions("prune", during="2026-03-02..2026-03-05") == ["chat", old]
    assert sessions("prune", project="pear") == [pear]
    assert sessions("prune", agent="claude-code") == [pear, old]
    Project.objects.filter(name="pear").update(excluded=True)
    assert sessions("prune") == ["chat", old]


@pytest.mark.parametrize(("per_session", "total"), [(None, 200), (3, 21)])
def test_pages_hold_each_passage_once(per_session, total):
    archive([f"needle {n}" for n in range(200)])
    turns, cursor, cut_short = [], None, []
    while cursor or not turns:
        found = search(Search("needle", limit=8, per_session=per_session, cursor=cursor))
        turns += [passage.turn for passage in found.passages]
        cursor, cut_short = found.next, [*cut_short, *found.more_in]
    assert len(turns) == len(set(turns)) == total
    assert len(cut_short) == (7 if per_session else 0)


def test_a_long_turn_shows_where_the_words_meet():
    archive(["kelp " + "sand " * 400 + "kelp by the buoy " + "sand " * 400])
    (passage,) = search(Search("buoy kelp")).passages
    assert "kelp by the buoy" in passage.text and len(passage.text) < 320
    assert passage.text.startswith("…sand") and passage.text.endswith("sand…")


def test_a_changed_or_deleted_turn_leaves_the_index_at_once():
    archive(["quince", "medlar"], [1, SEGMENT_TURNS + 1])
    assert marks("quince") and building.build_missing() == 0
    Turn.objects.filter(pk=1).update(text="damson")
    assert [segment.number for segment in Segment.objects.all()] == [1]
    assert marks("damson") and not marks("quince")
    Turn.objects.filter(text="medlar").delete()
    assert not any(b"medlar" in bytes(segment.content) for segment in Segment.objects.all())


def test_a_segment_whose_turn_changed_while_it_was_built_is_not_kept(monkeypatch):
    archive(["quince"])
    content_of = building.content_of

    def overtaken(number):
        content = content_of(number)
        Turn.objects.update(text="damson")
        return content

    with monkeypatch.context() as patch:
        patch.setattr(building, "content_of", overtaken)
        building.build_missing()
    assert not Segment.objects.exists() and marks("damson")


def test_a_store_that_cannot_be_written_to_is_searched(monkeypatch):
    archive(["quince"], [SEGMENT_TURNS])  # which leaves the first segment empty
    monkeypatch.setattr("claims.store.word_index.index.is_read_only", lambda: True)
    assert marks("quince") == ["quince"] and not Segment.objects.exists()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": " \n"}, "empty"),
        ({"text": "?! -> …"}, "only punctuation"),
        ({"text": "a" * 1001}, "longer than 1,000"),
        ({"text": "a\0"}, "NUL"),
        ({"text": "a\udcff"}, "not UTF-8"),
        ({"text": "a", "limit": 0}, "`limit` is a number"),
        ({"text": "a", "cursor": "7"}, "not a cursor"),
        ({"text": "a", "cursor": "phrase-7"}, "Start again"),
        ({"text": "a", "agent": "clippy"}, "no agent 'clippy'"),
        ({"text": "a", "project": "nowhere"}, "no project"),
    ],
)
def test_a_wrong_search_is_told_why(fields, message):
    with pytest.raises(InputError, match=message):
        search(Search(**fields))
