import random
from datetime import date, timedelta

import pytest

from claims.consolidate.drafts import place_claim
from claims.consolidate.rebuild import consolidate
from claims.dating.anchor import Anchor, Basis, Kind, Mood
from claims.dating.readings import Reading, read
from claims.dating.window import Window
from claims.errors import InputError
from claims.models import Claim
from claims.query.filters import Filters
from claims.query.listing.admission import admitted
from claims.query.listing.coverage import day_counts
from claims.query.listing.pages import Admitted, listing, said_undated
from tests.factories import event, hits, seed_claim, seed_mention, state, window

pytestmark = pytest.mark.django_db
WEEK = Window(date(2026, 10, 5), date(2026, 10, 11))


def day(number):
    return date(2026, 10, 1) + timedelta(number - 1)


def closed(start, sure_from, sure_until, end, basis=Basis.STATED, kind=Kind.STATE, **fields):
    days = day(start), day(end), day(sure_from), day(sure_until)
    return Anchor(basis, kind, Mood.ACTUAL, *days, **fields)


@pytest.mark.parametrize(
    ("anchor", "reading"),
    [
        (event("2026-10-05"), "began"),
        (event("2026-10-10", "2026-10-11"), "began"),
        (event("2026-10-04"), None),
        (event("2026-01-01", "2026-12-31"), "possible"),
        (event("2026-10-07", mood=Mood.PLANNED), "planned"),
        (event("2026-10-07", mood=Mood.NEGATED), "possible"),
        (Anchor(Basis.PROSE, Kind.EVENT, end=day(7)), "possible"),
        (Anchor(Basis.PROSE, Kind.EVENT, end=day(12)), None),
        (state("2026-10-07"), "began"),
        (state("2026-10-07", basis=Basis.AS_OF), "held"),
        (state("2026-10-12", basis=Basis.AS_OF), None),
        (state("2024-03-01", "2024-03-31"), "held"),
        (state("2026-10-01", "2026-10-31"), "possible"),
        (closed(1, 1, 7, 7), "ended"),
        (closed(6, 6, 7, 7), "began"),
        (closed(6, 6, 7, 7, Basis.AS_OF), "ended"),
        (closed(1, 1, 8, 8, end_assumed=True), "held"),
        (closed(1, 1, 2, 8), "possible"),
        (closed(1, 1, 20, 20, kind=Kind.SPAN), "held"),
        (None, None),
    ],
)
def test_a_window_gives_the_first_reading_that_fits(anchor, reading):
    assert read(anchor, WEEK) == reading


def random_anchor(rng):
    start, sure_from, sure_until, end = sorted(day(rng.randrange(12)) for _ in range(4))
    kind = rng.choice(list(Kind))
    if kind is Kind.EVENT or rng.random() < 0.15:
        sure_from = sure_until = None
    elif rng.random() < 0.15:
        sure_from, sure_until = sure_until, sure_from
    match rng.randrange(5):
        case 0:
            start = None
        case 1:
            end = sure_until = None
        case 2:
            end, sure_from, sure_until = start, sure_from and start, sure_until and start
    mood = rng.choice([Mood.ACTUAL] * 4 + list(Mood))
    days = start, end, sure_from, sure_until
    return Anchor(rng.choice(list(Basis)), kind, mood, *days, end_assumed=rng.random() < 0.2)


def test_the_store_reads_every_anchor_as_the_rules_do():
    rng = random.Random(7)
    claims = [Claim(key=f"c_{number}", text="x") for number in range(600)]
    for claim in claims:
        place_claim(claim, random_anchor(rng))
    Claim.objects.bulk_create(claims)
    for _ in range(40):
        start, end = sorted(day(rng.randrange(-1, 13)) for _ in range(2))
        asked = Window(rng.choice([start] * 5 + [None]), rng.choice([end] * 5 + [None]))
        expected = {c.key: reading for c in claims if (reading := read(c.anchor, asked))}
        found = Admitted(asked)
        listed = [(hit.id, r) for r in Reading for hit in found.hits(reading=r)]
        assert sorted(listed) == sorted(expected.items())
        assert len(found) == len(expected)
        assert {claim.key for claim in Claim.objects.filter(admitted(asked))} == set(expected)


def test_standing_states_never_push_what_began_off_a_page():
    for number in range(70):
        seed_mention(f"Standing fact {number}.", state("2026-06-01", basis=Basis.AS_OF))
        seed_mention(f"Act {number}.", event(str(day(5 + number % 7))))
    consolidate()
    first = listing(WEEK, paged=True)
    assert [hit.reading for hit in first.hits] == ["began"] * 70 + ["held"] * 50
    assert first.coverage.by_day == {str(day(number)): 10 for number in range(5, 12)}
    second = listing(WEEK, paged=True, cursor=first.next)
    assert second.next is None
    assert first.hits + second.hits == listing(WEEK).hits


def test_undated_claims_are_counted_and_offered_but_never_admitted():
    seed_claim("The user studied physics.", said_at="2026-10-06")
    seed_claim("The user swam.", event("2026-10-06"))
    result = listing(WEEK)
    assert [hit.text for hit in result.hits] == ["The user swam."]
    assert (result.coverage.active, result.coverage.dated, result.coverage.undated) == (2, 1, 1)
    assert [claim.text for claim in said_undated(WEEK)] == ["The user studied physics."]
    assert day_counts(window("2026-10")) == {day(6): 1}


def test_filters_narrow_by_project_subject_basis_and_text():
    seed_claim("Fixed the tides.", event("2026-10-06", basis=Basis.SESSION), project="tidewatch")
    seed_claim("Met Brightwater.", event("2026-10-06"), subjects=("Brightwater",))
    seed_claim("Rang them.", event("2026-10-07"), subjects=("Brightwater Insurance",))

    def texts(**filters):
        return [hit.text for hit in hits("2026-W41", **filters)]

    assert texts(project="TideWatch") == texts(basis=Basis.SESSION) == ["Fixed the tides."]
    assert texts(subject="brightwater") == ["Met Brightwater.", "Rang them."]
    assert texts(text='"tide* (') == ["Fixed the tides."]
    with pytest.raises(InputError, match="no project named 'nope'"):
        listing(WEEK, Filters(project="nope"))
