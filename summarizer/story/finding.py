"""A pile's story: its phases, its spikes and its figures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from summarizer.options import METHODS, Options
from summarizer.pile.pool import Pool
from summarizer.records import Tweet
from summarizer.story.figures import Figure
from summarizer.story.phases import Phase, find_phases
from summarizer.story.postings import Postings, Texts, unix_time
from summarizer.story.reading import find_figures
from summarizer.story.spikes import Spike, find_spikes
from summarizer.themes.voices import Posters

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True, slots=True)
class Story(Generic[T]):
    phases: list[Phase[T]]
    """In order of time. There are none if no tweet has a date."""
    undated: int
    figures: list[Figure[T]]
    """Most reported first."""
    spikes: list[Spike[T]] = field(default_factory=list)
    """In order of time."""
    named_in: list[tuple[T, T]] = field(default_factory=list, repr=False)
    """Each tweet shown that has no author, with a retweet of its text that names one."""

    @property
    def shown(self) -> list[T]:
        """The picks, each spike's tweet, and the first source of each main value."""
        picks = [tweet for phase in self.phases for tweet in phase.tweets]
        sources = [value.first for figure in self.figures for value in figure.main_values]
        return [*picks, *(spike.tweet for spike in self.spikes), *sources]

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
        figures = [figure.of(tweet) for figure in self.figures]
        spikes = [spike.of(tweet) for spike in self.spikes]
        named_in = [(tweet(one), tweet(other)) for one, other in self.named_in]
        return Story(phases, self.undated, figures, spikes, named_in)


def find_story(
    postings: Postings, texts: Texts, options: Options = METHODS["coverage"]
) -> Story[int]:
    """Its tweets are positions among the pool's inputs."""
    undated = len(postings) - len(postings.in_order)
    phases = find_phases(postings, texts, options)
    story = Story(phases, undated, find_figures(postings, texts), find_spikes(postings, texts))
    named_in = postings.earliest(postings.pool.rows[story.shown].tolist()).named_in
    return replace(story, named_in=list(named_in.items()))


def story_of(tweets: Sequence[Tweet], pool: Pool, options: Options) -> Story[Tweet]:
    """The story of a pool, in terms of the tweets that are its inputs."""
    times = list(map(unix_time, tweets))
    postings = Postings(pool, times, accounts=lambda: Posters.of(tweets).accounts)
    story = find_story(postings, lambda positions: [tweets[p].text for p in positions], options)
    return story.of(tweets.__getitem__)
