"""A turn names its coding agent, and the period of its journal entry."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def name_the_agent(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Until now, every coding session was Claude Code's."""
    turns = apps.get_model("claims", "Turn").objects.using(editor.connection.alias)
    turns.filter(voice="coding").update(agent="claude-code")


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="StaleSession",
            fields=[
                ("session", models.TextField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.AddField(
            model_name="turn",
            name="agent",
            field=models.CharField(default="", max_length=32),
        ),
        migrations.AddField(
            model_name="turn",
            name="entry_first",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="turn",
            name="entry_last",
            field=models.DateField(null=True),
        ),
        migrations.AddIndex(
            model_name="turn", index=models.Index(fields=["session"], name="turn_in_session")
        ),
        migrations.RunPython(name_the_agent, migrations.RunPython.noop),
    ]
