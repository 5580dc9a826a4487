import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0002_search_index"),
        ("evaluation", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="topicset",
            name="last_submission",
            field=models.CharField(
                blank=True, help_text="Of the form that last added topics.", max_length=32
            ),
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("filename", models.CharField(max_length=255)),
                ("digest", models.CharField(help_text="The SHA-256 of the file.", max_length=64)),
                (
                    "lists",
                    models.JSONField(
                        default=dict, help_text="By topic: tweet ids, and snapshots’ keys."
                    ),
                ),
                (
                    "texts",
                    models.ManyToManyField(
                        related_name="%(app_label)s_uploads", to="corpus.snapshot"
                    ),
                ),
                (
                    "topic_set",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="uploads",
                        to="evaluation.topicset",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
    ]
