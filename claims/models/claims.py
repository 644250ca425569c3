"""Claims and closures. Only `claims.consolidate.rebuild` writes them, from mentions."""

from django.db import models
from django.db.models import F, Q

from claims.dating.anchor import Anchor, Basis, Kind, Mood, Precision


class Status(models.TextChoices):
    ACTIVE = "active"
    RETIRED = "retired"


class Shape(models.IntegerChoices):
    """Which readings an anchor can have, so that each reading has an index to itself."""

    UNDATED = 0
    DAY = 1  # an event on one known day: it began in a window, or is outside it
    OPEN = 2  # a state with no end
    CLOSED = 3  # a span, or a state with an end
    COARSE = 4  # any other event
    PLANNED = 5


class Claim(models.Model):
    key = models.CharField(max_length=18, unique=True)  # "c_" and its first mention's key
    thread = models.CharField(max_length=16, db_index=True)
    text = models.TextField()
    topic = models.CharField(max_length=16, default="fact")
    slot = models.TextField(default="")
    status = models.CharField(max_length=8, choices=Status, default=Status.ACTIVE)
    retired_as = models.CharField(max_length=16, default="")  # its closure's reason
    successor = models.CharField(max_length=18, default="")
    verdict = models.CharField(max_length=16, default="")  # the owner's, if any
    doubt = models.TextField(default="")  # why a person should look at it

    # Copied from the first mention, so that a listing joins nothing.
    project = models.ForeignKey("Project", models.SET_NULL, null=True, related_name="claims")
    session = models.TextField(default="")
    turn_ref = models.TextField(default="")
    quote = models.TextField(default="")
    said_on = models.DateField(null=True)
    said_order = models.BigIntegerField(default=0)  # sorts claims as they were said
    last_said_on = models.DateField(null=True)  # of the latest mention or closure that shaped it

    basis = models.CharField(max_length=8, default="")
    kind = models.CharField(max_length=8, default="")
    mood = models.CharField(max_length=8, default="")
    start = models.DateField(null=True)
    end = models.DateField(null=True)
    sure_from = models.DateField(null=True)
    sure_until = models.DateField(null=True)
    precision = models.CharField(max_length=8, default="")
    cue = models.TextField(default="")
    rule = models.TextField(default="")
    end_assumed = models.BooleanField(default=False)

    # Derived from the anchor by `claims.dating.readings`.
    shape = models.SmallIntegerField(choices=Shape, default=Shape.UNDATED)
    first = models.DateField(null=True)  # `first`..`last` is the range that can meet a window
    last = models.DateField(null=True)
    begins_by = models.DateField(null=True)  # the latest start, if it can be said to begin

    class Meta:
        indexes = [
            models.Index(
                fields=["first", "begins_by"],
                condition=Q(begins_by__isnull=False),
                name="claim_began",
            ),
            models.Index(fields=["shape", "last", "first"], name="claim_overlap"),
            models.Index(
                fields=["shape", "sure_from", "first", "begins_by"],
                condition=Q(sure_from__isnull=False),
                name="claim_held",
            ),
            models.Index(fields=["shape", "said_on"], name="claim_said"),
            models.Index(fields=["said_order"], condition=~Q(doubt=""), name="claim_doubted"),
            models.Index(
                fields=["last_said_on"],
                condition=Q(last_said_on__gt=F("said_on")),
                name="claim_revisited",
            ),
        ]
        constraints = [
            models.CheckConstraint(condition=Q(start__lte=F("end")), name="claim_start_before_end"),
            models.CheckConstraint(
                condition=Q(shape=Shape.UNDATED, basis="", first__isnull=True)
                | (~Q(shape=Shape.UNDATED) & ~Q(basis="") & Q(first__isnull=False)),
                name="claim_dated_has_basis",
            ),
        ]

    @property
    def anchor(self) -> Anchor | None:
        if not self.basis:
            return None
        return Anchor(
            Basis(self.basis),
            Kind(self.kind),
            Mood(self.mood),
            self.start,
            self.end,
            self.sure_from,
            self.sure_until,
            Precision(self.precision),
            self.cue,
            self.rule,
            self.end_assumed,
        )


class Closure(models.Model):
    """Why a claim was retired, and the mention that says so."""

    claim = models.OneToOneField(Claim, models.CASCADE, related_name="closure")
    mention = models.ForeignKey("Mention", models.CASCADE, related_name="closures")
    reason = models.CharField(max_length=16)  # `claims.consolidate.assertions.Reason`
    day = models.DateField()  # the latest day, in world time, on which it can have ended
    doubt = models.TextField(default="")


class StaleThread(models.Model):
    """Consolidation that is owed. It is written with the mentions, so a crash loses none."""

    thread = models.CharField(max_length=16, primary_key=True)


class Tally(models.Model):
    """Running counts: "dated", "undated" and "retired" claims, and those begun on each ISO day."""

    name = models.CharField(max_length=16, primary_key=True)
    count = models.BigIntegerField(default=0)
