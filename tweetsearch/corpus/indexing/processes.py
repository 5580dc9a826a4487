"""A second process, which analyses batches while this one reads later and writes earlier ones."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager


@contextmanager
def second_process() -> Iterator[Executor]:
    # Forking is unsafe here: a worker has threads and open connections.
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
    try:
        yield pool
    except BrokenExecutor:
        raise ChildProcessError("The process that analyses the text was stopped.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)  # Searches come first, but a busy machine must not starve the import.
    gc.disable()  # Analysis makes no cycles, and looking for them takes a tenth of the time.


def _exit_with_parent() -> None:
    """A pool's worker would wait for ever for a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
