"""Subjects: the people, places and projects that claims name."""

from django.db import models


class Subject(models.Model):
    name = models.TextField()
    stem = models.TextField(
        unique=True
    )  # `claims.english.names.stem` of the name it was first met by
    renamed = models.BooleanField(default=False)  # by the owner, so no spelling replaces the name

    def __str__(self) -> str:
        return self.name


class Alias(models.Model):
    """One spelling of a subject."""

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="aliases")
    name = models.TextField(unique=True)
    stem = models.TextField(db_index=True)
    merged = models.BooleanField(default=False, db_index=True)  # the owner put it here


class Naming(models.Model):
    claim = models.ForeignKey("Claim", models.CASCADE, related_name="namings")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="namings", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "claim"], name="named_once")]
