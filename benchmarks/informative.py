"""The share of the default method's first 20 picks that people called informative.

    python -m benchmarks.informative FOLDER

The folder has a JSON Lines file for each disaster of CrisisLexT26 (Olteanu, Vieweg and Castillo,
CSCW 2015). Each line has a tweet's `text`, and the crowd's label `informative`: true or false.
"""

import argparse
import json
from pathlib import Path
from statistics import mean

from summarizer import summarize


def informative_share(path: Path) -> float:
    rows = list(map(json.loads, path.read_bytes().splitlines()))
    picks = summarize([row["text"] for row in rows], size=20).ranking.picks
    return float(mean(rows[position]["informative"] for position in picks))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    shares = {at.stem: informative_share(at) for at in parser.parse_args().folder.glob("*.jsonl")}
    for name, share in [*sorted(shares.items()), ("mean", mean(shares.values()))]:
        print(f"{name:<40}{share:.1%}")
