"""The worker that `serve` runs when there is no broker.

It is a child process, since a worker thread would take the interpreter lock from the pages.
"""

import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

COMMAND = [sys.executable, "-m", "tweetsearch", "worker", "--until-stdin-closes"]

logger = logging.getLogger(__name__)


@contextmanager
def embedded_worker() -> Iterator[None]:
    stopping = threading.Event()
    supervisor = threading.Thread(target=_keep_running, args=[stopping], daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _keep_running(stopping: threading.Event) -> None:
    while not stopping.is_set():
        # In a session of its own, so that Ctrl-C reaches only `serve`, which then ends it.
        with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, start_new_session=True) as worker:
            while worker.poll() is None and not stopping.wait(0.5):
                pass
            worker.kill()
        if not stopping.is_set():
            logger.warning("The worker ended with status %s; restarting it", worker.returncode)
