import sqlite3
from typing import Any

from django.apps import AppConfig
from django.core import checks
from django.db import connection


class HostingConfig(AppConfig):
    name = "tweetsearch.hosting"

    def ready(self) -> None:
        checks.register(check_sqlite_version, deploy=True)


def check_sqlite_version(**kwargs: Any) -> list[checks.CheckMessage]:
    """A note and not a warning, since most systems have such a version and cannot choose."""
    version = sqlite3.sqlite_version_info
    backports = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}
    if connection.vendor != "sqlite" or version >= backports.get(version[:2], (3, 51, 3)):
        return []
    message = (
        f"SQLite {'.'.join(map(str, version))} can, very rarely, corrupt a database that several "
        "processes write at once. See https://sqlite.org/wal.html#walresetbug."
    )
    hint = "Use a Python with SQLite 3.51.3 or later, or PostgreSQL, and keep backups."
    return [checks.Info(message, hint, id="tweetsearch.I001")]
