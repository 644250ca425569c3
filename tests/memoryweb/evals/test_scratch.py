"""A scratch store stands in for the owner's, and leaves no trace."""

from datetime import date

import pytest
from django.conf import settings

from claims.ingest.pipeline import ingest
from claims.models import Claim, Preferences
from claims.store import epoch
from claims.store.offline import is_offline
from memoryweb.evals.scratch import on_day, scratch_store

pytestmark = pytest.mark.django_db


@pytest.fixture
def tell(tmp_path):
    def write(sentence):
        path = tmp_path / f"2026-10-14 {len(list(tmp_path.iterdir()))}.md"
        path.write_text(sentence)
        ingest([path])

    return write


def texts():
    return sorted(Claim.objects.values_list("text", flat=True))


def test_the_owners_store_is_neither_seen_nor_changed(tell):
    tell("I sold the bike yesterday.")
    home = settings.MEMORYWEB_HOME
    with scratch_store() as folder:
        assert texts() == []
        assert folder == settings.MEMORYWEB_HOME != home
        tell("I bought a kayak yesterday.")
        assert texts() == ["The user bought a kayak."]
    assert texts() == ["The user sold the bike."]
    assert home == settings.MEMORYWEB_HOME
    assert not folder.exists()


def test_an_error_still_puts_the_owners_store_back(tell):
    tell("I sold the bike yesterday.")
    with pytest.raises(KeyboardInterrupt), scratch_store() as folder:
        raise KeyboardInterrupt
    assert texts() == ["The user sold the bike."]
    assert not folder.exists()


def test_a_copy_starts_with_the_claims_and_goes_its_own_way(tell):
    with scratch_store() as first:
        tell("I sold the bike yesterday.")
        name = epoch.current()
        with scratch_store(like=first):
            tell("I bought a kayak yesterday.")
            assert len(texts()) == 2
            assert epoch.current() != name
        assert texts() == ["The user sold the bike."]
        with scratch_store():
            assert texts() == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("offline", [True, False])
def test_the_owners_ban_on_the_network_holds(offline):
    Preferences.objects.update_or_create(pk=1, defaults={"offline": offline})
    with scratch_store(), scratch_store():
        assert is_offline() is offline


def test_today_can_be_pinned():
    with on_day(date(2001, 2, 3)):
        assert Preferences.load().today() == date(2001, 2, 3)
    assert Preferences.load().today().year > 2001
