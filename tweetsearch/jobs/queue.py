"""Start, watch and cancel jobs.

A handler is a module-level function `handler(run: Run, **arguments)`. Its arguments and result are
JSON. It may be interrupted and started again, so it must pick up where it left off.
"""

import logging
import threading
import time
import uuid
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError

from tweetsearch.jobs.limits import free_the_connection, request_slot
from tweetsearch.jobs.models import Job
from tweetsearch.jobs.running import claim, execute
from tweetsearch.jobs.tasks import run_job
from tweetsearch.jobs.visitors import Busy, TooMany, current_visitor

MAX_UNFINISHED = {Job.Lane.INTERACTIVE: 96, Job.Lane.BATCH: 1000}

logger = logging.getLogger(__name__)


def submit(
    handler: Callable[..., Any],
    arguments: dict[str, Any],
    *,
    title: str,
    key: str = "",
    lane: Job.Lane = Job.Lane.BATCH,
) -> Job:
    """Queue a job for a worker, or return the unfinished job that has the same `key`."""
    job, created = _get_or_create(handler, arguments, title, key, lane)
    if created and not settings.EMBEDDED_WORKER:
        # In a thread, so that a broker which does not answer holds up nobody.
        transaction.on_commit(threading.Thread(target=_announce, args=[job], daemon=True).start)
    return job


def run_here(handler: Callable[..., Any], arguments: dict[str, Any], *, title: str) -> Job:
    """Run a new job in this thread."""
    with transaction.atomic():  # No worker sees it before it is claimed.
        job, _ = _get_or_create(handler, arguments, title, "", Job.Lane.BATCH)
        claim(job)
    execute(job)
    return job


def wait(job: Job, seconds: float) -> None:
    """Refresh `job` until it has finished or the time is up."""
    deadline = time.monotonic() + seconds
    with request_slot():
        while not job.finished and time.monotonic() < deadline:
            free_the_connection()
            time.sleep(0.1)
            job.refresh_from_db()


def cancel(job: Job) -> None:
    """End a job. Its handler stops when it next calls `Run.progress`."""
    unfinished = Job.objects.unfinished().filter(pk=job.pk)
    unfinished.update(state=Job.State.CANCELLED, finished_at=timezone.now())
    job.refresh_from_db()


def _get_or_create(
    handler: Callable[..., Any], arguments: dict[str, Any], title: str, key: str, lane: Job.Lane
) -> tuple[Job, bool]:
    key = key or uuid.uuid4().hex
    visitor = current_visitor() if lane == Job.Lane.INTERACTIVE else ""
    while not (job := Job.objects.filter(key=key, finished_at=None).first()):
        _check_for_room(lane, visitor)
        path = f"{handler.__module__}.{handler.__name__}"
        job = Job(handler=path, arguments=arguments, title=title[:200], key=key, lane=lane)
        job.visitor = visitor
        try:
            with transaction.atomic():
                job.save(force_insert=True)
        except IntegrityError:
            continue  # Someone else has just created it.
        return job, True
    return job, False


def _check_for_room(lane: Job.Lane, visitor: str) -> None:
    unfinished = Job.objects.unfinished().filter(lane=lane)
    if visitor and unfinished.filter(visitor=visitor).count() >= settings.VISITOR_JOBS:
        raise TooMany
    if unfinished.count() >= MAX_UNFINISHED[lane]:
        raise Busy


def _announce(job: Job) -> None:
    try:
        run_job.apply_async((str(job.pk),), retry=False)
    except BrokerError as error:
        logger.warning("The broker is unreachable (%s); a worker will find job %s", error, job.pk)
