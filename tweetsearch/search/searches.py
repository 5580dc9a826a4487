"""A validated search: the one input of pages, API, commands, studies and topics."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from summarizer import METHODS, Options
from tweetsearch.corpus.conditions import Condition, as_filter
from tweetsearch.corpus.models import Collection, Tweet, TweetQuerySet
from tweetsearch.search.query import parse

DEFAULT_METHOD = "coverage"
USUAL_SIZES = range(10, 61)
MAX_SIZE = 5000


@dataclass(frozen=True)
class Search:
    query: str
    collections: list[Collection]
    options: Options = METHODS[DEFAULT_METHOD]
    size: int | None = None
    """How many picks. By default α of the distinct tweets, kept within `USUAL_SIZES`."""
    exact_share: bool = False
    """Whether that default is α exactly, as in the paper, however few or many picks it makes."""
    rest: int = 0
    """How many summaries came before: this one is of what they left out."""
    patient: bool = field(default=True, compare=False)
    """Whether to compute any amount in this thread, rather than hand large work to a worker."""

    @cached_property
    def condition(self) -> Condition:
        return parse(self.query)

    def tweets(self) -> TweetQuerySet:
        """All that the query matches, whatever `rest` is."""
        return Tweet.objects.listed_in(self.collections).filter(as_filter(self.condition))

    def summary_size(self, distinct: int) -> int:
        if self.size:
            return self.size
        share = self.options.summary_size(distinct)
        fewest, most = (1, MAX_SIZE) if self.exact_share else (USUAL_SIZES[0], USUAL_SIZES[-1])
        return min(max(share, fewest), most)

    def before(self) -> Search:
        return replace(self, rest=self.rest - 1)

    def without_method(self) -> Search:
        """The same matches under default settings, for work that settings do not affect."""
        return self if self.rest else Search(self.query, self.collections, patient=self.patient)

    @property
    def identity(self) -> tuple[object, ...]:
        return self.condition, self.options, self.size, self.exact_share, self.rest

    def as_json(self) -> dict[str, Any]:
        return {
            "query": self.query,
            "collections": [collection.pk for collection in self.collections],
            "options": asdict(self.options),
            "size": self.size,
            "exact_share": self.exact_share,
            "rest": self.rest,
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Search:
        collections = list(Collection.objects.filter(pk__in=fields["collections"]))
        return cls(**fields | {"collections": collections, "options": Options(**fields["options"])})
