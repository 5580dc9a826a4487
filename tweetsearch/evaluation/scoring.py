"""Score one topic: let each method rank its tweets, and measure the picks by ROUGE."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from random import Random
from statistics import fmean

import summarizer
from summarizer import Options, rouge
from tweetsearch.evaluation import ownsystems
from tweetsearch.evaluation.topics import Topic
from tweetsearch.search.ownsystems.files import OwnSystem
from tweetsearch.search.searches import DEFAULT_METHOD
from tweetsearch.search.systems import SYSTEMS, Baseline, System

Method = System | OwnSystem
"""What has a row in the tables."""
Scores = dict[str, float]
Picks = Callable[[int], list[str]]
"""The texts that a system gives for a size."""

BASELINE = "lexrank"
SINGLE_FACTORS = ("social", "readability", "diversity")
PAIRED_FACTORS = ("social+readability", "social+diversity", "readability+diversity")
ABLATIONS = SINGLE_FACTORS + PAIRED_FACTORS

MEASURES = ("rouge1_at_size", "rouge2_at_size", "rouge1_equal_length", "rouge2_equal_length")
SIZES = range(5, 50, 5)
"""The values of M in the paper's Table 2, and the 20 that it skips."""
SPARE_PICKS = 3
"""At equal length a method ranks this many times the size, so that short picks can fill it."""


def all_systems() -> dict[str, System]:
    """In the order of the tables: the baselines, then from LexRank to the paper's and beyond."""
    plain = [name for name, system in SYSTEMS.items() if isinstance(system, Baseline)]
    order = *plain, BASELINE, *SINGLE_FACTORS, *PAIRED_FACTORS, "paper", *SYSTEMS
    return {name: SYSTEMS[name] for name in order} | {"default": SYSTEMS[DEFAULT_METHOD]}


def at(size: int, n: int) -> str:
    """The name of the score that holds ROUGE-n for a summary of this size."""
    return f"rouge{n}_at_{size}"


class Scorer:
    """Analyses a topic's tweets once, for any number of methods."""

    def __init__(self, topic: Topic, seed: int = 0) -> None:
        self._topic, self._seed = topic, seed
        self._words, self._summary = cache(rouge.words), cache(self._summarize)

    def scores(self, system: Method, sizes: Sequence[int] = ()) -> Scores:
        """`MEASURES`, and ROUGE for each of `sizes` that an own system's list can fill."""
        if isinstance(system, OwnSystem):
            given = len(ownsystems.texts(system, self._topic))
            sizes = [size for size in sizes if given >= min(size, len(self._topic.tweets))]
        most = max([SPARE_PICKS * self._topic.size, *sizes])
        draws = [self._measure(picks, sizes) for picks in self._draws(system, most)]
        return {name: fmean(draw[name] for draw in draws) for name in draws[0]}

    def _draws(self, system: Method, most: int) -> list[Picks]:
        if isinstance(system, OwnSystem):
            return [_first(ownsystems.texts(system, self._topic))]
        if isinstance(system, Baseline):
            # A topic's tweets have no times: the last is taken for the newest.
            tweets, chance = self._topic.tweets[::-1], Random(f"{self._seed} {self._topic.name}")
            lists = (system.ranked(tweets, most, chance) for _ in range(system.draws))
            return [_first([tweet.text for tweet in ranked]) for ranked in lists]
        if not system.diversity:
            return [_first(self._summary(system, most))]
        # The account cap depends on the size, so a summary need not be the start of a longer one.
        return [partial(self._summary, system)]

    def _measure(self, picks: Picks, sizes: Sequence[int]) -> Scores:
        def summary(size: int) -> list[rouge.Words]:
            return list(map(self._words, picks(size)))

        size, gold = self._topic.size, self._topic.gold
        plenty = summary(min(SPARE_PICKS * size, len(self._topic.tweets)))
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

    def _summarize(self, options: Options, size: int) -> list[str]:
        picks = summarizer.rank(self._packed, options, size).picks
        return [self._topic.tweets[position].text for position in picks]


def _first(texts: list[str]) -> Picks:
    return lambda size: texts[:size]
