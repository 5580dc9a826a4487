"""Back up and restore the whole database, with its studies, votes and users.

A backup is one SQLite file whichever database made it, so restoring also moves an install.
"""

import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler

from tweetsearch.corpus.models import CacheEntry, Collection

FILE = "backup"  # its database alias
ROWS_AT_ONCE = 50  # Some rows hold megabytes of an upload.
# A program that waits for its input to close, as it does however its parent ends.
CLEANER = """
import shutil, signal, sys
signal.signal(signal.SIGTERM, signal.SIG_IGN)
sys.stdin.read()
shutil.rmtree(sys.argv[1], ignore_errors=True)
"""


class BadBackup(Exception):
    pass


def back_up(path: Path) -> None:
    """Write the database as of one moment, without holding up anyone who uses it."""
    with _scratch_folder(path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)  # It holds password hashes.
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(draft)])
        else:
            with _attached(draft) as file, transaction.atomic():
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                _copy_all(DEFAULT_DB_ALIAS, file)
        draft.replace(path)


def restore(path: Path) -> None:
    """Replace the database, wholly or not at all. Collections may then need reanalysis."""
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as backup:
        _check(backup)
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            with connection.wrap_database_errors:
                backup.backup(connection.connection)
            _migrate(DEFAULT_DB_ALIAS)
        else:
            # An older backup is migrated first, and that must not change the file itself.
            with _scratch_folder(settings.DATA_DIR) as folder:
                copy = Path(folder, "copy")
                with closing(sqlite3.connect(copy)) as target:
                    backup.backup(target)
                with _attached(copy):
                    _copy_all(FILE, connections[DEFAULT_DB_ALIAS])
    CacheEntry.objects.all().delete()


@contextmanager
def _scratch_folder(parent: Path) -> Iterator[str]:
    """A folder that goes even if this process is killed. SQLite cannot write a nameless file."""
    folder = tempfile.mkdtemp(dir=parent, prefix=".backup-")
    command = [sys.executable, "-I", "-S", "-c", CLEANER, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True):
        yield folder


def _check(backup: sqlite3.Connection) -> None:
    try:
        (verdict,) = backup.execute("PRAGMA quick_check(1)").fetchone()
        applied = set(backup.execute("SELECT app, name FROM django_migrations"))
        backup.execute("SELECT id FROM corpus_collection LIMIT 1")
    except sqlite3.Error as error:
        raise BadBackup(f"It is not a whole TweetSearch backup: {error}.") from error
    if verdict != "ok":
        raise BadBackup(f"It is damaged: {verdict}")
    loader = MigrationLoader(None)
    squashed = {key for each in loader.replacements.values() for key in each.replaces}
    if applied - loader.disk_migrations.keys() - squashed:
        raise BadBackup("A newer version of TweetSearch made it. Upgrade, then restore.")


@contextmanager
def _attached(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file with today's tables, under the alias FILE."""
    config = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": str(path)}}
    connections[FILE] = SQLite(ConnectionHandler(config).settings[DEFAULT_DB_ALIAS], FILE)
    try:
        _migrate(FILE)
        yield connections[FILE]
    finally:
        connections[FILE].close()
        del connections[FILE]


def _migrate(alias: str) -> None:
    call_command("migrate", database=alias, verbosity=0, interactive=False, skip_checks=True)


def _copy_all(source: str, target: BaseDatabaseWrapper) -> None:
    every = apps.get_models(include_auto_created=True)
    models = [model for model in every if model._meta.managed and not model._meta.proxy]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            if model is not CacheEntry:
                _copy_rows(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        # The search index belongs to no model, and each database has its own kind.
        Collection.objects.using(target.alias).update(analysis="")


def _copy_rows(model: type[Model], source: str, target: BaseDatabaseWrapper) -> None:
    """Not `bulk_create`, which would give every automatic timestamp a new value."""
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})'
    stored = model._base_manager.using(source).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_ONCE)
    )
    with target.cursor() as cursor:
        while some := list(islice(rows, ROWS_AT_ONCE)):
            cursor.executemany(sql, some)
