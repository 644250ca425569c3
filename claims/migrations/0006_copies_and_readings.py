"""Several sources can hold a turn, and a source records which release read it."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import claims.models.sources


def mark_what_is_stored(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """The first release read all of it, and there an exclusion covered the merged folders too."""
    alias = editor.connection.alias
    apps.get_model("claims", "Source").objects.using(alias).update(reading=1)
    projects = apps.get_model("claims", "Project").objects.using(alias)
    projects.filter(merged_into__excluded=True).update(excluded=True)


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0005_providers"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImportedForgetting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stones", models.JSONField()),
                ("turns", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="project",
            name="follows_git",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="project",
            name="former_names",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="source",
            name="date_order",
            field=models.CharField(default="", max_length=3),
        ),
        migrations.AddField(
            model_name="source",
            name="kept",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="source",
            name="missing_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="source",
            name="reading",
            field=models.SmallIntegerField(default=claims.models.sources.current_reading),
        ),
        migrations.AddField(
            model_name="source",
            name="undated",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="AbsentMention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=16, unique=True)),
                ("source", models.CharField(max_length=16)),
                ("turn", models.CharField(max_length=16)),
                ("said", models.CharField(default="", max_length=40)),
                ("start", models.IntegerField()),
                ("end", models.IntegerField()),
                ("sentence", models.CharField(max_length=16)),
                ("parts", models.JSONField(default=list)),
                (
                    "rulings",
                    models.ManyToManyField(related_name="absent_mentions", to="claims.ruling"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Copy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("session", models.TextField()),
                ("ref", models.TextField()),
                ("position", models.IntegerField()),
                ("line", models.IntegerField(default=0)),
                ("differs", models.BooleanField(default=False)),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="copies",
                        to="claims.source",
                    ),
                ),
                (
                    "turn",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="copies",
                        to="claims.turn",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("turn", "source"), name="copied_once")
                ],
            },
        ),
        migrations.RunPython(mark_what_is_stored, migrations.RunPython.noop),
    ]
