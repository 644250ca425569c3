import pytest

from claims.models.embeddings import Embedding, EmbeddingModel
from claims.query import encoder
from claims.query.embedding import embed_all
from claims.rulings.decisions import Correction
from tests.claims.ingest.histories import BIKE, PIE, rule
from tests.factories import claim, say, seed_claim

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("made_by", "kept"), [(None, 1), ("another model", 0)])
def test_only_another_models_vectors_are_dropped(embeddings, made_by, kept):
    seed_claim("The user swam.")
    embed_all()
    EmbeddingModel.objects.all().delete()
    if made_by:
        EmbeddingModel.objects.create(pk=1, name=made_by)
    assert encoder.load_encoder().name == EmbeddingModel.objects.get().name
    assert Embedding.objects.count() == kept


def test_a_reworded_claim_loses_its_vector(embeddings):
    say(f"{BIKE} {PIE}", "2026-10-08")
    embed_all()
    rule("bike", "correct", correction=Correction(text="The user sold the tandem."))
    assert Embedding.objects.get().claim == claim("pie")


def test_without_onnxruntime_questions_are_still_answered(command, monkeypatch):
    monkeypatch.setenv("MEMORYWEB_EMBEDDINGS", "on")
    monkeypatch.setattr(encoder, "_is_installed", lambda: False)
    seed_claim("The user swam in the lake.")
    assert "lake" in command("query", "Where did I swim?", "--json").json["hits"][0]["text"]
    assert "onnxruntime" in command("embed").err
