"""A segment and its filters, against plain scans of the same texts."""

import json
import random
from datetime import UTC, date, datetime

import numpy as np
import pytest

from claims.sources.turns import Outcome, ToolCall, ToolKind
from claims.store.word_index.documents import Part, documents, part_of, searched_text
from claims.store.word_index.index import WordIndex
from claims.store.word_index.joints import joints_of
from claims.store.word_index.packer import pack
from claims.store.word_index.segment import Postings, Wanted
from claims.store.word_index.words import composed, folded, spelled, words_in

PIECES = [
    *("the", "is", "of", "a", "Valve", "valves", "abcdefgh", "abcdefghi", "abcdefghij", "x9"),
    *("Café", "cafe\u0301", "東京", "タワー", "ΟΔΟΣ", "ß", "İ", "ﬁ", "²", "😀", "→", "’", "\ud800"),
    *(" ", " ", " ", " ", "  ", "\n", "\t", "\u00a0", "\u2028", "\x1c", ".", "_", "==", "{"),
]


def row(pk, text, session="s", at=None, role="owner", tool=None):
    day = at and at[:10]
    return (pk, session, at, day, None, "", role, "coding", 0, text, tool and json.dumps(tool))


def segment_of(texts):
    return Postings.read(pack([row(pk, text) for pk, text in enumerate(texts, 1)]))


def index_of(*rows):
    return WordIndex({"one": Postings.read(pack(rows))})


def random_texts(seed, count=300):
    rng = random.Random(seed)
    return ["".join(rng.choices(PIECES, k=rng.randrange(40))) for _ in range(count)]


def test_each_word_lists_just_the_turns_that_hold_it():
    texts = random_texts(1)
    segment, words = segment_of(texts), [set(words_in(text)) for text in texts]
    assert segment.turns["words"].tolist() == [len(some) for some in words]
    for word in set().union(*words):
        holders = [place for place, some in enumerate(words) if word in some]
        assert segment.holding(f"\n{word}\n".encode()).tolist() == holders


@pytest.mark.parametrize("shape", ["{}", "\n{}", "{}\n"])
def test_a_fragment_is_found_within_at_the_start_or_at_the_end_of_words(shape):
    texts = random_texts(2, 60)
    segment, lined = segment_of(texts), ["\n".join(["", *words_in(t), ""]) for t in texts]
    for piece in ("a", "valve", "abcdefg", "abcdefgh", "abcdefghi", "bcdefghij", "京", "zz"):
        fragment = shape.format(piece)
        holders = {place for place, text in enumerate(lined) if fragment in text}
        assert set(segment.holding(fragment.encode()).tolist()) == holders


def test_words_whose_hashes_collide_stay_apart():
    words = [f"w{number}" for number in range(30_000)]
    segment = segment_of([" ".join(words[turn::3]) for turn in range(3)])
    for number in range(0, len(words), 7):
        assert segment.holding(f"\nw{number}\n".encode()).tolist() == [number % 3]


@pytest.mark.parametrize("texts", [[], [""], ["", "?!", " "], ["averyveryverylongword"]])
def test_a_segment_with_next_to_nothing_in_it(texts):
    index = WordIndex({"one": segment_of(texts)})
    assert index.holding_all(["\nvalve"], ["valve is open"]).tolist() == [False] * len(texts)


def test_no_word_runs_on_into_the_next_turn():
    segment = segment_of(["tide", "table"])
    assert segment.holding(b"detab").tolist() == []


def test_a_filter_never_rules_out_a_turn_that_holds_the_phrase():
    rng, texts = random.Random(3), random_texts(3)
    index = WordIndex({"one": segment_of(texts)})
    for place, text in enumerate(map(folded, map(composed, texts))):
        start = rng.randrange(len(text) + 1)
        phrase = " ".join(text[start : start + rng.randrange(4, 30)].split())
        assert index.holding_all([], [phrase])[place], phrase


def test_filters_rule_out_nearly_all_turns_that_only_have_a_phrases_words():
    rng = random.Random(4)
    nouns = ["".join(rng.choices("bcdfgklmnpr", k=6)) for _ in range(500)]
    joined = ("{} the {} is {} of".format(*rng.sample(nouns, 3)) for _ in range(6000))
    texts = [" ".join(next(joined) for _ in range(6)) for _ in range(1000)]
    index = WordIndex({"one": segment_of([*texts, "What THE\n  is  of it"])})
    held = index.holding_all(["the\n", "\nis\n", "\nof"], ["the is of"])
    assert held[-1] and held.sum() < 20


@pytest.mark.parametrize(
    ("phrase", "joints"),
    [
        ("the is of", {"the is", " is of", "e is o"}),
        ("err == nil", {"err ==", " == ni", "r == n"}),
        ("a a a", {"a a a"}),
        ("if self is", {"elf is", "f self i"}),
        ("a valve is", {"lve is"}),
        ("valve.open", {"lve.op"}),
        ("to be", set()),
        ("valves", set()),
    ],
)
def test_a_phrases_joints(phrase, joints):
    found = {
        int(joint).to_bytes(8, "little").decode().rstrip("\0")
        for joint in joints_of(spelled(phrase))
    }
    assert found == joints


def test_folding_keeps_each_character_at_its_offset():
    for text in random_texts(5, 100):
        assert folded(text) == "".join(map(folded, text)) and len(folded(text)) == len(text)


