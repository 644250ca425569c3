"""Against a real Ollama, which `.ci/with-ollama` starts. Without one, these are skipped.

Its model is tiny. That proves the wiring and that bad replies do no harm, and nothing of quality.
"""

import os
from datetime import UTC, datetime, timedelta

import pytest

from claims.ingest.model.foreground import extract
from claims.ingest.pipeline import ingest
from claims.llm.client import Stream, call
from claims.llm.request import Request
from claims.models import Claim, Preferences, Source
from claims.models.ledger import Charge, ModelSettings
from claims.work.report import report
from claims.work.worded import jobs
from tests.chat_server import choose_server
from tests.claims.ingest.model.scripted import chat
from tests.claims.views.scripted_work import fix, session
from tests.factories import window

ADDRESS = os.environ.get("MEMORYWEB_TEST_OLLAMA", "")
pytestmark = pytest.mark.skipif(not ADDRESS, reason="Run it under .ci/with-ollama.")


@pytest.fixture(autouse=True)
def chosen(db, monkeypatch):
    """Replies are kept short, since the model may ramble for as long as it is let."""
    monkeypatch.setattr("claims.ingest.model.requests.MOST_TOKENS", 200)
    monkeypatch.setattr("claims.ingest.model.requests.MOST_ATTEMPTS", 1)
    monkeypatch.setattr("claims.work.worded.jobs._MOST_TOKENS", 200)
    Preferences(pk=1, offline=True).save()
    choose_server(ADDRESS, "smol", budget=0)


def test_the_settings_page_tests_it(owner):
    typed = {"address": ADDRESS.removesuffix("/v1"), "context_tokens": 4096, "test": "yes"}
    url = "/settings/providers/openai-chat/"
    assert "smol answered in" in owner.post(url, typed | {"served_model": "smol"}).text
    assert "does not know this model" in owner.post(url, typed | {"served_model": "none"}).text


def test_it_streams_and_counts_tokens_for_nothing():
    stream = Stream(Request("answer", "smol", "Be brief.", "Name three rivers.", 12))
    assert "".join(stream) == stream.reply.text != ""
    charge = Charge.objects.get()
    assert (charge.state, charge.cost) == ("billed", 0) and charge.input > 0 < charge.output <= 12


def test_a_prompt_that_it_cuts_short_is_noticed():
    choose_server(ADDRESS, "cramped", context_tokens=256)
    reply = call(Request("answer", "cramped", "", "The kiln is hot. " * 100, 4))
    assert "too long for the model" in reply.problem


def test_its_extraction_loses_no_claim(tmp_path):
    ingest([chat(tmp_path / "a.jsonl", "I work at Acme. I moved to Tartu yesterday. I like tea.")])
    columns = ("key", "text", "status", "start", "end")
    before = set(Claim.objects.values_list(*columns))
    assert extract(list(Source.objects.values_list("pk", flat=True))).stopped == ""
    assert Charge.objects.get().output > 0
    assert len(before) > 2 and before <= set(Claim.objects.values_list(*columns))


def test_its_wording_leaves_a_piece_titled_and_cited(tmp_path):
    start = f"{datetime.now(UTC) - timedelta(days=2):%Y-%m-%d}T09:00"
    session(tmp_path, start, *fix("garden pump", "Prime the pump before it starts"))
    ModelSettings.objects.update(titles=True)
    (before,) = report(window("2020..")).work
    jobs.word_job(lambda *_: None)
    (after,) = report(window("2020..")).work
    assert (after.written_by, Charge.objects.get().purpose) == ("smol", "titles")
    assert after.title and all(point.turn for point in after.points)
    assert len(after.points) >= min(2, len(before.points))
