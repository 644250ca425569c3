"""Which of the owner's days a turn was said on, and the order of turns."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest

from claims.dating.said import day_of, instant_of, parse_said
from claims.errors import InputError
from tests.claims.dating.tables import rows

DAYS = """
2026-10-14T23:30:00Z      | Asia/Kolkata        | 2026-10-15
2026-10-14T18:29:59Z      | Asia/Kolkata        | 2026-10-14
2026-10-14t02:00:00z      | America/Los_Angeles | 2026-10-13
2026-12-31T10:00:00Z      | Pacific/Kiritimati  | 2027-01-01
2026-10-14T23:30:00-11:00 | Pacific/Kiritimati  | 2026-10-16
2026-07-01T23:30:00Z      | Europe/London       | 2026-07-02  # in summer time
2026-12-01T23:30:00Z      | Europe/London       | 2026-12-01
2026-10-14 23:30          | Pacific/Kiritimati  | 2026-10-14  # with no offset it is local
2026-10-14                | America/Los_Angeles | 2026-10-14
"""
INSTANTS = """
2026-10-14                | Asia/Kolkata     | 2026-10-13T18:30
2026-10-14T09:00          | America/New_York | 2026-10-14T13:00
2026-10-14T09:00+02:00    | America/New_York | 2026-10-14T07:00
2026-11-01T01:30          | America/New_York | 2026-11-01T05:30  # the first of the two
2026-09-06                | America/Santiago | 2026-09-06T04:00  # a day with no midnight
"""


@pytest.mark.parametrize(("said", "zone", "day"), rows(DAYS))
def test_a_turn_is_on_the_owners_day(said, zone, day):
    assert str(day_of(parse_said(said), zone)) == day


@pytest.mark.parametrize(("said", "zone", "instant"), rows(INSTANTS))
def test_a_local_time_is_ordered_among_instants(said, zone, instant):
    assert instant_of(parse_said(said), zone) == datetime.fromisoformat(f"{instant}Z")


@pytest.mark.parametrize("zone", ["America/Santiago", "Australia/Lord_Howe", "Asia/Beirut"])
def test_a_bare_date_keeps_its_day_through_every_change_of_the_clocks(zone):
    for offset in range(366):
        day = date(2026, 1, 1) + timedelta(offset)
        assert day_of(instant_of(day, zone), zone) == day


def test_a_later_instant_is_never_on_an_earlier_day():
    rng = random.Random(3)
    start = datetime(2026, 1, 1, tzinfo=UTC)
    instants = sorted(start + timedelta(minutes=rng.randrange(525_600)) for _ in range(1000))
    days = [day_of(instant, "Europe/Berlin") for instant in instants]
    assert days == sorted(days)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a date or time"),
        ("14/10/2026", "not a date or time"),
        ("2026-02-30", "not a date or time"),
        ("2026-10", "not a date or time"),
        ("2026-W42", "not a date or time"),
        ("2026-10-14T25:00", "not a date or time"),
        ("0001-01-01T00:00+14:00", "from 1000 to 9000"),
        ("9999-12-31", "from 1000 to 9000"),
    ],
)
def test_what_names_no_one_day_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_said(text)
