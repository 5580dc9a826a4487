"""Score one topic: let each method rank its tweets, and measure the picks by ROUGE."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from statistics import fmean
from typing import Literal

import summarizer
from summarizer import Options, rouge
from tweetsearch.evaluation.topics import Topic
from tweetsearch.search.searches import DEFAULT_METHOD

Method = Options | Literal["random", "longest"]
Scores = dict[str, float]

BASELINE = "lexrank"
SINGLE_FACTORS = ("social", "readability", "diversity")
PAIRED_FACTORS = ("social+readability", "social+diversity", "readability+diversity")
METHODS: Mapping[str, Method] = {
    "random": "random",
    "longest": "longest",
    **{name: summarizer.METHODS[name] for name in (BASELINE, *SINGLE_FACTORS, *PAIRED_FACTORS)},
    "paper": summarizer.METHODS["paper"],
    **summarizer.METHODS,
    "default": summarizer.METHODS[DEFAULT_METHOD],
}

MEASURES = ("rouge1_at_size", "rouge2_at_size", "rouge1_equal_length", "rouge2_equal_length")
SIZES = range(5, 50, 5)
"""The values of M in the paper's Table 2, and the 20 that it skips."""
RANDOM_DRAWS = 10
SPARE_PICKS = 3
"""At equal length a method ranks this many times the size, so that short picks can fill it."""


def at(size: int, n: int) -> str:
    """The name of the score that holds ROUGE-n for a summary of this size."""
    return f"rouge{n}_at_{size}"


class Scorer:
    """Analyses a topic's tweets once, for any number of methods."""

    def __init__(self, topic: Topic, seed: int = 0) -> None:
        self._topic, self._seed = topic, seed
        self._words = [rouge.words(tweet.text) for tweet in topic.tweets]
        self._picks: dict[tuple[Options, int], list[int]] = {}

    def scores(self, method: Method, sizes: Sequence[int] = ()) -> Scores:
        """`MEASURES`, and ROUGE for each of `sizes`."""
        if method == "random":
            draws = [self._measure(_first(order), sizes) for order in self._shuffles()]
            return {name: fmean(draw[name] for draw in draws) for name in draws[0]}
        if method == "longest":
            tweets = self._topic.tweets
            order = sorted(range(len(tweets)), key=lambda row: -len(tweets[row].text))
            return self._measure(_first(order), sizes)
        if not method.diversity:
            most = max([SPARE_PICKS * self._topic.size, *sizes])
            return self._measure(_first(self._rank(method, most)), sizes)
        # The account cap depends on the size, so a summary need not be the start of a longer one.
        return self._measure(lambda size: self._rank(method, size), sizes)

    def _measure(self, picks: Callable[[int], list[int]], sizes: Sequence[int]) -> Scores:
        def summary(size: int) -> list[rouge.Words]:
            return [self._words[row] for row in picks(size)]

        size, gold = self._topic.size, self._topic.gold
        plenty = summary(min(SPARE_PICKS * size, len(self._words)))
        summaries = {
            "at_size": summary(size),
            "equal_length": list(rouge.truncate(plenty, gold.length)),
            **{f"at_{other}": summary(other) for other in sizes},
        }
        return {
            f"rouge{n}_{name}": gold.rouge(texts, n)
            for name, texts in summaries.items()
            for n in (1, 2)
        }

    @cached_property
    def _packed(self) -> list[bytes]:
        return summarizer.pack_all(self._topic.tweets)

    def _rank(self, options: Options, size: int) -> list[int]:
        if (options, size) not in self._picks:
            self._picks[options, size] = summarizer.rank(self._packed, options, size).picks.tolist()
        return self._picks[options, size]

    def _shuffles(self) -> list[list[int]]:
        chance, count = random.Random(f"{self._seed} {self._topic.name}"), len(self._words)
        return [chance.sample(range(count), count) for _ in range(RANDOM_DRAWS)]


def _first(order: list[int]) -> Callable[[int], list[int]]:
    return lambda size: order[:size]
