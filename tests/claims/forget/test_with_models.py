"""Forgetting, with the real embedding model and a scripted language model at work."""

import pytest

from claims.models import Claim, Embedding
from claims.models.ledger import ModelSettings
from claims.query.embedding import embed_all
from claims.work.worded import jobs
from tests.claims.forget.test_forget import KEPT, SECRET, tables_holding
from tests.claims.ingest.model.scripted import chat, knowing, reported
from tests.claims.views.scripted_work import session
from tests.claims.work.test_worded import ago, the_piece
from tests.factories import claim

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("what", ["claim", "source"])
def test_a_models_claims_and_vectors_go_and_it_is_not_told_again(
    command, claude, embeddings, tmp_path, what
):
    claude.respond = knowing(
        reported(SECRET, "The user saw a doctor in Zanzibar.", cue="Yesterday"),
        reported(KEPT, "The user took in a cat.", cue="on 3 October"),
    )
    (chats := tmp_path / "chats").mkdir()
    private = chat(chats / "private.jsonl", SECRET)
    chat(chats / "pets.jsonl", KEPT)
    assert command("ingest", chats, "--extractor", "claude").status == 0
    embed_all()
    assert "Zanzibar" in command("query", "When did I see a doctor?").out
    assert Embedding.objects.filter(claim=claim("doctor")).exists()

    name = claim("doctor").key if what == "claim" else private
    assert command("forget", f"--{what}", name, "--yes").status == 0
    claude.requests.clear()
    chat(private, SECRET, "I painted the shed today.")
    assert command("ingest", chats, "--extractor", "claude").status == 0
    embed_all()

    assert tables_holding("zanzibar") == tables_holding("doctor") == []
    assert "zanzibar" not in str(claude.requests).lower()
    assert "Zanzibar" not in command("query", "When did I see a doctor?").out
    assert claim("took in a cat")
    assert Embedding.objects.count() == Claim.objects.count()


def test_a_models_title_goes_with_the_words_that_it_came_from(command, claude, run_jobs, tmp_path):
    steps = (
        {"ask": "the pump log is slow"},
        {"edit": ["pump/log.py"]},
        {"commit": "Index the pump log by day"},
        {"edit": ["pump/sites.py"]},
        {"commit": "Add the Zanzibar site"},
    )
    session(tmp_path, ago(days=2)[:10] + "T09:00", *steps)
    ModelSettings.objects.update_or_create(pk=1, defaults={"titles": True})
    point = {"turn": 2, "quote": "Index the pump log by day", "text": "Indexed the log by day."}
    claude.respond = {"title": "Index the pump log for Zanzibar", "points": [point]}
    the_piece()
    jobs.wake()
    run_jobs()
    assert the_piece().title == "Index the pump log for Zanzibar"

    assert command("forget", "--claim", claim("zanzibar site").key, "--yes").status == 0
    assert "Zanzibar" not in the_piece().title
    assert tables_holding("zanzibar") == []
