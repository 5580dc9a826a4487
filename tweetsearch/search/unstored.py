"""Summarize tweets that are in no collection, just as a search would."""

from collections.abc import Iterable

import numpy as np

import summarizer
from tweetsearch.corpus.analysis import features
from tweetsearch.corpus.merging import merge, renamed, share_only_a_row_number
from tweetsearch.corpus.records import Record
from tweetsearch.search.summaries import Pick


def summarize(
    records: Iterable[Record], options: summarizer.Options, size: int | None
) -> tuple[int, list[Pick]]:
    """Return the number of distinct records, and the picks."""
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
    ranking = summarizer.rank(features(posts), options, size, copies)
    sizes = np.bincount(ranking.groups[source_of] + 1, minlength=len(ranking.picks) + 1)[1:]
    return len(listed), [
        Pick(
            tweet=posts[place].unwrapped(),
            index=index,
            score=float(ranking.scores[place]),
            stands_for=int(sizes[index]),
            reasons=ranking.reasons(index),
        )
        for index, place in enumerate(ranking.picks)
    ]


def _distinct(records: Iterable[Record]) -> dict[str, Record]:
    found: dict[str, Record] = {}
    for record in records:
        while (twin := found.get(record.id)) and share_only_a_row_number(record, twin):
            record = renamed(record)
        found[record.id] = merge(twin, record) if twin else record
    return found
