"""The matches' top hashtags, accounts, link domains and languages, and their kept columns.

Each value is counted by the query term that its link adds, so the count and the link agree.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

import numpy as np
from django.db.models import Count, TextField
from django.db.models.functions import Cast

from summarizer.pile.packing import HEADER
from summarizer.text.languages import language_name
from summarizer.text.retweets import split_prefix
from tweetsearch.corpus.finding.masks import masks
from tweetsearch.corpus.finding.piles import Pile, raw_rows
from tweetsearch.corpus.indexing import tokens
from tweetsearch.corpus.models import Tweet
from tweetsearch.corpus.records import column_key
from tweetsearch.corpus.storing.columns import kept_columns
from tweetsearch.search.computing import computed_for_any_method
from tweetsearch.search.matching import matches, pile_of
from tweetsearch.search.queries.operators import COLUMN, column_term, quoted
from tweetsearch.search.queries.query import QueryError, parse
from tweetsearch.search.searches import Search

TOP = 6
SAMPLE, CANDIDATES = 5000, 10
"""Tags and domains are looked for in so many evenly spaced matches, and so many are counted."""
FEW_VALUES = 25
"""A kept column with at most so many values among the matches is a facet."""
# A host that runs into an ellipsis was cut.
HOST = re.compile(r"://(?:www\.)?+(?!t\.co\b)([\w-]++(?:\.[\w-]++)++)(?!\.?…|\.\.\.)")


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
    no_value: dict[str, Facet]
    """For each of `columns`, the matches that have no value in it, if there are any."""

    @property
    def sections(self) -> list[tuple[str, list[Facet], Facet | None]]:
        """Each title, with its values and its matches that have none."""
        own = self.columns.items()
        found = [
            *((f"{name} · your column", values, self.no_value.get(name)) for name, values in own),
            ("Hashtags", self.hashtags, None),
            ("Accounts", self.accounts, None),
            ("Mentions", self.mentions, None),
            ("Links", self.domains, None),
            ("Languages", self.languages, None),
        ]
        return [section for section in found if section[1]]


@computed_for_any_method
def facets(search: Search) -> Facets:
    pile = pile_of(search)
    hashtags, mentions, domains = _sampled(pile)
    languages = _commonest(Counter(code or "und" for code in pile.languages.tolist()))[:TOP]
    columns = _column_values(search)
    labels_by_term = [
        {tag: tag for tag in hashtags},
        {f"by:{quoted(handle)}": f"@{handle}" for handle in _accounts(pile)},
        {name: name for name in mentions},
        {f"url:{host}": host for host in domains},
        {f"lang:{code}": language_name(code) for code in languages},
        *({column_term(name, value): value for value in columns[name]} for name in columns),
    ]
    lacking = {name: f"-{COLUMN}{column_key(name)}:*" for name in columns}
    counts = _counts(search, pile, chain(*labels_by_term, lacking.values()))
    no_value = {n: Facet("No value", t, counts[t]) for n, t in lacking.items() if counts.get(t)}
    found = (_largest_first(labels, counts) for labels in labels_by_term)
    tags, accounts, named, links, spoken = (next(found)[:TOP] for _ in range(5))
    by_name = dict(zip(columns, found, strict=True))
    return Facets(tags, accounts, named, links, spoken, by_name, no_value)


def _counts(search: Search, pile: Pile, terms: Iterable[str]) -> dict[str, int]:
    conditions = {}
    for term in terms:
        with suppress(QueryError):  # No query can name this value.
            conditions[term] = parse(term)
    found = masks(pile, search.condition, list(conditions.values()))
    return {term: int(mask.sum()) for term, mask in zip(conditions, found, strict=True)}


def _largest_first(labels: dict[str, str], counts: dict[str, int]) -> list[Facet]:
    found = [Facet(label, term, counts[term]) for term, label in labels.items() if counts.get(term)]
    return sorted(found, key=lambda facet: -facet.count)


def _sampled(pile: Pile) -> list[list[str]]:
    """The commonest hashtags, mentions and domains in a sample of the matches."""
    ids = pile.source_ids[pile.source_of[:: len(pile.source_of) // SAMPLE + 1]].tolist()
    stored = {row[0]: row for row in raw_rows(Tweet.objects.with_ids(ids), "pk", "text", "links")}
    rows = list(filter(None, map(stored.get, ids)))
    bodies = "\n".join(split_prefix(text)[1] for _, text, _ in rows)
    tags = tokens.TAG.findall(tokens.LINK.sub(" ", bodies))
    hosts = HOST.findall("\n".join(links or text for _, text, links in rows))
    return [
        _commonest(Counter(tag for tag in tags if tag[0] in "#＃"), tokens.index_form)[:CANDIDATES],
        _commonest(Counter(tag for tag in tags if tag[0] == "@"), tokens.index_form)[:CANDIDATES],
        _commonest(Counter(hosts))[:CANDIDATES],
    ]


def _accounts(pile: Pile) -> list[str]:
    """The handles of those who wrote the most. Packed tweets have only their hashes."""
    headers = np.frombuffer(b"".join(each[: HEADER.itemsize] for each in pile.packed), HEADER)
    authors = headers["author"][pile.source_of]
    hashes, firsts, sizes = np.unique(authors, return_index=True, return_counts=True)
    top = np.lexsort((-sizes, hashes == 0))[: 4 * CANDIDATES]  # Ties are settled by handle.
    size_of = {int(pile.source_ids[pile.source_of[firsts[each]]]): sizes[each] for each in top}
    named = raw_rows(Tweet.objects.with_ids([*size_of]), "pk", "text", "author__handle")
    found = {split_prefix(text)[0] or handle: size_of[pk] for pk, text, handle in named}
    return _commonest({handle: size for handle, size in found.items() if handle})[:TOP]


def _column_values(search: Search) -> dict[str, list[str]]:
    """The values of each kept column that has few."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    if names := kept_columns(search.collections):
        kept = matches(search).exclude(extra=None).values_list(Cast("extra", TextField()))
        for extra, count in kept.annotate(Count("pk")).iterator():
            for name, value in json.loads(extra).items():
                seen[column_key(name)][value] += count
    values = {name: _commonest(seen[key], tokens.value_key) for key, name in names.items()}
    return {name: found for name, found in values.items() if 0 < len(found) <= FEW_VALUES}


def _commonest(counts: dict[str, int], key: Callable[[str], str] = str.casefold) -> list[str]:
    """Spellings with the same key are one name, which is given in its usual spelling."""
    totals: Counter[str] = Counter()
    usual: dict[str, str] = {}
    for name in sorted(sorted(counts), key=counts.__getitem__, reverse=True):
        totals[usual.setdefault(key(name), name)] += counts[name]
    return [name for name, _ in totals.most_common()]
