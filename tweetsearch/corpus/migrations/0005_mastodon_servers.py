"""Give Mastodon accounts their server and replies their parent, and note the early removals."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_early_removals(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    removals = apps.get_model("corpus", "Removal").objects.using(schema_editor.connection.alias)
    removals.update(is_early=True)


def name_servers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    accounts = apps.get_model("corpus", "Account").objects.using(database)
    tweets = apps.get_model("corpus", "Tweet").objects.using(database)

    for account in accounts.filter(key__contains="@", alias=None):
        accounts.filter(pk=account.pk).update(alias=account.key.partition("@")[0])

    local = tweets.filter(external_id__startswith="http", author__isnull=False)
    local = local.filter(external_id__regex=r"^https?://")
    local = local.exclude(author__key__contains="@")
    moved: dict[tuple[int, str], list[int]] = {}
    for pk, address, author_id in local.values_list("pk", "external_id", "author").iterator():
        moved.setdefault((author_id, address.split("/")[2].lower()), []).append(pk)
    for (author_id, server), keys in moved.items():
        old = accounts.get(pk=author_id)
        new, _ = accounts.update_or_create(
            collection_id=old.collection_id,
            key=f"{old.key}@{server}",
            defaults={"alias": old.key, "handle": old.handle, "name": old.name},
        )
        for start in range(0, len(keys), 500):
            tweets.filter(pk__in=keys[start : start + 500]).update(author=new)
    for author_id in {author_id for author_id, _ in moved}:
        accounts.filter(pk=author_id, tweet=None).delete()


def link_replies(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Only a local post's address ends in the number by which replies name it."""
    tweets = apps.get_model("corpus", "Tweet").objects.using(schema_editor.connection.alias)
    statuses = tweets.filter(external_id__startswith="http")
    numbered = statuses.filter(external_id__contains="/statuses/")
    local = numbered.exclude(author__handle__contains="@").values_list("collection", "external_id")
    addresses = {(holder, each.rpartition("/")[2]): each for holder, each in local.iterator()}
    replies = statuses.exclude(reply_to="").values_list("pk", "collection", "reply_to")
    for pk, holder, number in list(replies):
        if address := addresses.get((holder, number)):
            tweets.filter(pk=pk).update(reply_to=address)


class Migration(migrations.Migration):
    dependencies = [("corpus", "0004_fingerprints")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (note_early_removals, name_servers, link_replies)
    ]
