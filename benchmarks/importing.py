"""Importing beside sqlite-utils, which does no text analysis, and memory as files grow.

    python -m benchmarks.importing CORPUS... --folder /tmp/scratch

Each command runs in a process of its own, on SQLite. CPU time and memory include the process
that `load` starts for the analysis, so on one core, or a busy machine, go by CPU time.
"""

import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.installs import arguments, grown_file
from benchmarks.timing import report


@dataclass
class Cost:
    seconds: float = 0
    cpu_seconds: float = 0
    megabytes: float = 0


def run(cost: Cost, folder: str, *words: object, python: str = sys.executable) -> None:
    """Add a module's cost to `cost`. It runs in `folder`, so no release imports this checkout."""
    environment = os.environ | {"TWEETSEARCH_DATA_DIR": folder, "DATABASE_URL": ""}
    if python != sys.executable:
        environment.pop("PYTHONPATH", None)
    command = [python, "-m", *map(str, words)]
    before, start = os.times(), time.perf_counter()
    process = psutil.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            held = sum(each.memory_info().rss for each in [process, *process.children()])
            cost.megabytes = max(cost.megabytes, held / 1e6)
        time.sleep(0.1)
    if process.returncode:
        sys.exit(f"Failed: {' '.join(command)}")
    cost.seconds += time.perf_counter() - start
    cost.cpu_seconds += sum(os.times()[2:4]) - sum(before[2:4])


def ours(path: Path, python: str = sys.executable) -> Cost:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        run(Cost(), folder, "tweetsearch", "collections", python=python)  # Creates the tables.
        run(cost := Cost(), folder, "tweetsearch", "load", path, python=python)
    return cost


def theirs(path: Path) -> Cost:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        table = (Path(folder, "tweets.db"), "tweets")
        run(cost := Cost(), folder, "sqlite_utils", "insert", *table, path, "--nl", "--alter")
        run(cost, folder, "sqlite_utils", "enable-fts", *table, "text")
    return cost


def compare(label: str, path: Path, earlier: str | None) -> None:
    rival, cost = theirs(path), ours(path)
    report(f"{label}: sqlite-utils", rival.seconds, "s")
    report(f"{label}: load", cost.seconds, "s")
    report(f"{label}: times as long", cost.seconds / rival.seconds, "×", "at most 1.2")
    report(f"{label}: times the CPU", cost.cpu_seconds / rival.cpu_seconds, "×")
    report(f"{label}: memory", cost.megabytes, "MB", "under 500")
    if earlier:
        before = ours(path, earlier)
        report(f"{label}: over the earlier release", cost.seconds / before.seconds, "×", "1.2")
        report(f"{label}: over its CPU", cost.cpu_seconds / before.cpu_seconds, "×")


def joined(corpus: list[Path], target: Path) -> Path:
    with target.open("wb") as lines:
        for path in corpus:
            for file in sorted(path.glob("*.jsonl*")) if path.is_dir() else [path]:
                with (gzip.open if file.suffix == ".gz" else open)(file, "rb") as source:
                    shutil.copyfileobj(source, lines)
    return target


def as_one_array(path: Path) -> Path:
    with path.open() as lines, (target := path.with_suffix(".json")).open("w") as array:
        array.writelines(("," if n else "[") + line.rstrip() for n, line in enumerate(lines))
        array.write("]")
    return target


def main() -> None:
    parser = arguments(__doc__, 1_000_000)
    parser.add_argument("--earlier", metavar="PYTHON", help="one with an earlier release installed")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    compare("Real lines", joined(args.corpus, args.folder / "real.jsonl"), args.earlier)
    for count in (args.count // 10, args.count):
        path = grown_file(args.corpus, args.folder, count)
        compare(f"{count:,} grown", path, args.earlier)
        cost = ours(as_one_array(path))
        report(f"{count:,} in one array: load", cost.seconds, "s")
        report(f"{count:,} in one array: memory", cost.megabytes, "MB", "under 500")


if __name__ == "__main__":
    main()
