"""Divide a pile into one group and the remainder, by who wrote each match or by its text."""

import numpy as np

from summarizer.text.retweets import split_prefix
from tweetsearch.corpus.finding.piles import Pile
from tweetsearch.corpus.models import Tweet
from tweetsearch.corpus.records import Record
from tweetsearch.search.groupings.grouping import REMAINDER, Grouping


def each_text_once(pile: Pile) -> Grouping:
    """Of each text's matches, the group has the earliest that is no retweet, or else any."""
    pool = pile.pool
    texts = pool.texts.labels[pool.rows[pile.source_of]]
    is_first_hand = pile.source_ids[pool.positions[pool.rows[pile.source_of]]] == pile.match_ids
    best_first = np.lexsort((pile.times, ~is_first_hand))
    group_of = np.full(len(texts), REMAINDER, np.int16)
    group_of[best_first[np.unique(texts[best_first], return_index=True)[1]]] = 0
    return Grouping(pile.match_ids, group_of, ["Each text once"])


def sharing(pile: Pile, what: str, source: str) -> Grouping:
    """The matches with one source's "text" or "account". There is no group if it has gone."""
    (positions,) = np.nonzero(pile.source_ids.astype(str) == source)
    if not (tweets := Tweet.objects.records(pile.source_ids[positions].tolist())):
        return Grouping.of_sources(pile, np.full(len(pile.source_ids), REMAINDER), [])
    (tweet,) = tweets.values()
    pool = pile.pool
    keys = (pool.texts if what == "text" else pool.accounts).labels[pool.rows]
    label = "one text’s copies" if what == "text" else f"{writer(tweet)}’s part"
    return Grouping.of_sources(pile, np.where(keys == keys[positions[0]], 0, REMAINDER), [label])


def writer(tweet: Record) -> str:
    """Who wrote it, and not who retweeted it."""
    handle = split_prefix(tweet.text)[0] or tweet.author
    return f"@{handle}" if handle else "one account"
