"""Fold repeated ids and retweets into the tweets that they copy (section 5)."""

from typing import NamedTuple

import numpy as np

from summarizer.arrays import SCRAMBLE, Floats, Hashes, Ints, find, run_starts
from summarizer.pile.batch import Batch
from summarizer.pile.packing import Flag

_SHORTEST_PREFIX = 3  # Fewer tokens than this do not tell which tweet was cut short.
_SIEVE_BITS = 22


class Folded(NamedTuple):
    tweets: Batch
    """The distinct tweets, in the order of their ids."""
    positions: Ints
    """Where each distinct tweet was among the inputs."""
    rows: Ints
    """The distinct tweet that each input is, or copies."""
    retweets: Floats
    """For each distinct tweet, the larger of the platform's count and the copies seen."""


def fold_retweets(inputs: Batch, copies: Floats) -> Folded:
    """`copies` counts each input's retweets that the caller folded already."""
    order = _by_id(inputs)
    is_new = run_starts(inputs.headers["id"][order])
    firsts = np.flatnonzero(is_new)
    unique = inputs.take(order[firsts])
    unique.headers["followers"] = np.fmax.reduceat(inputs.headers["followers"][order], firsts)
    reported = np.maximum.reduceat(inputs.headers["retweets"][order], firsts).astype(float)
    seen = np.maximum.reduceat(copies[order], firsts) + unique.flagged(Flag.COPY)

    originals = _originals(unique)
    is_kept = originals == np.arange(len(unique))
    unique_rows = (is_kept.cumsum() - 1)[originals]
    retweets = np.bincount(unique_rows, weights=seen).astype(float)
    np.maximum.at(retweets, unique_rows, reported)

    rows = np.empty(len(inputs), dtype=np.intp)
    rows[order] = unique_rows[is_new.cumsum() - 1]
    # An original with no author gets the one that its copies name after "RT @".
    authors = unique.headers["author"]
    naming = np.flatnonzero((authors[originals] == 0) & (unique.headers["retweet_of"] == 0))
    np.maximum.at(authors, originals[naming], authors[naming])
    kept = np.flatnonzero(is_kept)
    return Folded(unique.take(kept), order[firsts[kept]], rows, retweets)


def _by_id(inputs: Batch) -> Ints:
    """Positions in the order of the ids; where an id repeats, the fullest text comes first."""
    ids = inputs.headers["id"]
    order = ids.argsort()
    return order if run_starts(ids[order]).all() else np.lexsort((-inputs.lengths, ids))


def _originals(tweets: Batch) -> Ints:
    """The tweet that each one folds into, which is itself unless it is a copy."""
    parents = np.arange(len(tweets))
    is_copy = tweets.flagged(Flag.COPY)
    if not is_copy.any():
        return parents
    # Where several tweets could take a copy, an original does, or else the fullest copy.
    best_first = np.lexsort((tweets.flagged(Flag.CUT), -tweets.lengths * is_copy, is_copy))
    has_id = tweets.headers["retweet_of"] != 0

    linked = best_first[has_id[best_first]]
    wanted = tweets.headers["retweet_of"][linked]
    present = find(wanted, tweets.headers["id"])
    parents[linked] = np.where(present >= 0, present, linked[find(wanted, wanted)])

    quoted = np.flatnonzero(is_copy & ~has_id)
    if len(quoted):
        authors = tweets.headers["author"][best_first]
        sources = best_first[(authors == 0) | np.isin(authors, tweets.headers["author"][quoted])]
        parents[quoted] = sources[_match_texts(tweets.take(quoted), tweets.take(sources))]
    return _roots(parents)


def _match_texts(copies: Batch, sources: Batch) -> Ints:
    """For each copy, the first source with its text, by the account it names or by no one known.

    The copies are among the sources, so each finds itself at worst.
    """
    is_cut = copies.flagged(Flag.MAYBE_CUT) & (copies.lengths > _SHORTEST_PREFIX)
    sums, starts = copies.running_keys(), copies.starts
    texts = sums[starts + copies.lengths - is_cut] - sums[starts]
    matches = np.empty(len(copies), dtype=np.intp)
    whole = sources.text_keys(), np.arange(len(sources))
    for these, (keys, rows) in (~is_cut, whole), (is_cut, _prefixes(sources, texts[is_cut])):
        keys += sources.headers["author"][rows] * SCRAMBLE
        named = find(texts[these] + copies.headers["author"][these] * SCRAMBLE, keys)
        nameless = find(texts[these], keys)
        matches[these] = rows[np.where((nameless >= 0) & (nameless < named), nameless, named)]
    return matches


def _prefixes(sources: Batch, wanted: Hashes) -> tuple[Hashes, Ints]:
    """Hashes of the sources' beginnings, with their rows, less most that are not wanted."""
    sums = sources.running_keys()
    keys = sums[1:] - np.repeat(sums[sources.starts], sources.lengths)
    sieve = np.zeros(1 << _SIEVE_BITS, dtype=bool)
    sieve[wanted >> (64 - _SIEVE_BITS)] = True
    likely = np.flatnonzero(sieve[keys >> (64 - _SIEVE_BITS)])
    return keys[likely], sources.rows[likely].astype(np.intp)


def _roots(parents: Ints) -> Ints:
    """Follow copies of copies to the end. Tweets that copy each other in a ring stay apart."""
    for _ in range(len(parents).bit_length()):
        parents, previous = parents[parents], parents
        if (parents == previous).all():
            break
    roots = parents.copy()
    roots[parents] = parents
    return roots
