"""What the owner decided for a whole rule. Consolidation applies it over the machine's anchors."""

from django.db import models
from django.utils import timezone


class Override(models.Model):
    """An accepted generalisation, or the rollback of a rule. Undoing it only sets `undone_at`."""

    key = models.CharField(max_length=32, unique=True)

    # The anchors that it applies to. An empty `kind` or `pattern` matches any.
    basis = models.CharField(max_length=8)
    rule = models.TextField()
    kind = models.CharField(max_length=8, default="")
    pattern = models.TextField(default="")  # `claims.consolidate.recasting.pattern_of`: "in <year>"

    becomes = models.CharField(max_length=16)  # `claims.consolidate.recasting.Recast`
    grounds = models.TextField(default="")  # why, as the owner was told
    made_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)
