"""Sessions and pieces of work. All but `WorkEdit` are derived by `claims.work.rebuild`."""

from django.db import models
from django.utils import timezone


class WorkSession(models.Model):
    """A coding session, summed up."""

    session = models.TextField(primary_key=True)
    agent = models.CharField(max_length=32)
    project = models.ForeignKey("Project", models.SET_NULL, null=True, related_name="+")
    title = models.TextField()
    start = models.DateTimeField()
    end = models.DateTimeField()
    first = models.DateField()
    last = models.DateField()
    days = models.JSONField()  # the ISO days on which something was said or done
    minutes = models.IntegerField()
    branch = models.TextField()
    folder = models.TextField()
    files = models.JSONField()
    commits = models.JSONField()
    links = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["last", "first"], name="session_days")]


class WorkPart(models.Model):
    """What one session gave to one piece of work."""

    key = models.CharField(max_length=16, primary_key=True)  # that of its first turn
    session = models.TextField(db_index=True)
    project = models.ForeignKey("Project", models.SET_NULL, null=True, related_name="+")
    piece = models.CharField(max_length=18, db_index=True)
    told = models.JSONField()  # `Part.to_json`


class WorkTie(models.Model):
    """A branch, pull request, ticket, plan or commit through which a part may join others."""

    part = models.ForeignKey(WorkPart, models.DO_NOTHING, db_constraint=False, related_name="ties")
    tie = models.CharField(max_length=16, db_index=True)


class WorkPiece(models.Model):
    key = models.CharField(max_length=18, primary_key=True)  # "w_" and its first part's key
    project = models.ForeignKey("Project", models.SET_NULL, null=True, related_name="+")
    first = models.DateField()
    last = models.DateField()
    pending = models.BooleanField()  # it is open or unfinished, or left something open
    hidden = models.BooleanField()
    told = models.JSONField()  # `Story.to_json`
    digest = models.CharField(max_length=16)  # of `told`, less the owner's title
    written = models.JSONField(null=True)  # a model's title and points, for this digest

    class Meta:
        indexes = [
            models.Index(fields=["last", "first"], name="piece_days"),
            models.Index(fields=["last"], condition=models.Q(pending=True), name="piece_pending"),
        ]


class WorkEdit(models.Model):
    """The owner's word on a piece. It names turns, whose keys outlast every rebuild."""

    class Kind(models.TextChoices):
        RETITLE = "retitle"
        MERGE = "merge"
        SPLIT = "split"
        HIDE = "hide"
        SHOW = "show"

    key = models.CharField(max_length=16, primary_key=True)
    kind = models.CharField(max_length=8, choices=Kind)
    turn = models.CharField(max_length=16)
    other = models.CharField(max_length=16, default="")  # a turn of the piece to merge with
    title = models.TextField(default="")
    made_at = models.DateTimeField(default=timezone.now)


class WorkBuild(models.Model):
    """One row: the rules and the time zone by which the other tables were built."""

    made_by = models.TextField()
