"""Summarize tweets from their text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from numpy.typing import ArrayLike

from summarizer.encoders import EncoderSource
from summarizer.notebook.frames import Frame, as_frame, is_frame, tweets_in
from summarizer.notebook.tables import html_table
from summarizer.options import METHODS, Options
from summarizer.pile.packing import Flag, pack_all
from summarizer.pile.pool import Pool
from summarizer.ranking import Ranking, Reasons
from summarizer.records import Tweet
from summarizer.story.finding import Story, story_of
from summarizer.story.postings import unix_times
from summarizer.themes.finding import Theme, Themes, find_themes
from summarizer.themes.voices import Posters, Voices

SHOWN_PICKS = 20

T = TypeVar("T")
"""What the caller knows a tweet by: a `Tweet`, or a key or a record of its own."""


@dataclass(frozen=True, slots=True)
class Neighbour(Generic[T]):
    tweet: T
    similarity: float


@dataclass(frozen=True, slots=True)
class Pick(Generic[T]):
    tweet: T
    score: float
    """The walk's score."""
    index: int
    """Its place in the summary, from 0."""
    _summary: "Summary[Any]" = field(repr=False, compare=False)

    @property
    def stands_for(self) -> int:
        """How many tweets it stands for, counting itself and retweets."""
        return self._summary.group_sizes[self.index]

    @property
    def named_in(self) -> T | None:
        """If it has no author, a retweet of its text that names one."""
        ranking = self._summary.ranking
        position = ranking.named_in.get(ranking.picks[self.index])
        return None if position is None else self._summary.tweets[position]

    @property
    def reasons(self) -> Reasons:
        return self._summary.ranking.reasons(self.index)


class Summary(Generic[T]):
    """A ranking in terms of the caller's tweets, which has one for each input.

    Themes, the story and tables are worked out when first asked for, and need `Tweet`s.
    """

    def __init__(
        self,
        tweets: Sequence[T],
        ranking: Ranking,
        options: Options = METHODS["coverage"],
        frame: Frame | None = None,
    ) -> None:
        self.tweets, self.ranking, self._options, self._frame = tweets, ranking, options, frame
        self.picks = [
            Pick(tweets[position], float(ranking.scores[position]), index, self)
            for index, position in enumerate(ranking.picks.tolist())
        ]

    def __repr__(self) -> str:
        return f"<Summary: {len(self.picks)} of {self.total} tweets>"

    @cached_property
    def scores(self) -> list[float]:
        """The walk's score for every input."""
        scores: list[float] = self.ranking.scores.tolist()
        return scores

    @property
    def total(self) -> int:
        """How many tweets are summarized, retweets included."""
        return self.ranking.total

    @property
    def group_sizes(self) -> list[int]:
        return self.ranking.group_sizes

    @property
    def remainder(self) -> int:
        """How many tweets no pick stands for."""
        return self.total - sum(self.group_sizes)

    def similar(self, pick: Pick[Any], k: int = 10) -> list[Neighbour[T]]:
        """At most `k` tweets like a pick, nearest first."""
        neighbours = self.ranking.neighbours(self.ranking.picks[pick.index], k)
        return [Neighbour(self.tweets[position], similarity) for position, similarity in neighbours]

    @cached_property
    def themes(self: "Summary[Tweet]") -> list[Theme[Tweet]]:
        """What the tweets are about, largest first."""
        return [theme.map(self.tweets.__getitem__) for theme in self._themes.themes]

    @cached_property
    def voices(self: "Summary[Tweet]") -> Voices[Tweet]:
        """The distinct texts and accounts, and any that makes up much of the tweets."""
        return self._themes.voices.map(self.tweets.__getitem__)

    @cached_property
    def theme_of(self: "Summary[Tweet]") -> list[int | None]:
        """For every input, its index in `themes`, or None if it fits none."""
        return [None if index < 0 else index for index in self._themes.theme_of.tolist()]

    @cached_property
    def story(self: "Summary[Tweet]") -> Story[Tweet]:
        """How the tweets unfolded: their phases and spikes, and the figures that they reported."""
        return story_of(self.tweets, self._pool_with_meanings, self._options)

    def to_frame(self: "Summary[Tweet]") -> Frame:
        """A row for each input. Ranks start at 1, and a group is known by its pick's rank."""
        picked = dict(zip(self.ranking.picks.tolist(), self.picks, strict=True))
        picks = list(map(picked.get, range(len(self.tweets))))
        columns: dict[str, list[Any]] = {
            "id": [tweet.id for tweet in self.tweets],
            "text": [tweet.text for tweet in self.tweets],
            "rank": [pick and pick.index + 1 for pick in picks],
            "score": self.scores,
            "stands_for": [pick and pick.stands_for for pick in picks],
            "group": [group + 1 or None for group in self.ranking.groups.tolist()],
            "theme": [None if i is None else self.themes[i].label for i in self.theme_of],
            "theme_index": self.theme_of,
        }
        return as_frame(columns, like=self._frame)

    def _repr_html_(self: "Summary[Tweet]") -> str:
        """What Jupyter shows."""
        shown = self.picks[:SHOWN_PICKS]
        caption = f"{len(self.picks):,} picks of {self.total:,} tweets"
        caption += f"; the first {len(shown)}" if len(shown) < len(self.picks) else ""
        rows = ((p.index + 1, p.tweet.author, p.tweet.text, p.stands_for) for p in shown)
        return html_table(caption, ("Rank", "Author", "Tweet", "Stands for"), rows)

    @cached_property
    def _themes(self: "Summary[Tweet]") -> Themes:
        pool, tweets = self._pool_with_meanings, self.tweets
        return find_themes(
            pool, lambda some: [tweets[i].text for i in some], posters=Posters.of(tweets)
        )

    @cached_property
    def _pool_with_meanings(self: "Summary[Tweet]") -> Pool:
        """The paper's methods do not wait for languages and word vectors, which they never use."""
        pool = self.ranking.pool
        if pool.tweets.flagged(Flag.FOOTER).all():
            return pool
        return Pool(pack_all(self.tweets), counts=pool.counts, vectors=pool.own_vectors)


