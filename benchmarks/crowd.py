"""Twenty people search, expand and vote on loopback while an import fills the same collection."""

import html
import os
import random
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from benchmarks import installs
from benchmarks.timing import report
from tests.installs import Install
from tests.visitors import Visitor

USERS = 20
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


def main() -> None:
    parser = installs.arguments(__doc__, count=1_000_000)
    parser.add_argument("--seconds", type=float, default=30)
    args = parser.parse_args()
    flood = installs.grown_file(args.corpus, args.folder, args.count)
    shares = installs.word_shares(args.corpus)
    words = sorted(shares, key=lambda word: -shares[word])[:QUERIES]
    database = {name: os.environ[name] for name in ["DATABASE_URL"] if name in os.environ}

    with tempfile.TemporaryDirectory() as folder, Install(Path(folder), **database) as install:
        url = install.serve().url
        install.json("load", *args.corpus, "--collection", "Crowd")
        importing = install.start("load", flood, "--collection", "Crowd")
        crowd = Crowd(url, words, args.seconds)
        with ThreadPoolExecutor(USERS) as users:
            list(users.map(crowd.visit, range(USERS)))
        if importing.poll() is not None:
            sys.exit("The import ended first. Give a higher --count or fewer --seconds.")
        lost = len(crowd.times["vote"]) - crowd.stored_votes()

    for action, times in crowd.times.items():
        report(f"{action} ({len(times)} times), median", statistics.median(times) * 1000, "ms")
        report("  95th percentile", statistics.quantiles(times, n=20)[-1] * 1000, "ms")
    print(*crowd.errors, f"{len(crowd.errors)} errors, {lost} lost votes", sep="\n")
    sys.exit(bool(crowd.errors or lost))


if __name__ == "__main__":
    main()
