"""Record which secret patterns the store has been redacted by."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("claims", "0008_embedding_model"),
    ]

    operations = [
        migrations.CreateModel(
            name="Redaction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("patterns", models.CharField(default="", max_length=16)),
                ("must_overwrite", models.BooleanField(default=False)),
            ],
        ),
    ]
