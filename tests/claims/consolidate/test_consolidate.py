import random
from datetime import date, timedelta

import pytest

from claims.consolidate.meaning import Ruled
from claims.consolidate.rebuild import Consolidation, consolidate, consolidate_all
from claims.consolidate.threads import touch
from claims.dating.anchor import Anchor, Basis, Kind, Mood
from claims.dating.timing import Aspect, Tense, Timing
from claims.extract.statement import Ending, Lapse, Slot
from claims.keys import make_key
from claims.models import Claim, Closure, Mention, Source, Subject, Tally, Turn
from claims.rulings.renames import merge_subjects
from claims.store.lookup import find_claim
from tests.factories import claim, event, readings, seed_claim, seed_mention, state

pytestmark = pytest.mark.django_db
D = date.fromisoformat


def holds(slot, value, said, holder="user", **fields):
    """A present-tense state, such as "I live in Delhi"."""
    anchor, text = state(said[:10], basis=Basis.AS_OF), f"{holder} {slot} {value} {said}"
    fields |= {"holder": holder, "slot": Slot(slot, value), "terms": (value.lower(),)}
    return seed_claim(text, anchor, said_at=said, **fields)


def changed(slot, value, start, by=None, *, said):
    """The state that a reported change brings, such as "I moved to Mumbai"."""
    fields = {
        "holder": "user",
        "slot": Slot(slot, value),
        "timing": Timing(Tense.PAST, Aspect.RESULT),
    }
    return seed_claim(f"user {slot} {value} {said}", state(start, by), said_at=said, **fields)


def ends(ending, day, said=None):
    anchor = day and event(day)
    return seed_claim(f"ended {day}", anchor, said_at=said or day, holder="user", ending=ending)


def test_a_change_closes_the_old_state_at_its_world_time():
    holds("residence", "Delhi", "2026-09-04")
    mumbai = changed("residence", "Mumbai", "2026-10-09", said="2026-10-20")
    delhi = claim("delhi")
    assert (delhi.status, delhi.end, delhi.sure_until) == ("retired", *[D("2026-10-09")] * 2)
    assert delhi.successor == mumbai.key
    assert delhi.closure.mention.claim == mumbai
    assert readings("2026-10-01", "delhi") == ["held"]
    assert readings("2026-10-05..2026-10-11", "delhi") == ["ended"]
    assert readings("2026-10-10..", "delhi") == []


def test_a_successor_with_no_start_closes_it_by_that_day_at_the_latest():
    holds("residence", "Tartu", "2026-02-09")
    holds("residence", "Ghent", "2024-05-06")
    ghent = claim("ghent")
    assert (ghent.sure_until, ghent.end) == (D("2024-05-06"), D("2026-02-09"))
    assert ghent.doubt
    assert readings("2025-06", "ghent") == ["possible"]


def test_a_coarse_change_leaves_the_end_coarse():
    holds("residence", "Delhi", "2026-01-04")
    changed("residence", "Mumbai", "2026-03-01", "2026-03-31", said="2026-06-01")
    assert (claim("delhi").sure_until, claim("delhi").end) == (D("2026-03-01"), D("2026-03-31"))


def test_states_merge_only_within_an_unbroken_run():
    first = holds("residence", "Delhi", "2025-01-01")
    again = holds("residence", "Delhi", "2025-02-01")
    holds("residence", "Mumbai", "2025-06-01")
    holds("residence", "Delhi", "2026-01-01")
    assert again == first
    assert [c.status for c in Claim.objects.order_by("start")] == ["retired", "retired", "active"]


def test_the_id_of_a_merged_claim_leads_to_the_merged_one():
    later = holds("employer", "Brightwater Insurance", "2025-02-01").key
    earlier = holds("employer", "Brightwater", "2025-01-01")
    assert later != earlier.key
    assert find_claim(later) == earlier


