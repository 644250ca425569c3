"""Sessions, pieces of work, and the owner's edits of them."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0002_agents_and_entries"),
    ]

    operations = [
        migrations.CreateModel(
            name="WorkBuild",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_by", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="WorkEdit",
            fields=[
                ("key", models.CharField(max_length=16, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("retitle", "Retitle"),
                            ("merge", "Merge"),
                            ("split", "Split"),
                            ("hide", "Hide"),
                            ("show", "Show"),
                        ],
                        max_length=8,
                    ),
                ),
                ("turn", models.CharField(max_length=16)),
                ("other", models.CharField(default="", max_length=16)),
                ("title", models.TextField(default="")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="WorkPart",
            fields=[
                ("key", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("session", models.TextField(db_index=True)),
                ("piece", models.CharField(db_index=True, max_length=18)),
                ("told", models.JSONField()),
                (
                    "project",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="claims.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WorkTie",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tie", models.CharField(db_index=True, max_length=16)),
                (
                    "part",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="ties",
                        to="claims.workpart",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WorkPiece",
            fields=[
                ("key", models.CharField(max_length=18, primary_key=True, serialize=False)),
                ("first", models.DateField()),
                ("last", models.DateField()),
                ("pending", models.BooleanField()),
                ("hidden", models.BooleanField()),
                ("told", models.JSONField()),
                ("digest", models.CharField(max_length=16)),
                ("written", models.JSONField(null=True)),
                (
                    "project",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="claims.project",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["last", "first"], name="piece_days"),
                    models.Index(
                        condition=models.Q(("pending", True)), fields=["last"], name="piece_pending"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="WorkSession",
            fields=[
                ("session", models.TextField(primary_key=True, serialize=False)),
                ("agent", models.CharField(max_length=32)),
                ("title", models.TextField()),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField()),
                ("first", models.DateField()),
                ("last", models.DateField()),
                ("days", models.JSONField()),
                ("minutes", models.IntegerField()),
                ("branch", models.TextField()),
                ("folder", models.TextField()),
                ("files", models.JSONField()),
                ("commits", models.JSONField()),
                ("links", models.JSONField()),
                (
                    "project",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="claims.project",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["last", "first"], name="session_days")],
            },
        ),
    ]
