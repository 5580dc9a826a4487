"""Real processes, killed or out of room."""

import json
import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest
from django.core.management import CommandError

from tests.imports.files import counts, run, run_json, status, write
from tests.samples import run_jobs
from tests.services import eventually
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.corpus.storing import store
from tweetsearch.imports import batching, changes, lifecycle, loading
from tweetsearch.imports.files import InputFile
from tweetsearch.imports.formats import ReadOptions
from tweetsearch.imports.models import Import
from tweetsearch.jobs.models import Job

COUNT = 1_500
RECEIPT = counts(added=COUNT, merged=1, rejected=1)
IN_SMALL_BATCHES = """
import django
django.setup()
from tweetsearch import cli
from tweetsearch.imports import batching
batching.BATCH_SIZE = 15
cli.main()
"""


@pytest.fixture(scope="module")
def large_file(tmp_path_factory):
    statuses = (status(n, padding="x" * 3_000) for n in range(COUNT))
    path = tmp_path_factory.mktemp("files") / "storm.jsonl"
    write(path, [status(7, retweet_count=5), "oops\n", *statuses])
    assert path.stat().st_size > loading.LARGE_FILE
    return path


@pytest.fixture(scope="module")
def clean_export(migrated, large_file, tmp_path_factory):
    with migrated.copy(tmp_path_factory.mktemp("clean")) as clean:
        assert clean.json("load", large_file) == RECEIPT
        return clean.run("export").stdout


def query(install, sql):
    address = f"file:{install.folder}/tweetsearch.sqlite3?mode=rw"
    with closing(sqlite3.connect(address, uri=True)) as database:
        return database.execute(sql).fetchone()[0]


def stored(install):
    return query(install, "SELECT count(*) FROM corpus_tweet")


def start_loading(install, path, **options):
    """A hundred batches leave time to step in, without a file that is slow to load."""
    command = [sys.executable, "-c", IN_SMALL_BATCHES, "load", path, "--json"]
    environment = install.environment | {"DJANGO_SETTINGS_MODULE": "tweetsearch.settings"}
    install.processes.append(
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, **options)
    )
    return install.processes[-1]


def stop_midway(install, path, how):
    before = stored(install)
    process = start_loading(install, path)
    eventually(lambda: stored(install) > before, ignoring=sqlite3.OperationalError)
    children = psutil.Process(process.pid).children()
    process.send_signal(how)
    process.wait()
    assert stored(install) < COUNT
    eventually(lambda: not any(map(is_alive, children)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_stopped_load_continues_at_once(migrated, tmp_path, large_file, clean_export):
    # With so long a lease, a load that waited for it to run out would never end.
    with migrated.copy(tmp_path, TWEETSEARCH_JOB_LEASE="3600") as install:
        stop_midway(install, large_file, signal.SIGKILL)
        stop_midway(install, large_file, signal.SIGINT)
        assert query(install, "SELECT count(*) FROM jobs_job WHERE finished_at IS NULL") == 0
        assert install.json("load", large_file) == RECEIPT
        assert install.run("export").stdout == clean_export


def test_two_loads_of_one_file_both_succeed_and_one_adds(install, large_file, clean_export):
    loads = [start_loading(install, large_file) for _ in range(2)]
    reports = [json.loads(process.stdout.read()) for process in loads]
    assert [process.wait() for process in loads] == [0, 0]
    assert sorted(reports, key=lambda report: report["added"]) == [
        counts(merged=COUNT + 1, rejected=1),
        RECEIPT,
    ]
    assert query(install, "SELECT count(*) FROM imports_import") == 1
    assert install.run("export").stdout == clean_export


def test_a_disk_that_refuses_writes(install, large_file, clean_export):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3 * 2**20, 3 * 2**20))

    process = start_loading(install, large_file, preexec_fn=limit_files, stderr=subprocess.PIPE)
    printed = process.stderr.read()
    assert process.wait() == 1
    assert "disk" in printed
    assert "Traceback" not in printed
    assert query(install, "PRAGMA integrity_check") == "ok"
    assert 0 < stored(install) < COUNT
    assert install.json("load", large_file) == RECEIPT
    assert install.run("export").stdout == clean_export


@pytest.mark.django_db
def test_a_failed_batch_leaves_no_trace(tmp_path, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_SIZE", 2)
    path = write(tmp_path / "a.jsonl", map(status, range(5)))
    save = store.save

    def save_then_fail(load, batch):
        tally = save(load, batch)
        if Tweet.objects.count() > 2:
            raise OSError(28, "No space left")
        return tally

    with monkeypatch.context() as patched:
        patched.setattr(store, "save", save_then_fail)
        with pytest.raises(CommandError, match=r"No space left.* first 2 records are in"):
            run("load", path)
    assert Tweet.objects.count() == 2
    assert run_json("load", path) == counts(added=5)


@pytest.mark.django_db
def test_a_worker_does_not_continue_with_a_changed_file(tmp_path):
    path = write(tmp_path / "a.jsonl", [status(1)])
    source = lifecycle.draft("Coast", [InputFile(path.name, path)], ReadOptions())
    source.save()
    Job.objects.filter(pk=lifecycle.submit(source, [path]).pk).update(attempts=1)
    write(path, [status(2)])
    run_jobs()
    assert "has changed" in Import.objects.get().error
    assert not Tweet.objects.exists()


@pytest.mark.django_db
def test_the_collection_is_deleted_between_batches(tmp_path, monkeypatch):
    def delete_midway(items):
        yield [next(items)]
        changes.delete_collection(Collection.objects.get())
        yield list(items)

    monkeypatch.setattr(loading, "batched", delete_midway)
    with pytest.raises(CommandError, match="deleted meanwhile"):
        run("load", write(tmp_path / "a.jsonl", map(status, range(3))))
    assert not Tweet.objects.exists()
