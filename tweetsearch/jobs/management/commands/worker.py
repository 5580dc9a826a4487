import argparse
import os
import sys
import threading
from typing import Any

from django.core.management import CommandParser

from tweetsearch import commands
from tweetsearch.jobs.worker import work


class Command(commands.Command):
    help = "Run imports, large summaries and other jobs in a Celery worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--until-stdin-closes", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *, until_stdin_closes: bool, **options: Any) -> None:
        if until_stdin_closes:
            threading.Thread(target=_exit_with_parent, daemon=True).start()
        work()


def _exit_with_parent() -> None:
    """The pipe closes however `serve` ends, even by `kill -9`. Running jobs resume next time."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
