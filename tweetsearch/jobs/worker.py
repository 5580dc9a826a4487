"""A worker process: Celery's threads, and beside them the sweep of the job table."""

import itertools
import logging
import threading
import time
import warnings

from celery.exceptions import SecurityWarning
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils.module_loading import import_string
from kombu.exceptions import OperationalError as BrokerError

from tweetsearch.celery import app
from tweetsearch.jobs import tasks

logger = logging.getLogger(__name__)


def work() -> None:
    # The warning about running as root is about pickle, and tasks here are JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    threading.Thread(target=_keep_sweeping, daemon=True).start()
    # One thread more than the lanes can fill, to refuse the tasks there is no room for.
    threads = tasks.THREADS_PER_LANE * len(tasks.free_threads) + 1
    options = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", "--pool=threads", f"--concurrency={threads}", *options])


def _keep_sweeping() -> None:
    # With no broker, the sweep is the only way that a job arrives.
    pause = 0.2 if settings.EMBEDDED_WORKER else 1.0
    for sweeps in itertools.count():
        try:
            if sweeps % 5 == 0:
                for path in settings.JOB_STARTERS:
                    import_string(path)()
            tasks.sweep()
            if sweeps % 1000 == 0:
                tasks.forget_old_jobs()
        except (DatabaseError, BrokerError) as error:
            logger.warning("Cannot look for jobs just now: %s", error)
        time.sleep(pause)
