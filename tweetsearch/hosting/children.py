"""Keep the processes of `serve` running, and let none outlive it."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any

import django
from django.db import connection
from django.utils.module_loading import import_string

Task = tuple[str, tuple[Any, ...]]
"""A function's dotted path, and its arguments. A spawned child can import it only after setup."""

STOP_SIGNALS = signal.SIGINT, signal.SIGTERM

logger = logging.getLogger(__name__)


def keep_running(tasks: list[Task]) -> None:
    """Run each task in a process, and again whenever that ends, until Ctrl-C or SIGTERM."""
    # A signal only takes note. If it raised, a second one would interrupt the stopping.
    received: list[int] = []
    _on_stop_signals(lambda number, frame: received.append(number))
    _prepare_to_fork()
    try:
        running = {_start(task): task for task in tasks}
        while not received:
            for child in [child for child in running if not child.is_alive()]:
                logger.warning("%s ended with status %s; restarting it", child.name, child.exitcode)
                time.sleep(0.5)
                task = running.pop(child)
                running[_start(task)] = task
            wait([child.sentinel for child in running], timeout=0.2)
    finally:
        _on_stop_signals(signal.SIG_IGN)
        for child in multiprocessing.active_children():
            child.kill()  # Writes are atomic, and running jobs resume next time.
            child.join()


def _on_stop_signals(handler: Any) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, handler)


def _prepare_to_fork() -> None:
    """A child must inherit no connection, nor a lock that some other thread holds."""
    connection.close()
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join(5)
    gc.freeze()  # The children then go on sharing the memory of all that is loaded.


def _start(task: Task) -> BaseProcess:
    # Python 3.14 no longer forks by default, and each child would load everything again.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    child: BaseProcess = context.Process(target=_run, args=task, name=task[0])
    child.start()
    return child


def _run(path: str, arguments: tuple[Any, ...]) -> None:
    if sys.platform != "win32":
        os.setsid()  # Ctrl-C reaches only `serve`, which then ends the rest.
    _on_stop_signals(signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    django.setup()
    import_string(path)(*arguments)


def _exit_with_parent() -> None:
    """This waits on a pipe, which closes however `serve` ends, even by `kill -9`."""
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)
