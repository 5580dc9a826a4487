"""DATABASE_URL and CELERY_BROKER_URL are all that several machines need."""

import json

import psycopg
import pytest
from django.conf import settings

from tests.hosting.conftest import write_tweets
from tests.installs import get
from tests.services import eventually
from tweetsearch.jobs.tasks import THREADS_PER_LANE

QUERIES = [
    "",
    "storm",
    '"kel tunnel" -flooded',
    "(#stormhesper OR walrus*) -filter:retweets min_retweets:1",
    "don't OR 🌊 OR from:KelPolice OR url:kelmouthecho",
    "lang:ja OR (since:2024-03-15 -lang:en)",
]


def test_the_files_of_one_import_spread_across_workers(cluster, tmp_path):
    files = THREADS_PER_LANE + 1
    (folder := tmp_path / "files").mkdir()
    for number in range(files):
        write_tweets(folder / f"{number}.jsonl", 100, first=100 * number)
    with psycopg.connect(cluster.database_url) as holding:
        holding.execute("LOCK corpus_tweet IN EXCLUSIVE MODE")  # None can finish meanwhile.
        load = cluster.main.start("load", folder, "--queue", "--json")
        eventually(lambda: len(cluster.jobs()) == files)
        cluster.worker()
        cluster.wait_for("lease_until < now()")  # Its own transaction holds up its heartbeat.
        cluster.worker()
        eventually(lambda: len(cluster.jobs("state = 'running'")) == files)
    assert json.loads(load.communicate(timeout=120)[0])["added"] == 100 * files
    assert [job.attempts for job in cluster.jobs()] == [1] * files


def test_web_processes_share_the_cache(cluster, tmp_path):
    cluster.main.json("load", write_tweets(tmp_path / "storm.jsonl", 200))
    one, other = (f"{cluster.machine().serve().url}/api/search?q=storm" for _ in range(2))
    answer = json.load(get(one))
    cluster.sql("UPDATE corpus_tweet SET features = '' RETURNING id")  # None can be computed now.
    assert json.load(get(other)) == answer


@pytest.mark.parametrize("data", ["demo", "real"])
def test_both_databases_give_the_same_answers(cluster, install, data, request):
    if data == "demo":
        path, queries = settings.ASSETS_DIR / "fixtures" / "demo.jsonl", QUERIES
    else:
        path = request.getfixturevalue("shared_data") / "corpora" / "tsix-nobel.jsonl.gz"
        queries = ["nobel", '"bob dylan" -literature', "#nobelprize -lang:en"]
    sites = []
    for machine in (install, cluster.main):
        machine.json("load", path)
        sites.append(machine.serve())
    for query in queries:
        for route in ("api/search", "search/matches.txt", "api/facets"):
            sqlite, postgresql = (get(f"{s.url}/{route}", q=query).read() for s in sites)
            assert sqlite == postgresql != b"", (query, route)
