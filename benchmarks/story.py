"""Time the story of stored matches against their summary, and against that of a tenth of them."""

import os
from collections.abc import Callable
from datetime import timedelta

from benchmarks import installs
from benchmarks.grow import START
from benchmarks.searching import medians
from benchmarks.timing import report


def measure(count: int) -> None:
    from django.test import Client

    client = Client(SERVER_NAME="localhost")

    def uncached(route: str, matches: int) -> Callable[[], None]:
        query = f"until:{START + timedelta(seconds=matches):%Y-%m-%dT%H:%M:%S}"

        def get() -> None:
            assert client.get(route, {"q": query}).json()["matches"] == matches

        return get

    work = {
        "summary": uncached("/api/search", count),
        "story": uncached("/api/story", count),
        "story of a tenth": uncached("/api/story", count // 10),
    }
    seconds = medians(work, before=installs.forget_results)
    print(f"{count:,} matches")
    for name, value in seconds.items():
        report(name, value, "s")
    report("story / summary", seconds["story"] / seconds["summary"], "×", "at most 3")
    growth = seconds["story"] / seconds["story of a tenth"]
    report("story / story of a tenth", growth, "×", "at most 13")


def main() -> None:
    args = installs.arguments(__doc__, count=1_000_000).parse_args()
    os.environ["TWEETSEARCH_INLINE_MATCHES"] = str(args.count)  # There is no worker.
    installs.use_grown(args.corpus, args.folder, args.count)
    measure(args.count // 10)


if __name__ == "__main__":
    main()
