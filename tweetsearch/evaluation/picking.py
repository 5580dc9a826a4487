"""An annotator's work on one topic."""

import hashlib
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tweetsearch.corpus.models import Snapshot
from tweetsearch.evaluation.models import Annotator, FrozenTopic, Reference


@dataclass(frozen=True)
class Sheet:
    annotator: Annotator
    topic: FrozenTopic

    def tweets(self) -> list[Snapshot]:
        """In an order of the annotator's own, so that coming first does not make them agree."""

        def place(tweet: Snapshot) -> bytes:
            return hashlib.sha256(f"{self.annotator.pk} {tweet.pk}".encode()).digest()

        return sorted(self.topic.intact_tweets(), key=place)

    @cached_property
    def wanted(self) -> int:
        """M, unless removals have left fewer tweets."""
        return min(self.topic.size, len(self._offered))

    def picked(self) -> set[int]:
        picks = Snapshot.objects.filter(references__in=self._reference(), redacted=False)
        return set(picks.values_list("pk", flat=True))

    def is_finished(self) -> bool:
        return self._reference().exclude(finished_at=None).exists()

    @transaction.atomic
    def save(self, before: Set[int], after: Set[int]) -> None:
        """Apply what changed on a page, so that a stale tab undoes nothing done in another."""
        reference = self._locked()
        had = self.picked()
        wants = (had - (before - after) | (after - before)) & self._offered
        if wants != had:
            reference.picks.set(wants)
            self._reference().update(finished_at=None)

    @transaction.atomic
    def finish(self) -> bool:
        """Hand the picks in, if there are as many as wanted."""
        self._locked()
        if len(self.picked()) != self.wanted:
            return False
        self._reference().filter(finished_at=None).update(finished_at=timezone.now())
        return True

    @cached_property
    def _offered(self) -> set[int]:
        return set(self.topic.intact_tweets().values_list("pk", flat=True))

    def _reference(self) -> QuerySet[Reference]:
        return self.annotator.references.filter(topic=self.topic)

    def _locked(self) -> Reference:
        references = Reference.objects.select_for_update()
        return references.get_or_create(annotator=self.annotator, topic=self.topic)[0]
