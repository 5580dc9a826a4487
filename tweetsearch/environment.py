"""The settings that come from the environment and the data folder."""

import os
import re
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

SQLITE_OPTIONS = {
    # A deferred transaction that starts to write during an import fails instead of waiting.
    "transaction_mode": "IMMEDIATE",
    "timeout": 30,
    "init_command": (
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-32000;"
        "PRAGMA wal_autocheckpoint=15000; PRAGMA journal_size_limit=67108864"
    ),
}


def data_dir() -> Path:
    folder = os.environ.get("TWEETSEARCH_DATA_DIR") or platformdirs.user_data_dir("tweetsearch")
    path = Path(folder).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder cannot be created: {error}") from error
    return path


def secret_key(folder: Path) -> str:
    if key := os.environ.get("TWEETSEARCH_SECRET_KEY"):
        return key
    path = folder / "secret_key"
    try:
        if not path.exists():
            # Linking is atomic, so processes that start together agree on one whole key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                path.hardlink_to(draft.name)
        return path.read_text()
    except OSError as error:
        raise ImproperlyConfigured(f"The secret key cannot be kept: {error}") from error


def whole_number(name: str, default: int) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal() or not int(value):
        raise ImproperlyConfigured(f"{name} must be a whole number above 0, not “{value}”.")
    return int(value)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def site_url() -> str:
    url = os.environ.get("TWEETSEARCH_URL", "").rstrip("/")
    if url and not re.fullmatch(r"https?://[\w.-]+(:\d+)?", url):
        raise ImproperlyConfigured("TWEETSEARCH_URL must be like https://tweets.example.org")
    return url


def database(folder: Path) -> dict[str, Any]:
    default = "sqlite:///" + quote(str(folder / "tweetsearch.sqlite3"))
    url = os.environ.get("DATABASE_URL") or default
    try:
        config = dict(dj_database_url.parse(url, conn_max_age=300, conn_health_checks=True))
    except ValueError as error:
        raise ImproperlyConfigured(f"DATABASE_URL cannot be read: {error}") from error
    if config["ENGINE"] == "django.db.backends.sqlite3":
        return config | {"OPTIONS": {**SQLITE_OPTIONS}}
    if config["ENGINE"] != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must name a PostgreSQL or SQLite database.")
    return config
