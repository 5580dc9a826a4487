"""Time the search pages against the ORM's plain fetch of the same matches."""

import gc
import statistics
import time
from collections.abc import Callable

import django

from benchmarks import installs
from benchmarks.timing import report

REPEATS = 9


def medians(
    work: dict[str, Callable[[], object]], before: Callable[[], object]
) -> dict[str, float]:
    """Clock seconds, since a database server works in another process. The runs take turns."""
    times: dict[str, list[float]] = {name: [] for name in work}
    for _ in range(REPEATS):
        before()
        for name, run in work.items():
            gc.collect()
            start = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def measure(word: str) -> None:
    from django.test import Client

    from tweetsearch.corpus.models import CacheEntry, Collection
    from tweetsearch.search.searches import Search

    client = Client(SERVER_NAME="localhost")
    matches = Search(word, list(Collection.objects.all())).tweets()
    pick = client.get("/api/search", {"q": word}).json()["results"][0]["id"]

    def page(path: str, fragment: bool = False, **parameters: object) -> Callable[[], object]:
        def get() -> None:
            headers = {"HX-Request": "true"} if fragment else {}
            response = client.get(path, {"q": word, **parameters}, headers=headers)
            assert response.status_code == 200, response.status_code

        return get

    work = {
        "values_list": lambda: list(matches.values_list("text", "retweets", "followers")),
        "uncached first page": page("/search"),
        "All results": page("/search", view="all"),
        "repeated search": page("/search"),
        "next page": page("/search", fragment=True, page=2),
        "show similar results": page("/search/similar", fragment=True, id=pick),
    }
    seconds = medians(work, before=CacheEntry.objects.all().delete)
    print(f"\n“{word}”: {matches.count():,} matches")
    for name, value in seconds.items():
        report(name, value * 1000, "ms")
    ratio = seconds["uncached first page"] / seconds["values_list"]
    report("uncached first page / values_list", ratio, "×", "at most 4")
    for name in list(work)[3:]:
        report(f"{name} / All results", seconds[name] / seconds["All results"], "×", "at most 2")


def main() -> None:
    args = installs.arguments(__doc__, count=1_000_000).parse_args()
    installs.use_folder(args.folder)
    django.setup()
    from django.core.management import call_command

    from tweetsearch import commands
    from tweetsearch.corpus.models import Collection

    commands.migrate()
    if not Collection.objects.filter(size=args.count).exists():
        call_command("load", str(installs.grown_file(args.corpus, args.folder, args.count)))
    call_command("reindex", outdated=True)
    shares = installs.word_shares(args.corpus)
    for wanted in (0.01, 0.1):
        measure(min(shares, key=lambda word: abs(shares[word] - wanted)))


if __name__ == "__main__":
    main()
