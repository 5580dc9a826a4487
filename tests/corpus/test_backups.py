import json
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.installs import COMMAND, Install, get

POPULATE = """
from tests.samples import collect
from tests.study import studies
User.objects.create_user("robin", password="gannets").user_permissions.add(1)
tweets = studies.coast_tweets()
tweets[0].extra = {"Route": "North Isle"}
studies.vote(studies.launched(collect(tweets)), "sbts")
"""
SHOW = """
from django.core.management import call_command
call_command("search", "harbour", "--json")
call_command("search", 'col.route:"north isle"', "--json")
call_command("dumpdata", "--exclude", "corpus.CacheEntry")
"""
STALLED_BACKUP = """
from pathlib import Path
from tweetsearch.corpus.copying import backups
Path.replace = lambda *_: input("written\\n")
backups.back_up(Path({file!r}))
"""
# The search index is rebuilt, which counts as a change of the collection.
REBUILT = {"revision", "loading_until"}


def everything(install):
    printed = install.run("shell", "-v0", "-c", SHOW).stdout
    *searches, dump = map(json.loads, printed.split("\n", 2))
    rows = {(row["model"], row["pk"]): row["fields"] for row in dump}
    kept = {key: {n: v for n, v in row.items() if n not in REBUILT} for key, row in rows.items()}
    return kept, searches


@pytest.fixture(scope="module")
def saved(migrated, tmp_path_factory):
    """A backup made while the site ran, and what the install held."""
    folder = tmp_path_factory.mktemp("saved")
    with migrated.copy(folder / "data") as source:
        assert not source.run("shell", "-c", POPULATE).stderr
        site = source.serve()
        source.json("backup", folder / "backup")
        assert get(f"{site.url}/health").status == 200
        rows, searches = held = everything(source)
    assert sum(model == "study.vote" for model, _ in rows) == 4
    assert [found["matches"] for found in searches] == [12, 1]
    return folder / "backup", held


def test_a_backup_restores_whole_but_only_replaces_when_told(saved, install):
    backup, held = saved
    assert backup.stat().st_mode & 0o077 == 0
    install.run("load", "-", input="Something else in the harbour")
    assert "--replace" in install.run("restore", backup).stderr
    assert install.json("restore", backup, "--replace")["tweets"] == 32
    assert everything(install) == held


def test_an_install_moves_to_postgresql_and_back(saved, install, postgresql, tmp_path):
    backup, held = saved
    with Install(tmp_path, DATABASE_URL=postgresql.migrated_database()) as moved:
        moved.json("restore", backup)
        moved.json("backup", tmp_path / "back")
        assert everything(moved) == held
        # New rows must get keys that no restored row has.
        assert moved.run("load", "-", input="A new tweet").returncode == 0
    install.json("restore", tmp_path / "back")
    assert everything(install) == held


def test_a_bad_backup_is_refused_and_changes_nothing(saved, install, tmp_path):
    whole = saved[0].read_bytes()
    (tmp_path / "cut").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "newer").write_bytes(whole)
    with closing(sqlite3.connect(tmp_path / "newer")) as newer, newer:
        newer.execute("INSERT INTO django_migrations VALUES (999, 'corpus', '9999_later', '')")
    install.run("load", "-", input="Still here")
    for name, cause in (("cut", "not a whole"), ("newer", "newer version")):
        assert cause in install.run("restore", tmp_path / name, "--replace").stderr
    assert "Still here" in install.run("export").stdout


def test_a_killed_backup_leaves_nothing(install, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    script = STALLED_BACKUP.format(file=str(folder / "backup"))
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    command = [*COMMAND, "shell", "-v0", "-c", script]
    with subprocess.Popen(command, env=install.environment, **pipes) as backup:
        assert backup.stdout.readline() == b"written\n"
        assert list(folder.iterdir())
        backup.kill()
        backup.communicate(timeout=60)  # The output ends once the cleaner, too, has ended.
    assert not list(folder.iterdir())
