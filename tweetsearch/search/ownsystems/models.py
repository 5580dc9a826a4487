"""An uploaded system, as a study or a set of topics keeps it."""

from itertools import islice
from typing import Any

from django.db import models, transaction

from tweetsearch.corpus.copying import snapshots
from tweetsearch.corpus.models import Snapshot
from tweetsearch.corpus.records import Record
from tweetsearch.search.ownsystems.files import MAX_NAME_LENGTH, OwnSystem, RankedList


class UploadedSystem(models.Model):
    """Its texts may quote tweets, so they are snapshots, which a removal reaches."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    filename = models.CharField(max_length=255)
    digest = models.CharField(max_length=64, help_text="The SHA-256 of the file.")
    lists = models.JSONField(default=dict, help_text="By topic: tweet ids, and snapshots’ keys.")
    texts = models.ManyToManyField(Snapshot, related_name="%(app_label)s_uploads")

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            self.texts.all().delete()
            return super().delete(*args, **kwargs)

    def store(self, system: OwnSystem) -> None:
        texts = [Record("", text) for each in system.lists.values() for text in each.texts]
        frozen = snapshots.freeze(texts)
        keys = (snapshot.pk for snapshot in frozen)
        self.lists = {
            topic: [each.ids, list(islice(keys, len(each.texts)))]
            for topic, each in system.lists.items()
        }
        self.save()
        self.texts.add(*frozen)

    def load(self) -> OwnSystem:
        """Without the texts that have been removed."""
        texts = dict(self.texts.filter(redacted=False).values_list("pk", "text"))
        return OwnSystem(
            {
                topic: RankedList(ids, [texts[key] for key in keys if key in texts])
                for topic, (ids, keys) in self.lists.items()
            }
        )
