"""Retitling, merging, splitting and hiding, and how they last."""

import pytest

from claims.errors import InputError, NotFoundError
from claims.models import Turn
from claims.models.work import WorkBuild, WorkEdit, WorkPart, WorkPiece, WorkSession
from claims.work import edits
from claims.work.report import open_work, piece
from tests.claims.work.sessions import Session, shipped, texts, titles, work

pytestmark = pytest.mark.django_db

FIGS, PUMP, SHED = "Add the fig table", "Oil the pump bearings", "Paint the shed door"


@pytest.fixture
def ids():
    for name, subject, day in (("a", FIGS, 2), ("b", PUMP, 3), ("c", SHED, 4)):
        shipped(name, subject, f"2026-03-0{day}T10:00").save()
    return {its.title: its.id for its in work()}


def rebuilt():
    WorkBuild.objects.all().delete()
    return titles()


def test_a_title_outlasts_rebuilds_and_better_titles_until_it_is_taken_back(ids):
    edits.retitle(ids[FIGS], "  Figs,\nat last\x1b ")
    shipped("a", FIGS).propose("Figs by variety").save()
    assert rebuilt() == ["Figs, at last", PUMP, SHED]
    assert piece(ids[FIGS]).title_by == "owner"
    edits.retitle(ids[FIGS], "")
    assert titles() == ["Figs by variety", PUMP, SHED]


def test_a_merge_keeps_both_stories_and_either_id_leads_to_it(ids):
    edits.retitle(ids[PUMP], "Chores")
    merged = edits.merge(ids[SHED], ids[PUMP])
    assert rebuilt() == [FIGS, "Chores"]
    assert piece(ids[SHED]).id == piece(ids[PUMP]).id == merged
    assert piece(merged).sessions == ("b", "c")
    assert texts(piece(merged).points) == [PUMP, SHED]


def test_a_split_undoes_a_merge_and_a_merge_a_split(ids):
    merged = edits.merge(edits.merge(ids[FIGS], ids[PUMP]), ids[SHED])
    later = edits.split(merged, Turn.objects.filter(session="b").last().key)
    assert (piece(merged).sessions, piece(later).sessions) == (("a",), ("b", "c"))
    assert len(rebuilt()) == 2
    edits.merge(later, merged)
    assert len(rebuilt()) == 1


def test_a_split_cuts_a_session_at_the_prompt_before_a_point():
    session = shipped("a", FIGS, branch="ada/figs").ask("more").edit("a.py").commit(PUMP)
    whole = session.piece()
    later = edits.split(whole.id, whole.points[0].turn)
    shipped("b", SHED, "2026-03-03T10:00", "ada/figs").save()
    assert (piece(whole.id).title, piece(later).sessions) == (FIGS, ("a", "b"))


def test_a_hidden_piece_is_listed_only_on_request():
    hidden = edits.hide(shipped("a", FIGS).propose("Figs by variety").piece().id)
    assert (rebuilt(), open_work()) == ([], [])
    assert [its.hidden for its in work(hidden=True)] == [True]
    edits.hide(hidden, False)
    assert len(work()) == len(open_work()) == 1


def test_a_refused_edit_changes_nothing(ids):
    own, others = (Turn.objects.filter(session=name).last().key for name in "ab")
    for refused in (
        lambda: edits.merge(ids[FIGS], ids[FIGS]),
        lambda: edits.split(ids[FIGS], own),
        lambda: edits.split(ids[FIGS], others),
        lambda: edits.split(ids[FIGS], "nowhere\0"),
        lambda: edits.retitle(ids[FIGS], "long " * 50),
    ):
        with pytest.raises(InputError):
            refused()
    with pytest.raises(NotFoundError):
        edits.hide("w_\0")
    assert not WorkEdit.objects.exists() and titles() == [FIGS, PUMP, SHED]


def test_imported_edits_take_effect_once_and_in_any_order(ids):
    edits.retitle(ids[FIGS], "First")
    edits.retitle(edits.merge(ids[FIGS], ids[PUMP]), "Second")
    edits.hide(ids[SHED])
    exported = list(edits.export_edits())
    WorkEdit.objects.all().delete()
    assert rebuilt() == [FIGS, PUMP, SHED]
    assert [edits.import_edits(exported[::-1]), edits.import_edits(exported)] == [4, 0]
    assert titles() == ["Second"]


@pytest.mark.parametrize(
    "fault", [{"kind": "paint"}, {"turn": 7}, {"turn": ""}, {"made_at": "2026-03-02"}]
)
def test_an_unreadable_edit_is_refused(fault):
    sound = {"key": "a1", "kind": "hide", "turn": "b2", "made_at": "2026-03-02T10:00+00:00"}
    assert edits.read_edit(sound).kind == "hide"
    with pytest.raises(InputError, match="edit of a piece of work"):
        edits.import_edits([sound | fault])


def test_a_forgotten_claim_does_not_live_on_as_a_point(command):
    session = Session().ask("tidy the pump driver").edit()
    found = session.say("I moved the greenhouse password into the vault.").piece()
    (line,) = (its for its in (found.source, *found.points) if "greenhouse" in its.text)
    assert command("forget", "--claim", line.claims[0], "--yes").status == 0
    assert "greenhouse" not in command("report", "--during", "2026-03").out


def test_forgetting_a_session_leaves_none_of_its_words_in_the_work(ids, command, home):
    edits.retitle(edits.merge(ids[FIGS], ids[PUMP]), "The fig secret")
    assert command("forget", "--source", home / "transcripts/a.jsonl", "--yes").status == 0
    tables = (WorkSession, WorkPart, WorkPiece, WorkEdit)
    assert "fig" not in str([list(table.objects.values()) for table in tables])
    assert titles() == [PUMP, SHED]
