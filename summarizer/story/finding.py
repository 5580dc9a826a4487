"""A pile's story: its phases and its figures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from summarizer.options import METHODS, Options
from summarizer.pile.pool import Pool
from summarizer.records import Tweet
from summarizer.story.figures import Figure, find_figures
from summarizer.story.phases import Phase, find_phases
from summarizer.story.postings import Postings, Texts, unix_time

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True, slots=True)
class Story(Generic[T]):
    phases: list[Phase[T]]
    """In order of time. There are none if no tweet has a date."""
    undated: int
    figures: list[Figure[T]]
    """Most reported first."""

    @property
    def total(self) -> int:
        return self.undated + sum(phase.matches for phase in self.phases)

    def updates(self, tweet: T) -> list[Figure[T]]:
        """The figures for which later tweets replaced the value that this one gives."""
        return [figure for figure in self.figures if figure.replaces(tweet)]

    def of(self, tweet: Callable[[T], U]) -> "Story[U]":
        """The same story, with something else for each tweet."""
        phases: list[Any] = self.phases
        phases = [replace(phase, tweets=list(map(tweet, phase.tweets))) for phase in phases]
        return Story(phases, self.undated, [figure.of(tweet) for figure in self.figures])


def find_story(
    postings: Postings, texts: Texts, options: Options = METHODS["coverage"], query: str = ""
) -> Story[int]:
    """Its tweets are positions among the pool's inputs. No label only repeats `query`."""
    undated = len(postings) - len(postings.in_order)
    phases = find_phases(postings, texts, options, query)
    return Story(phases, undated, find_figures(postings, texts))


def story_of(tweets: Sequence[Tweet], pool: Pool, options: Options) -> Story[Tweet]:
    """The story of a pool, in terms of the tweets that are its inputs."""
    postings = Postings(pool, list(map(unix_time, tweets)))
    story = find_story(postings, lambda positions: [tweets[p].text for p in positions], options)
    return story.of(tweets.__getitem__)
