"""A mention: one statement in one turn. It is the identity that lasts."""

from django.db import models
from django.utils import timezone


class Extractor(models.TextChoices):
    RULES = "rules"
    CLAUDE = "claude"
    IMPORT = "import"
    OWNER = "owner"  # a part of a sentence that the owner split


class Mention(models.Model):
    """After changing or deleting one, call `claims.consolidate.threads.touch` with it."""

    key = models.CharField(max_length=16, unique=True)
    turn = models.ForeignKey("Turn", models.CASCADE, related_name="mentions")
    start = models.IntegerField()
    end = models.IntegerField()
    quote = models.TextField()
    text = models.TextField()
    topic = models.CharField(max_length=16, default="fact")
    extractor = models.CharField(max_length=16, choices=Extractor, default=Extractor.RULES)
    recorded_at = models.DateTimeField(default=timezone.now)

    timing = models.JSONField()  # `Timing.to_json`
    anchor = models.JSONField(null=True)  # the machine's `Anchor.to_json`; rulings leave it be
    doubt = models.TextField(default="")  # why the resolver declined
    run = models.ForeignKey("Run", models.SET_NULL, null=True, related_name="mentions")
    meaning = models.JSONField(default=dict)  # `Meaning.to_json`
    ruled = models.JSONField(null=True)  # `Ruled.to_json`: what its rulings come to

    # Derived by `claims.consolidate.threads.file_under`, to find mentions that affect each other.
    thread = models.CharField(max_length=16, db_index=True)
    holder = models.TextField(default="")
    terms = models.TextField(default="")  # " a b c " on a state or a plan, else empty
    ends = models.BooleanField(default=False)

    # No constraint: a mention is stored before its claim, and a discarded one has none.
    claim = models.ForeignKey(
        "Claim", models.DO_NOTHING, to_field="key", db_constraint=False, related_name="mentions"
    )

    class Meta:
        indexes = [
            models.Index(fields=["holder"], condition=models.Q(ends=True), name="mention_ending"),
            models.Index(fields=["holder"], condition=~models.Q(terms=""), name="mention_endable"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(start__gte=0, end__gte=models.F("start")), name="mention_span"
            )
        ]


class AbsentMention(models.Model):
    """A mention that the owner ruled on, and whose passage has left its note.

    If the passage returns, the new mention takes this one's key and rulings.
    """

    key = models.CharField(max_length=16, unique=True)
    source = models.CharField(max_length=16)  # keys, because either row may be gone
    turn = models.CharField(max_length=16)
    said = models.CharField(max_length=40, default="")
    start = models.IntegerField()
    end = models.IntegerField()
    sentence = models.CharField(max_length=16)  # `claims.ingest.files.absences.sentence_key`
    rulings = models.ManyToManyField("claims.Ruling", related_name="absent_mentions")
    parts = models.JSONField(default=list)  # the mentions that the owner split it into
