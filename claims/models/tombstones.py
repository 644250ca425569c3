"""What the owner had forgotten, as hashes, so that no later ingest or import brings it back."""

from django.db import models


class Tombstone(models.Model):
    """Make and read them through `claims.store.tombstones`."""

    class Kind(models.TextChoices):
        SOURCE = "source"
        FORMER = "former"  # a source's former key. `lead` is the Unix time until which it had it
        PROJECT = "project"
        TURN = "turn"
        PASSAGE = "passage"

    kind = models.CharField(max_length=8, choices=Kind)
    digest = models.CharField(max_length=16)
    # Where a passage is looked for ("" is everywhere), or else what this was forgotten with.
    scope = models.CharField(max_length=16, default="")
    words = models.IntegerField(default=0)  # a passage's length
    lead = models.IntegerField(default=0)  # a weak hash of its first words, to find it by

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "digest", "scope"], name="buried_once")
        ]


class ImportedForgetting(models.Model):
    """What an imported store forgot and this one still holds. It waits for the owner's word."""

    stones = models.JSONField()  # as `claims.store.tombstones.export_tombstones` gives them
    turns = models.JSONField()  # the keys of the stored turns that they would cut or remove


class Epoch(models.Model):
    """One row. See `claims.store.epoch`."""

    name = models.CharField(max_length=32)
