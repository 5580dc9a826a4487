"""Summarize tweets that are in no collection, just as a search would."""

from collections.abc import Iterable

import numpy as np

from summarizer import Options, Pool, Ranking, Summary
from summarizer.story.finding import Story, find_story
from summarizer.story.postings import Postings
from tweetsearch.corpus.indexing.analysis import features
from tweetsearch.corpus.merging import merge
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.rownumbers import with_free_id


def summarize(records: Iterable[Record], options: Options, size: int | None) -> Summary[Record]:
    posts, postings = _folded(records)
    return Summary(posts, Ranking(postings.pool, options, size))


def story(records: Iterable[Record], options: Options) -> tuple[Story[int], list[Record]]:
    """The story, and the post that each of its numbers stands for."""
    posts, postings = _folded(records)
    return find_story(postings, lambda wanted: [posts[at].text for at in wanted], options), posts


def _folded(records: Iterable[Record]) -> tuple[list[Record], Postings]:
    listed = _distinct(records)
    sources = {key: record for key, record in listed.items() if not record.original}
    for record in listed.values():
        if original := record.original:
            sources[original.id] = merge(original, sources.get(original.id, original))
    position = {key: place for place, key in enumerate(sources)}
    source_of = np.array(
        [position[r.original.id if r.original else key] for key, r in listed.items()], int
    )
    is_retweet = np.array([bool(record.original) for record in listed.values()], bool)
    copies = np.bincount(source_of[is_retweet], minlength=len(sources))
    posts = list(sources.values())
    pool = Pool(features(posts), copies, counts=np.bincount(source_of, minlength=len(sources)))
    times = [r.created_at.timestamp() if r.created_at else np.nan for r in listed.values()]
    return [post.unwrapped() for post in posts], Postings(pool, times, source_of)


def _distinct(records: Iterable[Record]) -> dict[str, Record]:
    found: dict[str, Record] = {}
    for given in records:
        record = with_free_id(given, found.get)
        twin = found.get(record.id)
        found[record.id] = merge(twin, record) if twin else record
    return found
