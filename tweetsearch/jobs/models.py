from __future__ import annotations

import uuid

from django.db import connection, models, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> JobQuerySet:
        return self.filter(state__in=Job.UNFINISHED)

    def due(self) -> JobQuerySet:
        """Jobs that wait for a worker, and jobs whose lease has run out."""
        return self.unfinished().filter(Q(lease_until=None) | Q(lease_until__lt=timezone.now()))

    def oldest_due(self) -> Job | None:
        """The next to run. A visitor who has a job running comes after those who have none.

        A locked job is passed over: its worker is alive, and in a long transaction.
        """
        running = Job.objects.filter(state=Job.State.RUNNING).exclude(visitor="")
        served = Exists(running.filter(visitor=OuterRef("visitor")).exclude(pk=OuterRef("pk")))
        due = self.due().order_by(served, "created_at")
        if not connection.features.has_select_for_update_skip_locked:
            return due.first()
        with transaction.atomic():
            return due.select_for_update(no_key=True, skip_locked=True).first()


class Job(models.Model):
    """A piece of long work. Its state is in this table; the broker only carries its id."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    class Lane(models.TextChoices):
        """Each lane has its own worker threads, so that imports never hold up a search."""

        INTERACTIVE = "interactive"
        BATCH = "batch"

    UNFINISHED = (State.QUEUED, State.RUNNING)

    # Random, because knowing the id is what allows a visitor to watch the progress.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    title = models.CharField(max_length=200)
    handler = models.CharField(max_length=200)
    arguments = models.JSONField(default=dict)
    key = models.CharField(max_length=200, help_text="Jobs with one key do the same work.")
    lane = models.CharField(max_length=20, choices=Lane)
    visitor = models.CharField(max_length=16, blank=True, help_text="Who asked for a search.")
    state = models.CharField(max_length=20, choices=State, default=State.QUEUED, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    lease_until = models.DateTimeField(null=True, blank=True)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField(default=0)
    note = models.TextField(blank=True)
    result = models.JSONField(null=True, blank=True)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=Q(finished_at=None), name="one_unfinished_job_per_key"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def finished(self) -> bool:
        return self.state not in self.UNFINISHED
