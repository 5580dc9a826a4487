"""A validated search: the one input of pages, API, commands, studies and topics."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Any, Literal

from django.db.models import Q
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from pydantic import BaseModel, Field, TypeAdapter

from summarizer import METHODS, Options
from tweetsearch.corpus.finding.conditions import And, Condition
from tweetsearch.corpus.finding.filters import as_filter
from tweetsearch.corpus.models import Collection, Tweet, TweetQuerySet
from tweetsearch.search.groupings import stored
from tweetsearch.search.queries.query import parse

DEFAULT_METHOD = "coverage"
PAGE_SIZE = 20
USUAL_SIZES = range(10, 61)
MAX_SIZE = 5000
MAX_REST = 20
MAX_STEPS = 8

_parse = lru_cache(maxsize=256)(parse)  # One page makes many searches of the same query.


By = Literal["theme", "says", "once", "text", "account", "-account"]
"""How some matches are chosen: a theme; those of it that use its label; one of each text; those
with one tweet's text, or by its account; or all but that account's."""


class Step(BaseModel, frozen=True, extra="forbid"):
    """An earlier search of the same collections, and the matches that were chosen from it."""

    query: str = ""
    options: Options = METHODS[DEFAULT_METHOD]
    size: Annotated[int, Field(ge=1, le=MAX_SIZE)] | None = None
    exact_share: bool = False
    rest: Annotated[int, Field(ge=0, le=MAX_REST)] = 0
    by: By = "theme"
    theme: str = ""
    """A theme's name, or a tweet's primary key. Without one, "theme" chooses every match."""


_STEPS = TypeAdapter(tuple[Step, ...])


def part_id(steps: tuple[Step, ...]) -> str:
    """What `theme=` takes. It says how the part is found, so it needs nothing stored."""
    return urlsafe_base64_encode(_STEPS.dump_json(steps, exclude_defaults=True)) if steps else ""


def is_too_deep(steps: tuple[Step, ...]) -> bool:
    """A step that only says what summaries left out counts towards `MAX_REST` instead."""
    depth = sum(bool(step.theme) or step.by != "theme" or not step.rest for step in steps)
    return depth > MAX_STEPS or sum(step.rest for step in steps) > MAX_REST


def steps_of(part: str) -> tuple[Step, ...]:
    """Undo `part_id`, or raise `ValueError`."""
    return _STEPS.validate_json(urlsafe_base64_decode(part)) if part else ()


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
    within: tuple[Step, ...] = ()
    """The way to the tweets that the query searches: a theme, a theme of that, and so on."""
    patient: bool = field(default=True, compare=False)
    """Whether to compute any amount in this thread, rather than hand large work to a worker."""

    @property
    def condition(self) -> Condition:
        return _parse(self.query)

    def as_filter(self) -> Q:
        return as_filter(stored.resolved(self.condition, self.collections, self.patient))

    def tweets(self) -> TweetQuerySet:
        """All that the query matches, whatever `rest` and `within` are."""
        return Tweet.objects.listed_in(self.collections).filter(self.as_filter())

    def summary_size(self, distinct: int) -> int:
        if self.size:
            return self.size
        share = self.options.summary_size(distinct)
        fewest, most = (1, MAX_SIZE) if self.exact_share else (USUAL_SIZES[0], USUAL_SIZES[-1])
        return min(max(share, fewest), most)

    def earlier(self) -> Search:
        """The search that was narrowed to this one, by `rest` or else by the last of `within`."""
        if self.rest:
            return replace(self, rest=self.rest - 1)
        *within, step = self.within
        return replace(self, within=tuple(within), **_settings(step))

    def steps_to(self, name: str = "", by: By = "theme") -> tuple[Step, ...]:
        """The `within` of a search among some of these matches."""
        step = Step(by=by, theme=name, **_settings(self.without_method()))
        return *self.within, step

    def address(self, *choices: tuple[By, str]) -> str | None:
        """What `theme=` takes for these choices, one after another, unless it is too deep."""
        search = self
        for by, name in choices:
            search = replace(search, rest=0, within=search.steps_to(name, by))
        return None if is_too_deep(search.within) else part_id(search.within)

    @property
    def part(self) -> str:
        """What `theme=` takes, for another query to search just these matches."""
        # Under another query, `rest` would be of another summary, which left out other tweets.
        return part_id(self.steps_to() if self.rest else self.within)

    def without_method(self) -> Search:
        """The same matches under default settings, for work that settings do not affect."""
        return self if self.rest else replace(self, **_settings(Step(query=self.query)))

    @property
    def summaries_before(self) -> int:
        """What `rest=` is in an address: it counts those in `within` too."""
        return self.rest + sum(step.rest for step in self.within)

    @property
    def has_each_text_once(self) -> bool:
        """Whether copies and retweets were left out on the way to these matches."""
        return any(step.by == "once" for step in self.within)

    @property
    def identity(self) -> tuple[object, ...]:
        every = And((self.condition, *(_parse(step.query) for step in self.within)))
        settings = self.options, self.size, self.exact_share, self.rest, self.within
        return self.condition, *settings, stored.versions(every, self.collections)

    def as_json(self) -> dict[str, Any]:
        steps = part_id((*self.within, Step(**_settings(self))))
        return {"steps": steps, "collections": [collection.pk for collection in self.collections]}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Search:
        collections = list(Collection.objects.filter(pk__in=fields["collections"]))
        return cls("", collections, within=steps_of(fields["steps"])).earlier()


def _settings(source: Search | Step) -> dict[str, Any]:
    return {name: getattr(source, name) for name in Step.model_fields.keys() - {"by", "theme"}}
