"""The search index, which differs by database and which no model describes."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

CREATE = {
    # The ascii tokenizer splits on spaces here, and leaves everything beyond ASCII as it is.
    "sqlite": [
        "CREATE VIRTUAL TABLE corpus_index USING fts5("
        "tokens, tokenize=\"ascii tokenchars '#@$_:/'\", columnsize=0)"
    ],
    "postgresql": [
        "ALTER TABLE corpus_tweet ADD COLUMN tokens tsvector NOT NULL DEFAULT ''",
        "CREATE INDEX tweet_tokens ON corpus_tweet USING gin (tokens)",
    ],
}
DROP = {
    "sqlite": ["DROP TABLE corpus_index"],
    "postgresql": ["ALTER TABLE corpus_tweet DROP COLUMN tokens"],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in CREATE[editor.connection.vendor]:
        editor.execute(statement)


def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in DROP[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("corpus", "0001_initial")]
    operations = [migrations.RunPython(create, drop)]
