"""How turns are cut and packed for a model, and what is believed of each field of its reply."""

import random
from itertools import pairwise

import pytest

from claims.dating.conventions import Conventions
from claims.extract.model.reconciling import supplement
from claims.extract.model.reply import Reported
from claims.extract.model.statements import state_after, statement_of
from claims.ingest.model import passages
from claims.models import Project, Turn
from claims.models.ledger import Passage
from claims.sources.turns import ProjectRef, Role, Voice
from tests.claims.ingest.model.test_reconciling import excerpt
from tests.factories import seed_mention


def test_a_long_text_is_cut_between_sentences_and_loses_no_word():
    rng = random.Random(6)
    for _ in range(30):
        sentences = [f"I saw {'very ' * rng.randrange(20)}many birds." for _ in range(30)]
        text, room = " ".join(sentences), rng.randrange(150, 900)
        spans = passages.split(text, 0, len(text), room)
        assert " ".join(text[start:end] for start, end in spans) == text
        assert all(end - start <= room and text[end - 1] == "." for start, end in spans)


def test_a_sentence_longer_than_the_room_is_cut_into_pieces_that_touch():
    text = "Before. I saw " + "many, " * 100 + "birds."
    spans = passages.split(text, 8, len(text), 250)
    assert (spans[0][0], spans[-1][1], len(spans)) == (8, len(text), 3)
    assert all(before[1] == after[0] for before, after in pairwise(spans))


def packed(room):
    return [[each.turn.text[0] for each in group.passages] for group in passages.groups(None, room)]


@pytest.mark.django_db
def test_a_request_holds_turns_of_one_source_up_to_its_room():
    for letter, size in zip("abcd", (400, 600, 1, 2000), strict=True):
        seed_mention(letter * size, None, session="one")
    seed_mention("e", None, session="other")
    for position, turn in enumerate(Turn.objects.order_by("pk")):
        Turn.objects.filter(pk=turn.pk).update(position=position)
    assert sorted(packed(1000)) == [["a", "b"], ["c"], ["d"], ["e"]]
    (cut_off,) = passages.cut(Turn.objects.get(text__startswith="b"))
    cut_off.room = 600
    Passage.objects.bulk_create([cut_off])
    assert sorted(packed(5000)) == [["a"], ["b"], ["c", "d"], ["e"]]


@pytest.mark.django_db
@pytest.mark.parametrize("excluded", ["kept", "merged"])
def test_nothing_of_a_project_is_sent_if_any_of_its_folders_is_excluded(excluded):
    for name in ("kept", "merged", "other"):
        seed_mention(name, None, project=name)
    seed_mention("none", None)
    kept = Project.objects.get(name="kept")
    Turn.objects.filter(text="merged").update(project=kept)
    Project.objects.filter(name="merged").update(merged_into=kept)
    Project.objects.filter(name=excluded).update(excluded=True)
    assert sorted(passages.owed(None).values_list("text", flat=True)) == ["none", "other"]


def believed(claim="The user joined Halden.", turn=None, **fields):
    turn = excerpt("I signed on with Halden.", **(turn or {})).turn
    return statement_of(Reported(0, len(turn.text), claim, **fields), turn)


def test_a_name_that_the_claim_does_not_hold_is_no_subject_value_or_ending():
    found = believed(
        subjects=["Halden", "Acme", "the user"], slot="employer", slot_value="Acme", ends="Acme"
    )
    assert (found.subjects, found.slot, found.ending) == (("Halden",), None, None)


@pytest.mark.parametrize(
    ("holder", "turn", "expected"),
    [
        ("The User", {}, "user"),
        ("Halden", {}, "Halden"),
        ("Acme", {}, ""),
        ("orchard", {"project": ProjectRef("/orchard", "orchard")}, "orchard"),
        ("Priya", {"role": Role.PERSON, "speaker": "Priya"}, "Priya"),
    ],
)
def test_a_holder_is_the_speaker_the_project_or_someone_in_the_claim(holder, turn, expected):
    assert believed(holder=holder, turn=turn).holder == expected


@pytest.mark.parametrize(
    ("slot", "text", "lapse"),
    [
        ("employer", "The user works at Halden.", 0),
        ("team", "The user's team is Halden.", 0),
        ("lodging", "The user is staying at Halden.", 7),
        ("whereabouts", "The user is in Halden.", 7),
    ],
)
def test_each_slot_that_a_model_is_offered_gives_a_state(slot, text, lapse):
    change = believed(holder="user", slot=slot, slot_value="Halden")
    state = state_after(change, change.slot)
    assert (state.text, state.lapse) == (text, lapse)


@pytest.mark.parametrize("slot", ["none", "favourite", "tool"])
def test_an_unknown_slot_or_a_tool_with_no_purpose_is_none(slot):
    assert believed(slot=slot, slot_value="Halden").slot is None


@pytest.mark.parametrize(
    ("text", "claim", "voice", "kept"),
    [
        ("kiln fired twice", "The user fired the kiln twice.", Voice.CHAT, True),
        ("kiln fired twice", "The user fired the new kiln.", Voice.CHAT, False),
        ("kiln fired twice", "The user has not fired the kiln.", Voice.CHAT, False),
        ("kiln fired twice", "The user fired.", Voice.CHAT, False),
        ("kiln fired twice?", "The user fired the kiln twice.", Voice.CHAT, False),
        ("kiln fired twice", "The user fired the kiln twice.", Voice.CODING, False),
        ("my kiln fired twice", "The user's kiln fired twice.", Voice.CODING, True),
    ],
)
def test_a_weak_model_may_say_only_what_its_quote_says(monkeypatch, text, claim, voice, kept):
    monkeypatch.setattr("claims.extract.model.reconciling._by_rules", lambda turn: [])
    reported = Reported(0, len(text.rstrip("?")), claim)
    added = supplement(excerpt(text, voice=voice).turn, [reported], Conventions()).by_model
    assert [finding.statement.text for finding in added] == [claim] * kept
