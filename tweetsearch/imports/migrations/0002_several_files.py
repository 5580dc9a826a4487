from pathlib import PurePath
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def list_the_one_file(apps: Any, schema_editor: Any) -> None:
    imports = apps.get_model("imports", "Import").objects.using(schema_editor.connection.alias)
    for pk, name, size, checksum in list(imports.values_list("pk", "name", "size", "checksum")):
        file = {"name": PurePath(name).name, "size": size, "sha256": checksum}
        imports.filter(pk=pk).update(files=[file])


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0003_columns_and_languages"),
        ("imports", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="collection_name",
            field=models.CharField(
                blank=True, help_text="Of the one to make, if there is none.", max_length=100
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="examples",
            field=models.ManyToManyField(blank=True, related_name="imports", to="corpus.snapshot"),
        ),
        migrations.AddField(
            model_name="import",
            name="files",
            field=models.JSONField(
                default=list, help_text="A `Listed` for each, in the order read."
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="replaces",
            field=models.JSONField(default=list, help_text="The ids of the imports to undo first."),
        ),
        migrations.AddField(
            model_name="import",
            name="sign_in_only",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="import",
            name="collection",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="imports",
                to="corpus.collection",
            ),
        ),
        migrations.RunPython(list_the_one_file, migrations.RunPython.noop),
    ]
