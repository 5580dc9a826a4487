"""Workers, Redis and PostgreSQL die. Each job still finishes once, with nothing lost or doubled."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from celery import Celery

from tests.hosting.conftest import write_tweets
from tests.installs import get
from tests.services import eventually
from tweetsearch.jobs.tasks import THREADS_PER_LANE

TWEETS = 12_000
MID_IMPORT = "state = 'running' AND done > 0 AND done < total"


@pytest.fixture
def queue_import(cluster, tmp_path):
    path = write_tweets(tmp_path / "storm.jsonl", TWEETS)
    return lambda: cluster.main.start("load", path, "--queue", "--json")


def deliver(cluster, job, times):
    with Celery(broker=cluster.redis.url, set_as_current=False) as sender:
        for _ in range(times):
            sender.send_task("tweetsearch.jobs.tasks.run_job", [str(job.id)])


def assert_loaded_once(cluster, load):
    job = cluster.wait_for("finished_at IS NOT NULL")
    assert job.state == "done"
    assert cluster.sql("SELECT count(*), count(DISTINCT external_id) AS ids FROM corpus_tweet") == [
        (TWEETS, TWEETS)
    ]
    receipt = json.loads(load.communicate(timeout=60)[0])
    assert (receipt["read"], receipt["added"]) == (TWEETS, TWEETS)
    return job


def test_a_worker_killed_mid_import(cluster, queue_import):
    doomed, load = cluster.worker(), queue_import()
    cluster.wait_for(MID_IMPORT)
    doomed.kill()
    cluster.worker()
    assert assert_loaded_once(cluster, load).attempts == 2


def test_a_worker_killed_mid_summary(cluster, tmp_path):
    cluster.main.json("load", write_tweets(tmp_path / "storm.jsonl", 500))
    site = cluster.machine(TWEETSEARCH_INLINE_MATCHES="100").serve()
    with psycopg.connect(cluster.database_url) as holding:
        holding.execute("LOCK corpus_cacheentry IN EXCLUSIVE MODE")  # It cannot finish meanwhile.
        doomed = cluster.worker()
        assert get(f"{site.url}/search?q=storm").status == 202
        cluster.wait_for("lane = 'interactive' AND done > 0")
        doomed.kill()
        doomed.wait()
    cluster.worker()
    assert json.load(get(f"{site.url}/api/search?q=storm"))["matches"] == 500  # The API waits.
    assert cluster.wait_for("lane = 'interactive' AND state = 'done'").attempts == 2


def test_redis_restarted_and_emptied(cluster, queue_import):
    load = queue_import()
    eventually(lambda: cluster.redis.client.llen("celery"))
    cluster.redis.crash()
    cluster.worker()
    cluster.redis.start()
    assert assert_loaded_once(cluster, load).attempts == 1


def test_redis_down_when_a_job_is_queued_for_a_running_worker(cluster, queue_import):
    cluster.worker()
    eventually(lambda: any(c["cmd"] == "brpop" for c in cluster.redis.client.client_list()))
    cluster.redis.crash()
    load = queue_import()
    cluster.wait_for("state = 'queued'")
    cluster.redis.start()
    assert assert_loaded_once(cluster, load).attempts == 1


def test_redis_that_does_not_answer_holds_up_no_request(cluster, tmp_path):
    cluster.main.json("load", write_tweets(tmp_path / "storm.jsonl", 500))
    site = cluster.machine(TWEETSEARCH_INLINE_MATCHES="100").serve()
    cluster.worker()
    eventually(lambda: any(c["cmd"] == "brpop" for c in cluster.redis.client.client_list()))
    cluster.redis.process.send_signal(signal.SIGSTOP)
    assert get(f"{site.url}/search?q=storm").status == 202
    assert [job.state for job in cluster.jobs("lane = 'interactive'")] == ["queued"]
    cluster.redis.process.send_signal(signal.SIGCONT)
    assert json.load(get(f"{site.url}/api/search?q=storm"))["matches"] == 500


def test_a_task_delivered_many_times_to_two_workers(cluster, queue_import):
    load = queue_import()
    deliver(cluster, cluster.wait_for("state = 'queued'"), times=4)
    assert (
        json.loads(cluster.redis.client.lindex("celery", 0))["content-type"] == "application/json"
    )
    cluster.worker(), cluster.worker()
    assert assert_loaded_once(cluster, load).attempts == 1
    eventually(lambda: cluster.redis.client.llen("celery") == 0)


def test_a_job_in_a_long_transaction_holds_up_no_other(cluster, queue_import, tmp_path):
    queue_import()
    busy = cluster.wait_for("state = 'queued'")
    cluster.sql("UPDATE jobs_job SET attempts = 1, lease_until = now() RETURNING id")
    with psycopg.connect(cluster.database_url) as holding:
        holding.execute("UPDATE jobs_job SET done = 1")
        deliver(cluster, busy, times=THREADS_PER_LANE)
        cluster.worker()
        other = write_tweets(tmp_path / "other.jsonl", 10)
        cluster.main.start("load", other, "--queue")
        assert cluster.wait_for("state = 'done'").id != busy.id


def test_postgresql_restarted_mid_import(cluster, queue_import):
    cluster.main.json("load", write_tweets(cluster.folder / "one.jsonl", 1, first=TWEETS))
    site = cluster.machine().serve()
    cluster.worker()
    queue_import()
    cluster.wait_for(MID_IMPORT)
    cluster.postgresql.crash()
    try:
        assert get(f"{site.url}/health").status == 503
    finally:
        cluster.postgresql.start()
    assert cluster.wait_for("attempts > 1 AND finished_at IS NOT NULL").state == "done"
    assert json.load(get(f"{site.url}/api/search?collection=storm"))["matches"] == TWEETS
    assert cluster.sql("SELECT max((outcome->>'added')::int) FROM imports_import") == [(TWEETS,)]
    assert get(f"{site.url}/health").status == 200


def test_the_site_is_healthy_as_soon_as_postgresql_is_back(cluster):
    site = cluster.machine(TWEETSEARCH_PROCESSES="1").serve()
    with ThreadPoolExecutor(8) as visitors, psycopg.connect(cluster.database_url) as holding:
        holding.execute("LOCK TABLE jobs_job")  # Each request then needs a connection of its own.
        answers = [visitors.submit(get, f"{site.url}/health") for _ in range(8)]
        eventually(lambda: len(cluster.sql("SELECT pid FROM pg_locks WHERE NOT granted")) >= 8)
    assert {answer.result().status for answer in answers} == {200}
    cluster.postgresql.crash()
    cluster.postgresql.start()
    assert get(f"{site.url}/health").status == 200
