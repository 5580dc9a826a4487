"""A folder of tiny files beside the same tweets in one file.

    python -m benchmarks.folders [--files 300]

Each `load` runs in a process of its own, on SQLite. The tweets are fictional.
"""

import argparse
import csv
import json
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.importing import ours
from benchmarks.timing import report

TWEETS_A_FILE = 3
COLUMNS = ("id", "text", "screen_name")


def row(number: int) -> tuple[str, str, str]:
    text = f"The ferry to pier {number} is {number % 40} minutes late again #storm"
    return str(900_000_000_000_000_001 + number), text, f"user{number % 50}"


def write_json(path: Path, numbers: Iterable[int]) -> None:
    with path.open("w") as file:
        for tweet_id, text, author in map(row, numbers):
            status = {"id_str": tweet_id, "text": text, "user": {"screen_name": author}}
            file.write(json.dumps(status) + "\n")


def write_csv(path: Path, numbers: Iterable[int]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *map(row, numbers)])


def compare(kind: str, write: Callable[[Path, Iterable[int]], None], files: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        numbers = range(files * TWEETS_A_FILE)
        write(whole := Path(scratch, f"whole.{kind}"), numbers)
        (folder := Path(scratch, "parts")).mkdir()
        for part in range(files):
            write(folder / f"{part}.{kind}", numbers[part::files])
        one, many = ours(whole), ours(folder)
    report(f"{kind}: one file", one.seconds, "s")
    report(f"{kind}: {files} files", many.seconds, "s")
    report(f"{kind}: times as long", many.seconds / one.seconds, "×", "at most 3")
    report(f"{kind}: times the CPU", many.cpu_seconds / one.cpu_seconds, "×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=300)
    files = parser.parse_args().files
    compare("jsonl", write_json, files)
    compare("csv", write_csv, files)


if __name__ == "__main__":
    main()
