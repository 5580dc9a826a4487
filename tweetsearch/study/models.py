from __future__ import annotations

import secrets
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from tweetsearch.corpus.models import Collection, Snapshot
from tweetsearch.jobs.models import Job
from tweetsearch.search.ownsystems.models import UploadedSystem
from tweetsearch.search.searches import DEFAULT_METHOD
from tweetsearch.search.systems import methods
from tweetsearch.study import systems

MAX_QUERIES = 500
MAX_LIST_LENGTH = 30
MAX_CHECKS = 10
MAX_RATERS = 1000

CONSENT = """\
You will see pairs of search results, and choose the list that tells you more. The tweets were \
not screened, and some may be offensive.

We store your choices, how long each took, and your participant id if your link has one. We do \
not store your name or IP address. The choices may be published without that id.

Taking part is voluntary. You can stop at any time, or withdraw and have your choices deleted."""


def new_token() -> str:
    return secrets.token_hex(16)


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def new_code() -> str:
    return secrets.token_hex(4).upper()


class Role(models.IntegerChoices):
    """Which of a study's two systems."""

    SYSTEM = 0
    BASELINE = 1


class Study(models.Model):
    class Mode(models.TextChoices):
        BLIND = "blind", "Blind: neither list has “show similar results”"
        BLIND_SIMILAR = "blind-similar", "Blind: both lists have it"
        PAPER = "paper", "As in the paper: only a summary has it, which gives it away"

    name = models.CharField(max_length=100)
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True)
    queries = models.TextField(blank=True)
    sample_size = models.PositiveSmallIntegerField(
        default=50, validators=[MinValueValidator(1), MaxValueValidator(MAX_QUERIES)]
    )
    seed = models.PositiveIntegerField(default=new_seed)
    system = models.CharField(max_length=40, default=DEFAULT_METHOD)
    baseline = models.CharField(max_length=40, default="newest")
    list_length = models.PositiveSmallIntegerField(
        default=10, validators=[MinValueValidator(1), MaxValueValidator(MAX_LIST_LENGTH)]
    )
    mode = models.CharField(max_length=20, choices=Mode, default=Mode.BLIND)
    allow_ties = models.BooleanField(default=True)
    consent = models.TextField(max_length=20_000, default=CONSENT)
    checks = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(MAX_CHECKS)])
    completion_code = models.CharField(max_length=100, blank=True, default=new_code)
    return_url = models.URLField(max_length=500, blank=True)

    token = models.CharField(max_length=32, unique=True, default=new_token)
    is_demo = models.BooleanField(default=False)
    sample = models.JSONField(
        null=True,
        default=dict,
        help_text="The `queries` that were drawn, with their `source`, `pool`, `size` and `seed`. "
        "Empty if none were, and null if that is not known.",
    )
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    provenance = models.JSONField(default=dict, help_text="What the lists were made from, and how.")
    digest = models.CharField(max_length=64, blank=True, help_text="Of the lists at launch.")
    created_at = models.DateTimeField(default=timezone.now)
    launched_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("study:manage", args=[self.pk])

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            self.discard_pairs()
            self.discard_uploads()
            return super().delete(*args, **kwargs)

    def discard_pairs(self) -> None:
        Snapshot.objects.filter(study_slot__pair__study=self).delete()
        self.pairs.all().delete()

    def discard_uploads(self) -> None:
        for upload in self.uploads.all():
            upload.delete()

    def locked(self) -> Study:
        """The study as it is now, held until the transaction ends."""
        return Study.objects.select_for_update(no_key=True).get(pk=self.pk)

    @property
    def join_url(self) -> str:
        """The open link."""
        return reverse("study:join", args=[self.token])

    @property
    def report_url(self) -> str:
        return reverse("study:report", args=[self.pk])

    @property
    def state(self) -> str:
        return "closed" if self.closed_at else "open" if self.launched_at else "draft"

    @property
    def is_public(self) -> bool:
        """Whether anyone may join it and read its report: the demo, while its tweets are public."""
        return self.is_demo and self.collection is not None and self.collection.public

    @property
    def systems(self) -> tuple[str, str]:
        """By `Role`."""
        return self.system, self.baseline

    @property
    def labels(self) -> list[str]:
        return [systems.labels().get(name, name) for name in self.systems]

    @property
    def draws_alike(self) -> bool:
        """Studies frozen by TweetSearch 0.1.0 show each tweet as its system gave it."""
        return "descriptions" in self.provenance

    def expands(self, system: str) -> bool:
        """Whether the system's tweets have "show similar results"."""
        if self.mode == self.Mode.PAPER:
            return system in methods()
        return self.mode == self.Mode.BLIND_SIMILAR


