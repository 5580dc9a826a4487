import json
import signal
import socket
import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.hosting.conftest import QUICK_LEASE, write_tweets
from tests.installs import Install, get
from tests.services import eventually


def embedded_worker(site, other_than=None):
    server = psutil.Process(site.process.pid)
    return eventually(lambda: [child for child in server.children() if child != other_than])[0]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_new_install_has_the_demo_once(install):
    first = install.serve()
    assert first.url.startswith("http://127.0.0.1:")
    assert (install.folder / "secret_key").stat().st_mode & 0o077 == 0
    assert b"Traceback" not in get(f"{first.url}/nowhere").read()
    (demo,) = json.load(get(f"{install.serve().url}/api/collections"))
    assert demo["fictional"]
    assert b"Try the demo study" in get(first.url).read()
    assert demo["tweets"] == len(install.run("export").stdout.splitlines()) > 700


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_serve_leaves_no_process(demo_install, how):
    site = demo_install.serve()
    worker = embedded_worker(site)
    site.process.send_signal(how)
    assert site.process.wait(60) == (-how if how == signal.SIGKILL else 0)
    eventually(lambda: is_gone(worker))


def test_the_embedded_worker_is_restarted_and_resumes_its_import(tmp_path):
    with Install(tmp_path / "data", **QUICK_LEASE) as install:
        site = install.serve()
        doomed = embedded_worker(site)
        load = install.start(
            "load", write_tweets(tmp_path / "s.jsonl", 20_000), "--queue", "--json"
        )
        with closing(sqlite3.connect(install.folder / "tweetsearch.sqlite3")) as database:
            started = "SELECT 1 FROM jobs_job WHERE state = 'running' AND done > 0 AND done < total"
            eventually(lambda: database.execute(started).fetchall())
            doomed.kill()
            assert json.loads(load.communicate(timeout=120)[0])["added"] == 20_000
            assert database.execute("SELECT max(attempts) FROM jobs_job").fetchall() == [(2,)]
        assert embedded_worker(site, other_than=doomed).is_running()


def test_a_port_out_of_range_is_refused(install):
    assert "0 to 65535" in install.run("serve", "--port", 99_999).stderr


def test_a_port_in_use_is_named(install):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = install.run("serve", "--port", taken.getsockname()[1])
    assert done.returncode == 1
    assert "already in use" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"DATABASE_URL": "mysql://localhost/tweets"}, "PostgreSQL or SQLite"),
        ({"DATABASE_URL": "tweets"}, "DATABASE_URL cannot be read"),
        ({"DATABASE_URL": "postgres://%2Fno%2Fsuch%2Ffolder/tweets"}, "The database failed"),
        ({"TWEETSEARCH_DATA_DIR": "/dev/null/data"}, "data folder"),
        ({"TWEETSEARCH_JOB_LEASE": "soon"}, "TWEETSEARCH_JOB_LEASE must be"),
        ({"TWEETSEARCH_URL": "tweets.example"}, "TWEETSEARCH_URL must be"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, environment, cause):
    done = Install(tmp_path, **environment).run("export")
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
