"""What a store pays: packing each tweet at import, and ranking the matches for a page.

python -m benchmarks.ranking CORPUS...
"""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from benchmarks.corpus import read_originals
from benchmarks.grow import grow
from benchmarks.timing import cpu_seconds, report
from summarizer import METHODS, pack_all, rank

PICKS = 60


def explain(packed: Sequence[bytes], method: str) -> object:
    """The picks, with their groups, reasons and neighbours."""
    ranking = rank(packed, METHODS[method], PICKS)
    details = [(ranking.reasons(i), ranking.neighbours(p)) for i, p in enumerate(ranking.picks)]
    return ranking.groups, details


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", nargs="+", type=Path, help="v1.1 JSON Lines files or folders")
    tweets = list(grow(read_originals(parser.parse_args().corpus), 100_000))
    packed: list[bytes] = []
    seconds = cpu_seconds(lambda: packed.extend(pack_all(tweets)))
    report("pack_all, a tweet", seconds / len(tweets) * 1e6, "µs")
    report("packed size, a tweet", sum(map(len, packed)) / len(packed), "B")
    for count in 10_000, 100_000:
        for method in "paper", "coverage":
            seconds = cpu_seconds(partial(explain, packed[:count], method), repeats=5)
            report(f"{method}: {PICKS} explained picks of {count:,}", seconds * 1000, "ms")


if __name__ == "__main__":
    main()
