"""Rulings on claims that rest on several mentions, on each other, or on an ending."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from claims.consolidate.rebuild import Consolidation, consolidate_all
from claims.dating.words import describe
from claims.errors import ConflictError, InputError, NotFoundError
from claims.ingest.pipeline import ingest
from claims.models import Claim, Ruling
from claims.rulings.corrections import Correction
from claims.rulings.decisions import Decision, Verdict
from claims.rulings.detached import detached_rulings, heirs_of, move
from claims.rulings.record import rule_on, undo
from claims.rulings.snapshots import revision_of
from tests.factories import claim, say

pytestmark = pytest.mark.django_db


def rule(claim, verdict, *parts, overrule=True, seen="", **correction):
    parts = tuple(Correction(text=part) for part in parts)
    decision = Decision(Verdict(verdict), "", Correction(**correction), parts)
    return rule_on(claim.key, decision, overrule=overrule, seen=seen)


def everything():
    return sorted((c.key, c.text, c.status, c.verdict, str(c.anchor)) for c in Claim.objects.all())


@pytest.fixture
def delhi():
    say("I live in Delhi.", "2026-01-05")
    say("I live in Delhi.", "2026-06-05")
    return claim("delhi")


def test_every_ruling_is_undone_exactly_and_a_rebuild_agrees_with_it(delhi):
    say("I moved to Mumbai today.", "2026-10-09")
    before = everything()
    for verdict, parts, correction in [
        ("confirm", (), {}),
        ("reject", (), {}),
        ("discard", (), {}),
        ("reopen", (), {}),
        ("correct", (), {"when": "since 2019", "text": "The user lives in New Delhi."}),
        ("split", ("The user lives in Delhi.", "The user left Pune in 2019."), {}),
    ]:
        made = rule(delhi, verdict, *parts, **correction).ruling
        assert everything() != before, verdict
        assert consolidate_all() == Consolidation(), verdict
        undo(made.key)
        assert everything() == before, verdict


def test_an_end_between_two_mentions_leaves_one_claim(delhi):
    (left,) = rule(delhi, "correct", when="2020..2026-03").claims
    assert describe(left.anchor) == "held from 2020 until March 2026"
    assert left.mentions.count() == 2


def test_a_confirmed_state_is_still_closed_by_later_news(delhi):
    rule(delhi, "confirm")
    say("I live in Oslo.", "2026-09-01")
    closed = claim("delhi")
    assert (closed.sure_until, closed.end) == (date(2026, 6, 5), date(2026, 9, 1))


def test_correcting_the_successors_start_moves_the_old_states_end(delhi):
    say("I moved to Mumbai today.", "2026-10-09")
    rule(claim("lives in mumbai"), "correct", start="2026-08-01")
    assert claim("delhi").end == date(2026, 8, 1)


def test_reopening_outlasts_all_that_was_said_so_far_but_not_later_news(delhi):
    say("I live in Oslo.", "2026-07-01")
    say("I live in Lima.", "2026-08-01")
    assert rule(delhi, "reopen").claims[0].status == "active"
    say("I moved to Quito today.", "2026-09-01")
    assert claim("delhi").end == date(2026, 9, 1)


def test_discarding_an_ending_reopens_what_it_ended():
    say("I smoke.", "2026-01-05")
    say("I quit smoking yesterday.", "2026-02-05")
    rule(claim("quit"), "discard")
    assert Claim.objects.get().status == "active"


@pytest.mark.parametrize(
    ("state", "sentence", "ending"),
    [
        ("I work at Acme.", "I quit my job yesterday.", "The user quit their job yesterday."),
        ("I smoke.", "I quit smoking yesterday.", "The user quit smoking yesterday."),
    ],
)
def test_a_split_keeps_the_ending_with_the_part_that_tells_it(state, sentence, ending):
    say(state, "2026-01-05")
    held = Claim.objects.get()
    say(sentence, "2026-02-05")
    rule(claim("quit"), "split", ending, "The user bought a boat on 20 January.")
    held.refresh_from_db()
    assert (held.end, held.closure.mention.text) == (date(2026, 2, 4), ending)


def test_a_part_is_split_again_and_the_splits_are_undone_from_the_last(delhi):
    first = rule(delhi, "split", "The user swam and ran.", "The user cooked.").ruling
    second = rule(claim("swam"), "split", "The user swam.", "The user ran.").ruling
    assert Claim.objects.count() == 3
    with pytest.raises(ConflictError, match="split again"):
        undo(first.key)
    undo(second.key)
    undo(first.key)
    assert Claim.objects.get().key == delhi.key


def test_a_repeated_split_is_one_and_any_other_word_on_it_a_conflict(delhi):
    parts = ("The user swam.", "The user ran.")
    assert [rule(delhi, "split", *parts).created for _ in range(2)] == [True, False]
    with pytest.raises(ConflictError, match="discarded or split"):
        rule(delhi, "confirm")
    assert Claim.objects.count() == 2


def test_undoing_an_earlier_ruling_leaves_the_later_one(delhi):
    reworded = rule(delhi, "correct", text="The user lives in Dilli.").ruling
    rule(delhi, "correct", when="since 2019")
    assert [undo(reworded.key).created for _ in range(2)] == [True, False]
    assert describe(claim("delhi").anchor) == "has held since 2019"


def test_a_later_ruling_outranks_one_from_a_clock_that_is_ahead(delhi):
    rule(delhi, "reject")
    Ruling.objects.update(ruled_at=timezone.now() + timedelta(days=400))
    assert rule(delhi, "correct", when="since 2019").claims[0].start == date(2019, 1, 1)


def test_a_ruling_on_what_the_owner_no_longer_sees_is_a_conflict(delhi):
    seen = revision_of(delhi)
    say("I moved to Mumbai today.", "2026-10-09")
    with pytest.raises(ConflictError, match="changed since you saw it"):
        rule(delhi, "confirm", seen=seen)
    rule(delhi, "confirm", overrule=False)
    rule(delhi, "uphold", overrule=False)  # of its retirement, so it replaces nothing
    with pytest.raises(ConflictError, match="already has the ruling 'uphold'"):
        rule(delhi, "reopen", overrule=False)


def test_a_ruling_with_nothing_to_act_on_says_so(delhi):
    with pytest.raises(ConflictError, match="nothing to undo"):
        rule(delhi, "undo")
    with pytest.raises(InputError, match="not retired"):
        rule(delhi, "reopen")
    rejected = rule(delhi, "reject").ruling
    with pytest.raises(InputError, match="no date to confirm"):
        rule(delhi, "confirm")
    with pytest.raises(InputError, match="cannot be undone"):
        undo(undo(rejected.key).ruling.key)
    with pytest.raises(NotFoundError):
        undo("no\0such")


def test_a_ruling_whose_sentence_is_gone_can_be_moved_to_its_heir(tmp_path):
    note = tmp_path / "diary.md"
    note.write_text("## 2026-10-05\n\nI sold the red bike.\n\nI baked bread.\n")
    ingest([note])
    ruling = rule(claim("bike"), "correct", when="2026-10-01").ruling
    note.write_text("## 2026-10-05\n\nI baked bread.\n")
    ingest([note])
    note.write_text("## 2026-10-05\n\nI baked bread.\n\n## 2026-10-09\n\nI sold the red tandem.\n")
    ingest([note])
    assert list(detached_rulings()) == [ruling]
    (heir,) = heirs_of(ruling)
    assert move(ruling.key, heir.key).claims[0].start == date(2026, 10, 1)
    assert not detached_rulings().exists()
    with pytest.raises(ConflictError, match="already been moved"):
        move(ruling.key, heir.key)
