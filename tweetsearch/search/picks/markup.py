"""A tweet's text as HTML, with links that work and chosen words marked."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import regex
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from summarizer.text.languages import canonical
from summarizer.text.retweets import split_retweet
from summarizer.themes import phrases
from tweetsearch.corpus.finding.conditions import Phrase
from tweetsearch.corpus.indexing import tokens
from tweetsearch.corpus.records import Record

Span = tuple[int, int]

NEGATIONS = frozenset(
    "no not never nor none nobody nothing without cannot cant wont dont doesnt didnt isnt arent "
    "wasnt werent hasnt havent hadnt couldnt wouldnt shouldnt".split()
)
RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
LEFT_TO_RIGHT = regex.compile(r"\p{Bidi_Class=L}")


@dataclass(frozen=True)
class LabelWords:
    """A theme's label, to be marked in its tweets."""

    label: str
    languages: list[str]
    """Those to try for a tweet whose file did not give its own."""

    def spans(self, tweet: Record) -> list[Span]:
        languages = [canonical(tweet.lang)] if tweet.lang else self.languages
        found = (phrases.spans(self.label, tweet.text, language) for language in languages)
        return next(filter(None, found), [])


def direction(text: str) -> str:
    """By most of its letters. `dir="auto"` goes by the first, which is often in "RT @name"."""
    if text.isascii() or not RIGHT_TO_LEFT.search(text):
        return "ltr"
    prose = regex.sub(r"@\w+", "", _without_links(split_retweet(text)[1]))
    return (
        "rtl" if len(RIGHT_TO_LEFT.findall(prose)) >= len(LEFT_TO_RIGHT.findall(prose)) else "ltr"
    )


def as_html(text: str, marks: list[Span], collection: str | None) -> SafeString:
    """Escape `text`. Tags link to a search in `collection`; with None, nothing is a link."""
    pieces, done = [], 0
    for start, end, address in _links(text, collection) if collection is not None else ():
        pieces.append(_marked(text, done, start, marks))
        inner = mark_safe(_marked(text, start, end, marks))
        pieces.append(format_html('<a href="{}" rel="nofollow noreferrer">{}</a>', address, inner))
        done = end
    return mark_safe("".join([*pieces, _marked(text, done, len(text), marks)]))


def matched(text: str, wanted: Iterable[Phrase], more: Iterable[Span] = ()) -> list[Span]:
    """Where these phrases and tags are in the text, with `more`."""
    bare = _without_links(text)
    words = list(tokens.word_spans(bare))
    tags = [(tokens.index_form(tag[0]), *tag.span()) for tag in tokens.TAG.finditer(bare)]
    spans = list(more)
    for phrase in wanted:
        *head, last = phrase.tokens
        found = tags if last[0] in "#@$" else words
        for place, (word, _, end) in enumerate(found[len(head) :]):
            ends = word.startswith(last) if phrase.prefix else word == last
            if ends and head == [word for word, _, _ in found[place : place + len(head)]]:
                spans.append((found[place][1], end))
    return _merged(text, spans)


def differing(text: str, other: str) -> list[Span]:
    """Where the text has words that the other lacks."""
    shared = set(tokens.words(_without_links(other)))
    words = tokens.word_spans(_without_links(text))
    return _merged(text, [(start, end) for word, start, end in words if word not in shared])


def dropped_negations(text: str, other: str) -> list[str]:
    """The other's words of denial, if this text has none: what no marked word would show."""
    if not NEGATIONS.isdisjoint(tokens.words(text)):
        return []
    spans = tokens.word_spans(_without_links(other))
    return list(
        {word: other[start:end] for word, start, end in spans if word in NEGATIONS}.values()
    )


def _without_links(text: str) -> str:
    return tokens.LINK.sub(lambda link: " " * len(link[0]), text)


def _links(text: str, collection: str) -> list[tuple[int, int, str]]:
    # A link that runs into an ellipsis was cut, and leads nowhere.
    links = [link for link in tokens.LINK.finditer(text) if not text.startswith("…", link.end())]
    found = [(*link.span(), link[0]) for link in links]
    for tag in tokens.TAG.finditer(_without_links(text)):
        found.append((*tag.span(), _search_for(tag[0], collection)))
    return sorted(found)


@lru_cache(maxsize=4096)
def _search_for(tag: str, collection: str) -> str:
    scope = {"collection": collection} if collection else {}
    return reverse("search:page", query={"q": tag} | scope)


def _marked(text: str, start: int, end: int, marks: list[Span]) -> str:
    pieces = []
    for low, high in marks:
        low, high = max(low, start), min(high, end)
        if low < high:
            pieces.append(f"{escape(text[start:low])}<mark>{escape(text[low:high])}</mark>")
            start = high
    return "".join([*pieces, escape(text[start:end])])


def _merged(text: str, spans: list[Span]) -> list[Span]:
    """Join spans that overlap or have only spaces or an apostrophe between them."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and not text[merged[-1][1] : start].strip(" \n'’"):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
