"""Whether the tweets back their themes' labels, and whether the themes agree with people's.

    python -m benchmarks.labels FOLDER [--encoder MODEL]

The folder has JSON Lines files with each tweet's `text`: piles about one thing in `searches/`,
piles with a `label` in `themes/`, and piles in several languages with a `type` in `crises/other-*`.
docs/themes.md defines the measures. Phrases are counted here without the library's own counting.
"""

import argparse
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import adjusted_mutual_info_score
from Stemmer import Stemmer

from summarizer import Pool, Themes, Tweet, find_themes
from summarizer.encoders import Encoder, load_model

Scores = dict[str, dict[str, float]]

STEMMER = Stemmer("english")
KEPT = 0.95
"""The share of a pile with which its themes are found again, to see whether they hold still."""


def of_searches(folder: Path, encoder: Encoder | None = None) -> Scores:
    scores = {}
    for name, rows in _piles(folder.glob("searches/*.jsonl")):
        found = _themes(rows, encoder)
        kept = np.random.default_rng(0).permutation(len(rows))[: int(KEPT * len(rows))]
        again = _themes([rows[at] for at in kept], encoder)
        scores[name] = _backing(found, [_stems(row["text"]) for row in rows]) | {
            "steady": adjusted_mutual_info_score(found.theme_of[kept], again.theme_of),
            "placed": 1 - found.remainder / len(rows),
            "largest": found.themes[0].size / len(rows),
        }
    return scores


def of_labelled(paths: Iterable[Path], key: str, encoder: Encoder | None = None) -> Scores:
    scores = {}
    for name, rows in _piles(paths):
        found, labels = _themes(rows, encoder), np.array([row[key] for row in rows])
        shown = labels[[theme.tweet for theme in found.themes]][found.theme_of]
        scores[name] = {
            "agreement": adjusted_mutual_info_score(labels, found.theme_of),
            "typical": (shown == labels)[found.theme_of >= 0].mean(),
        }
    return scores


def means(scores: Scores) -> dict[str, float]:
    piles = list(scores.values())
    return {measure: float(np.mean([pile[measure] for pile in piles])) for measure in piles[0]}


def _backing(found: Themes, texts: list[set[str]]) -> dict[str, float]:
    says = weak = 0
    for index, theme in enumerate(found.themes):
        inside, phrases = found.theme_of == index, list(map(_stems, theme.label.split(", ")))
        uses = np.array([[phrase <= text for phrase in phrases] for text in texts])
        shares, elsewhere = uses[inside].mean(axis=0), uses[~inside].mean(axis=0)
        says += uses[inside][:, shares >= 2 * elsewhere].any(axis=1).sum()
        weak += theme.size * (shares.min() < 0.1)
    placed = len(texts) - found.remainder
    return {"says": says / placed, "weak": weak / placed}


def _stems(text: str) -> set[str]:
    return set(STEMMER.stemWords(re.findall(r"\w+", re.sub(r"http\S+", "", text).lower())))


def _piles(paths: Iterable[Path]) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    for path in sorted(paths):
        yield path.stem, list(map(json.loads, path.read_bytes().splitlines()))


def _themes(rows: list[dict[str, Any]], encoder: Encoder | None) -> Themes:
    pool = Pool.of([Tweet(str(at), row["text"]) for at, row in enumerate(rows)], encoder=encoder)
    return find_themes(pool, lambda some: [rows[at]["text"] for at in some])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--encoder", type=load_model)
    given = parser.parse_args()
    for scores in (
        of_searches(given.folder, given.encoder),
        of_labelled(given.folder.glob("themes/*.jsonl"), "label", given.encoder),
        of_labelled(given.folder.glob("crises/other-*.jsonl"), "type", given.encoder),
    ):
        for name, row in (scores | {"mean": means(scores)}).items():
            print(f"{name:<34}", *(f"{measure} {value:.3f} " for measure, value in row.items()))
