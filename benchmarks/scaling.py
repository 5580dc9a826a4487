"""From raw text to 20 picks as the input grows, and the paper's full 5% summary.

    python -m benchmarks.scaling CORPUS...
    python -m benchmarks.scaling CORPUS... --counts 10000000 --methods coverage --no-batch

Each run has a process of its own, whose peak memory includes the tweets themselves.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import read_originals
from benchmarks.grow import grow
from benchmarks.timing import cpu_seconds, peak_megabytes, report
from summarizer import summarize


class Run(NamedTuple):
    picks: int
    seconds: float
    megabytes: float


def measure(corpus: list[Path], count: int, method: str, size: int | None) -> Run:
    tweets = list(grow(read_originals(corpus), count))
    summarize(["Load the word lists."])
    picks = []
    seconds = cpu_seconds(lambda: picks.extend(summarize(tweets, method, size).picks))
    return Run(len(picks), seconds, peak_megabytes())


def run(corpus: list[Path], count: int, method: str, size: int | None) -> Run:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        result = process.submit(measure, corpus, count, method, size).result()
    report(f"{method}: {result.picks:,} picks of {count:,}", result.seconds, "s")
    report("  peak memory", result.megabytes, "MB")
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", nargs="+", type=Path, help="v1.1 JSON Lines files or folders")
    parser.add_argument("--counts", nargs="+", type=int, default=[100_000, 1_000_000])
    parser.add_argument("--methods", nargs="+", default=["paper", "coverage"])
    parser.add_argument("--batch", action=argparse.BooleanOptionalAction, default=True)
    args = parser.parse_args()
    for method in args.methods:
        pages = [run(args.corpus, count, method, 20) for count in args.counts]
        if len(pages) > 1:
            growth = pages[-1].seconds / pages[0].seconds
            report("  growth in time", growth, "×", "at most 13 for ten times the tweets")
        if args.batch:
            batch = run(args.corpus, args.counts[-1], method, None)
            target = "at most 10" if method == "paper" else ""
            report("  full summary / first 20", batch.seconds / pages[-1].seconds, "×", target)


if __name__ == "__main__":
    main()
