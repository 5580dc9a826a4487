"""How far the coders of a check agree with each other, and with the model."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from summarizer.arrays import Ints
from summarizer.coding.voting import UNCODED
from tweetsearch.codebooks.answers import Votes, own_codes, voted_on
from tweetsearch.codebooks.coding import Coded
from tweetsearch.statistics.agreement import Agreement, CrossTable, agreement, cross_table
from tweetsearch.statistics.ratings import Ratings

POOR_KAPPA = 0.6
"""Below it, Landis and Koch (1977) call agreement moderate at best."""
ALL = slice(None)


@dataclass(frozen=True)
class Disagreement:
    """The checked tweets to which people gave one code, and the model another."""

    people: str
    model: str
    tweets: list[int]


def against_model(found: Coded, votes: Votes, places: Ints | slice = ALL) -> CrossTable | None:
    """People's majority down and the model across, on those of some tweets that both coded."""
    people, model = own_codes(found.grouping.ids[places], votes), found.guesses[places]
    both = np.flatnonzero((people != UNCODED) & (model != UNCODED))
    if not len(both):
        return None
    labels, codes = list(found.grouping.labels), np.array([people[both], model[both]], np.int16)
    ratings = Ratings(["People", "The model"], list(map(str, both)), labels, codes)
    return cross_table(ratings, 0, 1, labels)


def between_coders(found: Coded, votes: Votes) -> Agreement | None:
    """None unless two of them coded the same tweet."""
    if len(votes) == len(voted_on(votes)):
        return None
    labels = found.grouping.labels
    return agreement(Ratings.of([(by, str(pk), labels[code]) for (pk, by), code in votes.items()]))


def confused_by_coders(found: Coded, votes: Votes) -> list[tuple[tuple[str, str], int]]:
    """Pairs of codes, with how many tweets got both. The commonest come first."""
    given: dict[int, set[str]] = defaultdict(set)
    for (tweet, _), code in votes.items():
        given[tweet].add(found.grouping.labels[code])
    pairs = (pair for codes in given.values() for pair in combinations(sorted(codes), 2))
    return Counter(pairs).most_common()


def disagreements(found: Coded, votes: Votes) -> list[Disagreement]:
    """The commonest come first."""
    ids, labels = found.grouping.ids, found.grouping.labels
    people, model = own_codes(ids, votes), found.guesses
    tweets = defaultdict(list)
    for place in np.flatnonzero((people != UNCODED) & (model != UNCODED) & (people != model)):
        tweets[labels[people[place]], labels[model[place]]].append(int(ids[place]))
    pairs = [Disagreement(*codes, keys) for codes, keys in tweets.items()]
    return sorted(pairs, key=lambda pair: -len(pair.tweets))