def test_a_text_in_many_scripts_is_folded_like_a_short_one():
    text = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝ"
    assert folded(text) == "aaaaaaceeeeiiiinooooouuuuy"


@pytest.mark.parametrize(
    "stored", ["2026-03-02 09:00:00", "2026-03-02 09:00:00.5", "2026-03-02 10:00:00+01"]
)
def test_a_time_is_read_as_either_database_writes_it(stored):
    ((_, _, second, day, *_),), _ = documents([row(1, "Go on.", at=stored)])
    assert second == datetime(2026, 3, 2, 9, tzinfo=UTC).timestamp()
    assert day == date(2026, 3, 2).toordinal()


@pytest.mark.parametrize(
    ("role", "voice", "delegated", "kind", "part"),
    [
        ("owner", "journal", False, None, Part.PROSE),
        ("agent", "chat", False, None, Part.PROSE),
        ("owner", "coding", False, None, Part.PROMPT),
        ("owner", "coding", True, None, Part.ASIDE),
        ("agent", "coding", False, None, Part.REPLY),
        ("tool", "coding", False, ToolKind.PLAN, Part.OUTLINE),
        ("tool", "coding", True, ToolKind.EDIT, Part.ACT),
        ("tool", "coding", False, ToolKind.READ, Part.LOOK),
        ("signal", "coding", False, ToolKind.BRANCH, Part.OUTLINE),
        ("signal", "coding", False, ToolKind.FOLDER, Part.LOOK),
    ],
)
def test_a_turns_part(role, voice, delegated, kind, part):
    call = kind and ToolCall("", Outcome.DONE, kind=kind)
    assert part_of(role, voice, delegated, call) is part


def test_a_calls_folder_and_a_turns_length_are_not_searched():
    details = {"cwd": "/orchard", "branch": "frost"}
    call = ToolCall("Bash", Outcome.DONE, "ok", details, ToolKind.SHELL)
    assert searched_text("make", call) == "make\nok\nbranch: frost"
    assert searched_text("42", ToolCall("", Outcome.DONE, kind=ToolKind.DURATION)) == ""


def test_output_that_is_not_unicode_is_indexed():
    tool = {"name": "Bash", "outcome": "done", "output": "relay \ud800 stuck", "details": {}}
    assert index_of(row(1, "make", role="tool", tool=tool)).holding_all(["\nstuck\n"]).all()


def test_episodes_follow_the_times_and_not_the_order_of_ingest():
    index = index_of(
        row(1, "second prompt", at="2026-03-02 09:02:00"),
        row(2, "elsewhere", "newer", at="2026-03-03 09:00:00"),
        row(3, "its reply", at="2026-03-02 09:03:00", role="agent"),
        row(4, "first prompt", at="2026-03-02 09:00:00"),
        row(5, "a reply to that", at="2026-03-02 09:01:00", role="agent"),
    )
    assert index.sessions.tolist() == [1, 0, 1, 1, 1]
    assert index.episodes.tolist() == [2, 0, 2, 1, 1]
    assert index.talk.tolist() == [1, 6, 4]


def test_a_branch_belongs_to_the_prompt_that_it_was_recorded_for():
    branch = {"name": "", "outcome": "done", "output": "", "details": {}, "kind": "branch"}
    index = index_of(
        row(1, "Add alerts.", at="2026-03-02 09:00:00"),
        row(2, "fix/valve", at="2026-03-02 09:05:00", role="signal", tool=branch),
        row(3, "Fix the valve.", at="2026-03-02 09:05:00"),
    )
    assert index.episodes.tolist() == [0, 1, 1]


def test_rows_run_on_across_segments():
    index = WordIndex({"a": segment_of(["pear", "plum"]), "b": segment_of(["plums", "plumber"])})
    assert np.flatnonzero(index.holding_all(["\nplum"])).tolist() == [1, 2, 3]
    assert index.with_word(["plum"], lambda word: word != "plumber").tolist() == [1, 2]


def test_a_phrase_too_short_for_a_wide_joint_is_still_told_from_its_words():
    texts = [f"a bed{number} a row a" for number in range(1000)]
    index = WordIndex({"one": segment_of([*texts, "data a\tand so on"])})
    held = index.holding_all(["a\n", "\na\n", "\na"], ["a a a"])
    assert held[-1] and held.sum() < 100


@pytest.mark.parametrize("seed", range(3))
def test_candidates_keep_their_order_and_leave_out_no_holder(seed):
    rng, texts = random.Random(seed), random_texts(seed, 3000)
    index = WordIndex({str(at): segment_of(texts[at : at + 500]) for at in range(0, 3000, 500)})
    rows = np.array(rng.sample(range(3000), 2900))
    found = np.concatenate(list(index.candidates(rows, Wanted.of(["alve"], ["valve"])))).tolist()
    assert found == [at for at in rows.tolist() if "valve" in texts[at].lower()]


def test_only_the_segments_of_the_rows_taken_so_far_are_looked_into():
    index = WordIndex({"new": segment_of(["tide"] * 3000), "old": segment_of(["tide"] * 10)})
    index.segments["old"].heads.release()  # any look-up in it now fails
    stretches = index.candidates(np.arange(index.size), Wanted.of(["\ntide"], []))
    assert next(stretches).tolist() == list(range(2048))
    with pytest.raises(ValueError, match="released"):
        next(stretches)
