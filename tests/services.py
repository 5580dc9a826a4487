"""Real servers on loopback, which tests may stop and start."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from functools import cached_property
from pathlib import Path

import psycopg
import pytest
import redis

from tests.installs import Install


def program(name, *folders):
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, ignoring=(), seconds=120):
    """The first true value of `check()`."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := check():
                return value
        except ignoring:
            pass
        time.sleep(0.02)
    pytest.fail(f"Gave up waiting after {seconds} seconds")


class PostgreSQL:
    def __init__(self):
        self.pg_ctl = program("pg_ctl", *Path("/usr/lib/postgresql").glob("*/bin"))
        self.folder, self.port, self.databases = tempfile.mkdtemp(), free_port(), 0
        self.user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self.control("init", "-o", "--username=test --auth=trust --encoding=UTF8 --no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync=off"
        self.control("start", "-l", "server.log", "-o", options)

    def crash(self):
        self.control("stop", "--mode=immediate")

    def new_database(self, template="template1"):
        self.databases += 1
        address = f"postgres://test@127.0.0.1:{self.port}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE site{self.databases} TEMPLATE {template}")
        return f"{address}/site{self.databases}"

    def migrated_database(self):
        return self.new_database(self._migrated)

    @cached_property
    def _migrated(self):
        url = self.new_database()
        with tempfile.TemporaryDirectory() as folder:
            Install(folder, DATABASE_URL=url).json("collections")
        return url.rpartition("/")[2]

    def control(self, *arguments):
        command = [self.pg_ctl, "--silent", "-D", self.folder, *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True)


class Redis:
    """It saves nothing, so it always starts empty."""

    def __init__(self):
        self.path, self.port = program("redis-server"), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.crash()

    def start(self):
        command = [self.path, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        eventually(self.client.ping, ignoring=redis.ConnectionError)

    def crash(self):
        self.process.kill()
        self.process.wait()
