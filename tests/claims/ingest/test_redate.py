from datetime import date

import pytest

from claims.consolidate.meaning import Ruled, Verdict
from claims.errors import InputError
from claims.models import Job, Mention
from claims.rulings.preferences import save_preferences
from tests.factories import claim, say

pytestmark = pytest.mark.django_db


def test_a_new_time_zone_moves_instants_but_not_local_times_or_bare_dates(command, settings):
    say("I sold the bike today.", "2026-10-09T22:00:00Z")
    say("I sold the van today.", "2026-10-09T22:00:00")
    say("I sold the boat today.", "2026-10-09")
    settings.MEMORYWEB_TZ = "Asia/Kolkata"
    (move,) = command("redate", "--dry-run", "--json").json["moves"]
    assert (move["before"]["start"], move["after"]["start"]) == ("2026-10-09", "2026-10-10")
    assert claim("bike").start == date(2026, 10, 9)
    assert command("redate", "--json").json["moved"] == 1
    assert [claim(thing).start.day for thing in ("bike", "van", "boat")] == [10, 9, 9]
    assert claim("bike").said_on == date(2026, 10, 10)
    assert command("redate", "--json").json["moved"] == 0


def test_setting_the_date_order_resolves_what_was_flagged(command):
    say("I sold the bike on 03/04/2026.", "2026-10-09")
    assert claim("bike").anchor is None
    assert claim("bike").doubt
    save_preferences(date_order="dmy")
    assert set(Job.objects.values_list("kind", flat=True)) == {"redate", "read-sources"}
    command("redate")
    assert (claim("bike").start, claim("bike").doubt) == (date(2026, 4, 3), "")


def test_a_source_that_is_gone_can_be_given_another_date(command, tmp_path):
    note = tmp_path / "loose.txt"
    note.write_text("I sold the bike yesterday.\n")
    command("ingest", note, "--said-at", "2026-10-10")
    note.unlink()
    assert command("redate", "--source", note, "--said-at", "2026-11-10").status == 0
    assert claim("bike").start == date(2026, 11, 9)


def test_a_rejected_anchor_does_not_come_back(command, settings):
    say("I sold the bike today.", "2026-10-09T22:00:00Z")
    Mention.objects.update(ruled=Ruled(Verdict.REJECT).to_json())
    settings.MEMORYWEB_TZ = "Asia/Kolkata"
    assert command("redate", "--json").json["moved"] == 0
    assert claim("bike").anchor is None


def test_an_unknown_time_zone_is_refused():
    with pytest.raises(InputError, match="Mars/Olympus"):
        save_preferences(time_zone="Mars/Olympus")
