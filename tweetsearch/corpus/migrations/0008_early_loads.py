from django.db import migrations, models

HELP = "Made by a release whose readers missed some authors and dates."


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0007_snapshot_derived"),
    ]

    # The loads that exist get the first default, and later ones the second.
    operations = [
        migrations.AddField("load", "is_early", models.BooleanField(default=True, help_text=HELP)),
        migrations.AlterField(
            "load", "is_early", models.BooleanField(default=False, help_text=HELP)
        ),
    ]
