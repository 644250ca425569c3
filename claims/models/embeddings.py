"""Each claim's place in the embedding model's space."""

from django.db import models


class Embedding(models.Model):
    """Derived from the claim's text, and deleted when that changes. Its own id tells its age."""

    claim = models.OneToOneField("Claim", models.CASCADE, related_name="embedding")
    vector = models.BinaryField()  # 384 signed bytes


class EmbeddingModel(models.Model):
    """One row: the model that made the vectors, by a hash of its weights."""

    name = models.CharField(max_length=16)
