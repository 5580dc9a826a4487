from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tweetsearch.corpus.models import Collection, Load, Snapshot, name_key
from tweetsearch.corpus.records import Record
from tweetsearch.imports import naming
from tweetsearch.imports.files import InputFile, checksum, title
from tweetsearch.imports.formats import ReadOptions
from tweetsearch.imports.receipts import Receipt
from tweetsearch.jobs.models import Job


class ImportQuerySet(models.QuerySet["Import"]):
    def for_lists(self) -> ImportQuerySet:
        return self.select_related("collection", "job").defer("preview", "files")

    def into(self, name: str) -> list[Import]:
        """Those for the collection of that name, whether or not it has been made yet."""
        collection = Collection.objects.named(name).first()
        return [
            each
            for each in self.filter(models.Q(collection=collection) | models.Q(collection=None))
            if each.collection_id or name_key(each.collection_name) == name_key(name)
        ]


class Import(models.Model):
    """A file, a folder or an upload, read one way. Loading it again continues this row."""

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

    collection = models.ForeignKey(
        Collection, models.CASCADE, null=True, blank=True, related_name="imports"
    )
    collection_name = models.CharField(
        max_length=naming.MAX_LENGTH, blank=True, help_text="Of the one to make, if there is none."
    )
    sign_in_only = models.BooleanField(default=False)
    may_publish = models.BooleanField(
        default=False, help_text="Its admin agreed to show files that a hidden collection has."
    )
    load = models.OneToOneField(Load, models.SET_NULL, null=True, blank=True)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True)
    name = models.TextField()
    size = models.PositiveBigIntegerField()
    checksum = models.CharField(max_length=64, db_index=True, help_text="SHA-256")
    files = models.JSONField(default=list, help_text="A `Listed` for each, in the order read.")
    replaces = models.JSONField(default=list, help_text="The ids of the imports to undo first.")
    examples = models.ManyToManyField(Snapshot, related_name="imports", blank=True)
    options = models.JSONField(default=dict, help_text="`ReadOptions`")
    ticked = models.JSONField(default=list, help_text="Columns to keep, once the dry run is over.")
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
    def destination(self) -> str:
        return self.collection.name if self.collection else self.collection_name

    @property
    def question(self) -> str | None:
        """What it asks its admin about: "audience", "clash", "columns" or "dates"."""
        return self.preview.get("question") if self.stage == self.Stage.ASKING else None

    @property
    def read_options(self) -> ReadOptions:
        return ReadOptions(**{**self.options, "keep": tuple(self.options.get("keep", ()))})

    @property
    def checksums(self) -> set[str]:
        return {file["sha256"] for file in self.files}

    @property
    def holds(self) -> set[str]:
        """The checksums of the files that it did not have to leave out."""
        return {file["sha256"] for file in self.files if not file.get("left_out")}

    def list_files(self, files: Sequence[InputFile]) -> None:
        self.files = [file.listed for file in files]
        self.name, self.checksum = title(files), checksum(files)
        self.size = sum(file["size"] for file in self.files)

    def own(self, files: Iterable[InputFile]) -> list[InputFile]:
        """Those of the files that it reads, in its order."""
        by_checksum = {file.checksum: file for file in files}
        return [by_checksum[file["sha256"]] for file in self.files]

    def first_tweets(self) -> list[Record]:
        examples = sorted(self.examples.all(), key=lambda snapshot: snapshot.pk)
        return [snapshot.record() for snapshot in examples if not snapshot.redacted]

    def forget_quotations(self) -> None:
        self.rejections.all().delete()
        self.examples.all().delete()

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
            "collection": self.destination,
            "file": self.name,
            "files": self.files,
            "bytes": self.size,
            "sha256": self.checksum,
            "status": self.status,
            "error": self.error or None,
            **asdict(self.receipt),
            **self.receipt.counts(),
            "missing_signals": self.receipt.missing_signals(),
            "first_tweets": [record.as_json() for record in self.first_tweets()],
        }


class Chunk(models.Model):
    """A piece of an upload. In the database, any worker on any machine can read it."""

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
