"""What one careless visitor costs another, against one `serve` on Linux's loopback."""

import itertools
import resource
import socket
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from benchmarks import installs
from benchmarks.timing import report
from tests.installs import Site

CARELESS, OTHER = "127.0.0.2", "127.0.0.3"
sizes = itertools.count(1)  # Each size is a search of its own, so none is cached.


def status(site: Site, visitor: str, path: str) -> int:
    address = urlsplit(site.url).netloc
    with closing(HTTPConnection(address, timeout=120, source_address=(visitor, 0))) as connection:
        connection.request("GET", path)
        (response := connection.getresponse()).read()
        return response.status


def measure(site: Site, situation: str) -> None:
    """Another visitor's uncached searches of the demo, and the memory of all the processes."""
    times, statuses = [], Counter[int]()
    for _ in range(15):
        start = time.perf_counter()
        statuses[status(site, OTHER, f"/search?collection=Demo&q=storm&size={next(sizes)}")] += 1
        times.append(time.perf_counter() - start)
    print(f"\n{situation}: the other visitor got {dict(statuses)}")
    report("their search, median", statistics.median(times) * 1000, "ms")
    report("memory", sum(child.memory_full_info().pss for child in site.children()) / 1e6, "MB")


@contextmanager
def connections(site: Site, count: int, sending: str = "") -> Iterator[None]:
    """They read nothing."""
    address = "127.0.0.1", urlsplit(site.url).port
    with ExitStack() as clients:
        for _ in range(count):
            client = socket.create_connection(address, source_address=(CARELESS, 0))
            clients.enter_context(client).sendall(sending.encode())
        time.sleep(10 if sending else 1)
        yield


def main() -> None:
    args = installs.arguments(__doc__, count=200_000).parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    tweets = installs.grown_file(args.corpus, args.folder, args.count)
    with installs.served([tweets], "Large") as (_, site):
        measure(site, "Alone")
        with connections(site, 1000):
            measure(site, "1,000 idle connections")
        with connections(site, 50, "GET /search/matches.csv HTTP/1.1\r\nHost: localhost\r\n\r\n"):
            measure(site, "50 stalled downloads")
        with ThreadPoolExecutor(100) as threads:
            paths = [f"/search?collection=Large&q=-absent{number}" for number in range(100)]
            answers = threads.map(lambda path: status(site, CARELESS, path), paths)
            measure(site, "100 different searches of every tweet")
        print(f"The careless visitor got {dict(Counter(answers))}")


if __name__ == "__main__":
    main()
