"""Stored claims follow their mentions: what is rebuilt, what is counted, and what is reported."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest

from claims.consolidate.effects import IMPORTED
from claims.consolidate.meaning import Meaning, Ruled, Verdict
from claims.consolidate.rebuild import Consolidation, consolidate
from claims.consolidate.threads import touch
from claims.dating.anchor import Basis, Mood
from claims.dating.timing import Aspect, Tense, Timing
from claims.extract.statement import Ending, Slot
from claims.models import Claim, Closure, Embedding, Mention, StaleThread, Tally
from tests.claims.consolidate.test_consolidate import changed, ends, holds
from tests.factories import claim, event, seed_claim, seed_mention, state

pytestmark = pytest.mark.django_db


def withdraw(claim):
    touch(claim.mentions.all())
    claim.mentions.all().delete()
    return consolidate()


def amend(claim, **columns):
    claim.mentions.update(**columns)
    touch(claim.mentions.all())
    return consolidate()


def tallies():
    return dict(Tally.objects.exclude(count=0).values_list("name", "count"))


@pytest.mark.parametrize(
    ("first", "second", "cues", "count"),
    [
        ("The user swam on Monday.", "The user swam.", ("on Monday",), 1),
        ("The user still swims.", "the user SWIMS", (), 1),
        ("The user swam a mile.", "The user swam two miles.", (), 2),
        ("Ana called Ravi.", "Ravi called Ana.", (), 2),
        ("🙂", "🙁", (), 2),
    ],
)
def test_a_restatement_may_differ_in_its_cue_and_fillers_and_nothing_else(
    first, second, cues, count
):
    for text in (first, second):
        seed_claim(text, event("2026-10-05"), timing=Timing(Tense.PAST, Aspect.EVENT, cues))
    assert Claim.objects.count() == count


def test_two_people_who_do_the_same_have_a_claim_each_and_end_only_their_own():
    for holder in ("user", "Ana"):
        seed_claim("Rows.", state("2026-01-01"), holder=holder, terms=("row",))
    ends(Ending(("row",)), "2026-02-01")
    statuses = Mention.objects.filter(text="Rows.").values_list("holder", "claim__status")
    assert dict(statuses) == {"user": "retired", "ana": "active"}


def test_not_living_somewhere_fills_no_slot():
    holds("residence", "Delhi", "2026-01-01")
    denied = Timing(Tense.PRESENT, Aspect.STATE, negated=True)
    anchor = state("2026-02-01", basis=Basis.AS_OF, mood=Mood.NEGATED)
    seed_claim("Not in Goa.", anchor, timing=denied, holder="user", slot=Slot("residence", "Goa"))
    assert claim("delhi").status == "active"


def test_withdrawing_the_middle_of_three_homes_joins_the_other_two_again():
    first = holds("residence", "Delhi", "2025-01-01")
    middle = holds("residence", "Mumbai", "2025-06-01")
    holds("residence", "Delhi", "2026-01-01")
    assert withdraw(middle) == Consolidation(changed=1, removed=2, reopened=1, merged=1)
    assert (Claim.objects.get().key, Claim.objects.get().end) == (first.key, None)
    assert (Closure.objects.count(), StaleThread.objects.count()) == (0, 0)


def test_a_claim_takes_the_next_mentions_id_and_words_when_its_first_goes():
    first = holds("residence", "Delhi", "2025-01-01")
    holds("residence", "Delhi", "2025-06-01")
    earliest = first.mentions.get(key=first.key.removeprefix("c_"))
    touch([earliest])
    earliest.delete()
    consolidate()
    left = Claim.objects.get()
    assert (left.key, str(left.start)) == (f"c_{Mention.objects.get().key}", "2025-06-01")
    assert left.text.endswith("2025-06-01")


def test_the_running_counts_equal_a_count_of_the_claims_after_every_change():
    def counted():
        claims = list(Claim.objects.all())
        kinds = ("retired" if c.retired_as else "dated" if c.basis else "undated" for c in claims)
        began = (
            c.start for c in claims if c.basis == "stated" and c.start == (c.sure_from or c.end)
        )
        return Counter([*kinds, *map(str, began)])

    for step in (
        lambda: holds("residence", "Delhi", "2026-01-01"),
        lambda: changed("residence", "Goa", "2026-02-01", said="2026-02-03"),
        lambda: seed_claim("Swam.", event("2026-02-01")),
        lambda: seed_claim("Studied."),
        lambda: amend(claim("swam"), anchor=event("2026-02-02", "2026-02-08").to_json()),
        lambda: amend(claim("studied"), anchor=event("2019-05-01").to_json()),
        lambda: withdraw(claim("goa")),
    ):
        step()
        assert tallies() == counted()
    assert tallies() == {"dated": 3, "2019-05-01": 1}


def test_a_vector_goes_when_its_claim_is_reworded_and_not_when_it_is_redated():
    swam = seed_claim("Swam.", event("2026-02-01"))
    Embedding.objects.create(claim=swam, vector=b"")
    amend(swam, anchor=event("2026-02-02").to_json())
    assert Embedding.objects.exists()
    amend(swam, ruled=Ruled(text="Dived.").to_json())
    assert not Embedding.objects.exists()


def test_why_a_cue_was_declined_is_shown_until_the_owner_has_ruled():
    swam = seed_claim("Swam on 03/04.")
    amend(swam, doubt="Day or month first?")
    assert claim("swam").doubt == "Day or month first?"
    amend(swam, ruled=Ruled(Verdict.REJECT).to_json())
    assert claim("swam").doubt == ""


def test_a_claim_that_came_retired_ends_nothing_and_can_be_reopened():
    holds("residence", "Delhi", "2026-01-01")
    goa = holds("residence", "Goa", "2026-02-01")
    amend(goa, meaning=goa.mentions.get().meaning | {"retired": True, "successor": "next"})
    assert (claim("delhi").status, claim("goa").successor) == ("active", "c_next")
    amend(goa, ruled=Ruled(spared_from=(IMPORTED,)).to_json())
    assert (claim("delhi").status, claim("goa").status) == ("retired", "active")


@pytest.mark.parametrize(("ahead", "status"), [(2, "retired"), (3, "active")])
def test_a_clock_may_be_two_days_ahead_before_its_news_is_doubted(ahead, status):
    stored = holds("residence", "Delhi", "2025-01-01").mentions.get().recorded_at
    holds("residence", "Goa", str(stored.date() + timedelta(ahead)))
    assert claim("delhi").status == status


def test_claims_sort_as_they_were_said_and_those_never_dated_come_last():
    for text, said in (("c", None), ("b", "2026-10-05T09:00:01Z"), ("a", "1969-10-05T09:00:00Z")):
        seed_mention(text, None, said_at=said)
    consolidate()
    assert list(Claim.objects.order_by("said_order").values_list("text", flat=True)) == [*"abc"]


def test_more_threads_than_one_batch_are_all_settled_and_reported():
    for number in range(30):
        seed_mention(f"Fact {number}.", None)
    reported = []
    assert consolidate(lambda *position: reported.append(position)).added == 30
    assert (reported[0], reported[-1]) == ((25, 30), (30, 30))


def test_a_meaning_and_a_ruling_read_back_as_they_were_stored():
    ending = Ending(("a",), "employer", cancels=True, only_plans=True, unsure=True)
    meaning = Meaning(("A",), "user", ("b",), Slot("role", "x"), ending, 7, True, "next", "act", 2)
    anchor = replace(state("2026-01-01"), end=date(2026, 2, 1))
    ruled = Ruled(Verdict.CORRECT, anchor, "Words.", True, ("a",), ("b",))
    assert (Meaning.from_json(meaning.to_json()), Ruled.from_json(ruled.to_json())) == (
        meaning,
        ruled,
    )
    assert Meaning().to_json() == {}
