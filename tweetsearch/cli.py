"""The `tweetsearch` command, which is also `manage.py`."""

import gc
import io
import os
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    CommandError,
    execute_from_command_line,
    get_commands,
    load_command_class,
)

import tweetsearch
from tweetsearch import commands

USE_OUR_TABLES = ("axes_", "changepassword", "clearsessions", "createsuperuser", "dumpdata")
"""How the names begin of other people's commands that would fail in a new data folder."""


def main() -> None:
    # Imports and searches make short-lived objects by the million, and hardly any cycles.
    gc.set_threshold(100_000)
    # The cores are shared out by processes. Threads of numpy's own would only fight them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has emoji.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tweetsearch.settings")
    try:
        _run(sys.argv[1:])
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(f"Error: {error}")
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Keep Python from flushing to it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    match arguments:
        case ["--version" | "version"]:
            print(tweetsearch.__version__)
        case [] | ["--help" | "-h" | "help"]:
            print(_overview())
        case [name, *_]:
            settings.INSTALLED_APPS  # noqa: B018 - Django would report this as an unknown command.
            if name.startswith(USE_OUR_TABLES):
                django.setup()
                with commands.plain_failures():
                    commands.migrate()
            execute_from_command_line(["tweetsearch", *arguments])


def _overview() -> str:
    django.setup()
    lines = ["Usage: tweetsearch COMMAND [OPTIONS]", ""]
    for name, app in sorted(get_commands().items()):
        command = app.startswith("tweetsearch.") and load_command_class(app, name)
        if isinstance(command, commands.Command):
            lines.append(f"  {name:<13}{command.help}")
    lines += [
        "",
        "`tweetsearch COMMAND --help` describes one, and `--version` prints the version.",
        "Django's commands run too, such as createsuperuser: `tweetsearch help --commands`.",
    ]
    return "\n".join(lines)
