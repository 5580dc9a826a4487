"""The base of every command: a ready database, JSON output, progress and plain failures."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

import tweetsearch
from tweetsearch.wording import printable


class Command(BaseCommand):
    requires_system_checks = []
    uses_database = True
    suppressed_base_arguments = {
        "--force-color",
        "--no-color",
        "--pythonpath",
        "--settings",
        "--verbosity",
        "--version",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        with plain_failures():
            if self.uses_database:
                migrate()
            return super().execute(*args, **options)

    def get_version(self) -> str:
        return tweetsearch.__version__

    def write_json(self, value: Any) -> None:
        self.stdout.write(json.dumps(value, allow_nan=False))

    @contextmanager
    def progress_bar(self, title: str) -> Iterator[Callable[..., None]]:
        """Yield `progress(done, total, note="")`, which draws on standard error."""
        console = Console(stderr=True)
        with Progress(
            console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
        ) as bar:
            task = bar.add_task(escape(printable(title)), total=None)

            def progress(done: int, total: int, note: str = "") -> None:
                description = escape(printable(note or title))
                bar.update(task, completed=done, total=total or None, description=description)

            yield progress


@contextmanager
def plain_failures() -> Iterator[None]:
    """A failure becomes a message. It may quote a file, so it is made safe to print."""
    try:
        yield
    except BrokenPipeError:
        raise
    except CommandError as error:
        error.args = ("\n".join(map(printable, str(error).split("\n"))),)
        raise
    except DatabaseError as error:
        raise CommandError(f"The database failed: {error}") from error
    except OSError as error:
        message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
        raise CommandError(printable(message)) from error


def migrate() -> None:
    """Bring the database up to date, one process at a time."""
    with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
