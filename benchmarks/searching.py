"""Time the search pages, themes and exports against the ORM's plain fetch of the same matches."""

import gc
import statistics
import time
from collections.abc import Callable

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

    from tweetsearch.corpus.models import RECORD_COLUMNS, Collection
    from tweetsearch.search.searches import Search

    client = Client(SERVER_NAME="localhost")
    matches = Search(word, list(Collection.objects.all())).tweets()
    pick = client.get("/api/search", {"q": word}).json()["results"][0]["id"]

    def page(path: str, fragment: bool = False, **parameters: object) -> Callable[[], object]:
        def get() -> None:
            headers = {"HX-Request": "true"} if fragment else {}
            response = client.get(path, {"q": word, **parameters}, headers=headers)
            assert response.status_code == 200, response.status_code
            response.getvalue()

        return get

    work = {
        "values_list": lambda: list(matches.values_list("text", "retweets", "followers")),
        "uncached first page": page("/search"),
        "All results": page("/search", view="all"),
        "repeated search": page("/search"),
        "next page": page("/search", fragment=True, page=2),
        "show similar results": page("/search/similar", fragment=True, id=pick),
    }
    cached = list(work)[3:]
    work |= {
        # These two find the first page's pile in memory.
        "themes": page("/api/themes"),
        "side panel": page("/search/facets", fragment=True),
        # The exports hold all of each tweet, and find its theme cached.
        "whole rows": lambda: list(matches.values_list(*RECORD_COLUMNS)),
        "export as CSV": page("/search/matches.csv"),
        "export as JSON Lines": page("/search/matches.jsonl"),
    }
    seconds = medians(work, before=installs.forget_results)
    print(f"\n“{word}”: {matches.count():,} matches")
    for name, value in seconds.items():
        report(name, value * 1000, "ms")
    targets = [
        ("uncached first page", "values_list", 3),
        *((name, "All results", 2) for name in cached),
        ("export as CSV", "whole rows", 3),
        ("export as JSON Lines", "whole rows", 3),
    ]
    for name, base, most in targets:
        report(f"{name} / {base}", seconds[name] / seconds[base], "×", f"at most {most}")


def main() -> None:
    args = installs.arguments(__doc__, count=1_000_000).parse_args()
    installs.use_grown(args.corpus, args.folder, args.count)
    shares = installs.word_shares(args.corpus)
    for wanted in (0.01, 0.1):
        measure(min(shares, key=lambda word: abs(shares[word] - wanted)))


if __name__ == "__main__":
    main()
