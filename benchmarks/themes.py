"""From raw text to a summary and its themes, as the input grows.

    python -m benchmarks.themes CORPUS...

Each run has a process of its own, whose peak memory includes the tweets themselves.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.corpus import read_originals
from benchmarks.grow import grow
from benchmarks.timing import cpu_seconds, peak_megabytes, report
from summarizer import summarize


def measure(corpus: list[Path], count: int) -> tuple[float, float]:
    _ = summarize(["Load the word lists."]).themes
    summary = summarize(grow(read_originals(corpus), count), size=20)
    return cpu_seconds(lambda: summary.themes), peak_megabytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", nargs="+", type=Path, help="v1.1 JSON Lines files or folders")
    parser.add_argument("--count", type=int, default=1_000_000)
    args = parser.parse_args()
    times = []
    for count in args.count // 10, args.count:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, megabytes = process.submit(measure, args.corpus, count).result()
        times.append(seconds)
        report(f"themes of {count:,}", seconds, "s")
        report("  peak memory, with the summary", megabytes, "MB", "at most 3,000")
    report("growth in time", times[1] / times[0], "×", "at most 13")


if __name__ == "__main__":
    main()
