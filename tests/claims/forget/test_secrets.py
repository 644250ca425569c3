"""A new pattern cleans what is already stored."""

import pytest
from django.apps import apps

from claims.ingest.pipeline import ingest
from claims.models import Claim, Mention, Ruling
from claims.sources import redaction
from tests.claims.sources.files import write

SECRET = "Tamar" + "ind9x"
NOTE = f"I ran redis-cli -a {SECRET} on the cache today. I fixed the tap yesterday."


@pytest.mark.django_db
def test_the_next_command_redacts_and_keeps_ids_and_rulings(command, tmp_path, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(redaction, "_spans", lambda data: [])
        older.setattr("claims.management.base.SECRET_PATTERNS", ())
        ingest([write(tmp_path / "2026-10-14.md", NOTE)])
        leaking = Claim.objects.get(text__contains=SECRET)
        assert command("rule", leaking.key, "confirm").status == 0
    ids = set(Claim.objects.values_list("key", flat=True))

    assert "redacted them" in command("query", "--on", "2026-10-14").err

    stored = str([list(model.objects.values()) for model in apps.get_models()])
    assert SECRET.lower() not in stored.lower()
    assert set(Claim.objects.values_list("key", flat=True)) == ids
    assert (Claim.objects.get(key=leaking.key).verdict, Ruling.objects.count()) == ("confirm", 1)
    assert "fixed the tap yesterday" in Mention.objects.get(text__contains="tap").quote
    assert command("query", "--on", "2026-10-14").err == ""
