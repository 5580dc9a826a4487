from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("codebooks", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="check",
            name="everywhere",
            field=models.BooleanField(
                default=False,
                help_text="Whether that theme was found among all the collections' tweets.",
            ),
        ),
    ]
