"""A topic: some tweets, how many of them to pick, and what people picked."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import combinations
from statistics import fmean
from typing import Any

from summarizer import Tweet, rouge


@dataclass(frozen=True)
class Topic:
    name: str
    size: int
    tweets: list[Tweet]
    references: list[list[str]]
    redacted: int = 0
    """How many more tweets it had before removals."""

    @cached_property
    def gold(self) -> rouge.References:
        return rouge.References(self.references)

    @property
    def can_be_scored(self) -> bool:
        return bool(self.tweets and self.gold.holders(2))

    def overlaps(self) -> Iterator[tuple[int, int, float]]:
        """Formula 16 for each pair of references, with their positions."""
        picks = [set(map(wording, reference)) for reference in self.references]
        for first, second in combinations(range(len(picks)), 2):
            yield first, second, rouge.overlap(picks[first], picks[second])

    @cached_property
    def overlap(self) -> float | None:
        """The mean over all pairs, if there are any."""
        values = [value for _, _, value in self.overlaps()]
        return fmean(values) if values else None

    def as_json(self) -> dict[str, Any]:
        """A line of a topic file."""
        tweets = [
            {name: value for name, value in asdict(tweet).items() if value is not None}
            for tweet in self.tweets
        ]
        return {
            "topic": self.name,
            "size": self.size,
            "tweets": tweets,
            "references": self.references,
            **({"redacted": self.redacted} if self.redacted else {}),
        }


def wording(text: str) -> str:
    """What makes two texts the same tweet: a reference need not match one to the letter."""
    return " ".join(rouge.words(text)) or text