class Upload(UploadedSystem):
    """An own system of a draft. Launching freezes its lists in slots, and deletes it."""

    study = models.ForeignKey(Study, models.PROTECT, related_name="uploads")


class Pair(models.Model):
    """The two lists for one query, or an attention check. Both lists have `length` tweets."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="pairs")
    number = models.PositiveSmallIntegerField()
    query = models.TextField()
    is_check = models.BooleanField(default=False)
    matches = models.PositiveBigIntegerField()
    length = models.PositiveSmallIntegerField()
    shared = models.PositiveSmallIntegerField(help_text="How many tweets are in both lists.")
    remark = models.TextField(blank=True, help_text="What is amiss with an own system’s list.")
    is_faulty = models.BooleanField(default=False, help_text="Whether that prevents the launch.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="pair_number")]

    def __str__(self) -> str:
        return self.query

    @property
    def warning(self) -> str:
        if self.remark:
            return self.remark
        if not self.length:
            return "No matches: it will be left out"
        if self.shared == self.length:
            return "Identical: both lists have the same tweets"
        if self.length < self.study.list_length:
            return f"Thin: {self.length} of {self.study.list_length} tweets"
        return ""


class Slot(models.Model):
    """A frozen tweet's place in a pair."""

    pair = models.ForeignKey(Pair, models.CASCADE, related_name="slots")
    role = models.PositiveSmallIntegerField(choices=Role)
    rank = models.PositiveSmallIntegerField()
    neighbour = models.PositiveSmallIntegerField(help_text="0 in the list; from 1 under its tweet.")
    snapshot = models.OneToOneField(Snapshot, models.CASCADE, related_name="study_slot")

    def __str__(self) -> str:
        return f"Slot {self.pk}"


class Rater(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="raters")
    number = models.PositiveSmallIntegerField()
    token = models.CharField(max_length=32, unique=True, default=new_token)
    participant = models.CharField(max_length=100, blank=True, help_text="From PROLIFIC_PID.")
    turn = models.PositiveSmallIntegerField(
        null=True, help_text="How many consented earlier. It decides the sides and the order."
    )
    consented_at = models.DateTimeField(null=True)
    declined_at = models.DateTimeField(null=True)
    withdrawn_at = models.DateTimeField(null=True)
    excluded = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["study", "number"], name="rater_number"),
            models.UniqueConstraint(fields=["study", "turn"], name="rater_turn"),
            models.UniqueConstraint(
                fields=["study", "participant"], condition=~Q(participant=""), name="rater_once"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("study:resume", args=[self.token])

    @property
    def is_unused(self) -> bool:
        return not (self.consented_at or self.declined_at)

    @property
    def name(self) -> str:
        return rater_name(self.number)


class Vote(models.Model):
    class Choice(models.TextChoices):
        """The side is decoded before it is stored. A check asks for the side of `SYSTEM`."""

        SYSTEM = "system"
        BASELINE = "baseline"
        TIE = "tie"
        SKIP = "skip"

    rater = models.ForeignKey(Rater, models.CASCADE, related_name="votes", db_index=False)
    pair = models.ForeignKey(Pair, models.CASCADE, related_name="votes")
    choice = models.CharField(max_length=10, choices=Choice)
    left = models.PositiveSmallIntegerField(choices=Role, help_text="Whose list was A.")
    step = models.PositiveSmallIntegerField(help_text="Its place in the rater's order, from 1.")
    seconds = models.FloatField(help_text="Over all the visits that ended in an answer.")
    revision = models.PositiveIntegerField(default=1)
    voted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rater", "pair"], name="one_vote")]

    def __str__(self) -> str:
        return self.choice

    @property
    def answer(self) -> str:
        """What the rater pressed."""
        if self.choice not in DECISIVE:
            return self.choice
        return "left" if self.choice == DECISIVE[self.left] else "right"


DECISIVE = (Vote.Choice.SYSTEM.value, Vote.Choice.BASELINE.value)
"""The choice for each `Role`."""


def rater_name(number: int) -> str:
    return f"R{number}"
