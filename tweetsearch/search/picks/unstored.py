"""The pile of tweets that are in no collection, which gives what a search of them would."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, Self

import numpy as np

from summarizer import Options, Pick, Ranking, Summary
from summarizer.arrays import Floats
from summarizer.story.finding import Story, find_story
from tweetsearch.corpus.finding.piles import Keys, Pile
from tweetsearch.corpus.indexing.analysis import features
from tweetsearch.corpus.merging import merge
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.rownumbers import with_free_id
from tweetsearch.search.picks.summaries import credited
from tweetsearch.search.story.stories import postings


@dataclass(frozen=True)
class UnstoredPile(Pile):
    """Its sources' keys are their positions."""

    sources: list[Record] = field(kw_only=True)

    @classmethod
    def of(cls, records: Iterable[Record]) -> Self:
        listed = _distinct(records)
        sources = {key: record for key, record in listed.items() if not record.original}
        for record in listed.values():
            if original := record.original:
                sources[original.id] = merge(original, sources.get(original.id, original))
        position = {key: place for place, key in enumerate(sources)}
        # As the sources do, the matches start with those that are no retweets.
        matches = sorted(listed.values(), key=lambda record: bool(record.original))
        retweets = count(len(sources))
        handles = [(record.author or "").lower() for record in matches]
        numbers = {handle: number for number, handle in enumerate(dict.fromkeys(["", *handles]))}
        return cls(
            np.array([next(retweets) if r.original else position[r.id] for r in matches], int),
            np.array([r.created_at.timestamp() if r.created_at else None for r in matches], float),
            np.array([numbers[handle] for handle in handles], int),
            np.array([record.lang or "" for record in matches], str),
            np.array([position[(record.original or record).id] for record in matches], int),
            np.arange(len(sources)),
            features(sources.values()),
            sources=list(sources.values()),
        )

    @cached_property
    def posts(self) -> dict[int, Record]:
        """What cards show, by key."""
        return {key: source.unwrapped() for key, source in enumerate(self.sources)}

    def posters(self) -> Keys:
        return self.authors

    def texts(self, positions: Iterable[int]) -> list[str]:
        return [self.sources[position].text for position in positions]

    def dates(self, positions: Iterable[int]) -> Floats:
        moments = (self.sources[position].created_at for position in positions)
        return np.array([moment and moment.timestamp() for moment in moments], float)

    def summary(self, options: Options, size: int | None) -> Summary[int]:
        return Summary(range(len(self.sources)), Ranking(self.pool, options, size, self.dates))

    def picks(self, summary: Summary[int]) -> list[Pick[Record]]:
        picks: list[Any] = summary.picks
        posts = credited(self.posts, summary.ranking.named_in.items())
        return [replace(pick, tweet=posts[pick.tweet]) for pick in picks]

    def story(self, options: Options) -> Story[int]:
        return find_story(postings(self), self.texts, options)


def _distinct(records: Iterable[Record]) -> dict[str, Record]:
    found: dict[str, Record] = {}
    for given in records:
        record = with_free_id(given, found.get)
        twin = found.get(record.id)
        found[record.id] = merge(twin, record) if twin else record
    return found
