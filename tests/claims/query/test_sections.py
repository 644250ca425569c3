"""The timeline's sections, the listing's pages, and the listing as of an earlier day."""

import random
from datetime import date

import pytest

from claims.consolidate.drafts import place_claim
from claims.consolidate.rebuild import consolidate
from claims.dating.anchor import Mood
from claims.dating.readings import read
from claims.dating.window import Window
from claims.errors import InputError
from claims.extract.statement import Ending, Slot
from claims.models import Claim, Source, Tally, Turn
from claims.query.filters import Filters
from claims.query.listing import pages
from claims.query.listing.pages import listing
from claims.query.listing.sections import Section, Sections, caveat
from tests.claims.query.test_listing import WEEK, day, random_anchor
from tests.factories import event, hits, seed_claim, seed_mention, state

pytestmark = pytest.mark.django_db


@pytest.fixture
def any_claims(db):
    rng = random.Random(11)
    claims = [Claim(key=f"c_{number}", text="x", said_order=-number) for number in range(200)]
    for claim in claims:
        place_claim(claim, random_anchor(rng))
    return Claim.objects.bulk_create(claims)


def section_of(claim, window):
    """In the words of the manual, and not by the stored columns."""
    reading, anchor = read(claim.anchor, window), claim.anchor
    if reading == "began":
        latest = anchor.end if anchor.kind == "event" else anchor.sure_from or anchor.end
        return "day" if latest in (anchor.start, None) else "sometime"
    return "negated" if reading == "possible" and anchor.mood is Mood.NEGATED else reading


@pytest.mark.parametrize("days", [(3, 3), (2, 6), (9, 20)])
def test_every_admitted_claim_is_in_the_one_section_that_describes_it(any_claims, days):
    window = Window(*map(day, days))
    sections = Sections(window, Filters())
    shown = [(hit.id, "day") for hit in sections.on_days()]
    assert sum(sections.by_day().values()) == len(shown)
    for section in Section:
        found = sections.hits(section, 0, 1000)
        assert sections.count(section) == len(found)
        shown += [(hit.id, section.value) for hit in found]
    expected = [(claim.key, name) for claim in any_claims if (name := section_of(claim, window))]
    assert sorted(shown) == sorted(expected)


@pytest.mark.parametrize("section", [Section.HELD, Section.POSSIBLE])
def test_a_section_made_of_several_queries_is_paged_without_loss(any_claims, section):
    sections = Sections(Window(day(4), day(6)), Filters())
    whole = sections.hits(section, 0, 1000)
    paged = [hit for start in range(0, len(whole), 4) for hit in sections.hits(section, start, 4)]
    assert paged == whole and len(whole) > 12


@pytest.mark.parametrize("top_k", [7, 60])
def test_following_the_cursor_gives_the_whole_listing_in_its_order(any_claims, top_k):
    found, cursor = [], None
    while True:
        page = listing(WEEK, top_k=top_k, cursor=cursor)
        found += page.hits
        left = page.coverage.admitted - len(found)
        assert [warning.split()[0] for warning in page.warnings] == [str(left)] * bool(left)
        if not (cursor := page.next):
            break
    assert tuple(found) == listing(WEEK).hits
    order = ["began", "ended", "planned", "held", "possible"]
    assert [hit.reading for hit in found] == sorted((hit.reading for hit in found), key=order.index)


def test_what_began_is_listed_by_its_day_and_then_as_it_was_said(any_claims):
    said = {claim.key: claim.said_order for claim in any_claims}
    began = [(h.anchor.start, said[h.id]) for h in listing(WEEK).hits if h.reading == "began"]
    assert began == sorted(began) and len(began) > 5


def test_a_page_is_bounded_however_much_began(any_claims, monkeypatch):
    monkeypatch.setattr(pages, "MOST_BEGAN", 3)
    monkeypatch.setattr(pages, "PAGE_OF_REST", 2)
    first = listing(WEEK, paged=True)
    assert (len(first.hits), first.next) == (5, "5")
    assert listing(WEEK, cursor="99999").hits == ()


@pytest.mark.parametrize(
    "given", [{"top_k": 0}, {"cursor": "-1"}, {"cursor": "٣"}, {"cursor": "9" * 30}]
)
def test_a_limit_or_cursor_that_names_no_page_is_refused(given):
    with pytest.raises(InputError, match=next(iter(given))):
        listing(WEEK, **given)


def test_an_empty_window_points_to_the_nearest_days_on_which_something_began():
    for anchor in (event("2026-09-01"), event("2026-09-20"), event("2026-11-02")):
        seed_mention(f"Swam {anchor.start}.", anchor)
    seed_mention("Coarse.", event("2026-09-21", "2026-09-27"))
    seed_claim("Planned.", event("2026-10-20", mood=Mood.PLANNED))
    assert Sections(WEEK, Filters()).nearest_days() == (date(2026, 9, 20), date(2026, 11, 2))


def test_a_plan_is_unconfirmed_only_once_its_last_day_is_over():
    seed_claim("Will fly.", event("2026-10-10", "2026-10-11", mood=Mood.PLANNED))
    (plan,) = hits("2026-W41")
    assert [caveat(plan, day(number)) for number in (9, 11, 12)] == ["", "", "unconfirmed"]


def test_a_listing_says_when_files_are_still_to_be_read():
    Source.objects.create(key="a", path="/notes/a.md", state=Source.State.PENDING)
    assert listing(WEEK).warnings == ("1 source is still waiting to be read.",)


def random_mentions(rng):
    for number in range(14):
        said, value = day(rng.randint(1, 20)), rng.choice("abc")
        began = str(day(said.day - rng.choice([0, 2, 5])))
        fields = {"said_at": str(said), "key": f"m{number}", "holder": "user", "terms": (value,)}
        yield rng.choice(
            [
                (f"in {value}", state(began), fields | {"slot": Slot("residence", value)}),
                (f"likes {value}", state(began), fields),
                (f"did {value}", event(began), fields),
                (f"quit {value}", event(began), fields | {"ending": Ending((value,))}),
            ]
        )


@pytest.mark.parametrize("seed", range(3))
def test_as_of_a_day_the_listing_is_that_of_a_store_which_knew_no_more(seed):
    def listed(**filters):
        found = listing(Window(day(3), day(12)), Filters(**filters))
        return sorted((h.id, h.reading, h.status, str(h.anchor)) for h in found.hits)

    def store(mentions):
        for model in (Claim, Turn, Tally):
            model.objects.all().delete()
        for text, anchor, fields in mentions:
            seed_mention(text, anchor, **fields)
        consolidate()

    mentions = list(random_mentions(random.Random(seed)))
    store(mentions)
    now, then = listed(), listed(as_of=day(10))
    store([each for each in mentions if each[2]["said_at"] <= str(day(10))])
    assert then == listed() != now
