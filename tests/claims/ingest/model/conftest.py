import pytest


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("claims.ingest.model.foreground.FIRST_WAIT", 0.001)
