"""Time a study's whole report page against fetching its votes as model objects.

    python -m benchmarks.report [--raters 20] [--queries 200]

The votes are simulated, in a test database that is thrown away.
"""

import argparse
import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

# ruff: noqa: E402 - models can be imported only once Django is set up.
from django.contrib.auth.models import User
from django.test import Client
from django.test.utils import setup_databases, teardown_databases

from benchmarks.timing import cpu_seconds, report
from tests.study.simulation import simulated_study
from tweetsearch.study.models import Vote

REPEATS = 7


def measure(raters: int, queries: int) -> None:
    study = simulated_study(raters, queries)
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.create_user("researcher", is_staff=True))
    if (status := client.get(study.report_url).status_code) != 200:
        raise SystemExit(f"The report answered with status {status}.")

    fetch = cpu_seconds(lambda: list(Vote.objects.filter(pair__study=study)), REPEATS)
    page = cpu_seconds(lambda: client.get(study.report_url), REPEATS)
    report(f"Fetching {raters * queries:,} votes as model objects", fetch * 1000, "ms")
    report(f"The report of {raters} raters and {queries} queries", page * 1000, "ms")
    report("Report / fetch", page / fetch, "×", "at most 10 for 20 raters and 200 queries")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--raters", type=int, default=20)
    parser.add_argument("--queries", type=int, default=200)
    arguments = parser.parse_args()
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    try:
        measure(arguments.raters, arguments.queries)
    finally:
        teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    main()
