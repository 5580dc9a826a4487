from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def record_samples(apps: Any, schema_editor: Any) -> None:
    """An edit used to erase the record of a draw, so without one the queries' origin is unknown."""
    studies = apps.get_model("study", "Study").objects.using(schema_editor.connection.alias)
    studies.filter(sampled_from=0, is_demo=False).update(sample=None)
    for study in studies.exclude(sampled_from=0):
        sample = {
            "source": "strongest trending terms",
            "pool": study.sampled_from,
            "size": min(study.sample_size, study.sampled_from),
            "seed": study.seed,
            "queries": study.queries.splitlines(),
        }
        studies.filter(pk=study.pk).update(sample=sample)


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0002_search_index"),
        ("study", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="pair",
            name="is_faulty",
            field=models.BooleanField(default=False, help_text="Whether that prevents the launch."),
        ),
        migrations.AddField(
            model_name="pair",
            name="remark",
            field=models.TextField(
                blank=True, help_text="What is amiss with an own system’s list."
            ),
        ),
        migrations.AddField(
            model_name="study",
            name="sample",
            field=models.JSONField(
                default=dict,
                help_text="The `queries` that were drawn, with their `source`, `pool`, `size` and `seed`. Empty if none were, and null if that is not known.",
                null=True,
            ),
        ),
        migrations.RunPython(record_samples),
        migrations.RemoveField(model_name="study", name="sampled_from"),
        migrations.AlterField(
            model_name="study",
            name="baseline",
            field=models.CharField(default="newest", max_length=40),
        ),
        migrations.AlterField(
            model_name="study",
            name="system",
            field=models.CharField(default="coverage", max_length=40),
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
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="uploads",
                        to="study.study",
                    ),
                ),
                (
                    "texts",
                    models.ManyToManyField(
                        related_name="%(app_label)s_uploads", to="corpus.snapshot"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
    ]
