from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("imports", "0002_several_files"),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="may_publish",
            field=models.BooleanField(
                default=False,
                help_text="Its admin agreed to show files that a hidden collection has.",
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="ticked",
            field=models.JSONField(
                default=list, help_text="Columns to keep, once the dry run is over."
            ),
        ),
    ]
