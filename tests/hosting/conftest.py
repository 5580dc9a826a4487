import json
import random
from contextlib import ExitStack

import psycopg
import pytest
from psycopg.rows import namedtuple_row

from tests.installs import Install
from tests.services import Redis, eventually

QUICK_LEASE = {"TWEETSEARCH_JOB_LEASE": "3"}


def write_tweets(path, count, first=0):
    """A file of fictional tweets, all with the word "storm"."""
    rng = random.Random(first)
    with path.open("w") as file:
        for number in range(first, first + count):
            text = "storm " + " ".join(f"w{int(rng.paretovariate(0.4))}" for _ in range(8))
            tweet = {"id": f"t{number}", "text": text, "author": f"a{number % 500}"}
            print(json.dumps(tweet | {"retweet_of": None}), file=file)
    return path


class Cluster:
    """Machines, each with a data folder of its own, that share only PostgreSQL and Redis."""

    def __init__(self, postgresql, redis, folder, cleanup):
        self.postgresql, self.redis, self.folder, self.cleanup = postgresql, redis, folder, cleanup
        self.database_url, self.machines = postgresql.migrated_database(), 0
        self.main = self.machine()

    def machine(self, **environment):
        self.machines += 1
        shared = {"DATABASE_URL": self.database_url, "CELERY_BROKER_URL": self.redis.url}
        folder = self.folder / f"machine{self.machines}"
        return self.cleanup.enter_context(Install(folder, **shared | QUICK_LEASE | environment))

    def worker(self):
        return self.machine().start("worker")

    def sql(self, query):
        with psycopg.connect(self.database_url, row_factory=namedtuple_row) as connection:
            return connection.execute(query).fetchall()

    def jobs(self, where="true"):
        return self.sql(f"SELECT * FROM jobs_job WHERE {where} ORDER BY created_at")

    def wait_for(self, where):
        return eventually(lambda: self.jobs(where))[0]


@pytest.fixture
def cluster(postgresql, tmp_path):
    with Redis() as redis, ExitStack() as cleanup:
        yield Cluster(postgresql, redis, tmp_path, cleanup)
