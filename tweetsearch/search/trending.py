"""Terms worth searching for in a collection: the hashtags and names that most people use."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import F

from summarizer.text import keywords
from tweetsearch.corpus import tokens
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.search.computing import computed
from tweetsearch.search.searches import Search

SAMPLE = 8000
MAX_TERMS = 300
MIN_TWEETS = 5
AS_HASHTAG, AS_NAME, AS_WORD = 1.0, 0.1, 0.02
SAME_TOPIC = 0.5
"""A term of which this share of the tweets has an earlier term goes to the end of the list."""


@dataclass
class Term:
    texts: set[str] = field(default_factory=set)
    spellings: Counter[str] = field(default_factory=Counter)
    emphasis: dict[int, float] = field(default_factory=dict)
    """For each author who used it, how clearly they marked it as a subject."""

    def add(self, word: str, text: str, author: int) -> None:
        if f"#{word}" in text:
            word, emphasis = f"#{word}", AS_HASHTAG
        elif word[0].isupper() and text.partition(word)[0].rstrip()[-1:].islower():
            emphasis = AS_NAME  # A capital that grammar does not ask for.
        else:
            emphasis = AS_WORD
        self.texts.add(text)
        self.spellings[word] += 1
        self.emphasis[author] = max(emphasis, self.emphasis.get(author, 0))

    @property
    def is_common(self) -> bool:
        return len(self.texts) >= MIN_TWEETS

    @property
    def strength(self) -> float:
        return sum(self.emphasis.values())

    @property
    def query(self) -> str:
        return max(sorted(self.spellings), key=self.spellings.__getitem__)


def trending(collection: Collection) -> list[str]:
    """Queries, the strongest first, with each topic once before any is repeated."""
    return _find_terms(Search("", [collection]))


@computed
def _find_terms(search: Search) -> list[str]:
    used = (term for term in _terms(_sample(search.collections[0])) if term.is_common)
    ranked = sorted(used, key=lambda term: (-term.strength, term.query))[:MAX_TERMS]
    fresh: list[Term] = []
    for term in ranked:
        overlap = max((len(term.texts & earlier.texts) for earlier in fresh), default=0)
        if overlap < SAME_TOPIC * len(term.texts):
            fresh.append(term)
    return list(dict.fromkeys(term.query for term in [*fresh, *ranked]))


def _sample(collection: Collection) -> dict[str, int]:
    """Distinct texts from all through the collection, each with a number for its author."""
    stride = max(1, collection.size // SAMPLE)
    tweets = Tweet.objects.filter(collection=collection, original=None)
    rows = tweets.alias(offset=F("pk") % stride).filter(offset=0).order_by("pk")
    return {text: author or -pk for pk, text, author in rows.values_list("pk", "text", "author")}


def _terms(sample: dict[str, int]) -> Iterable[Term]:
    terms: dict[str, Term] = defaultdict(Term)
    for text, author in sample.items():
        for word in {written.lstrip("#") for _, written in keywords(text)}:
            if len(word) > 2 and word.isalnum() and word[0].isalpha():
                terms[tokens.index_form(word)].add(word, text, author)
    return terms.values()
