from django.db import migrations, models


def _added(name: str, field: "models.Field[object, object]") -> migrations.AddField:
    return migrations.AddField(model_name="modelsettings", name=name, field=field)


class Migration(migrations.Migration):
    dependencies = [("claims", "0004_word_index")]

    operations = [
        migrations.RenameModel(old_name="ClaudeSettings", new_name="ModelSettings"),
        migrations.RenameModel(old_name="Errand", new_name="SentRequest"),
        migrations.RenameField(model_name="passage", old_name="errand", new_name="request"),
        migrations.AlterField(
            model_name="sentrequest",
            name="batch",
            field=models.ForeignKey(
                null=True, on_delete=models.PROTECT, related_name="requests", to="claims.batch"
            ),
        ),
        _added("provider", models.CharField(default="anthropic", max_length=32)),
        _added("passages", models.BooleanField(default=False)),
        _added("titles", models.BooleanField(default=False)),
        _added("address", models.CharField(default="", max_length=200)),
        _added("served_model", models.CharField(default="", max_length=100)),
        _added("context_tokens", models.IntegerField(default=4096)),
        _added("consented_address", models.CharField(default="", max_length=200)),
    ]
