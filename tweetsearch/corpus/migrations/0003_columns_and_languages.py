from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add_long_tokens(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("ALTER TABLE corpus_tweet ADD COLUMN long_tokens text")


def drop_long_tokens(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("ALTER TABLE corpus_tweet DROP COLUMN long_tokens")


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0002_search_index"),
    ]

    # The new columns of large tables may be null, so that SQLite need not copy those.
    operations = [
        migrations.RunPython(add_long_tokens, drop_long_tokens),
        migrations.AddField(
            model_name="account",
            name="alias",
            field=models.TextField(
                blank=True, help_text="The handle in lower case, where the key is a DID.", null=True
            ),
        ),
        migrations.AddField(
            model_name="collection",
            name="columns",
            field=models.JSONField(
                default=dict,
                editable=False,
                help_text="Each kept column's name in a query and in its file.",
            ),
        ),
        migrations.AddField(
            model_name="collection",
            name="outdated_to",
            field=models.BigIntegerField(
                editable=False,
                help_text="Tweets up to this id are of an earlier analysis.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="tweet",
            name="extra",
            field=models.JSONField(
                blank=True, help_text="The file's own columns, if kept.", null=True
            ),
        ),
        migrations.AddField(
            model_name="tweet",
            name="language",
            field=models.TextField(
                blank=True,
                help_text="The usual code for `lang`, or else what was detected.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="account",
            name="key",
            field=models.TextField(
                help_text="The handle in lower case, or a Bluesky account's DID."
            ),
        ),
        migrations.AlterField(
            model_name="tweet",
            name="lang",
            field=models.TextField(blank=True, help_text="As the file gave it."),
        ),
        migrations.AddIndex(
            model_name="account",
            index=models.Index(
                condition=models.Q(("alias__isnull", False)), fields=["alias"], name="account_alias"
            ),
        ),
    ]
