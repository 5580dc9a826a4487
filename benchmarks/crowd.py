"""People search, expand and vote on loopback while an import runs: one, then 20, then 50."""

import html
import random
import re
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from benchmarks import installs
from benchmarks.timing import report
from tests.installs import Install
from tests.visitors import Visitor

CROWDS = (20, 50)
QUERIES = 200
PAUSE = 1.0
"""The mean time that a user takes between actions, in seconds."""


class Crowd:
    def __init__(self, url: str, words: list[str], seconds: float) -> None:
        self.url, self.words, self.deadline = url, words, time.monotonic() + seconds
        self.study, self.report = re.findall(r'href="(/join/.*?|.*?/report)"', Visitor().open(url))
        self.times: dict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []

    def visit(self, seed: int) -> None:
        rng, reader, rater = random.Random(seed), Visitor(), None
        while time.monotonic() < self.deadline:
            with self.timed("search", rng):
                reader.wait_for("up [0-9]", f"{self.url}/search?q={rng.choice(self.words)}")
            links = re.findall(r'class="expander" href="(.*?)"', reader.page)
            with self.timed("expand", rng):
                reader.open(self.url + html.unescape(rng.choice(links)))
            if not rater or 'name="answer"' not in rater.page:
                (rater := Visitor()).open(self.url + self.study)
                rater.submit(agree="")
            with self.timed("vote", rng):
                rater.submit(answer=rng.choice(["left", "right"]))

    @contextmanager
    def timed(self, action: str, rng: random.Random) -> Iterator[None]:
        time.sleep(rng.uniform(0, 2 * PAUSE))
        start = time.perf_counter()
        try:
            yield
        except OSError as error:
            self.errors.append(f"{action}: {error}")
        else:
            self.times[action].append(time.perf_counter() - start)

    def stored_votes(self) -> int:
        votes = Visitor().open(self.url + self.report.replace("report", "votes.csv"))
        return len(votes.splitlines()) - 1


@contextmanager
def importing(install: Install, flood: Path, collection: str) -> Iterator[None]:
    """Once the import is under way. It must outlast the measurement."""
    load = install.start("load", flood, "--collection", collection)
    time.sleep(5)
    yield
    if load.poll() is not None:
        sys.exit("The import ended first. Give a higher --count or fewer --seconds.")
    load.kill()


def one_reader(install: Install, url: str, flood: Path, words: list[str]) -> None:
    """The import fills another collection, so the matches stay the same. The index still grows."""

    def uncached(size: int) -> float:
        start = time.perf_counter()
        for word in words[:20]:
            Visitor().open(f"{url}/search?collection=Crowd&q={word}&size={size}")
        return (time.perf_counter() - start) / 20

    for warming in (10, 11):
        before = uncached(warming)
    with importing(install, flood, "Flood"):
        during = statistics.mean(map(uncached, (12, 13)))
    idle = (before + uncached(14)) / 2
    report("an uncached search when idle, before and after", idle * 1000, "ms")
    report("during an import / when idle", during / idle, "×", "at most 1.5")


def many(
    install: Install, url: str, flood: Path, words: list[str], users: int, seconds: float
) -> float:
    """The import fills the collection that they search. Return a vote's 95th percentile."""
    with importing(install, flood, "Crowd"), ThreadPoolExecutor(users) as threads:
        crowd = Crowd(url, words, seconds)
        list(threads.map(crowd.visit, range(users)))
    lost = len(crowd.times["vote"]) - crowd.stored_votes()
    print(
        f"\n{users} people: {len(crowd.errors)} errors, {lost} lost votes", *crowd.errors, sep="\n"
    )
    slow = {action: statistics.quantiles(times, n=20)[-1] for action, times in crowd.times.items()}
    for action, times in crowd.times.items():
        report(f"{action} ({len(times)} times), median", statistics.median(times) * 1000, "ms")
        report("  95th percentile", slow[action] * 1000, "ms")
    if crowd.errors or lost:
        sys.exit(1)
    return slow["vote"]


def main() -> None:
    parser = installs.arguments(__doc__, count=1_000_000)
    parser.add_argument("--seconds", type=float, default=30)
    args = parser.parse_args()
    flood = installs.grown_file(args.corpus, args.folder, args.count)
    shares = installs.word_shares(args.corpus)
    words = [quote(word) for word in sorted(shares, key=lambda word: -shares[word])[:QUERIES]]
    votes = []
    with installs.served(args.corpus, "Crowd") as (install, site):
        one_reader(install, site.url, flood, words)
    for users in CROWDS:
        with installs.served(args.corpus, "Crowd") as (install, site):
            votes.append(many(install, site.url, flood, words, users, args.seconds))
    report("a vote's 95th percentile, 50 people / 20", votes[1] / votes[0], "×", "at most 3")


if __name__ == "__main__":
    main()
