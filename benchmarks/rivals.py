"""From raw text to 20 picks: this library beside sumy's LexRank and an explicit graph.

python -m benchmarks.rivals CORPUS...

Word lists are loaded before the clock starts, as the rivals' imports are. The caches of analysed
words are emptied before every run.
"""

import argparse
import gc
import random
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from benchmarks.corpus import read_originals
from benchmarks.timing import cpu_seconds, report
from summarizer import METHODS, Tweet, chunks, summarize

PICKS = 20
PAPER = METHODS["paper"]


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


def ours(tweets: Sequence[Tweet], method: str) -> float:
    def start_cold() -> None:
        chunks.forget()
        gc.collect()

    return cpu_seconds(lambda: summarize(tweets, method, PICKS), repeats=5, before=start_cold)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", nargs="+", type=Path, help="v1.1 JSON Lines files or folders")
    real = read_originals(parser.parse_args().corpus)
    random.Random(0).shuffle(real)
    rivals = [("sumy", with_sumy, 1_000, 200), ("explicit graph", with_explicit_graph, 10_000, 20)]
    for name, rival, count, target in rivals:
        tweets = real[:count]
        theirs = cpu_seconds(lambda: rival(tweets))  # noqa: B023
        paper, coverage = ours(tweets, "paper"), ours(tweets, "coverage")
        print(f"{len(tweets):,} real tweets")
        for label, seconds in (name, theirs), ("paper", paper), ("coverage", coverage):
            report(f"  {label}", seconds, "s")
        report(f"  {name} / paper", theirs / paper, "×", f"at least {target}")
        report(f"  {name} / coverage", theirs / coverage, "×")
        report("  coverage / paper", coverage / paper, "×", "at most 2")


if __name__ == "__main__":
    main()
