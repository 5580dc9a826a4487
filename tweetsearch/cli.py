"""The `tweetsearch` command, which is also `manage.py`."""

import gc
import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    # Imports and searches make short-lived objects by the million, and hardly any cycles.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has emoji.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tweetsearch.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - Django would report this as an unknown command.
        execute_from_command_line(["tweetsearch", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Keep Python from flushing to it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