def summarize(
    tweets: Iterable[Tweet | str] | Frame,
    method: str = "coverage",
    size: int | None = None,
    *,
    vectors: ArrayLike | None = None,
    encoder: EncoderSource | None = None,
    columns: Mapping[str, Any] | None = None,
    **options: Any,
) -> Summary[Tweet]:
    """Pick the tweets that sum up the rest.

    `method` names one of `METHODS`, and `options` change its fields. Without `size`, the summary
    has up to 5% of the distinct tweets. `vectors` has an embedding of each tweet, to use instead
    of the word vectors. `encoder` makes those instead: it is a sentence-transformers model's name
    or folder, or any object with `encode(texts)`. `columns` names a data frame's column for any
    field of a `Tweet`.
    """
    chosen = _options(method, options)
    if isinstance(tweets, str):
        raise TypeError("tweets must be a list of tweets or strings, not one string")
    frame = tweets if is_frame(tweets) else None
    if columns and frame is None:
        raise TypeError("columns are for a pandas or Polars data frame")
    records = as_tweets(list(tweets)) if frame is None else tweets_in(frame, columns or {})
    # This is `rank`, except that the packed tweets are freed before the walk.
    pool = Pool.of(records, vectors, encoder, meaning=chosen.coverage)
    ranking = Ranking(pool, chosen, size, partial(unix_times, records))
    return Summary(records, ranking, chosen, frame)


def _options(method: str, changes: dict[str, Any]) -> Options:
    if method not in METHODS:
        raise ValueError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
    names = [option.name for option in fields(Options)]
    if unknown := sorted(changes.keys() - names):
        raise ValueError(f"unknown option {unknown[0]!r}; choose from {', '.join(names)}")
    return replace(METHODS[method], **changes)


def as_tweets(items: list[Tweet | str]) -> list[Tweet]:
    # Beside real ids, a bare position could name another tweet, and the two would fold.
    prefix = "" if all(isinstance(item, str) for item in items) else "position-"
    records = []
    for position, item in enumerate(items):
        tweet = Tweet(f"{prefix}{position}", item) if isinstance(item, str) else item
        if not isinstance(tweet, Tweet) or not isinstance(tweet.text, str):
            raise TypeError(f"item {position} must be a string or a Tweet with text, not {item!r}")
        records.append(tweet)
    return records
