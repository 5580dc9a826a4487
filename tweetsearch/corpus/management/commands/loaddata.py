from typing import Any

from django.core.management.commands import loaddata
from django.core.serializers.base import DeserializedObject

from tweetsearch import commands
from tweetsearch.corpus.encoding.vectors import mark_incomplete
from tweetsearch.corpus.indexing.reanalysis import reanalyse
from tweetsearch.corpus.models import Collection, Load, Tweet
from tweetsearch.corpus.removing.removal import remove_again


class Command(loaddata.Command):
    """Django's command, after which the tweets it stored are analysed and indexed."""

    def handle(self, *fixture_labels: str, **options: Any) -> None:
        commands.migrate()
        self.collection_ids: set[int] = set()
        super().handle(*fixture_labels, **options)
        for collection in Collection.objects.filter(pk__in=self.collection_ids):
            # Undoing a later import must leave these tweets, so they need a load of their own.
            unclaimed = Tweet.objects.filter(collection=collection, load=None, sighting=None)
            if unclaimed.exists():
                unclaimed.update(load=Load.objects.create(collection=collection))
            mark_incomplete(collection)
            reanalyse(collection)
            remove_again(collection)

    def save_obj(self, obj: DeserializedObject) -> bool:
        if isinstance(obj.object, Tweet):
            self.collection_ids.add(obj.object.collection_id)
        return super().save_obj(obj)
