"""From raw text to 20 picks: this library beside sumy's LexRank and an explicit graph.

python -m benchmarks.rivals CORPUS...

Word lists are loaded before the clock starts, as the rivals' imports are. The library caches each
word that it analyses, so it is timed twice: with that cache empty, and as in a running program,
after it has read 10,000 other tweets.
"""

import argparse
import gc
import random
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from benchmarks.corpus import read_originals
from benchmarks.timing import cpu_seconds, report
from summarizer import METHODS, Tweet, pack_all, summarize
from summarizer.text import analysis, content, meaning

PICKS = 20
PAPER = METHODS["paper"]

Rival = Callable[[Sequence[Tweet]], object]


class Words:
    """sumy's own tokenizer needs a download, and is slower."""

    to_words = staticmethod(re.compile(r"\w+").findall)


def with_sumy(tweets: Sequence[Tweet]) -> object:
    summarizer = LexRankSummarizer()
    summarizer.stop_words = get_stop_words("english")
    sentences = [Sentence(tweet.text, Words()) for tweet in tweets]
    return summarizer(ObjectDocumentModel([Paragraph(sentences)]), PICKS)


def with_explicit_graph(tweets: Sequence[Tweet]) -> list[int]:
    """Algorithms 1 and 2 the usual way: scikit-learn's TF-IDF and a sparse n×n matrix."""
    vectors = TfidfVectorizer(stop_words="english").fit_transform(tweet.text for tweet in tweets)
    cosines = vectors @ vectors.T
    cosines.setdiag(0)
    steps = normalize(cosines, norm="l1").T
    scores, change = np.full(len(tweets), 1 / len(tweets)), np.inf
    while change > PAPER.tolerance / len(tweets):
        following = PAPER.damping * (steps @ scores) + (1 - PAPER.damping) / len(tweets)
        scores, change = following, np.abs(following - scores).max()
    picks: list[int] = []
    for row in np.argsort(-scores):
        if len(picks) == PICKS:
            break
        if (cosines[row].toarray()[0, picks] < PAPER.epsilon).all():
            picks.append(row)
    return picks


def ours(tweets: Sequence[Tweet], method: str, read_before: Sequence[Tweet]) -> float:
    def prepare() -> None:
        analysis.CACHE.clear()
        meaning._CACHE.clear()
        content._packed.cache_clear()
        pack_all(read_before)
        gc.collect()

    return cpu_seconds(lambda: summarize(tweets, method, PICKS), repeats=5, before=prepare)


def compare(rival: Rival, tweets: Sequence[Tweet], others: Sequence[Tweet], target: int) -> None:
    name = rival.__name__.removeprefix("with_").replace("_", " ")
    theirs = cpu_seconds(lambda: rival(tweets))
    report(f"{name}, {len(tweets):,} real tweets", theirs, "s")
    for state, read_before in ("empty cache", []), ("after other tweets", others):
        paper, coverage = (ours(tweets, method, read_before) for method in ("paper", "coverage"))
        report(f"  paper, {state}", paper, "s")
        report(f"    {name} / paper", theirs / paper, "×", f"at least {target}")
        report("    coverage / paper", coverage / paper, "×", "at most 2")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", nargs="+", type=Path, help="v1.1 JSON Lines files or folders")
    real = read_originals(parser.parse_args().corpus)
    random.Random(0).shuffle(real)
    others = real[10_000:20_000]
    compare(with_sumy, real[:1_000], others, target=250)
    compare(with_explicit_graph, real[:10_000], others, target=25)


if __name__ == "__main__":
    main()
