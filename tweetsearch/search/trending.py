"""Terms worth searching for in a collection: the hashtags and names that most people use."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
import orjson

from summarizer.text import keywords
from tweetsearch.corpus import tokens
from tweetsearch.corpus.models import Collection, Tweet
from tweetsearch.jobs.running import Run
from tweetsearch.search.computing import computed
from tweetsearch.search.searches import Search

SAMPLE = 4000
MAX_TERMS = 300
MIN_TWEETS = 5
SAME_TOPIC = 0.5
"""A term of which this share of the tweets has an earlier term goes to the end of the list."""


def trending(collection: Collection) -> list[str]:
    """Queries, the strongest first, with each topic once before any is repeated."""
    terms: list[str] = orjson.loads(computed(find_terms, "terms", Search("", [collection])))
    return terms


def find_terms(run: Run, search: Search) -> dict[str, bytes]:
    sample = _sample(search.collections[0])
    uses, spellings = _uses(sample)
    authors = {term: len({sample[text] for text in texts}) for term, texts in uses.items()}
    ranked = sorted(
        (term for term, texts in uses.items() if len(texts) >= MIN_TWEETS and authors[term] > 1),
        key=lambda term: (not _is_name(spellings[term]), -authors[term], term),
    )[:MAX_TERMS]
    fresh: list[str] = []
    for term in ranked:
        overlap = max((len(uses[term] & uses[earlier]) for earlier in fresh), default=0)
        if _is_name(spellings[term]) and overlap < SAME_TOPIC * len(uses[term]):
            fresh.append(term)
    ordered = dict.fromkeys([*fresh, *ranked])
    return {"terms": orjson.dumps([spellings[term].most_common(1)[0][0] for term in ordered])}


def _sample(collection: Collection) -> dict[str, int]:
    """Distinct texts from all through the collection, each with a number for its author."""
    tweets = Tweet.objects.filter(collection=collection)
    ids = np.sort(np.fromiter(tweets.values_list("pk", flat=True).iterator(), np.int64))
    spread = ids[:: max(1, len(ids) // (2 * SAMPLE))].tolist()
    rows = Tweet.objects.with_ids(spread).filter(original=None).order_by("pk")
    return {text: author or -pk for pk, text, author in rows.values_list("pk", "text", "author")}


def _uses(texts: Iterable[str]) -> tuple[dict[str, set[str]], dict[str, Counter[str]]]:
    """For each term, the texts that use it and how it is written inside a sentence."""
    uses: dict[str, set[str]] = defaultdict(set)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        for _, written in keywords(text):
            word = written.lstrip("#")
            if len(word) > 2 and word.isalnum() and word[0].isalpha():
                term = tokens.fold(word)
                uses[term].add(text)
                if f"#{word}" in text:
                    spellings[term][f"#{word}"] += 1
                else:
                    inside = text.partition(word)[0].rstrip()[-1:].islower()
                    spellings[term][word if inside else word.lower()] += 1
    return uses, spellings


def _is_name(spellings: Counter[str]) -> bool:
    """Whether a word is often a hashtag, or capitalized where grammar does not ask for it."""
    marked = sum(n for word, n in spellings.items() if not word[0].islower())
    return marked >= 0.4 * spellings.total()