def test_other_holders_and_narrower_values_retire_nothing():
    holds("residence", "Leipzig", "2026-01-12")
    holds("residence", "Bergen", "2026-02-03", holder="Noor")
    holds("residence", "Plagwitz, Leipzig", "2026-03-01")
    assert not Closure.objects.exists()


def test_a_move_closes_the_lodging_and_leaving_a_job_closes_the_manager():
    holds("lodging", "hotel", "2026-10-08", lapse=Lapse.WHEREABOUTS)
    changed("residence", "Mumbai", "2026-10-09", said="2026-10-09")
    holds("employer", "Kestrel", "2026-01-01")
    holds("manager", "Farhan", "2026-02-01")
    ends(Ending(("kestrel",)), "2026-05-01", "2026-05-03")
    assert (claim("hotel").end, claim("hotel").end_assumed) == (D("2026-10-09"), False)
    assert (claim("farhan").retired_as, claim("farhan").end) == ("followed", D("2026-05-01"))
    assert claim("kestrel").retired_as == "ended"


def test_a_temporary_state_lapses_unless_it_is_said_again():
    holds("lodging", "hotel", "2026-10-01", lapse=Lapse.WHEREABOUTS)
    stay = holds("lodging", "hotel", "2026-10-06", lapse=Lapse.WHEREABOUTS)
    assert (stay.start, stay.end, stay.end_assumed) == (D("2026-10-01"), D("2026-10-13"), True)
    assert readings("2026-10-12..2026-10-18", "hotel") == ["held"]
    assert holds("lodging", "hotel", "2026-12-01", lapse=Lapse.WHEREABOUTS) != stay


def test_an_ending_closes_only_what_held_before_it():
    chess = {"holder": "user", "terms": ("play", "chess")}
    seed_claim("Plays chess.", state("2026-01-01", basis=Basis.AS_OF), **chess)
    seed_claim("Plays chess.", state("2026-09-01", basis=Basis.AS_OF), **chess)
    seed_claim("Plays go.", state("2026-01-01"), holder="user", terms=("play", "go"))
    ends(Ending(("chess",)), None, "2026-05-01")
    runs = Claim.objects.filter(text__startswith="Plays").order_by("text", "start")
    assert [run.end for run in runs] == [D("2026-05-01"), None, None]


def test_a_cancelled_plan_is_retired_but_one_made_afterwards_is_not():
    plan = {"holder": "user", "terms": ("flight",), "timing": Timing(Tense.FUTURE, Aspect.EVENT)}
    sunday = event("2026-10-11", mood=Mood.PLANNED)
    seed_claim("A flight.", sunday, said_at="2026-10-08", **plan)
    ends(Ending(("flight",), cancels=True), "2026-10-09")
    seed_claim("A flight.", sunday, said_at="2026-10-10", **plan)
    flights = Claim.objects.filter(text="A flight.").order_by("said_on")
    assert [flight.retired_as for flight in flights] == ["cancelled", ""]


def test_events_merge_only_where_their_ranges_overlap():
    monday = seed_claim("The user ran.", event("2026-10-05"))
    assert (
        seed_claim("The user ran.", event("2026-10-05", "2026-10-11"), said_at="2026-10-20")
        == monday
    )
    seed_claim("The user ran.", event("2026-10-07"))
    assert Claim.objects.count() == 3  # the week could be either day, so it joins neither


def test_a_sessions_acts_never_merge():
    for _ in range(2):
        seed_claim("The tests passed.", event("2026-10-05", basis=Basis.SESSION))
    assert Claim.objects.count() == 2


def test_as_of_ignores_later_mentions_and_the_endings_that_they_bring():
    holds("residence", "Delhi", "2026-09-04")
    changed("residence", "Mumbai", "2026-10-09", said="2026-10-20")
    assert readings("2026-10-15", "delhi", as_of=D("2026-10-16")) == ["held"]
    assert readings("2026-10-15", "mumbai", as_of=D("2026-10-16")) == []
    assert readings("2026-10-15", "delhi", as_of=D("2026-10-20")) == []
    assert readings("2026-10-15", as_of=D("2026-09-03")) == []


