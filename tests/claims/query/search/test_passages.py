import pytest

from claims.errors import NotFoundError
from claims.models import Project
from claims.query.search.around import around
from claims.query.search.finding import search
from claims.query.search.passages import marked
from claims.query.search.plain import APART, passage_lines
from claims.query.search.request import Search
from claims.query.search.terms import readings_of, spans_of
from tests.claims.query.episodes.turns import agent, ran, store, you


def passage(turn, typed):
    return marked(turn, turn.searched, spans_of(readings_of(typed)[1], turn.searched))


def test_a_calls_details_are_shown_only_if_the_find_is_in_them():
    call = ran("make graft", "3 rows grafted", branch="fix/scion")
    assert passage(call, "rows").text == "make graft\n3 rows grafted"
    assert passage(call, "scion").text.endswith("branch: fix/scion")


def test_a_find_deep_in_the_output_names_its_command():
    call = ran("make graft", "ok\n" * 200 + "ERR_SCION_7\n" + "ok\n" * 200)
    found = passage(call, "scion")
    assert found.call == "make graft" and "make" not in found.text and "…" not in found.text
    assert passage(call, "graft").call == ""


def test_finds_that_overlap_are_one_mark():
    found = passage(agent("The rootstock is sound."), "roots stock")
    assert [piece for piece, is_marked in found.pieces() if is_marked] == ["rootstock"]


@pytest.mark.parametrize(
    ("typed", "fragments"),
    [
        ("valve", ["valve"]),
        ("oo.bar_ba", ["oo\n", "\nbar\n", "\nba"]),
        ("--force", ["\nforce"]),
        ("open(", ["open\n"]),
    ],
)
def test_only_a_word_at_an_end_of_the_search_may_be_a_part_of_one(typed, fragments):
    assert readings_of(typed)[0][0].fragments() == fragments


@pytest.mark.django_db
def test_projects_of_one_name_are_told_apart():
    store("work", 2, you("Prune it."), project="work/api")
    store("home", 3, you("Prune it."), project="home/api")
    Project.objects.update(name="api")
    assert [one.project for one in search(Search("prune")).passages] == ["home/api", "work/api"]


@pytest.mark.django_db
def test_plain_lines_mark_finds_and_say_what_was_left_out():
    store("pears", 2, you("Prune the\npear."), agent("The pear is pruned."))
    asked = Search("pear prune", per_session=1)
    assert list(passage_lines(asked, search(asked))) == [
        APART,
        "Session pears (orchard, Claude Code)",
        "  Mon 2 Mar 2026, owner: «Prune» the «pear». [pears-0]",
        "  It has more: search this session alone.",
    ]


@pytest.mark.django_db
def test_reading_around_stays_in_the_session_and_knows_its_ends():
    store("other", 1, you("Elsewhere."))
    store("pears", 2, you("A"), ran("ls"), agent("B"), you("C"), agent("D"), you("E"))
    talk = around("pears-2", 1, 2, calls=False)
    assert [turn.text for turn in (*talk.before, talk.turn, *talk.after)] == ["A", "B", "C", "D"]
    assert (talk.earlier, talk.later) == (False, True)
    assert [turn.text for turn in around("pears-2", 9, 0, calls=True).before] == ["A", "ls"]
    Project.objects.update(excluded=True)
    with pytest.raises(NotFoundError):
        around("pears-2", 1, 1, calls=False)
