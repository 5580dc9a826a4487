from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0003_columns_and_languages"),
    ]

    operations = [
        migrations.AddField(
            model_name="load",
            name="preferred_at",
            field=models.DateTimeField(
                blank=True,
                help_text="When its kept values were chosen over other loads'.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="removal",
            name="is_early",
            field=models.BooleanField(
                db_index=True,
                default=False,
                help_text="Made by a release that kept no fingerprints.",
            ),
        ),
        migrations.AlterField(
            model_name="account",
            name="alias",
            field=models.TextField(
                blank=True,
                help_text="The lower-case handle without a server, if not the key.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="account",
            name="key",
            field=models.TextField(help_text="See `ids.account_key`."),
        ),
        migrations.CreateModel(
            name="Fingerprint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=24)),
                ("author", models.CharField(blank=True, max_length=24)),
                ("time", models.CharField(blank=True, max_length=24)),
                ("has_platform_id", models.BooleanField()),
                (
                    "is_unique",
                    models.BooleanField(
                        help_text="Whether no tweet that stayed had the same text."
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("text", "author", "time", "has_platform_id", "is_unique"),
                        name="fingerprint_once",
                    )
                ],
            },
        ),
    ]
