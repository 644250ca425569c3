"""Questions that were asked, with their answers as they stood then."""

from django.db import models


class Question(models.Model):
    """Its job holds its state, and the ledger its cost. Only `result` and `prose` quote claims."""

    key = models.CharField(max_length=18, unique=True)
    text = models.TextField()
    knobs = models.JSONField(default=dict)  # the other fields of its `Query`, where they were set
    asked_at = models.DateTimeField(auto_now_add=True)
    job = models.OneToOneField("Job", models.PROTECT, related_name="question")
    written = models.BooleanField(default=False)  # a model is to write the answer

    result = models.JSONField(null=True)  # `Result.to_json`; extractive until the prose is whole
    prose = models.TextField(default="")  # while it is being written, its citations checked
    problem = models.TextField(default="")  # why the model's answer is missing
    erased = models.BooleanField(default=False)  # it rested on a claim that was forgotten


class Trace(models.Model):
    """A claim or a turn that a saved answer quotes, or that its prose was written from."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="traces")
    mention = models.CharField(
        max_length=16, db_index=True
    )  # a turn's key, or a claim's after "c_"
