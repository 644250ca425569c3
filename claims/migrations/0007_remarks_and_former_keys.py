"""A source keeps its reader's remarks, and the keys of the paths that it had before."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0006_copies_and_readings"),
    ]

    operations = [
        migrations.AddField(
            model_name="source",
            name="former_keys",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="tombstone",
            name="kind",
            field=models.CharField(
                choices=[
                    ("source", "Source"),
                    ("former", "Former"),
                    ("project", "Project"),
                    ("turn", "Turn"),
                    ("passage", "Passage"),
                ],
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="source",
            name="remarks",
            field=models.JSONField(default=list),
        ),
    ]
