"""When the matches were posted, and their top hashtags, accounts, link domains and languages."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from tweetsearch.corpus import tokens
from tweetsearch.corpus.records import RETWEET_PREFIX
from tweetsearch.search.computing import computed
from tweetsearch.search.matching import matches
from tweetsearch.search.searches import Search
from tweetsearch.search.timeline import Timeline, timeline

TOP = 6
# A host that runs into an ellipsis was cut.
HOST = re.compile(r"://(?:www\.)?([\w-]++(?:\.[\w-]++)++)(?!\.?…)")
COLUMNS = ("created_at", "text", "links", "author__handle", "original__author__handle", "lang")


@dataclass(frozen=True)
class Facet:
    label: str
    term: str
    """What to add to the query in order to narrow it."""
    count: int


@dataclass(frozen=True)
class Facets:
    timeline: Timeline
    hashtags: list[Facet]
    accounts: list[Facet]
    """Counted by their tweets and the retweets of those."""
    domains: list[Facet]
    languages: list[Facet]


def facets(search: Search) -> Facets:
    return _counted(search.without_method())


@computed
def _counted(search: Search) -> Facets:
    moments = []
    hashtags = _Tally(tokens.index_form)
    accounts, domains, languages = (_Tally(str.lower) for _ in range(3))
    rows = matches(search).values_list(*COLUMNS)
    for moment, text, links, author, retweeted, lang in rows.iterator():
        moments.append(moment)
        if not retweeted and (prefix := RETWEET_PREFIX.match(text)):
            retweeted = prefix[1]
        if retweeted or author:
            accounts.add([retweeted or author])
        if "#" in text or "＃" in text:
            tags = tokens.TAG.findall(tokens.LINK.sub(" ", text))
            hashtags.add(tag for tag in tags if tag[0] in "#＃")
        domains.add(host for host in HOST.findall(links or text) if host != "t.co")
        if lang:
            languages.add([lang.partition("-")[0]])
    return Facets(
        timeline(moments),
        [Facet(tag, tag, n) for tag, n in hashtags.top()],
        [Facet(f"@{handle}", _by_account(handle), n) for handle, n in accounts.top()],
        [Facet(host, f"url:{host}", n) for host, n in domains.top()],
        [Facet(code, f"lang:{code}", n) for code, n in languages.top()],
    )


def _by_account(handle: str) -> str:
    value = handle if re.fullmatch(r'[^\s()"]+', handle) else '"{}"'.format(handle.replace('"', ""))
    return f"(from:{value} OR retweets_of:{value})"


class _Tally:
    """Counts tweets per name, where spellings with the same key are one name."""

    def __init__(self, key: Callable[[str], str]) -> None:
        self.key = key
        self.spellings: Counter[str] = Counter()

    def add(self, names: Iterable[str]) -> None:
        for name in {self.key(name): name for name in names}.values():
            self.spellings[name] += 1

    def top(self) -> list[tuple[str, int]]:
        totals: Counter[str] = Counter()
        usual: dict[str, str] = {}
        for name, n in sorted(self.spellings.items(), key=lambda item: (-item[1], item[0])):
            totals[usual.setdefault(self.key(name), name)] += n
        return totals.most_common(TOP)
