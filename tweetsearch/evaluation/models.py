"""Sets of topics, their annotators, and the picks. All tweet text lives in snapshots."""

from __future__ import annotations

import secrets
from typing import Any

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from tweetsearch.corpus.models import Snapshot
from tweetsearch.corpus.records import MAX_NAME_LENGTH
from tweetsearch.jobs.models import Job
from tweetsearch.search.ownsystems.models import UploadedSystem

MAX_TWEETS = 5_000
MAX_PICKS = 500
"""For a topic in the site, where annotators see all its tweets on one page."""


class TopicSet(models.Model):
    """Topics that share their annotators and a report."""

    name = models.CharField(max_length=100, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    report = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    last_submission = models.CharField(
        max_length=32, blank=True, help_text="Of the form that last added topics."
    )

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("evaluation:set", args=[self.pk])

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        for part in *self.topics.all(), *self.uploads.all():  # A cascade would leave snapshots.
            part.delete()
        return super().delete(*args, **kwargs)

    def locked(self) -> TopicSet:
        """The set as it is now, held until the transaction ends."""
        return TopicSet.objects.select_for_update(no_key=True).get(pk=self.pk)


class Upload(UploadedSystem):
    topic_set = models.ForeignKey(TopicSet, models.PROTECT, related_name="uploads")


class FrozenTopic(models.Model):
    """A topic in the database. It refers to no collection, so it outlives the one it came from."""

    topic_set = models.ForeignKey(TopicSet, models.PROTECT, related_name="topics")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    origin = models.TextField(help_text="Where the tweets came from, in words.")
    size = models.PositiveIntegerField(help_text="M: how many tweets to pick.")
    tweets = models.ManyToManyField(Snapshot, related_name="topics")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("evaluation:topic", args=[self.pk])

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            self.tweets.all().delete()
            Snapshot.objects.filter(references__topic=self).delete()
            return super().delete(*args, **kwargs)

    def intact_tweets(self) -> models.QuerySet[Snapshot]:
        return self.tweets.filter(redacted=False).order_by("pk")


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Annotator(models.Model):
    topic_set = models.ForeignKey(TopicSet, models.CASCADE, related_name="annotators")
    name = models.CharField(max_length=100)
    token = models.CharField(max_length=40, unique=True, default=new_token)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["topic_set", "name"], name="annotator_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("evaluation:assignment", args=[self.token])


class Reference(models.Model):
    """One person's summary of a topic. Only a finished one is scored against.

    An annotator picks among the topic's snapshots. An uploaded reference has no annotator, and
    snapshots of its own.
    """

    topic = models.ForeignKey(FrozenTopic, models.CASCADE, related_name="references")
    annotator = models.ForeignKey(
        Annotator, models.CASCADE, null=True, blank=True, related_name="references"
    )
    picks = models.ManyToManyField(Snapshot, related_name="references")
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["topic", "annotator"], name="one_reference_each")
        ]

    def __str__(self) -> str:
        return f"Reference {self.pk}"
