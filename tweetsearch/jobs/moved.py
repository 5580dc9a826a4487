"""A stored job names its handler by dotted path, and may be older than the code that runs it."""

from collections.abc import Callable
from typing import Any

from django.utils.module_loading import import_string

MOVED: dict[str, str | None] = {
    "tweetsearch.corpus.reanalysis.resume_job": "tweetsearch.corpus.indexing.reanalysis.resume_job",
    "tweetsearch.search.computing.compute": None,
    # Its key is one that no later release asks for. The waiting page reloads, and asks afresh.
    "tweetsearch.search.computing.compute_large": None,
}
"""Each released path that no longer holds: its new one, or None if the work is not wanted now.

A handler that stops taking its released arguments needs a new name, and an entry here.
"""


def find_handler(path: str) -> Callable[..., Any] | None:
    current = MOVED.get(path, path)
    return import_string(current) if current else None
