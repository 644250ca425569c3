"""Seeded searches of a random archive must give what a plain scan of it gives."""

import random
import re
import unicodedata
from datetime import UTC, date, datetime, timedelta

import pytest

from claims.models import Project, Source, Turn
from claims.models.word_index import SEGMENT_TURNS
from claims.query.search.finding import search
from claims.query.search.request import Search

pytestmark = pytest.mark.django_db

WORDS = ["the", "is", "of", "if", "err", "nil", "Valve", "bathe", "often", "Café", "東京", "x9"]
GAPS = [" "] * 6 + ["\n", "  ", "\t", "\u00a0", ".", "_", " == ", " → ", "-"]
START = datetime(2026, 3, 1, 9, tzinfo=UTC)


def plain(text):
    bare = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return " ".join("".join(bare).lower().split())


def prose(rng):
    return "".join(rng.choice(WORDS) + rng.choice(GAPS) for _ in range(rng.randrange(1, 25)))


@pytest.fixture
def turns():
    """In three segments, and in six sessions whose turns are interleaved."""
    rng = random.Random(11)
    source = Source.objects.create(key="s", path="/example/s.jsonl")
    projects = [Project.objects.create(root=f"/{name}", name=name) for name in ("pear", "plum")]
    made = []
    for pk in rng.sample(range(1, 3 * SEGMENT_TURNS), 120):
        session, at = rng.randrange(6), START + timedelta(hours=rng.randrange(240), seconds=pk)
        where = {"session": f"s{session}", "project": projects[session % 2], "source": source}
        when = {"said_at": at, "said_on": at.date(), "position": pk}
        made.append(Turn(pk=pk, key=f"k{pk}", text=prose(rng), **where, **when))
    return Turn.objects.bulk_create(made)


def found(text, **fields):
    return {passage.turn for passage in search(Search(text, limit=200, **fields)).passages}


def holding(turns, *texts):
    return {turn.key for turn in turns if all(plain(text) in plain(turn.text) for text in texts)}


def test_a_phrase_is_found_whatever_its_case_accents_and_spacing(turns):
    rng = random.Random(1)
    for _ in range(40):
        text = rng.choice(turns).text
        start = rng.randrange(len(text))
        typed = text[start : start + rng.randrange(3, 22)].swapcase()
        if re.search(r"[^\W_]", typed):
            assert found(typed) == holding(turns, typed), typed


def test_words_are_sought_apart_just_when_no_turn_has_the_phrase(turns):
    rng, ways = random.Random(2), set()
    for _ in range(25):
        words = rng.sample(WORDS, 3)
        phrase = holding(turns, " ".join(words))
        result = search(Search(" ".join(words), limit=200))
        assert {one.turn for one in result.passages} == (phrase or holding(turns, *words))
        assert result.matched == ("phrase" if phrase else "words")
        ways.add(result.matched)
    assert ways == {"phrase", "words"}


def test_filters_only_leave_turns_out(turns):
    rng = random.Random(3)
    for _ in range(15):
        first, last = sorted(date(2026, 3, rng.randint(1, 11)) for _ in range(2))
        project, word = rng.choice(["pear", "plum"]), rng.choice(WORDS)
        within = [t for t in turns if first <= t.said_on <= last and t.project.name == project]
        assert found(word, during=f"{first}..{last}", project=project) == holding(within, word)


@pytest.mark.parametrize("fields", [{}, {"words": True}, {"per_session": 2}])
def test_pages_of_any_size_add_up_to_one_long_page(turns, fields):
    whole = search(Search("the is", limit=1000, **fields)).passages
    assert len(whole) > 5
    for limit in (2, 5):
        page = search(Search("the is", limit=limit, **fields))
        passages = page.passages
        while page.next:
            page = search(Search("the is", limit=limit, cursor=page.next, **fields))
            passages += page.passages
        assert passages == whole


def test_sessions_come_by_their_last_turn_and_passages_latest_first(turns):
    ends = {turn.session: turn.said_at for turn in sorted(turns, key=lambda turn: turn.said_at)}
    groups = search(Search("valve", limit=200)).by_session()
    assert [group[0].session for group in groups] == sorted(ends, key=ends.get, reverse=True)
    for times in ([passage.time for passage in group] for group in groups):
        assert times == sorted(times, reverse=True)


def test_marks_are_just_what_was_typed(turns):
    passages = search(Search("cafe nil", words=True, limit=200)).passages
    assert passages
    for passage in passages:
        pieces = list(passage.pieces())
        assert "".join(piece for piece, _ in pieces) == passage.text
        assert {piece for piece, marked in pieces if marked} == {"Café", "nil"}


def test_the_index_follows_any_series_of_changes(turns):
    rng = random.Random(4)
    for _ in range(12):
        turn = rng.choice(turns)
        if rng.random() < 0.4:
            Turn.objects.filter(pk=turn.pk).delete()
            turns.remove(turn)
        else:
            turn.text = f"{prose(rng)} the quince is ripe"
            Turn.objects.filter(pk=turn.pk).update(text=turn.text)
        assert found("quince is ripe") == holding(turns, "quince is ripe")
        assert found("x9") == holding(turns, "x9")
