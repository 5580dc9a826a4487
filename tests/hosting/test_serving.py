import json
import signal
import socket
import sqlite3
import time
from contextlib import closing

import psutil
import pytest
from django.core.management import CommandError

from tests.hosting.conftest import QUICK_LEASE, write_tweets
from tests.installs import Install, get
from tests.services import eventually
from tweetsearch.hosting import server


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_new_install_has_the_demo_once(demo_install):
    install, first = demo_install, demo_install.serve()
    assert first.url.startswith("http://127.0.0.1:")
    assert (install.folder / "secret_key").stat().st_mode & 0o077 == 0
    assert b"Traceback" not in get(f"{first.url}/nowhere").read()
    (demo,) = json.load(get(f"{first.url}/api/collections"))
    assert demo["fictional"]
    assert b"Try the demo study" in get(first.url).read()
    assert demo["tweets"] == len(install.run("export").stdout.splitlines()) > 700


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_serve_leaves_no_process(demo_install, how):
    site = demo_install.serve()
    children = site.children()
    site.process.send_signal(how)
    assert site.process.wait(60) == (-how if how == signal.SIGKILL else 0)
    eventually(lambda: all(map(is_gone, children)))


@pytest.mark.parametrize("second", [signal.SIGINT, signal.SIGTERM])
def test_more_signals_do_not_interrupt_the_stopping(demo_install, second):
    site = demo_install.serve()
    children = site.children()
    site.process.send_signal(signal.SIGTERM)
    deadline = time.monotonic() + 60
    while site.process.poll() is None and time.monotonic() < deadline:
        site.process.send_signal(second)
        time.sleep(0.0005)
    assert site.process.poll() == 0
    eventually(lambda: all(map(is_gone, children)))


def test_a_python_that_lacks_the_names_of_socket_options_can_listen(monkeypatch):
    for name in "TCP_NOTSENT_LOWAT", "TCP_USER_TIMEOUT":
        monkeypatch.delattr(socket, name, raising=False)
    (listening,) = server.listen("127.0.0.1", 0)
    with listening:
        socket.create_connection(listening.getsockname()).close()


def test_killed_processes_are_restarted_and_the_import_resumes(first_served, tmp_path):
    with first_served.copy(tmp_path / "data", **QUICK_LEASE) as install:
        site = install.serve()
        doomed = site.children()
        load = install.start(
            "load", write_tweets(tmp_path / "s.jsonl", 12_000), "--queue", "--json"
        )
        with closing(sqlite3.connect(install.folder / "tweetsearch.sqlite3")) as database:
            started = "SELECT 1 FROM jobs_job WHERE state = 'running' AND done > 0 AND done < total"
            eventually(lambda: database.execute(started).fetchall())
            for child in doomed:
                child.kill()
            assert json.loads(load.communicate(timeout=120)[0])["added"] == 12_000
            assert database.execute("SELECT max(attempts) FROM jobs_job").fetchall() == [(2,)]
        assert get(f"{site.url}/health").status == 200


def test_a_port_out_of_range_is_refused(db, run):
    with pytest.raises(CommandError, match="0 to 65535"):
        run("serve", "--port", 99_999)


def test_a_port_in_use_is_named(demo_install):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = demo_install.run("serve", "--port", taken.getsockname()[1])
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
