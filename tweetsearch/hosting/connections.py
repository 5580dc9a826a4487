"""A web process's connections to the database."""

from typing import Any

from django.db import connection


def connect_for_each_request(threads: int) -> None:
    """Most of the threads are idle, and must hold neither a connection nor its page cache."""
    config = connection.settings_dict
    config["CONN_MAX_AGE"], options = 0, config.setdefault("OPTIONS", {})
    if connection.vendor == "postgresql":
        waits = {"timeout": 5, "reconnect_timeout": 5, "max_idle": 10}
        options["pool"] = {"min_size": 1, "max_size": threads, **waits}
        _replace_stale_connections_together()
    else:
        options["init_command"] += "; PRAGMA cache_size=-2000"
        # While one stays open, so do SQLite's side files, which a full disk could not make again.
        connection.ensure_connection()


def _replace_stale_connections_together() -> None:
    """After a restart all are stale, and the pool would sleep longer after each that it tries.

    Django gives the pool this method as its check, and has no setting for another.
    """
    from psycopg_pool import ConnectionPool  # Slow to import, and SQLite does not need it.

    check = ConnectionPool.check_connection

    def check_or_drain(pooled: Any) -> None:
        try:
            check(pooled)
        except Exception:
            connection.pool.drain()  # type: ignore[attr-defined]
            raise

    ConnectionPool.check_connection = staticmethod(check_or_drain)  # type: ignore[assignment, method-assign]
