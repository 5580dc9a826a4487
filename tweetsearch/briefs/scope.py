"""What a brief is of, in words."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any, Self

from django.urls import reverse
from django.utils import timezone
from django.utils.text import get_text_list

from tweetsearch import __version__
from tweetsearch.briefs.content import ACCOUNT, Note
from tweetsearch.briefs.phrasing import day, named, short_name, shortened
from tweetsearch.corpus.encoding import vectors
from tweetsearch.search.forms import OPTIONS, SearchForm
from tweetsearch.search.matching import themed
from tweetsearch.search.queries.caveats import caveats
from tweetsearch.search.queries.query import narrowed
from tweetsearch.search.searches import Search
from tweetsearch.search.themes.trail import Stop, trail

LONGEST_QUERY = 120
MOST_NAMED = 3
"""Collections, or steps by which a search was narrowed."""
BY_ACCOUNT = {"account": "one account’s part", "-account": "all but one account’s part"}


@dataclass(frozen=True)
class Scope:
    subject: str
    """For the title."""
    sentence: str
    notes: list[Note] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)
    """The steps by which the first query's matches were narrowed."""
    form: SearchForm | None = None
    """Tweets that are not stored have none, and so no addresses."""

    @classmethod
    def of_search(cls, form: SearchForm, which: str = "") -> Self:
        """`which` says which tweets, if the first query does not."""
        search = form.search()
        first, *stops = trail(search)
        query = first.search.query
        themes = [stop.label for stop in stops if stop.theme]
        subject = named(themes[-1]) if themes else short_name(search.query) or _names(search)
        which = which or (f"Tweets that match {spelt(query)}" if query else "All tweets")
        place = f"in the collection{'s' * (len(search.collections) > 1)} {_names(search)}"
        sentence = f"{which} {place}{_way(stops)}." if search.collections else f"{which}."
        return cls(subject, sentence, list(_cautions(search)), stops, form)

    @classmethod
    def of_file(cls, path: str) -> Self:
        name = "standard input" if path == "-" else shortened(PurePath(path).name or path)
        return cls(name.partition(".")[0] or name, f"All tweets in {name}.")

    @property
    def has_each_text_once(self) -> bool:
        return bool(self.form and self.form.search().has_each_text_once)

    def url(self, term: str = "", route: str = "page", **changes: Any) -> str:
        """The address of these tweets, or of those of them that match a term."""
        return address(self.form, term, route, **changes) if self.form else ""

    def theme_url(self, index: int) -> str:
        search = self.form and self.form.search()
        theme = search and search.address(("theme", themed(search).name(index)))
        return self.url(theme=theme) if theme else ""


def address(form: SearchForm, term: str = "", route: str = "page", **changes: Any) -> str:
    search = form.search()
    given = {name: form.data.get(name) for name in SearchForm.base_fields}
    if term:
        given |= {"q": narrowed(search.query, term), "theme": search.part}
    query = {name: value for name, value in (given | changes).items() if value not in (None, "")}
    return reverse(f"search:{route}", query={"q": ""} | query)


def spelt(query: str) -> str:
    return f"“{shortened(query, LONGEST_QUERY)}”" if query else "anything"


def credit(form: SearchForm) -> Note:
    """`form` has the method, its options, and the collections whose vectors were used."""
    chosen = {name: form.cleaned_data[name] for name in ("method", *OPTIONS)}
    given = ", ".join(f"{name} {v}" for name, v in chosen.items() if v not in (None, "on"))
    collections = form.search().collections  # A file has none, and no database to ask.
    used = vectors.described(collections) if collections else vectors.BUILT_IN
    how = f"{given} and {shortened(used, LONGEST_QUERY)}"
    return Note(text=f"Made on {day(timezone.now())} by TweetSearch {__version__}, with {how}.")


def _way(stops: list[Stop]) -> str:
    labels = list(map(_step, stops))
    shown = [labels[0], "…", labels[-1]] if len(labels) > MOST_NAMED else labels
    return f", narrowed to {', then '.join(shown)}" if labels else ""


def _step(stop: Stop) -> str:
    """A handle is left to a note, where a removal reaches it."""
    if stop.theme:
        return f"the theme {named(stop.label)}"
    by = stop.search.within[-1].by if stop.is_part and not stop.search.rest else ""
    return BY_ACCOUNT.get(by) or named(stop.label.strip("“”"))


def _cautions(search: Search) -> Iterator[Note]:
    found = caveats(search)
    if found.fictional:
        names = _names(replace(search, collections=found.fictional))
        yield Note(text=f"The accounts, tweets and events of {names} are invented.")
    if found.loading:
        yield Note(text="An import was still running, so tweets may be missing.")
    for step in search.within:
        if step.by == "-account":
            text = f"One account{ACCOUNT} is left out, with the retweets of it."
            yield Note(text=text, tweet=int(step.theme))


def _names(search: Search) -> str:
    names: list[Any] = [shortened(collection.name) for collection in search.collections]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
    return str(get_text_list(names, "and")) or "Nothing"
