"""The demo is recent, believable and apart from the owner's store."""

from datetime import UTC, datetime, timedelta

import pytest

from claims.models import Claim, Source, Turn
from memoryweb.demo import seed


@pytest.mark.django_db
@pytest.mark.parametrize("moment", ["2027-03-01T00:10", "2025-01-03T15:00", "2028-12-31T23:00"])
def test_last_week_is_full_and_nothing_was_said_in_the_future(moment):
    now = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    seed(now=now)
    assert set(Source.objects.values_list("state", flat=True)) == {"done"}
    assert not Turn.objects.filter(said_on__gt=now.date()).exists()
    assert not Turn.objects.filter(role="tool", said_at__gt=now).exists()
    last_monday = now.date() - timedelta(days=7 + now.weekday())
    days = [last_monday + timedelta(days=n) for n in range(8 + now.weekday())]
    worked = set(Claim.objects.exclude(project=None).values_list("start", flat=True))
    assert {day for day in days if day.weekday() < 5} <= worked
    assert Turn.objects.get(text__contains="picked up the keys").said_on.strftime("%a") == "Sat"

    assert set(Turn.objects.values_list("agent", flat=True)) == {"", "claude-code", "codex"}
    assert not Source.objects.exclude(problems=[]).exists()

    turns = Turn.objects.count()
    seed(now=now + timedelta(days=1))
    assert Turn.objects.count() == turns


def test_the_demo_leaves_the_owners_store_alone(unstarted_server):
    server = unstarted_server.start("--demo")
    status, result = server.call("/api/v1/query?during=last-week")
    assert status == 200
    assert result["coverage"]["by_reading"]["began"] > 20
    assert [path.name for path in server.home.iterdir()] == ["demo"]
    assert server.run("query", "--during", "last-week", "--json").stdout.count('"hits":[]') == 1
