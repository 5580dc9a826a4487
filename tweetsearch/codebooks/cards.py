"""The codes that go on tweets' cards.

A card's *address* is its tweet's `text_hash`, a colon and its id, since ids may recur in other
collections.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from summarizer.coding.voting import UNCODED
from tweetsearch.codebooks.coding import Source, coded
from tweetsearch.codebooks.locating import with_ids
from tweetsearch.codebooks.models import Codebook
from tweetsearch.corpus.models import Tweet
from tweetsearch.corpus.records import Record


@dataclass(frozen=True)
class Chip:
    codebook: Codebook
    code: str | None
    is_guess: bool


def stored(codebook: Codebook, addresses: Sequence[str]) -> dict[str, tuple[int, Record]]:
    """Those of the tweets that the codebook's collection holds, with their primary keys."""
    keys = with_ids(codebook.collection, [each.partition(":")[2] for each in addresses])
    records = Tweet.objects.records(list(keys.values()))
    found = {
        f"{records[pk].text_hash}:{by}": (pk, records[pk])
        for by, pk in keys.items()
        if pk in records
    }
    return {each: found[each] for each in addresses if each in found}


def chips(codebooks: Sequence[Codebook], addresses: Sequence[str]) -> dict[str, list[Chip]]:
    """For each tweet, its code in each of the codebooks that are over it."""
    found: dict[str, list[Chip]] = {each: [] for each in addresses}
    for codebook in codebooks:
        if not (tweets := stored(codebook, addresses)):
            continue
        codes = coded(codebook, patient=False)
        for each, (pk, _) in tweets.items():
            for place in np.flatnonzero(codes.grouping.ids == pk):
                number = codes.grouping.group_of[place]
                name = None if number == UNCODED else codes.grouping.labels[number]
                found[each].append(Chip(codebook, name, codes.sources[place] > Source.COPY))
    return found