def test_a_retirement_that_the_owner_undid_stays_undone():
    delhi = holds("residence", "Delhi", "2026-09-04")
    holds("residence", "Goa", "2026-10-01")
    mention = delhi.mentions.get()
    mention.ruled = Ruled(spared_from=(Closure.objects.get().mention.key,)).to_json()
    mention.save()
    touch([mention])
    holds("residence", "Goa", "2026-11-01")
    assert (claim("delhi").status, claim("delhi").end) == ("active", None)


def test_merging_subjects_makes_their_states_one_persons():
    holds("residence", "Oslo", "2026-01-01", holder="Mel", subjects=("Mel",))
    holds("residence", "Bergen", "2026-02-01", holder="Melanie", subjects=("Melanie",))
    merge_subjects(Subject.objects.get(name="Melanie"), Subject.objects.get(name="Mel"))
    assert claim("oslo").status == "retired"
    assert Subject.objects.get().namings.count() == 2


def random_mention(rng, number):
    said = D("2026-01-01") + timedelta(rng.randrange(40))
    start = said - timedelta(rng.randrange(10))
    by = min(said, start + timedelta(rng.choice([0, 0, 6])))
    slot = rng.choice(["residence", "lodging", "employer", "manager"])
    value = rng.choice(["a", "b", "c", "a b"])
    fields = {"said_at": str(said), "key": make_key(number), "holder": "user", "terms": (value[0],)}
    standing = {**fields, "slot": Slot(slot, value), "lapse": Lapse(7 * (slot == "lodging"))}
    happened = Anchor(Basis.STATED, Kind.EVENT, start=start, end=by)
    return rng.choice(
        [
            (f"{slot} {value}", state(str(said), basis=Basis.AS_OF), standing),
            (f"{slot} {value}", state(str(start), str(by)), standing),
            (f"did {value}", happened, fields),
            (f"will {value}", event(str(said + timedelta(5)), mood=Mood.PLANNED), fields),
            (f"quit {value}", happened, {**fields, "ending": Ending((value[0],), cancels=True)}),
        ]
    )


def snapshot():
    columns = [f.name for f in Claim._meta.fields if f.name not in ("id", "turn_ref")]
    return (
        sorted(Claim.objects.values_list(*columns)),
        sorted(Closure.objects.values_list("claim__key", "mention__key", "reason", "day")),
        sorted(Mention.objects.values_list("key", "claim")),
        sorted(Tally.objects.filter(count__gt=0).values_list("name", "count")),
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_outcome_does_not_depend_on_the_order_of_ingest(seed):
    rng = random.Random(seed)
    mentions = [random_mention(rng, number) for number in range(24)]
    outcomes = []
    for _ in range(3):
        for model in (Claim, Turn, Source, Tally):
            model.objects.all().delete()
        rng.shuffle(mentions)
        for text, anchor, fields in mentions:
            timing = Timing(Tense.FUTURE, Aspect.EVENT) if text.startswith("will") else None
            seed_mention(text, anchor, timing=timing, **fields)
            if rng.random() < 0.5:
                consolidate()
        consolidate()
        outcomes.append(snapshot())
    assert outcomes[0] == outcomes[1] == outcomes[2]
    assert outcomes[0][1], "the case closed nothing"
    assert consolidate_all() == Consolidation()


def test_the_command_mends_claims_and_its_dry_run_does_not(command):
    holds("residence", "Delhi", "2026-09-04")
    Claim.objects.update(text="damaged")
    assert command("consolidate", "--dry-run", "--json").json["changed"] == 1
    assert Claim.objects.get().text == "damaged"
    assert command("consolidate", "--json").json["changed"] == 1
    assert claim("delhi")
