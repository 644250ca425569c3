"""A state is retired only by a statement that is plainly about it. Doubt goes to review."""

from datetime import date, timedelta
from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from claims.consolidate.rebuild import consolidate_all
from claims.consolidate.threads import touch
from claims.ingest.pipeline import ingest
from claims.models import Claim, Mention
from claims.store.writing import writing
from tests.factories import claim, readings, say

pytestmark = pytest.mark.django_db
JOB, HOME = "I work at Acme.", "I live in Delhi."


def fate(state, later, said="2025-03-10"):
    say(state, "2025-03-03")
    key = Claim.objects.get().key
    say(later, said)
    held = Claim.objects.get(key=key)
    return "ended" if held.status == "retired" else "asked" if held.doubt else "holds"


@pytest.mark.parametrize(
    ("state", "later", "expected"),
    [
        (JOB, "I retired early last night.", "holds"),
        (JOB, "I left Acme at 6pm.", "holds"),
        (JOB, "I left Acme late on Friday.", "holds"),
        (JOB, "I quit for the day.", "holds"),
        (JOB, "I left Globex on Friday.", "holds"),
        (JOB, "I will leave Acme in June.", "holds"),
        (JOB, "Sam left Acme on Friday.", "holds"),
        (JOB, "I retired early.", "asked"),
        (JOB, "I left Acme with a headache.", "asked"),
        (JOB, "I retired from the race.", "asked"),
        (JOB, "I left Acme on Friday.", "ended"),
        (JOB, "I quit my job last night.", "ended"),
        (JOB, "I was laid off on Friday.", "ended"),
        (JOB, "I no longer work at Acme.", "ended"),
        (HOME, "I moved to Bazel on Friday.", "holds"),
        (HOME, "I moved to Zorbex on Friday, and the builds are faster.", "asked"),
        (HOME, "I moved to Pune on Friday.", "ended"),
        (HOME, "I moved to Zorbex on Friday. The app for the movers failed.", "ended"),
        (HOME, "I moved out on Friday.", "ended"),
        ("I am working on the garden wall.", "I do not work late any more.", "holds"),
        ("I am working on the garden wall.", "I don't work any more.", "asked"),
        ("I am working on the garden wall.", "I stopped working on the garden wall.", "ended"),
        ("I am allergic to penicillin.", "I stopped the penicillin on Friday.", "holds"),
        ("I am married to a baker.", "I sold the baker a bike.", "holds"),
        ("I don't smoke.", "I quit smoking.", "holds"),
        ("I smoke.", "I quit smoking.", "ended"),
        ("I ride a red bike.", "I sold the bike.", "ended"),
        (
            "I keep old spare parts for the van and bike in a damp shed.",
            "I sold the bike.",
            "asked",
        ),
    ],
)
def test_an_ending_needs_evidence(state, later, expected):
    assert fate(state, later) == expected


@pytest.mark.parametrize("later", ["I live in Oslo.", "I moved to Oslo today.", "I moved out."])
def test_a_line_stamped_in_the_future_does_not_take_over_the_present(later):
    assert fate(HOME, later, said="2062-03-10") == "asked"
    assert "dated in the future" in claim("delhi").doubt
    assert readings(date.today().isoformat(), "live") == ["held"]


def test_a_state_that_is_said_again_is_no_longer_in_doubt():
    assert fate(JOB, "I retired early.") == "asked"
    say(JOB, "2025-03-12")
    assert claim("works at acme").doubt == ""


@pytest.mark.parametrize(("verdict", "status"), [("uphold", "retired"), ("reopen", "active")])
def test_the_owner_settles_the_doubt_and_can_undo_that(owner, verdict, status):
    fate(JOB, "I retired early.")
    page = owner.get("/review/doubts/").text
    assert all(words in page for words in ("Did this end?", "retired early", "Yes, it ended"))
    url = f"/review/claims/{claim('acme').key}/ruling/"
    assert owner.post(url, {"verdict": verdict, "place": "doubts"}).status_code == 200
    consolidate_all()
    assert (claim("acme").status, claim("acme").doubt) == (status, "")
    owner.post(url, {"verdict": "undo"})
    assert (claim("acme").status, bool(claim("acme").doubt)) == ("active", True)


def test_many_endings_each_close_their_own_state_in_one_pass(tmp_path):
    titles = [f"Zo{a}{b}ra" for a in "bdgk" for b in "aeiou"]
    days = [date(2025, 1, 1) + timedelta(number) for number in range(len(titles) + 1)]
    entries = (
        f"## {day}\n\nI am reading {title}.\n\n## {after}\n\nI finished reading {title}.\n\n"
        for title, day, after in zip(titles, days, days[1:], strict=False)
    )
    (tmp_path / "log.md").write_text("".join(entries))
    ingest([tmp_path / "log.md"])
    closed = Claim.objects.filter(status="retired").order_by("start")
    assert [(each.start, each.end) for each in closed] == list(pairwise(days))
    endings = list(Mention.objects.filter(ends=True))
    with writing(), CaptureQueriesContext(connection) as queries:
        assert len(touch(endings)) == 2 * len(titles)
    assert len(queries) == 2
