"""The stored form of the archive's word index. See `claims.store.word_index`."""

from django.db import models

SEGMENT_TURNS = 4096


class Segment(models.Model):
    """The index of the turns whose ids, divided by `SEGMENT_TURNS`, give its number.

    A trigger deletes the row when one of those turns is added, changed or deleted.
    """

    number = models.BigIntegerField(primary_key=True)
    stamp = models.CharField(max_length=40)  # names this build of it, and its format
    content = models.BinaryField(null=True)  # null while it is being built
