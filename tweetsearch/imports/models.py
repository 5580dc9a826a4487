from __future__ import annotations

from dataclasses import asdict
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tweetsearch.corpus.models import Collection, Load
from tweetsearch.imports.formats import ReadOptions
from tweetsearch.imports.receipts import Receipt
from tweetsearch.jobs.models import Job


class ImportQuerySet(models.QuerySet["Import"]):
    def for_lists(self) -> ImportQuerySet:
        return self.select_related("collection", "job").defer("preview")


class Import(models.Model):
    """One file, read one way, into one collection. Loading it again continues this row."""

    class Stage(models.TextChoices):
        """How far the import has come. Its job says whether it is still moving."""

        ASKING = "asking", "needs an answer"
        CHECKING = "checking", "dry run"
        CHECKED = "checked", "dry run, nothing stored"
        LOADING = "loading", "loading"
        LOADED = "loaded", "loaded"
        UNDOING = "undoing", "being undone"
        UNDONE = "undone", "undone"

    WAITING = (Stage.ASKING, Stage.CHECKED)

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="imports")
    load = models.OneToOneField(Load, models.SET_NULL, null=True, blank=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True)
    name = models.TextField()
    size = models.PositiveBigIntegerField()
    checksum = models.CharField(max_length=64, db_index=True, help_text="SHA-256")
    options = models.JSONField(default=dict, help_text="`ReadOptions`")
    dry_run = models.BooleanField(default=False)
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.LOADING)
    outcome = models.JSONField(default=dict, help_text="`Receipt`, as of the last batch")
    preview = models.JSONField(default=dict, help_text="For mapping a waiting table's columns.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = ImportQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("imports:import", args=[self.pk])

    @property
    def read_options(self) -> ReadOptions:
        return ReadOptions(**self.options)

    @property
    def receipt(self) -> Receipt:
        return Receipt(**self.outcome)

    @property
    def running(self) -> bool:
        return self.job is not None and not self.job.finished

    @property
    def interrupted(self) -> bool:
        under_way = (self.Stage.CHECKING, self.Stage.LOADING, self.Stage.UNDOING)
        return self.stage in under_way and not self.running

    @property
    def status(self) -> str:
        if self.job and self.job.state == Job.State.QUEUED:
            return "queued"
        if self.interrupted and self.stage == self.Stage.UNDOING:
            return "partly undone"
        if self.interrupted:
            return "failed" if self.error else "cancelled"
        return self.get_stage_display()

    @property
    def error(self) -> str:
        return self.job.error if self.job and self.stage != self.Stage.UNDONE else ""

    def as_json(self) -> dict[str, Any]:
        return {
            "id": str(self.pk),
            "collection": self.collection.name,
            "file": self.name,
            "bytes": self.size,
            "sha256": self.checksum,
            "status": self.status,
            "error": self.error or None,
            **asdict(self.receipt),
            **self.receipt.counts(),
            "missing_signals": self.receipt.missing_signals(),
        }


class Chunk(models.Model):
    """A piece of an uploaded file. In the database, any worker on any machine can read it."""

    upload = models.ForeignKey(Import, models.CASCADE, related_name="chunks", db_index=False)
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["upload", "number"], name="chunk_number")]

    def __str__(self) -> str:
        return f"Chunk {self.pk}"


class Rejection(models.Model):
    source = models.ForeignKey(Import, models.CASCADE, related_name="rejections")
    where = models.TextField()
    reason = models.TextField()
    excerpt = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.where}: {self.reason}"
