"""Claim a job, hold its lease while the handler runs, and record how it ended."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection, transaction
from django.utils import timezone

from tweetsearch.jobs.models import Job, JobQuerySet
from tweetsearch.jobs.moved import find_handler

MAX_ATTEMPTS = 5

logger = logging.getLogger(__name__)


class Failure(Exception):
    """Raised by a handler to fail its job with a message for the user."""


class Stopped(Exception):
    """The job was cancelled, or another worker has taken it over."""


@dataclass(frozen=True)
class Run:
    """One attempt at a job: the first argument of every handler."""

    job: Job
    watcher: Callable[[int, int, str], None] | None = None

    def progress(self, done: int, total: int, note: str = "") -> None:
        """Record progress, or raise `Stopped` if this attempt no longer owns the job.

        Called inside a transaction, it commits with the work or rolls the work back, so that a
        worker wrongly taken for dead cannot do anything twice.
        """
        if not self.renew(done=done, total=total, note=note):
            raise Stopped
        if self.watcher:
            self.watcher(done, total, note)

    def renew(self, **changes: Any) -> bool:
        return bool(self.owned().update(lease_until=timezone.now() + settings.JOB_LEASE, **changes))

    def end(self, state: Job.State, **changes: Any) -> None:
        self.owned().update(state=state, finished_at=timezone.now(), **changes)

    def owned(self) -> JobQuerySet:
        return Job.objects.unfinished().filter(pk=self.job.pk, attempts=self.job.attempts)


def claim(job: Job) -> bool:
    """Take a due job. Of all who try at once, one succeeds."""
    due = Job.objects.due().filter(pk=job.pk, attempts=job.attempts)
    if job.attempts and not due.oldest_due():
        return False
    if job.attempts >= MAX_ATTEMPTS:
        error = f"The job was interrupted {MAX_ATTEMPTS} times, so it was given up."
        due.update(state=Job.State.FAILED, error=error, finished_at=timezone.now())
        return False
    lease_until = timezone.now() + settings.JOB_LEASE
    if not due.update(state=Job.State.RUNNING, attempts=job.attempts + 1, lease_until=lease_until):
        return False
    job.refresh_from_db()
    return True


def execute(job: Job, watcher: Callable[[int, int, str], None] | None = None) -> None:
    """Run a claimed job in this thread, and refresh `job` with the outcome."""
    run = Run(job, watcher)
    try:
        handler = find_handler(job.handler)
        with _heartbeat(run):
            result = handler(run, **job.arguments) if handler else None
    except Stopped:
        pass
    except Failure as failure:
        run.end(Job.State.FAILED, error=str(failure))
    except (OperationalError, InterfaceError) as error:
        if connection.connection is None or not connection.is_usable():
            raise  # The database went away. The lease runs out and the job starts again.
        run.end(Job.State.FAILED, error=f"The database failed: {error}")
    except Exception as error:
        logger.exception("Job %s (%s) failed", job.pk, job.handler)
        run.end(Job.State.FAILED, error=f"Unexpected {type(error).__name__}; see the server log.")
    else:
        run.end(Job.State.DONE, result=result)
    job.refresh_from_db()


@contextmanager
def _heartbeat(run: Run) -> Iterator[None]:
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(settings.JOB_LEASE.total_seconds() / 4):
            with suppress(DatabaseError), transaction.atomic():
                # The handler may hold the row for long. The new lease counts from the wait's end.
                if run.owned().select_for_update(no_key=True).exists():
                    run.renew()
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
