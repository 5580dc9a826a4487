"""Use the product as people do: through its command, in processes of their own."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

import psutil

from tweetsearch.environment import cores

COMMAND = [sys.executable, "-m", "tweetsearch"]
PASSWORD = "gannets-over-kelmouth"
WITHHELD = {
    "DATABASE_URL",
    "DJANGO_ALLOW_ASYNC_UNSAFE",
    "DJANGO_SETTINGS_MODULE",
    "PYTHONDONTWRITEBYTECODE",  # Each process would compile the whole project again.
}


def get(address, **parameters):
    """The response, whatever its status."""
    try:
        return urlopen(f"{address}?{urlencode(parameters)}" if parameters else address, timeout=60)
    except HTTPError as response:
        return response


@dataclass
class Site:
    process: subprocess.Popen
    url: str
    setup_link: str | None
    processes: int

    def children(self):
        """The web processes, of which each core has one by default, and the embedded worker."""
        server = psutil.Process(self.process.pid)
        while len(server.children()) <= self.processes:
            assert self.process.poll() is None
            time.sleep(0.02)
        return server.children()

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    def create_admin(self, page):
        """Follow the one-time link, which leaves the browser signed in."""
        page.goto(self.setup_link)
        page.fill("[name=username]", "admin")
        page.fill("[name=password1]", PASSWORD)
        page.fill("[name=password2]", PASSWORD)
        page.get_by_role("button", name="Create the admin").click()


class Install:
    """A data folder on SQLite with the embedded worker, unless `environment` says otherwise."""

    command = COMMAND

    def __init__(self, folder, **environment):
        self.folder = folder
        inherited = {name: value for name, value in os.environ.items() if name not in WITHHELD}
        self.environment = inherited | {"TWEETSEARCH_DATA_DIR": str(folder)} | environment
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.kill()
            process.communicate()

    def copy(self, folder, **environment):
        """Another install with the same data, far sooner than by making that again."""
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        return Install(folder, **environment)

    def run(self, *arguments, **options):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, timeout=300, **options
        )

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def start(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        process = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE)
        self.processes.append(process)
        return process

    def serve(self):
        process = self.start("serve", "--port", "0")
        printed = process.stdout.read1().decode()
        assert printed, "serve ended without printing its address"
        address, *setup_link = re.findall(r"https?://\S+", printed)
        processes = int(self.environment.get("TWEETSEARCH_PROCESSES", cores()))
        return Site(process, address.rstrip("/"), next(iter(setup_link), None), processes)
