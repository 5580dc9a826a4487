"""The matches' top hashtags, accounts, link domains and languages, and their kept columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from django.db.models import Count

from summarizer.text.languages import language_name
from summarizer.text.retweets import split_prefix
from tweetsearch.corpus.finding.filters import as_filter
from tweetsearch.corpus.indexing import tokens
from tweetsearch.corpus.models import LANGUAGE, TweetQuerySet
from tweetsearch.corpus.records import column_key
from tweetsearch.corpus.storing.columns import kept_columns
from tweetsearch.search.computing import computed
from tweetsearch.search.matching import matches
from tweetsearch.search.queries.operators import column_term
from tweetsearch.search.queries.query import QueryError, parse
from tweetsearch.search.searches import Search

TOP = 6
FEW_VALUES = 25
"""A kept column with at most so many values among the matches is a facet."""
# A host that runs into an ellipsis was cut.
HOST = re.compile(r"://(?:www\.)?([\w-]++(?:\.[\w-]++)++)(?!\.?…|\.\.\.)")


@dataclass(frozen=True)
class Facet:
    label: str
    term: str
    """What to add to the query in order to narrow it."""
    count: int


@dataclass(frozen=True)
class Facets:
    hashtags: list[Facet]
    accounts: list[Facet]
    """Counted as cards show them: a retweet for the author of its original."""
    mentions: list[Facet]
    domains: list[Facet]
    languages: list[Facet]
    columns: dict[str, list[Facet]]


def facets(search: Search) -> Facets:
    return _facets(search.without_method())


@computed
def _facets(search: Search) -> Facets:
    """The commonest values are found here, and counted by their queries, so that the two agree."""
    tweets = matches(search)
    seen = _Values(tweets)
    lists = [
        {tag: tag for tag in seen.hashtags.top()},
        {f"by:{_quoted(handle)}": f"@{handle}" for handle in seen.accounts.top()},
        {name: name for name in seen.mentions.top()},
        {f"url:{host}": host for host in seen.domains.top()},
        {f"lang:{code}": language_name(code) for code in seen.languages.top()},
    ]
    names = kept_columns(search.collections)
    few = {
        key: seen.columns[key]
        for key in names
        if len(seen.columns[key]) in range(1, FEW_VALUES + 1)
    }
    for key, tally in few.items():
        lists.append({column_term(key, value): value for value in tally.top(FEW_VALUES)})
    counts = _counts(tweets, [term for labels in lists for term in labels])
    hashtags, accounts, mentions, domains, languages, *columns = (
        _largest_first(labels, counts) for labels in lists
    )
    by_name = dict(zip(map(names.__getitem__, few), columns, strict=True))
    return Facets(hashtags, accounts, mentions, domains, languages, by_name)


def _counts(tweets: TweetQuerySet, terms: list[str]) -> dict[str, int]:
    """How many of the tweets match each term, in one pass. None match a bad term."""
    sums = {}
    for place, term in enumerate(terms):
        with suppress(QueryError):
            sums[f"n{place}"] = Count("pk", filter=as_filter(parse(term)))
    found = tweets.aggregate(**sums)
    return {term: found.get(f"n{place}", 0) for place, term in enumerate(terms)}


def _largest_first(labels: dict[str, str], counts: dict[str, int]) -> list[Facet]:
    found = [Facet(label, term, counts[term]) for term, label in labels.items() if counts[term]]
    return sorted(found, key=lambda facet: -facet.count)


def _quoted(value: str) -> str:
    return value if re.fullmatch(r"[\w.@-]+", value) else '"{}"'.format(value.replace('"', " "))


class _Tally:
    """Counts tweets per name, where spellings with the same key are one name."""

    def __init__(self, key: Callable[[str], str] = str.casefold) -> None:
        self.key = key
        self.spellings: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(set(map(self.key, self.spellings)))

    def add(self, names: Iterable[str]) -> None:
        for name in {self.key(name): name for name in names}.values():
            self.spellings[name] += 1

    def top(self, count: int = TOP) -> list[str]:
        """Each in its usual spelling."""
        totals: Counter[str] = Counter()
        usual: dict[str, str] = {}
        for name, n in sorted(self.spellings.items(), key=lambda item: (-item[1], item[0])):
            totals[usual.setdefault(self.key(name), name)] += n
        return [name for name, _ in totals.most_common(count)]


class _Values:
    """What some tweets have of each kind of facet."""

    def __init__(self, tweets: TweetQuerySet) -> None:
        self.hashtags, self.mentions = _Tally(tokens.index_form), _Tally(tokens.index_form)
        self.accounts, self.domains, self.languages = _Tally(), _Tally(), _Tally()
        self.columns: dict[str, _Tally] = defaultdict(lambda: _Tally(tokens.value_key))
        handles = "author__handle", "original__author__handle"
        rows = tweets.values_list("text", "links", *handles, LANGUAGE, "extra")
        for text, links, author, retweeted, language, extra in rows.iterator():
            credited, body = split_prefix(text)
            if account := retweeted or credited or author:
                self.accounts.add([account])
            tags = tokens.TAG.findall(tokens.LINK.sub(" ", body))
            self.hashtags.add(tag for tag in tags if tag[0] in "#＃")
            self.mentions.add(tag for tag in tags if tag[0] == "@")
            self.domains.add(host for host in HOST.findall(links or text) if host != "t.co")
            self.languages.add([language or "und"])
            for name, value in (extra or {}).items():
                self.columns[column_key(name)].add([value])
