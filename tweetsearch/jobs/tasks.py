"""The one Celery task, and the sweep that sends it again for jobs that nobody is running."""

import logging
import threading
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.utils import timezone

from tweetsearch.celery import app
from tweetsearch.jobs.models import Job
from tweetsearch.jobs.running import claim, execute

THREADS_PER_LANE = 2
KEEP_INTERACTIVE = timedelta(hours=1)

logger = logging.getLogger(__name__)
free_threads = {lane: threading.Semaphore(THREADS_PER_LANE) for lane in Job.Lane.values}


@app.task(expires=60)
def run_job(job_id: str) -> None:
    """Run the job if it is due and its lane has room. Otherwise a later sweep sends it again."""
    try:
        job = Job.objects.due().filter(pk=job_id).first()
        if job and free_threads[job.lane].acquire(blocking=False):
            try:
                _attempt(job)
            finally:
                free_threads[job.lane].release()
    except DatabaseError as error:
        logger.warning("Job %s lost the database and will start again: %s", job_id, error)


def sweep() -> None:
    """Send the oldest due job of each lane in which this worker has room."""
    close_old_connections()
    for lane, threads in free_threads.items():
        if threads.acquire(blocking=False):
            threads.release()
            if job := Job.objects.filter(lane=lane).oldest_due():
                run_job.apply_async((str(job.pk),), retry=False)


def forget_old_jobs() -> None:
    long_ago = timezone.now() - KEEP_INTERACTIVE
    Job.objects.filter(lane=Job.Lane.INTERACTIVE, finished_at__lt=long_ago).delete()


def _attempt(job: Job) -> None:
    if claim(job):
        logger.info("Job %s (%s) started, attempt %d", job.pk, job.handler, job.attempts)
        execute(job)
        logger.info("Job %s is %s", job.pk, job.state)
